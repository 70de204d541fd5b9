//! The user's place within the selected case: the solution, each view's step, zoom and play.

use std::time::Duration;

use super::keys::Direction;
use super::tab::View;
use super::workers::Request;
use crate::puzzle::Extent;
use crate::render::Viewport;
use crate::scene::{Colouring, Film, Scene, Tone};

/// Steps a second.
const SPEEDS: [usize; 9] = [1, 2, 4, 8, 15, 30, 120, 600, 3_000];
const MOST_FRAMES_A_SECOND: usize = 30;

/// Keys may come before the film does, so a step can be counted from an end that is not known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    FromFirst(usize),
    FromLast(usize),
}

#[derive(Debug)]
pub struct Player {
    pub view: View,
    pub colouring: Colouring,
    speed: usize,
    pub place: Place,
    /// The last film to arrive, and what it was made for.
    reel: Option<(Request, Film)>,
    /// The scene on the screen, with its step and colouring.
    frame: Option<(usize, Colouring, Scene)>,
}

/// What starts afresh with each case.
#[derive(Debug)]
pub struct Place {
    pub solution: u64,
    /// The solution on the screen, and the one before it.
    pub shown: u64,
    pub before: Option<u64>,
    /// `None` until the case is solved.
    pub extent: Option<Extent>,
    pub viewport: Viewport,
    pub is_playing: bool,
    steps: [Step; 4],
}

impl Default for Place {
    fn default() -> Self {
        let steps = View::ALL.map(|view| match view {
            View::Input | View::Search => Step::FromFirst(0),
            View::Solution | View::Output => Step::FromLast(0),
        });
        let viewport = Viewport::default();
        Self {
            solution: 0,
            shown: 0,
            before: None,
            extent: None,
            viewport,
            is_playing: false,
            steps,
        }
    }
}

impl Player {
    pub fn new() -> Self {
        let (view, colouring, place) = Default::default();
        Self { view, colouring, speed: 2, place, reel: None, frame: None }
    }

    pub fn film(&self) -> Option<&Film> {
        self.reel.as_ref().map(|(_, film)| film)
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.frame.as_ref().map(|(_, _, scene)| scene)
    }

    pub fn is_showing(&self, request: &Request) -> bool {
        self.reel.as_ref().is_some_and(|(shown, _)| shown == request)
    }

    /// Drops the film, unless it can stand in until the one for `request` arrives.
    pub fn expect(&mut self, request: Option<&Request>) {
        let stands_in = |shown: &Request| {
            request.is_some_and(|it| it.is_same_case(shown) && it.view == shown.view)
        };
        if !self.reel.as_ref().is_some_and(|(shown, _)| stands_in(shown)) {
            (self.reel, self.frame) = (None, None);
        }
    }

    pub fn receive(&mut self, request: Request, film: Result<Film, String>) {
        let film = film.unwrap_or_else(|panic| {
            let caption = vec![Tone::Bad.says(format!("The solver failed on this case: {panic}"))];
            Film::still(Scene { caption, ..Scene::default() })
        });
        self.place.shown = request.solution;
        (self.reel, self.frame) = (Some((request, film)), None);
    }

    /// Makes the scene for the current step, if that has changed.
    pub fn develop(&mut self) {
        if let Some((film, step)) = self.film().zip(self.step())
            && !self.frame.as_ref().is_some_and(|it| (it.0, it.1) == (step, self.colouring))
        {
            self.frame = Some((step, self.colouring, film.scene(step, self.colouring)));
        }
    }

    pub fn step(&self) -> Option<usize> {
        let (first, last) = self.film()?.steps.clone().into_inner();
        Some(match self.place.steps[self.view as usize] {
            Step::FromFirst(steps) => first.saturating_add(steps).min(last),
            Step::FromLast(steps) => last.saturating_sub(steps).max(first),
        })
    }

    pub fn move_by(&mut self, steps: usize, direction: Direction) {
        let longest = self.film().map_or(usize::MAX, |film| film.steps.end() - film.steps.start());
        let step = &mut self.place.steps[self.view as usize];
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
        self.place.steps[self.view as usize] = end;
    }

    /// To the next landmark, or to the end if there is none.
    pub fn skip(&mut self, direction: Direction) {
        let Some((film, step)) = self.film().zip(self.step()) else { return };
        let landmarks = &film.landmarks;
        let landmark = match direction {
            Direction::Forward => landmarks.get(landmarks.partition_point(|&it| it <= step)),
            Direction::Back => landmarks[..landmarks.partition_point(|&it| it < step)].last(),
        };
        match landmark {
            Some(&landmark) => self.move_by(landmark.abs_diff(step), direction),
            None => self.move_to_end(direction),
        }
    }

    pub fn go_to_solution(&mut self, index: u64) {
        if !matches!(self.view, View::Solution | View::Output) {
            self.view = View::Solution;
        }
        let place = &mut self.place;
        if index != place.solution {
            (place.solution, place.before) = (index, Some(place.shown));
            self.move_to_end(Direction::Forward);
        }
    }

    fn is_at_end(&self) -> bool {
        self.film().is_some_and(|film| self.step() == Some(*film.steps.end()))
    }

    pub fn toggle_play(&mut self) {
        self.place.is_playing ^= true;
        if self.place.is_playing && self.is_at_end() {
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
        (self.place.is_playing && self.reel.is_some()).then(|| Duration::from_secs(1) / frames)
    }

    pub fn tick(&mut self) {
        if self.tick_interval().is_some() {
            self.move_by(self.speed().div_ceil(MOST_FRAMES_A_SECOND), Direction::Forward);
            self.place.is_playing = !self.is_at_end();
        }
    }
}
