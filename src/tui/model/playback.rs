//! Where the user is within the selected case: the solution, each view's step, zoom and play.

use std::mem;
use std::time::Duration;

use super::case_list::RowId;
use super::tab::Tab;
use crate::contract::ListLength;
use crate::render::Viewport;
use crate::scene::{Animation, Colouring, Scene};
use crate::search::Count;
use crate::tui::jobs::drawing::DrawRequest;
use crate::tui::jobs::{CaseId, FileId};
use crate::tui::keymap::Direction;

/// The playback speeds, in steps per second.
const SPEEDS: [usize; 9] = [1, 2, 4, 8, 15, 30, 120, 600, 3_000];
const MAX_FRAMES_A_SECOND: usize = 30;

/// A step counted from either end, since keys may arrive before the animation's length is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum StepPosition {
    FromFirst(usize),
    FromLast(usize),
}

pub struct Playback {
    pub tab: Tab,
    pub colouring: Colouring,
    /// How often the user has asked for the next side panel in this view.
    pub first_panel: usize,
    /// How often the user has asked for the next search method.
    pub method_turns: usize,
    speed: usize,
    pub position: CasePosition,
    /// The row that `position` belongs to.
    row: Option<RowId>,
    /// The saved position of the wanted row while that row is missing, as in a half-written file.
    parked: Option<(RowId, CasePosition)>,
    /// What the newest drawing job was given.
    pub request: Option<DrawRequest>,
    /// The last animation to arrive, with its case and view. It may be for an older request, and
    /// then stands in until the newest is drawn.
    current: Option<((CaseId, Tab), Animation)>,
    /// The scene on the screen, with its step and colouring.
    frame: Option<(usize, Colouring, Scene)>,
}

/// The view state that is reset when another case is selected.
#[derive(Debug)]
pub struct CasePosition {
    pub solution: Count,
    /// The solution on the screen.
    pub shown: Count,
    /// `None` until the case is solved.
    pub list: Option<ListLength>,
    pub viewport: Viewport,
    pub is_playing: bool,
    /// The lines by which the Run view is scrolled.
    pub scroll: usize,
    steps: [StepPosition; Tab::ALL.len()],
    /// Skips to a key step requested before the animation arrived, which can take seconds.
    pending_skips: usize,
    /// Whether the Output view shows a series, which opens at its first step instead of its last.
    is_output_a_series: bool,
}

impl Default for CasePosition {
    fn default() -> Self {
        let steps = Tab::ALL.map(|tab| match tab {
            Tab::Input | Tab::Search | Tab::Run => StepPosition::FromFirst(0),
            Tab::Solution | Tab::Output => StepPosition::FromLast(0),
        });
        let viewport = Viewport::default();
        Self {
            solution: Count::ZERO,
            shown: Count::ZERO,
            list: None,
            viewport,
            is_playing: false,
            scroll: 0,
            steps,
            pending_skips: 0,
            is_output_a_series: false,
        }
    }
}

impl Playback {
    pub fn new() -> Self {
        Self {
            tab: Tab::default(),
            colouring: Colouring::default(),
            first_panel: 0,
            method_turns: 0,
            speed: 2,
            position: CasePosition::default(),
            row: None,
            parked: None,
            request: None,
            current: None,
            frame: None,
        }
    }

    /// Resets the position if `selected` has changed, and returns the previously selected row.
    pub fn follow(&mut self, selected: Option<RowId>, wanted: RowId) -> Option<RowId> {
        self.parked.take_if(|(row, _)| *row != wanted);
        if self.row == selected {
            return None;
        }
        let returned = self.parked.take_if(|(row, _)| Some(*row) == selected);
        let position = returned.map(|(_, position)| position).unwrap_or_default();
        let left_position = mem::replace(&mut self.position, position);
        if self.row == Some(wanted) {
            self.parked = Some((wanted, left_position));
        }
        mem::replace(&mut self.row, selected)
    }

    pub fn show_tab(&mut self, tab: Tab) {
        self.tab = tab;
        self.first_panel = 0;
        self.position.is_playing = false;
        self.position.pending_skips = 0;
    }

    pub fn animation(&self) -> Option<&Animation> {
        self.current.as_ref().map(|(_, animation)| animation)
    }

    pub fn shows_series(&self) -> bool {
        self.animation().is_some_and(|animation| animation.is_series)
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.frame.as_ref().map(|(_, _, scene)| scene)
    }

    /// Drops the animation unless it is of this case in this view.
    pub fn keep_animation_only_for(&mut self, wanted: Option<(CaseId, Tab)>) {
        if self.current.take_if(|(shown, _)| Some(*shown) != wanted).is_some() {
            self.frame = None;
        }
    }

    pub fn forget_animation_of(&mut self, file: FileId) {
        if self.current.as_ref().is_some_and(|((case, _), _)| case.file == file) {
            self.keep_animation_only_for(None);
        }
    }

