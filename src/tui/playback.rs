//! The user's place within the selected case: the solution, each view's step, zoom and play.

use std::mem;
use std::time::Duration;

use super::action::Direction;
use super::tab::Tab;
use super::workers::PreviewRequest;
use crate::puzzle::ListLength;
use crate::render::Viewport;
use crate::scene::{Animation, Colouring, Scene, Tone};
use crate::search::Count;

/// Steps a second.
const SPEEDS: [usize; 9] = [1, 2, 4, 8, 15, 30, 120, 600, 3_000];
const MOST_FRAMES_A_SECOND: usize = 30;

/// Keys may come before the animation does, so a step can be counted from an end that is not known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    FromFirst(usize),
    FromLast(usize),
}

#[derive(Debug)]
pub struct Playback {
    pub tab: Tab,
    pub colouring: Colouring,
    /// How often the user has asked for the next side panel in this view.
    pub first_panel: usize,
    speed: usize,
    pub position: CasePosition,
    /// The last animation to arrive, and what it was made for.
    current: Option<(PreviewRequest, Animation)>,
    /// The scene on the screen, with its step and colouring.
    frame: Option<(usize, Colouring, Scene)>,
}

/// What starts afresh with each case.
#[derive(Debug)]
pub struct CasePosition {
    pub solution: Count,
    /// The solution on the screen, and the one before it.
    pub shown: Count,
    pub before: Option<Count>,
    /// `None` until the case is solved.
    pub list: Option<ListLength>,
    pub viewport: Viewport,
    pub is_playing: bool,
    /// The lines by which the Run view is scrolled.
    pub scroll: usize,
    steps: [Step; Tab::ALL.len()],
    /// The key steps to skip once this view's animation arrives. A replay can take seconds.
    pending_skips: usize,
}

impl Default for CasePosition {
    fn default() -> Self {
        let steps = Tab::ALL.map(|tab| match tab {
            Tab::Input | Tab::Search | Tab::Run => Step::FromFirst(0),
            Tab::Solution | Tab::Output => Step::FromLast(0),
        });
        let viewport = Viewport::default();
        Self {
            solution: Count::ZERO,
            shown: Count::ZERO,
            before: None,
            list: None,
            viewport,
            is_playing: false,
            scroll: 0,
            steps,
            pending_skips: 0,
        }
    }
}

impl Playback {
    pub fn new() -> Self {
        let (tab, colouring, position) = Default::default();
        Self { tab, colouring, first_panel: 0, speed: 2, position, current: None, frame: None }
    }

    pub fn show_tab(&mut self, tab: Tab) {
        (self.tab, self.first_panel, self.position.is_playing) = (tab, 0, false);
        self.position.pending_skips = 0;
    }

    pub fn animation(&self) -> Option<&Animation> {
        self.current.as_ref().map(|(_, animation)| animation)
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.frame.as_ref().map(|(_, _, scene)| scene)
    }

    pub fn is_showing(&self, request: &PreviewRequest) -> bool {
        self.current.as_ref().is_some_and(|(shown, _)| shown == request)
    }

    /// Drops the animation, unless it can stand in until the one for `request` arrives.
    pub fn drop_unless_reusable(&mut self, request: Option<&PreviewRequest>) {
        let stands_in = |shown: &PreviewRequest| {
            request.is_some_and(|wanted| wanted.is_same_case(shown) && wanted.tab == shown.tab)
        };
        if !self.current.as_ref().is_some_and(|(shown, _)| stands_in(shown)) {
            (self.current, self.frame) = (None, None);
        }
    }

    pub fn receive(&mut self, request: PreviewRequest, animation: Result<Animation, String>) {
        let animation = animation.unwrap_or_else(|panic| {
            let caption =
                vec![Tone::Bad.caption(format!("The solver failed on this case: {panic}"))];
            Animation::still(Scene { caption, ..Scene::default() })
        });
        self.position.shown = request.solution.clone();
        (self.current, self.frame) = (Some((request, animation)), None);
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
            Step::FromFirst(steps) => first.saturating_add(steps).min(last),
            Step::FromLast(steps) => last.saturating_sub(steps).max(first),
        })
    }

    pub fn move_by(&mut self, steps: usize, direction: Direction) {
        let longest = self
            .animation()
            .map_or(usize::MAX, |animation| animation.steps.end() - animation.steps.start());
        let step = &mut self.position.steps[self.tab as usize];
        match (step, direction) {
            (Step::FromFirst(away), Direction::Forward)
            | (Step::FromLast(away), Direction::Back) => {
                *away = away.saturating_add(steps).min(longest);
            }
            (Step::FromFirst(away) | Step::FromLast(away), _) => {
                *away = longest.min(*away).saturating_sub(steps)
            }
        }
    }

    pub fn move_to_end(&mut self, direction: Direction) {
        let end = if direction == Direction::Back { Step::FromFirst(0) } else { Step::FromLast(0) };
        self.position.steps[self.tab as usize] = end;
    }

    /// To the step that lies `share` of the way from the first to the last.
    pub fn seek(&mut self, share: f64) {
        let length =
            self.animation().map_or(0, |animation| animation.steps.end() - animation.steps.start());
        self.position.steps[self.tab as usize] =
            Step::FromFirst((share * length as f64).round() as usize);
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
        let place = &mut self.position;
        if index != place.solution {
            (place.solution, place.before) = (index, Some(place.shown.clone()));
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
        let frames = self.speed().min(MOST_FRAMES_A_SECOND) as u32;
        (self.position.is_playing && self.current.is_some())
            .then(|| Duration::from_secs(1) / frames)
    }

    pub fn tick(&mut self) {
        if self.tick_interval().is_some() {
            self.move_by(self.speed().div_ceil(MOST_FRAMES_A_SECOND), Direction::Forward);
            self.position.is_playing = !self.is_at_end();
        }
    }
}
