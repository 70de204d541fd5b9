//! The draft, with its cursor and its buttons.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::render::{SceneWidget, prose};
use crate::scene::Tone;
use crate::tui::layout::EditorLayout;
use crate::tui::model::State;

/// Draws nothing unless a draft is being edited.
pub struct EditorPane<'a>(pub &'a State);

impl Widget for EditorPane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Some((editor, placed)) = self.0.editor().zip(EditorLayout::new(self.0)) else { return };
        let theme = self.0.theme;
        let title = if editor.is_saved() { "Draft" } else { "Draft, not saved" };
        theme.panel(title).border_style(theme.accent()).render(area, buffer);
        let EditorLayout { scene, layout, buttons, .. } = &placed;
        let Some(layout) = layout else {
            let text = [Tone::Plain.caption("The terminal is too small.")];
            let area = area.inner(Margin::new(1, 1));
            return prose::write(buffer, area, &prose::lines(&text, area.width, theme));
        };
        SceneWidget { scene, layout, theme }.render(area, buffer);
        for button in buttons {
            let key = Span::styled(&button.key, theme.accent());
            Line::from(vec![key, " ".into(), button.word.into()]).render(button.area, buffer);
        }
    }
}
