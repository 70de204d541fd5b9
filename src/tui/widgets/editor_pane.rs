//! The draft, with its cursor and its buttons.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::render::{SceneWidget, Theme, prose};
use crate::scene::Tone;
use crate::tui::editor::{Editor, EditorLayout};

pub struct EditorPane<'a> {
    pub editor: &'a Editor,
    pub theme: Theme,
}

impl Widget for EditorPane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { editor, theme } = self;
        let title = if editor.is_saved() { "Draft" } else { "Draft, not saved" };
        theme.panel(title).border_style(theme.accent()).render(area, buffer);
        let EditorLayout { scene, layout, buttons, .. } = &EditorLayout::new(editor, area, theme);
        let Some(layout) = layout else {
            let (text, area) = (
                [Tone::Plain.caption("The terminal is too small.")],
                area.inner(Margin::new(1, 1)),
            );
            return prose::write(buffer, area, &prose::lines(&text, area.width, theme));
        };
        SceneWidget { scene, layout, theme }.render(area, buffer);
        for button in buttons {
            let key = Span::styled(button.key.name().to_lowercase(), theme.accent());
            Line::from(vec![key, " ".into(), button.word.into()]).render(button.area, buffer);
        }
    }
}
