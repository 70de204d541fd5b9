//! What a click or a turn of the wheel does. Each has a key that does the same.

use ratatui::layout::{Margin, Position};

use super::action::{Action, Direction};
use super::case_layout::CaseLayout;
use super::case_list::Row;
use super::overview::OverviewLayout;
use super::scroll::{SidebarLine, sidebar_lines};
use super::state::State;

impl State {
    pub(super) fn click(&mut self, at: Position) {
        let panes = self.panes();
        if self.overview.is_open {
            return self.click_in_overview(&OverviewLayout::new(panes.body, &self.case_list), at);
        }
        let list = panes.sidebar.inner(Margin::new(1, 1));
        if list.contains(at) {
            let line = sidebar_lines(self.case_list.rows(), self.top)
                .skip(usize::from(at.y - list.y))
                .find_map(|line| match line {
                    SidebarLine::Row(position) => Some(position),
                    SidebarLine::File(_) => None,
                });
            return line.into_iter().for_each(|position| self.case_list.select(position));
        }
        let view = CaseLayout::new(self);
        let (tab, timeline) =
            (view.tabs().into_iter().find(|(_, area)| area.contains(at)), view.timeline);
        if let Some((tab, _)) = tab {
            self.playback.show_tab(tab);
        } else if timeline.contains(at) {
            self.pause()
                .seek(f64::from(at.x - timeline.x) / f64::from((timeline.width - 1).max(1)));
        }
    }

    /// A click selects a case, and a second opens it.
    fn click_in_overview(&mut self, layout: &OverviewLayout, at: Position) {
        if let Some((position, _)) = layout.cards().find(|(_, card)| card.contains(at)) {
            self.overview.is_open = position != self.case_list.position();
            self.case_list.select(position);
        } else if let Some((map, placed)) = layout.case_map(&self.case_list, self.theme)
            && let Some(point) = placed.boards[0].cell_at(&map.scene.boards[0], at)
            && let Some((index, row)) = map.cases[point].zip(self.case_list.selected())
        {
            self.case_list.go_to(Row { index, ..row });
        }
    }

    /// The wheel moves through the cases over a list of them, and elsewhere through the steps.
    pub(super) fn wheel_action(&self, direction: Direction, at: Position) -> Option<Action> {
        let panes = self.panes();
        let is_over_cases = self.overview.is_open || panes.sidebar.contains(at);
        panes.body.contains(at).then_some(if is_over_cases {
            Action::Case(direction)
        } else {
            Action::Step(direction)
        })
    }
}
