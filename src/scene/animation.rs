//! Scenes, and a scene for each of a range of steps.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::board::{Board, Mark};
use super::caption::{Caption, Tone};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    /// Drawn side by side, as large as they fit.
    pub boards: Vec<Board>,
    /// Small pictures that explain the boards. A small screen may leave them out.
    pub insets: Vec<Board>,
    pub caption: Vec<Caption>,
}

/// For puzzles whose cells have colours of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colouring {
    #[default]
    ByPiece,
    Own,
}

/// A scene for each of a range of steps. Any step can be drawn at any time, in any order.
#[derive(Clone)]
pub struct Animation {
    pub steps: RangeInclusive<usize>,
    /// Steps worth skipping to, in order.
    pub key_steps: Arc<[usize]>,
    /// Lines to keep for the caption, so that the boards stay put from step to step.
    pub caption_lines: usize,
    draw: Arc<dyn Fn(usize, Colouring) -> Scene + Send + Sync>,
}

impl Animation {
    pub fn new(
        steps: RangeInclusive<usize>,
        draw: impl Fn(usize, Colouring) -> Scene + Send + Sync + 'static,
    ) -> Self {
        Self { steps, key_steps: Arc::new([]), caption_lines: 3, draw: Arc::new(draw) }
    }

    pub fn with_caption_lines(self, caption_lines: usize) -> Self {
        Self { caption_lines, ..self }
    }

    pub fn still(scene: Scene) -> Self {
        Self::new(1..=1, move |_, _| scene.clone())
    }

    pub fn scene(&self, step: usize, colouring: Colouring) -> Scene {
        (self.draw)(step.clamp(*self.steps.start(), *self.steps.end()), colouring)
    }

    pub fn first_scene(&self) -> Scene {
        self.scene(0, Colouring::default())
    }

    /// The last scene, for a picture that is not stepped through, so no piece is the newest.
    pub fn finished(&self, colouring: Colouring) -> Scene {
        let mut scene = self.scene(usize::MAX, colouring);
        let cells = scene.boards.iter_mut().flat_map(|board| board.cells.cells_mut());
        cells.filter(|cell| cell.mark == Mark::Newest).for_each(|cell| cell.mark = Mark::None);
        scene.caption.retain(|caption| caption.tone != Tone::Step);
        scene
    }

    /// The same animation with `caption` above every caption.
    pub fn headed(self, caption: Caption) -> Self {
        let animation = self.clone();
        let draw = move |step, colouring| {
            let mut scene = animation.scene(step, colouring);
            scene.caption.insert(0, caption.clone());
            scene
        };
        Self { caption_lines: self.caption_lines + 1, draw: Arc::new(draw), ..self }
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Animation").field("steps", &self.steps).finish_non_exhaustive()
    }
}
