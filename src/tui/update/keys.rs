//! From a key to an action, and what prompts do with their text.

use std::mem;

use tui_input::InputRequest;

use crate::files::is_dropped_path;
use crate::search::Count;
use crate::text::{counted, printable};
use crate::tui::jobs::{CaseId, Priority, loading};
use crate::tui::keymap::{
    Action, HELP, Key, Keymap, PROMPT, QUIT_QUESTION, Question, RULES, SCROLLING_HELP,
};
use crate::tui::layout::HelpLayout;
use crate::tui::model::{Content, Mode, Overlay, Prompt, State, Task};

impl State {
    /// The table of the topmost layer, which alone gets the key.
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
            Key::Click(at) => return self.click(at),
            Key::Wheel(direction, at) => return self.turn_wheel(direction, at),
            _ if !is_covered && self.types_a_cell(key) => key.character().map(Action::TypeCell),
            _ => self.keymap().action(key.normalised()),
        };
        if let Some(action) = action {
            self.perform(action);
        }
    }

    /// A paste is never keys: it is a prompt's text, a dropped file's path, or else a file's text.
    pub(super) fn paste(&mut self, text: String) {
        self.notice = None;
        if let Overlay::Prompt(prompt) = &mut self.overlay {
            prompt.paste(&text);
        } else if !text.trim().is_empty() {
            self.overlay = Overlay::None;
            if is_dropped_path(&text) { self.open_typed(text) } else { self.open_pasted(text) }
        }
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
            && prompt.question == Question::Path
        {
            let typed = prompt.text().to_owned();
            self.start(Task::Complete, Priority::Normal, |_| Ok(loading::complete(typed)));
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
            Question::Case | Question::Solution if prompt.number() == 0 => {
                self.tell("Numbers start from 1.");
            }
            Question::Solution => {
                self.go_to_solution(prompt.text().parse::<Count>().unwrap_or_default() - 1_u8);
            }
            Question::Case => self.go_to_case(&prompt),
        }
    }

    /// A file that is still being read may turn out to have the case.
    fn go_to_case(&mut self, prompt: &Prompt) {
        let id = self.focus().file;
        if let Some(file) = self.case_list.files.get(id)
            && !matches!(file.content, Content::Reading)
            && prompt.number() > file.cases() as u64
        {
            let number = printable(prompt.text());
            let cases = counted(file.cases(), "case");
            return self.tell(format!("There is no case {number}: this file has {cases}."));
        }
        self.case_list.go_to(CaseId { file: id, index: prompt.number() as usize - 1 }.into());
    }
}