    /// Takes the animation for the newest request.
    pub fn receive(&mut self, animation: Animation) {
        let Some(request) = &self.request else { return };
        let case = request.case;
        let is_series = animation.is_series;
        let was_series = mem::replace(&mut self.position.is_output_a_series, is_series);
        match self.tab {
            Tab::Output if is_series && !was_series => self.move_to_end(Direction::Back),
            Tab::Output if was_series && !is_series => self.move_to_end(Direction::Forward),
            Tab::Output => {}
            _ => self.position.is_output_a_series = was_series,
        }
        self.current = Some(((case, self.tab), animation));
        self.frame = None;
        self.position.shown = self.position.solution.clone();
        for _ in 0..mem::take(&mut self.position.pending_skips) {
            self.skip(Direction::Forward);
        }
    }

    /// Makes the scene for the current step, if that has changed.
    pub fn update_scene(&mut self) {
        if let Some((animation, step)) = self.animation().zip(self.step())
            && !self
                .frame
                .as_ref()
                .is_some_and(|&(drawn, colouring, _)| (drawn, colouring) == (step, self.colouring))
        {
            self.frame = Some((step, self.colouring, animation.scene(step, self.colouring)));
        }
    }

    pub fn step(&self) -> Option<usize> {
        let (first, last) = self.animation()?.steps.clone().into_inner();
        Some(match self.position.steps[self.tab as usize] {
            StepPosition::FromFirst(steps) => first.saturating_add(steps).min(last),
            StepPosition::FromLast(steps) => last.saturating_sub(steps).max(first),
        })
    }

    pub fn move_by(&mut self, steps: usize, direction: Direction) {
        let longest = self
            .animation()
            .map_or(usize::MAX, |animation| animation.steps.end() - animation.steps.start());
        let step = &mut self.position.steps[self.tab as usize];
        match (step, direction) {
            (StepPosition::FromFirst(away), Direction::Forward)
            | (StepPosition::FromLast(away), Direction::Back) => {
                *away = away.saturating_add(steps).min(longest);
            }
            (StepPosition::FromFirst(away) | StepPosition::FromLast(away), _) => {
                *away = longest.min(*away).saturating_sub(steps)
            }
        }
    }

    /// One step. Forward from the last goes to the first, since a solution opens at its last step.
    pub fn take_step(&mut self, direction: Direction) {
        let is_last = self.position.steps[self.tab as usize] == StepPosition::FromLast(0);
        if direction == Direction::Forward && (is_last || self.is_at_end()) {
            self.move_to_end(Direction::Back);
        } else {
            self.move_by(1, direction);
        }
    }

    pub fn move_to_end(&mut self, direction: Direction) {
        let end = if direction == Direction::Back {
            StepPosition::FromFirst(0)
        } else {
            StepPosition::FromLast(0)
        };
        self.position.steps[self.tab as usize] = end;
    }

    /// Goes to the step at fraction `share` of the animation.
    pub fn seek(&mut self, share: f64) {
        let length =
            self.animation().map_or(0, |animation| animation.steps.end() - animation.steps.start());
        self.position.steps[self.tab as usize] =
            StepPosition::FromFirst((share * length as f64).round() as usize);
    }

    /// To the next key step, or to the end if there is none.
    pub fn skip(&mut self, direction: Direction) {
        let Some((animation, step)) = self.animation().zip(self.step()) else {
            let pending = &mut self.position.pending_skips;
            *pending =
                pending.saturating_add_signed(if direction == Direction::Back { -1 } else { 1 });
            return;
        };
        let lists = [&animation.key_steps.solutions, &animation.key_steps.dead_ends].into_iter();
        let key_step = match direction {
            Direction::Forward => lists
                .filter_map(|list| list.get(list.partition_point(|&other| other <= step)))
                .min(),
            Direction::Back => lists
                .filter_map(|list| list[..list.partition_point(|&other| other < step)].last())
                .max(),
        };
        match key_step {
            Some(&key_step) => self.move_by(key_step.abs_diff(step), direction),
            None => self.move_to_end(direction),
        }
    }

    pub fn go_to_solution(&mut self, index: Count) {
        if !matches!(self.tab, Tab::Solution | Tab::Output) {
            self.show_tab(Tab::Solution);
        }
        let position = &mut self.position;
        if index != position.solution {
            position.solution = index;
            self.move_to_end(Direction::Forward);
        }
    }

    fn is_at_end(&self) -> bool {
        self.animation().is_some_and(|animation| self.step() == Some(*animation.steps.end()))
    }

    pub fn toggle_play(&mut self) {
        self.position.is_playing ^= true;
        if self.position.is_playing && self.is_at_end() {
            self.move_to_end(Direction::Back);
        }
    }

    pub fn speed(&self) -> usize {
        SPEEDS[self.speed]
    }

    pub fn change_speed(&mut self, direction: Direction) {
        self.speed = match direction {
            Direction::Forward => (self.speed + 1).min(SPEEDS.len() - 1),
            Direction::Back => self.speed.saturating_sub(1),
        };
    }

    /// How often to [`tick`](Self::tick), if at all.
    pub fn tick_interval(&self) -> Option<Duration> {
        let frames = self.speed().min(MAX_FRAMES_A_SECOND) as u32;
        (self.position.is_playing && self.current.is_some())
            .then(|| Duration::from_secs(1) / frames)
    }

    pub fn tick(&mut self) {
        if self.tick_interval().is_some() {
            self.move_by(self.speed().div_ceil(MAX_FRAMES_A_SECOND), Direction::Forward);
            self.position.is_playing = !self.is_at_end();
        }
    }
}
