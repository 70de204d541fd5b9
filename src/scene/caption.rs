//! The words that go with a picture.

/// A paragraph of a caption.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    pub tone: Tone,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Quiet,
    /// Quiet, and of use only to someone who is stepping.
    Step,
    Good,
    Bad,
}

impl Tone {
    pub fn caption(self, text: impl Into<String>) -> Caption {
        Caption { tone: self, text: text.into() }
    }
}
