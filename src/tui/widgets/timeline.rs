//! The steps as a line, with the solutions and dead ends of a search marked along it.

use std::cmp::Ordering;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::render::Theme;
use crate::scene::{Animation, Tone};

pub struct Timeline<'a> {
    pub animation: &'a Animation,
    pub step: usize,
    pub theme: Theme,
}

impl Timeline<'_> {
    /// Each kind of mark with its steps, solutions first.
    fn marks(&self) -> [(&[usize], Span<'static>, &'static str); 2] {
        let key_steps = &self.animation.key_steps;
        let theme = self.theme;
        // The marks differ in shape as well as colour, for colour-blind users.
        [
            (
                &key_steps.solutions,
                Span::styled(if theme.ascii { "+" } else { "┃" }, theme.tone(Tone::Good)),
                "solution",
            ),
            (&key_steps.dead_ends, Span::styled("×", theme.tone(Tone::Bad).not_bold()), "dead end"),
        ]
    }

    pub fn legend(&self) -> Line<'static> {
        let used = self.marks().into_iter().filter(|(steps, ..)| !steps.is_empty());
        used.flat_map(|(_, mark, meaning)| {
            [" ".into(), mark, Span::styled(format!(" {meaning} "), self.theme.quiet())]
        })
        .collect()
    }
}

impl Widget for Timeline<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (first, last) = self.animation.steps.clone().into_inner();
        let column = |step: usize| {
            ((step - first) * usize::from(area.width - 1) + (last - first) / 2) / (last - first)
        };
        for (offset, x) in (area.left()..area.right()).enumerate() {
            let is_here =
                |steps: &[usize]| steps.binary_search_by_key(&offset, |&step| column(step)).is_ok();
            let mark = self.marks().into_iter().find(|(steps, ..)| is_here(steps));
            let symbol = match (offset.cmp(&column(self.step)), mark) {
                (Ordering::Equal, _) => Span::styled("●", self.theme.accent()),
                (_, Some((_, mark, _))) => mark,
                (Ordering::Less, None) => Span::styled("━", self.theme.accent()),
                (Ordering::Greater, None) => Span::styled("─", self.theme.quiet()),
            };
            buffer[(x, area.y)].reset();
            buffer.set_span(x, area.y, &symbol, 1);
        }
    }
}
