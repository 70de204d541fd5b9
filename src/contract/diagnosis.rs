//! The solutions that show a mistake.

use serde_json::Value;

use crate::scene::{Scene, Tone};
use crate::search::{Count, Stopped};

/// The most witnesses of each role that a list comparison draws.
const MAX_WITNESSES: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WitnessRole {
    Missed,
    Invented,
    Repeated,
}

impl WitnessRole {
    pub const ALL: [Self; 3] = [Self::Missed, Self::Invented, Self::Repeated];

    /// What the program does to such a solution.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Missed => "misses",
            Self::Invented => "invents",
            Self::Repeated => "repeats",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Missed => "missed",
            Self::Invented => "invented",
            Self::Repeated => "repeated",
        }
    }
}

/// A solution that a program does not count exactly once, or a false one that it counts.
#[derive(Clone, Debug)]
pub struct Witness {
    pub role: WitnessRole,
    /// The fields that state the solution in JSON.
    pub fields: Value,
    /// The solution's piece indices in ascending order, if it is a set of the case's pieces.
    pub pieces: Vec<usize>,
    /// A picture of the solution. The caption points out anything special about it.
    pub scene: Scene,
}

impl Witness {
    /// Adds a caveat: the program counts one of several solutions, but it is not known which.
    pub fn among_several(mut self) -> Self {
        let text = "Or it counts this one and misses another; its answers do not tell which.";
        self.scene.caption.push(Tone::Plain.caption(text));
        self
    }
}

/// The statement that prints one entry of a list, in each language.
pub struct PrintStatements {
    /// A clause that explains the variables in the statements.
    pub names: &'static str,
    pub cpp: &'static str,
    pub java: &'static str,
    pub python: &'static str,
}

/// How a program's list of solutions differs from the true one.
#[derive(Default)]
pub struct ListComparison {
    /// How many solutions have each [`WitnessRole`].
    pub counts: [Count; 3],
    pub witnesses: Vec<Witness>,
}

impl ListComparison {
    pub fn wants_witness(&self, role: WitnessRole) -> bool {
        self.counts[role as usize] < MAX_WITNESSES.into()
    }

    pub fn add(
        &mut self,
        role: WitnessRole,
        draw: impl FnOnce() -> Result<Witness, Stopped>,
    ) -> Result<(), Stopped> {
        if self.wants_witness(role) {
            self.witnesses.push(draw()?);
        }
        self.counts[role as usize] += 1_u8;
        Ok(())
    }
}
