//! The files that the browser opens when it is given none.

macro_rules! samples {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../samples/", $name)))),*]
    };
}

/// Each sample's name and text.
pub const SAMPLES: [(&str, &str); 9] = samples![
    "two-tiling.in",
    "statue.in",
    "statue-teapot.in",
    "domino.in",
    "domino-many-covers.in",
    "domino-50.in",
    "two-tiling-all.in",
    "pentominoes.in",
    "domino-orders.in"
];

/// For each puzzle: a name, an input, and an output with mistakes.
pub const WRONG_SAMPLES: [(&str, &str, &str); 3] = [
    ("wrong-tiling", SAMPLES[0].1, include_str!("../../samples/wrong/two-tiling.out")),
    ("wrong-statue", SAMPLES[2].1, include_str!("../../samples/wrong/statue-teapot.out")),
    ("wrong-domino", SAMPLES[5].1, include_str!("../../samples/wrong/domino-50.out")),
];
