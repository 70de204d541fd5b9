mod engine;
mod grid;
mod limits;
mod random;
mod text;

fn main() {}
