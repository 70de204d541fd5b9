//! A scene for each of a range of steps.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::panel::Importance;
use super::picture::Scene;

/// The two ways to colour a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colouring {
    #[default]
    ByPiece,
    /// The puzzle's own scheme, described by `Spec::own_colouring`.
    Own,
}

/// The steps of a search that are worth skipping to, each list in order.
#[derive(Debug, Default)]
pub struct KeySteps {
    pub solutions: Vec<usize>,
    pub dead_ends: Vec<usize>,
}

impl KeySteps {
    pub fn is_empty(&self) -> bool {
        self.solutions.is_empty() && self.dead_ends.is_empty()
    }
}

/// A scene for each of a range of steps. Any step can be drawn at any time, in any order.
#[derive(Clone)]
pub struct Animation {
    pub steps: RangeInclusive<usize>,
    pub key_steps: Arc<KeySteps>,
    /// Whether the steps are independent pictures. A series opens at its first step.
    pub is_series: bool,
    draw: Arc<dyn Fn(usize, Colouring) -> Scene + Send + Sync>,
}

impl Animation {
    pub fn new(
        steps: RangeInclusive<usize>,
        draw: impl Fn(usize, Colouring) -> Scene + Send + Sync + 'static,
    ) -> Self {
        Self { steps, key_steps: Arc::default(), is_series: false, draw: Arc::new(draw) }
    }

    /// A series of `count` pictures, at least one. `draw` is given an index from 0.
    pub fn series(count: usize, draw: impl Fn(usize) -> Scene + Send + Sync + 'static) -> Self {
        Self { is_series: true, ..Self::new(1..=count, move |step, _| draw(step - 1)) }
    }

    pub fn still(scene: Scene) -> Self {
        Self::new(1..=1, move |_, _| scene.clone())
    }

    pub fn with_key_steps(self, key_steps: KeySteps) -> Self {
        Self { key_steps: Arc::new(key_steps), ..self }
    }

    pub fn has_steps(&self) -> bool {
        self.steps.start() < self.steps.end()
    }

    pub fn scene(&self, step: usize, colouring: Colouring) -> Scene {
        (self.draw)(step.clamp(*self.steps.start(), *self.steps.end()), colouring)
    }

    pub fn first_scene(&self) -> Scene {
        self.scene(0, Colouring::default())
    }

    /// The best step to show alone: a search's first solution or else first dead end, the first
    /// picture of a series, or otherwise the last step.
    pub fn main_step(&self) -> usize {
        let KeySteps { solutions, dead_ends } = &*self.key_steps;
        let end = if self.is_series { self.steps.start() } else { self.steps.end() };
        *solutions.first().or(dead_ends.first()).unwrap_or(end)
    }

    /// A scene without its extra panels, for a picture that is printed.
    pub fn printed(&self, step: usize, colouring: Colouring) -> Scene {
        let mut scene = self.scene(step, colouring);
        scene.panels.retain(|panel| panel.importance > Importance::Extra);
        scene
    }

    /// The same animation with `change` made to every scene.
    pub fn map(self, change: impl Fn(&mut Scene) + Send + Sync + 'static) -> Self {
        self.map_steps(move |_, scene| change(scene))
    }

    pub fn map_steps(self, change: impl Fn(usize, &mut Scene) + Send + Sync + 'static) -> Self {
        let draw = self.draw;
        let draw = move |step, colouring| {
            let mut scene = draw(step, colouring);
            change(step, &mut scene);
            scene
        };
        Self { draw: Arc::new(draw), ..self }
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Animation").field("steps", &self.steps).finish_non_exhaustive()
    }
}
