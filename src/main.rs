mod check;
mod engine;
mod exhibit;
mod grid;
mod input;
mod limits;
mod puzzle;
mod random;
mod render;
mod scene;
mod text;

fn main() {}
