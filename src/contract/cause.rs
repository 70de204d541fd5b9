//! The causes of a failure that tilescope can name.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    // The program answers as if a rule of the puzzle were different.
    NoMirror,
    NoRotation,
    MissesOrientations,
    KeepsMargins,
    SmallBoard,
    RowWrap,
    IgnoresColour,
    CountsRepeats,
    ReusesPiece,
    MergesTwins,
    OverlapsPieces,
    LeavesGaps,
    SkipsPieces,
    DoublesTwice,
    OrderedPairs,
    MissesPlaces,
    MissesEdge,
    MissingUndo,
    StopsTrying,
    SwapsRowsAndColumns,
    FirstOnly,
    Overflow,
    // These are found by running the program, and apply to every puzzle.
    CarriedState,
    TooManyCases,
    SkipsLastCase,
    InputLayout,
    Stops,
    TooSlow,
    Varies,
    UndefinedBehaviour,
    NumbersFromZero,
    ExitStatus,
}

impl Cause {
    /// The name used in JSON and CSV when no cause was found.
    pub const UNKNOWN: &str = "unknown";

    /// The name used in JSON and CSV.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoMirror => "no-mirror",
            Self::NoRotation => "no-rotation",
            Self::MissesOrientations => "misses-orientations",
            Self::KeepsMargins => "keeps-margins",
            Self::SmallBoard => "small-board",
            Self::RowWrap => "row-wrap",
            Self::IgnoresColour => "ignores-colour",
            Self::CountsRepeats => "counts-repeats",
            Self::ReusesPiece => "reuses-piece",
            Self::MergesTwins => "merges-twins",
            Self::OverlapsPieces => "overlaps-pieces",
            Self::LeavesGaps => "leaves-gaps",
            Self::SkipsPieces => "skips-pieces",
            Self::DoublesTwice => "doubles-twice",
            Self::OrderedPairs => "ordered-pairs",
            Self::MissesPlaces => "misses-places",
            Self::MissesEdge => "misses-edge",
            Self::MissingUndo => "missing-undo",
            Self::StopsTrying => "stops-trying",
            Self::SwapsRowsAndColumns => "swaps-rows-and-columns",
            Self::FirstOnly => "first-only",
            Self::Overflow => "overflow",
            Self::CarriedState => "carried-state",
            Self::TooManyCases => "too-many-cases",
            Self::SkipsLastCase => "skips-last-case",
            Self::InputLayout => "input-layout",
            Self::Stops => "stops",
            Self::TooSlow => "too-slow",
            Self::Varies => "varies",
            Self::UndefinedBehaviour => "undefined-behaviour",
            Self::NumbersFromZero => "numbers-from-zero",
            Self::ExitStatus => "exit-status",
        }
    }
}
