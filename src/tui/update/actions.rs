//! What each action does to the state.

use crate::render::Viewport;
use crate::scene::Colouring;
use crate::search::Count;
use crate::text::{counted, sentence};
use crate::tui::keymap::{Action, Direction};
use crate::tui::layout::{CaseLayout, HelpLayout, OverviewLayout, Panes, RunView};
use crate::tui::model::{Effect, Mode, Overlay, Playback, Prompt, Quitting, State, Tab};

impl State {
    pub(super) fn perform(&mut self, action: Action) {
        match action {
            Action::Case(direction) => self.case_list.move_by(1, direction),
            Action::File(direction) => self.case_list.move_to_file(direction),
            Action::Page(direction) => {
                let rows = Panes::of(self).list_height().saturating_sub(1).max(1);
                self.case_list.move_by(rows, direction);
            }
            Action::EndOfCases(direction) => self.case_list.move_by(usize::MAX, direction),
            Action::Failure(direction) => self.go_to_failure(direction),
            Action::Sort => {
                self.case_list.set_order(self.case_list.order().next());
                self.show_notice(format!("Sorted by {}.", self.case_list.order().name()));
            }
            Action::ClearFilter => self.case_list.set_filter(""),
            Action::ResizeBoard(direction) => self.change_board(direction),
            Action::Ask(question) => self.overlay = Overlay::Prompt(Prompt::new(question)),

            Action::OpenOverview => {
                self.pause();
                self.mode = Mode::Overview;
            }
            Action::BackFromOverview if !self.case_list.filter().is_empty() => {
                self.case_list.set_filter("");
            }
            Action::BackFromOverview | Action::CloseOverview | Action::OpenCase => {
                self.mode = Mode::Browsing;
            }
            Action::RowOfCards(direction) => {
                let columns = OverviewLayout::new(self).columns;
                if direction == Direction::Forward || self.case_list.position() >= columns {
                    self.case_list.move_by(columns, direction);
                }
            }
            Action::PageOfCards(direction) => {
                self.case_list.move_by(OverviewLayout::new(self).capacity, direction);
            }

            Action::Step(direction) => self.pause().take_step(direction),
            Action::EndOfSteps(direction) => self.pause().move_to_end(direction),
            Action::SkipBranch(direction) => self.pause().skip(direction),
            Action::Solution(direction) if self.playback.shows_series() => {
                self.pause().move_by(1, direction)
            }
            Action::Solution(direction) => self.step_solution(direction),
            Action::Play => self.playback.toggle_play(),
            Action::Speed(direction) => {
                self.playback.change_speed(direction);
                let speed = counted(self.playback.speed(), "step");
                self.show_notice(format!("Play goes at {speed} a second."));
            }
            Action::NextTab(direction) => {
                let tabs = self.tabs();
                let next = direction.cycled(self.playback.tab as usize, tabs.len());
                self.playback.show_tab(tabs[next]);
            }
            Action::NextMethod => self.show_next_method(),
            Action::NextPanel => self.playback.first_panel += 1,
            Action::Zoom(direction) => self.zoom(direction),
            Action::Fit => self.playback.position.viewport = Viewport::default(),
            Action::Pan(thirds) => self.pan(thirds),
            Action::Recolour => self.recolour(),
            Action::Scroll(direction, lines) => self.scroll_run(lines, direction),

            Action::Reload => self.reload_all(),
            Action::NextProgram => self.show_next_program(),
            Action::Save => self.save_selected(),
            Action::Copy => self.copy_selected(),

            Action::StartEditing => self.start_editing(),
            Action::BackFromEditor => self.back_from_editor(),
            Action::TypeCell(character) => self.type_cell(character),
            Action::Edit(action) => self.edit(action),

            Action::Help => self.overlay = Overlay::Help(0),
            Action::Rules => match self.selected_file().and_then(|file| file.loaded()) {
                Some(file) => self.overlay = Overlay::Rules(file.puzzle().rules()),
                None => self.show_notice("Select a case to see its rules."),
            },
            Action::ScrollHelp(direction) => self.scroll_help(direction),
            Action::CloseOverlay => self.overlay = Overlay::None,
            Action::PassOn(key) => {
                self.overlay = Overlay::None;
                self.press(key);
            }
            Action::EditLine(request) => self.edit_line(request),
            Action::Erase => self.erase(),
            Action::Complete => self.complete(),
            Action::Accept => self.accept(),
            Action::SaveDrafts => {
                self.overlay = Overlay::None;
                self.save_drafts();
            }
            Action::QuitWithoutSaving => {
                self.overlay = Overlay::None;
                self.quitting = Some(Quitting::DiscardEdits);
            }

            Action::ToggleMouse => self.toggle_mouse(),
            Action::Redraw => self.effects.push(Effect::Redraw),
            Action::Suspend => self.effects.push(Effect::Suspend),
            Action::Quit => self.quitting = Some(Quitting::AskIfUnsaved),
        }
    }

