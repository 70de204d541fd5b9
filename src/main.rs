mod engine;
mod grid;
mod input;
mod limits;
mod random;
mod text;

fn main() {}
