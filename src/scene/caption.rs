//! The words that go with a picture.

/// The separator between a source line's number and its text.
pub const SOURCE_MARGIN: &str = " │ ";

/// A paragraph of a caption.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    pub tone: Tone,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Headline,
    Quiet,
    Good,
    Bad,
    Guess,
    /// The source line that has an error.
    Marked,
}

impl Tone {
    pub fn caption(self, text: impl Into<String>) -> Caption {
        Caption { tone: self, text: text.into() }
    }
}
