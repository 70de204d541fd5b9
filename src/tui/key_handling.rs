//! What each key does to the state.

use super::action::{Action, Direction, Question};
use super::case_layout::CaseLayout;
use super::case_list::Row;
use super::keys::Key;
use super::overview::OverviewLayout;
use super::panes::Panes;
use super::playback::Playback;
use super::prompt::{Prompt, PromptResult};
use super::run_view::RunView;
use super::state::{Effect, Mode, Overlay, State};
use super::tab::Tab;
use super::widgets::help;
use super::workers::{DraftVersion, FileVersion};
use crate::render::Viewport;
use crate::scene::{Colouring, Tone};
use crate::search::Count;
use crate::text::{counted, printable};

impl State {
    pub(super) fn press(&mut self, key: Key) {
        self.notice = None;
        if matches!(self.overlay, Overlay::Quitting) {
            return self.answer_quitting(key);
        }
        if self.press_in_editor(key) {
            return;
        }
        let action = match key {
            Key::Click(at) if matches!(self.overlay, Overlay::None) => return self.click(at),
            Key::Wheel(direction, at) if matches!(self.overlay, Overlay::None) => {
                self.wheel_action(direction, at)
            }
            Key::Wheel(direction, _) => Some(Action::Case(direction)),
            _ => key.action(),
        };
        let is_urgent = matches!(key, Key::Control(_)) && action.is_some();
        let hidden_help = help::hidden_lines(Panes::new(self.screen).body);
        match (&mut self.overlay, action) {
            (Overlay::Prompt(prompt), _) if !is_urgent => match prompt.press(key) {
                PromptResult::Typing => {}
                PromptResult::Complete => {
                    self.effects.push(Effect::Complete(prompt.text().to_owned()))
                }
                PromptResult::Cancel => self.overlay = Overlay::None,
                PromptResult::Accept => {
                    let prompt = prompt.clone();
                    self.overlay = Overlay::None;
                    self.accept(prompt);
                }
            },
            (Overlay::Help(scroll), Some(Action::Case(direction))) if hidden_help > 0 => {
                *scroll = direction.moved(*scroll, 1).min(hidden_help);
            }
            (Overlay::Help(_), Some(Action::Help | Action::Dismiss) | None) => {
                self.overlay = Overlay::None
            }
            (overlay, Some(action)) => {
                if !is_urgent {
                    *overlay = Overlay::None;
                }
                if !(self.overview.is_open && self.move_in_overview(action)) {
                    self.perform(action);
                }
            }
            (_, None) => {}
        }
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Case(direction) => self.move_selection(1, direction),
            Action::Page(direction) => self.move_selection(
                Panes::new(self.screen).list_height().saturating_sub(1).max(1),
                direction,
            ),
            Action::EndOfCases(direction) => self.move_selection(usize::MAX, direction),
            Action::Failure(direction) => self.go_to_failure(direction),
            Action::Sort => {
                self.case_list.set_order(self.case_list.order().next());
                self.tell(format!("Sorted by {}.", self.case_list.order().name()));
            }
            Action::Overview => {
                self.pause();
                self.overview.is_open ^= true;
            }
            Action::OpenCase => self.overview.is_open = false,
            Action::NextProgram if self.programs.len() < 2 => {
                self.tell("To compare programs, give `--run` several times.")
            }
            Action::NextProgram => {
                self.program = (self.program + 1) % self.programs.len();
                self.case_list.files.iter_mut().for_each(|file| file.show_program(self.program));
                self.case_list.note_results(usize::MAX);
                self.effects
                    .extend(self.case_list.selected().map(|row| Effect::Focus(row, self.program)));
                self.tell(format!(
                    "Program {} of {}: {}",
                    self.program + 1,
                    self.programs.len(),
                    self.programs[self.program]
                ));
            }
            Action::Step(direction) if self.playback.tab == Tab::Run => {
                self.scroll_run(1, direction)
            }
            Action::EndOfSteps(direction) if self.playback.tab == Tab::Run => {
                self.scroll_run(usize::MAX, direction)
            }
            Action::Pan([down @ (1 | -1), _]) if self.playback.tab == Tab::Run => {
                self.scroll_run(5, if down > 0 { Direction::Forward } else { Direction::Back })
            }
            Action::NextPanel => self.playback.first_panel += 1,
            Action::Mouse => {
                self.has_mouse ^= true;
                self.effects.push(Effect::CaptureMouse(self.has_mouse));
                self.tell(if self.has_mouse {
                    "The mouse is on."
                } else {
                    "The mouse is off; the terminal can select text."
                });
            }
            Action::Step(direction) => self.pause().move_by(1, direction),
            Action::EndOfSteps(direction) => self.pause().move_to_end(direction),
            Action::KeyStep(direction) => self.pause().skip(direction),
            Action::Solution(direction) => {
                let (current, one) = (&self.playback.position.solution, Count::from(1_u8));
                self.go_to_solution(if direction == Direction::Forward {
                    current + one
                } else {
                    current.max(&one) - &one
                })
            }
            Action::NextTab(direction) => {
                let offset =
                    if direction == Direction::Forward { 1 } else { self.tabs().len() - 1 };
                self.playback.show_tab(
                    self.tabs()[(self.playback.tab as usize + offset) % self.tabs().len()],
                );
            }
            Action::Play => self.playback.toggle_play(),
            Action::Speed(direction) => {
                self.playback.change_speed(direction);
                self.tell(format!(
                    "Play goes at {} a second.",
                    counted(self.playback.speed(), "step")
                ));
            }
            Action::Zoom(direction) => self.zoom(direction),
            Action::Fit => self.playback.position.viewport = Viewport::default(),
            Action::Board(direction) => self.change_board(direction),
            Action::Pan(thirds) => self.pan(thirds),
            Action::Recolour => {
                let by_piece = self.playback.colouring == Colouring::Own;
                self.playback.colouring =
                    if by_piece { Colouring::ByPiece } else { Colouring::Own };
                self.tell(if by_piece {
                    "Colouring by piece."
                } else {
                    "Colouring by the figure's own colours, if it has any."
                });
            }
            Action::Ask(question) => self.overlay = Overlay::Prompt(Prompt::new(question)),
            Action::Help => self.overlay = Overlay::Help(0),
            Action::Dismiss if self.case_list.filter().is_empty() => self.overview.is_open = false,
            Action::Dismiss => self.case_list.set_filter(""),
            Action::Save => self.export(Effect::SaveDraft, Effect::Save),
            Action::Copy => {
                self.export(Effect::CopyDraft, |version, case, _| Effect::Copy(version, case))
            }
            Action::Edit => self.start_editing(),
            Action::Reload => {
                let drafts =
                    Vec::from_iter(self.drafts.keys().filter_map(|&id| self.draft_version(id)));
                self.effects.push(Effect::Reload);
                self.effects.extend(drafts.into_iter().map(Effect::ParseDraft));
            }
            Action::Redraw => self.effects.push(Effect::Redraw),
            Action::Suspend => self.effects.push(Effect::Suspend),
            Action::Quit if self.unsaved_drafts().is_empty() => self.effects.push(Effect::Quit),
            Action::Quit => self.overlay = Overlay::Quitting,
        }
    }

    /// Hands on the selected draft, or else the selected case with its file's name.
    fn export(
        &mut self,
        of_draft: fn(DraftVersion) -> Effect,
        of_case: fn(FileVersion, usize, String) -> Effect,
    ) {
        if let Some(draft) = self.selected_draft() {
            self.effects.push(of_draft(draft));
        } else {
            self.with_selected_case(of_case);
        }
    }

    /// Asks for `effect` on the selected case, and says whether there is one.
    pub(super) fn with_selected_case(
        &mut self,
        effect: fn(FileVersion, usize, String) -> Effect,
    ) -> bool {
        let Some((version, case)) = self.selected_case() else {
            self.tell("No case is selected.");
            return false;
        };
        let name = self.case_list.files[version.id].name.clone();
        self.effects.push(effect(version, case, name));
        true
    }

    /// A paste is never keys: it is a prompt's text, or else a file.
    pub(super) fn paste(&mut self, text: String) {
        self.notice = None;
        if let Overlay::Prompt(prompt) = &mut self.overlay {
            prompt.paste(&text);
        } else if !text.trim().is_empty() {
            (self.overlay, self.mode) = (Overlay::None, Mode::Browsing);
            self.effects.push(Effect::OpenPasted(text));
        }
    }

    fn answer_quitting(&mut self, key: Key) {
        self.overlay = Overlay::None;
        match key.action() {
            // `y` is taken as yes.
            Some(Action::Quit | Action::Copy) => {
                self.effects.extend([Effect::KeepUnsaved(Vec::new()), Effect::Quit])
            }
            Some(Action::Save) => {
                self.effects.extend(self.unsaved_drafts().into_iter().map(Effect::SaveDraft))
            }
            _ => {}
        }
    }

    fn accept(&mut self, prompt: Prompt) {
        match prompt.question {
            Question::Filter => self.case_list.set_filter(prompt.text()),
            _ if prompt.text().is_empty() => {}
            Question::Path => self.effects.push(Effect::Open(prompt.text().to_owned())),
            Question::Case | Question::Solution if prompt.number() == 0 => {
                self.tell("Numbers start from 1.")
            }
            Question::Solution => {
                self.go_to_solution(prompt.text().parse::<Count>().unwrap_or_default() - 1_u8)
            }
            Question::Case => {
                let file = self.case_list.selected().unwrap_or(self.case_list.wanted()).file;
                match self.case_list.files.get(file).filter(|entry| !entry.is_loading()) {
                    Some(entry) if prompt.number() > entry.cases() as u64 => {
                        let (number, cases) =
                            (printable(prompt.text()), counted(entry.cases(), "case"));
                        self.tell(format!("There is no case {number}: this file has {cases}."));
                    }
                    _ => self.case_list.go_to(Row { file, index: prompt.number() as usize - 1 }),
                }
            }
        }
    }

    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Tone::Plain.caption(text));
    }

    fn move_selection(&mut self, rows: usize, direction: Direction) {
        self.case_list.select(direction.moved(self.case_list.position(), rows));
    }

    /// Carries out `action` if it means something else, or nothing, among the cards.
    fn move_in_overview(&mut self, action: Action) -> bool {
        let layout = OverviewLayout::new(Panes::new(self.screen).body, &self.case_list);
        match action {
            Action::Step(direction) => self.move_selection(1, direction),
            Action::Case(Direction::Back) if self.case_list.position() < layout.columns => {}
            Action::Case(direction) => self.move_selection(layout.columns, direction),
            Action::Page(direction) => self.move_selection(layout.capacity, direction),
            Action::Play
            | Action::EndOfSteps(_)
            | Action::KeyStep(_)
            | Action::Fit
            | Action::NextPanel
            | Action::Zoom(_)
            | Action::Pan(_)
            | Action::NextTab(_)
            | Action::Solution(_) => {}
            _ => return false,
        }
        true
    }

    /// Stops at the selected case, unless its mistake is in sight already.
    fn go_to_failure(&mut self, direction: Direction) {
        let is_in_sight =
            self.overview.is_open || matches!(self.playback.tab, Tab::Output | Tab::Run);
        match self.case_list.next_failure(direction, usize::from(is_in_sight)) {
            Some(position) => {
                self.case_list.select(position);
                if self.playback.tab != Tab::Run {
                    self.playback.show_tab(Tab::Output);
                }
            }
            None if self.case_list.total(|file| file.extras().len()) > 0 => {
                self.tell("No case in the list has failed, but there are extra ones.");
            }
            None => self.tell("No case in the list has failed."),
        }
    }

    fn change_board(&mut self, direction: Direction) {
        let selected = self.selected().and_then(|(row, file)| {
            let puzzle = self
                .drafts
                .get(&row.file)
                .map(|editor| editor.puzzle)
                .or(file.file().map(|file| file.puzzle))?;
            Some((row.file, puzzle, file.chosen_board.or(puzzle.board())?))
        });
        let Some((id, puzzle, current)) = selected else {
            return self.tell("Only Two-Tiling has a choice of boards.");
        };
        let side = direction.moved(current, 1);
        let Some(puzzle) = puzzle.on_board(side) else {
            let end = if side > current { "larger" } else { "smaller" };
            return self.tell(format!("No board is {end} than {current}×{current}."));
        };
        self.case_list.files[id].chosen_board = Some(side);
        self.playback.position = Default::default();
        self.drafts.entry(id).and_modify(|editor| editor.puzzle = puzzle);
        self.effects
            .push(self.draft_version(id).map_or(Effect::SetBoard(id, side), Effect::ParseDraft));
    }

    fn scroll_run(&mut self, lines: usize, direction: Direction) {
        let most =
            RunView::new(self, CaseLayout::new(self).content).map_or(0, |view| view.most_scroll());
        self.playback.position.scroll =
            direction.moved(self.playback.position.scroll.min(most), lines).min(most);
    }

    fn zoom(&mut self, direction: Direction) {
        self.playback.update_scene();
        let zoom = CaseLayout::new(self)
            .layout
            .map_or(self.playback.position.viewport.zoom, |layout| layout.zoom);
        self.playback.position.viewport.zoom = direction.moved(zoom, 1);
    }

    fn pan(&mut self, thirds: [i8; 2]) {
        self.playback.update_scene();
        let window =
            CaseLayout::new(self).layout.and_then(|layout| Some(layout.boards.first()?.projection));
        if let Some((window, scene)) = window.zip(self.playback.scene()) {
            let viewport = self.playback.position.viewport;
            self.playback.position.viewport =
                viewport.panned(thirds, window, scene.boards[0].size());
        }
    }

    pub(super) fn pause(&mut self) -> &mut Playback {
        self.playback.position.is_playing = false;
        &mut self.playback
    }

    fn go_to_solution(&mut self, index: Count) {
        match self.playback.position.list.clone() {
            Some(list) if !list.more && index >= list.known => {
                self.pause().go_to_solution(list.last_index());
                self.tell(format!("This case has {}.", counted(list.known, "solution")));
            }
            _ => self.pause().go_to_solution(index),
        }
    }
}
