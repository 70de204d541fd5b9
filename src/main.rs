mod engine;
mod grid;
mod input;
mod limits;
mod puzzle;
mod random;
mod scene;
mod text;

fn main() {}