    pub(super) fn pause(&mut self) -> &mut Playback {
        self.playback.position.is_playing = false;
        &mut self.playback
    }

    /// Goes to the next failed case. The selected case counts if its failure is not on screen.
    fn go_to_failure(&mut self, direction: Direction) {
        let is_in_sight =
            self.is_in_overview() || matches!(self.playback.tab, Tab::Output | Tab::Run);
        match self.case_list.next_failure(direction, usize::from(is_in_sight)) {
            Some(position) => {
                self.case_list.select(position);
                if self.playback.tab != Tab::Run {
                    self.playback.show_tab(Tab::Output);
                }
            }
            None if self.case_list.total(|file| file.extras(file.shown()).len()) > 0 => {
                self.show_notice("No case in the list has failed, but there are extra ones.");
            }
            None => self.show_notice("No case in the list has failed."),
        }
    }

    fn step_solution(&mut self, direction: Direction) {
        let current = &self.playback.position.solution;
        let next = match direction {
            Direction::Forward => current + 1_u8,
            Direction::Back if *current == Count::ZERO => Count::ZERO,
            Direction::Back => current - 1_u8,
        };
        self.go_to_solution(next);
    }

    pub(super) fn go_to_solution(&mut self, index: Count) {
        match self.playback.position.list.clone() {
            Some(list) if !list.more && index >= list.known => {
                self.pause().go_to_solution(list.last_index());
                self.show_notice(sentence(&list.describe_end()));
            }
            _ => self.pause().go_to_solution(index),
        }
    }

    fn show_next_method(&mut self) {
        if !self.has_search_methods() {
            return self.show_notice("This case has only one search.");
        }
        if self.playback.tab == Tab::Search {
            self.playback.method_turns += 1;
            self.playback.keep_animation_only_for(None);
        }
        self.playback.show_tab(Tab::Search);
        self.playback.move_to_end(Direction::Back);
    }

    fn zoom(&mut self, direction: Direction) {
        self.playback.update_scene();
        let asked = self.playback.position.viewport.zoom;
        let in_effect = CaseLayout::new(self).layout.map_or(asked, |layout| layout.zoom);
        self.playback.position.viewport.zoom = direction.moved(in_effect, 1);
    }

    fn pan(&mut self, thirds: [i8; 2]) {
        self.playback.update_scene();
        let view = CaseLayout::new(self);
        let placed = view.layout.as_ref().and_then(|layout| layout.boards.first());
        if let Some((placed, board)) = placed.zip(view.scene.boards.first()) {
            let viewport = self.playback.position.viewport;
            self.playback.position.viewport =
                viewport.panned(thirds, placed.projection, board.size());
        }
    }

    fn recolour(&mut self) {
        let own = self.selected_case().and_then(|case| case.file.puzzle().spec().own_colouring);
        let Some(own) = own else { return self.show_notice("This case has no other colours.") };
        if self.playback.colouring == Colouring::Own {
            self.playback.colouring = Colouring::ByPiece;
            self.show_notice("Each piece has its colour.");
        } else {
            self.playback.colouring = Colouring::Own;
            self.show_notice(format!("Colours show {own}."));
        }
    }

    fn scroll_run(&mut self, lines: usize, direction: Direction) {
        let view = RunView::new(self, CaseLayout::new(self).content);
        let limit = view.map_or(0, |view| view.max_scroll());
        let scroll = &mut self.playback.position.scroll;
        *scroll = direction.moved(limit.min(*scroll), lines).min(limit);
    }

    fn scroll_help(&mut self, direction: Direction) {
        let limit = HelpLayout::new(self).hidden_lines;
        if let Overlay::Help(scroll) = &mut self.overlay {
            *scroll = direction.moved(*scroll, 1).min(limit);
        }
    }

    fn show_next_program(&mut self) {
        let count = self.programs.len();
        if count < 2 {
            return self.show_notice("To compare programs, start with `--programs FOLDER`.");
        }
        self.program = Direction::Forward.cycled(self.program, count);
        for file in self.case_list.files.iter_mut().filter_map(|file| file.loaded_mut()) {
            file.show_program(Some(self.program));
        }
        self.case_list.note_all_results();
        let name = self.programs[self.program].name();
        self.show_notice(format!("Program {} of {count}: {name}", self.program + 1));
    }

    fn toggle_mouse(&mut self) {
        self.has_mouse = !self.has_mouse;
        self.effects.push(Effect::CaptureMouse(self.has_mouse));
        if self.has_mouse {
            self.show_notice("The mouse is on.");
        } else {
            self.show_notice("The mouse is off; the terminal can select text.");
        }
    }
}
