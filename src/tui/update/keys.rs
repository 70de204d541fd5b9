//! From a key to an action, and what prompts do with their text.

use std::mem;

use tui_input::InputRequest;

use crate::files::is_dropped_path;
use crate::input::Source;
use crate::search::Count;
use crate::text::{counted, printable};
use crate::tui::jobs::{CaseId, Priority, loading};
use crate::tui::keymap::{
    Action, HELP, Key, Keymap, PROMPT, QUIT_QUESTION, Question, RULES, SCROLLING_HELP,
};
use crate::tui::layout::HelpLayout;
use crate::tui::model::{Content, Mode, Overlay, Prompt, State, Task, WantedFailure};

impl State {
    /// The keymap of the overlay if there is one, or else of the mode.
    pub(super) fn keymap(&self) -> &'static Keymap {
        match self.overlay {
            Overlay::None => self.mode_keymap(),
            Overlay::Help(_) if HelpLayout::new(self).hidden_lines > 0 => &SCROLLING_HELP,
            Overlay::Help(_) => &HELP,
            Overlay::Rules(_) => &RULES,
            Overlay::Prompt(_) => &PROMPT,
            Overlay::QuitQuestion => &QUIT_QUESTION,
        }
    }

    pub(super) fn press(&mut self, key: Key) {
        self.notice = None;
        let is_covered = !matches!(self.overlay, Overlay::None);
        if let Mode::Copying(keys) = &mut self.mode
            && !is_covered
            && key != Key::Control('c')
        {
            return keys.push(key);
        }
        let action = match key {
            _ if !is_covered && self.types_a_cell(key) => key.character().map(Action::TypeCell),
            _ => self.keymap().action(key.normalised()),
        };
        let is_mouse = matches!(key, Key::Click(_) | Key::Wheel(..));
        if !is_covered && (is_mouse || action.is_some_and(Action::is_a_move)) {
            self.wanted_failure = WantedFailure::None;
        }
        match (key, action) {
            (Key::Click(at), _) => self.click(at),
            (Key::Wheel(direction, at), _) => self.turn_wheel(direction, at),
            (_, Some(action)) => self.perform(action),
            (_, None) => {}
        }
    }

    /// A paste is never keys: it is a prompt's text, a dropped file's path, or else a file's text.
    pub(super) fn paste(&mut self, text: String) {
        self.notice = None;
        let is_for_the_prompt = !self.is_pasted_in_place_of_a_path(&text);
        if let Overlay::Prompt(prompt) = &mut self.overlay
            && is_for_the_prompt
        {
            prompt.paste(&text);
        } else if !text.trim().is_empty() {
            self.overlay = Overlay::None;
            if is_dropped_path(&text) { self.open_typed(text) } else { self.open_pasted(&text) }
        }
    }

    /// Whether `text` is an input or output pasted into the empty `o` prompt, as its hint invites.
    fn is_pasted_in_place_of_a_path(&self, text: &str) -> bool {
        let Overlay::Prompt(prompt) = &self.overlay else { return false };
        if prompt.question != Question::Path || !prompt.text().is_empty() || is_dropped_path(text) {
            return false;
        }
        let source = Source::new("", text.to_owned());
        let has_lines = text.trim().contains(['\n', '\r']);
        has_lines && self.puzzles.resembles_an_input(&source) || self.puzzles.is_an_output(&source)
    }

    pub(super) fn edit_line(&mut self, request: InputRequest) {
        if let Overlay::Prompt(prompt) = &mut self.overlay {
            prompt.edit(request);
        }
    }

    pub(super) fn erase(&mut self) {
        if matches!(&self.overlay, Overlay::Prompt(prompt) if prompt.text().is_empty()) {
            self.overlay = Overlay::None;
        }
        self.edit_line(InputRequest::DeletePrevChar);
    }

    pub(super) fn complete(&mut self) {
        if let Overlay::Prompt(prompt) = &self.overlay
            && matches!(prompt.question, Question::Path | Question::Command)
        {
            let typed = prompt.text().to_owned();
            let is_command = prompt.question == Question::Command;
            self.start(Task::Complete, Priority::Normal, move |_| {
                Ok(loading::complete(typed, is_command))
            });
        }
    }

    pub(super) fn accept(&mut self) {
        let Overlay::Prompt(prompt) = mem::replace(&mut self.overlay, Overlay::None) else {
            return;
        };
        match prompt.question {
            Question::Filter => self.case_list.set_filter(prompt.text()),
            _ if prompt.text().is_empty() => {}
            Question::Path => self.open_typed(prompt.text().to_owned()),
            Question::Command => self.run_typed(prompt.text().to_owned()),
            Question::Case | Question::Solution if prompt.number() == 0 => {
                self.show_notice("Numbers start from 1.");
            }
            Question::Solution => {
                self.go_to_solution(prompt.text().parse::<Count>().unwrap_or_default() - 1_u8);
            }
            Question::Case => self.go_to_case(&prompt),
        }
    }

    /// Goes to the case typed in `prompt`. Any number is accepted while the file is being read.
    fn go_to_case(&mut self, prompt: &Prompt) {
        let id = self.focus().file;
        if let Some(file) = self.case_list.files.get(id)
            && !matches!(file.content, Content::Reading)
            && prompt.number() > file.cases() as u64
        {
            let number = printable(prompt.text());
            let cases = counted(file.cases(), "case");
            return self.show_notice(format!("There is no case {number}: this file has {cases}."));
        }
        self.case_list.go_to(CaseId { file: id, index: prompt.number() as usize - 1 }.into());
    }
}
