//! The inputs that the browser opens when it is given none.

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
