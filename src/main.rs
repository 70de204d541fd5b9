mod check;
mod engine;
mod exhibit;
mod grid;
mod input;
mod jobs;
mod limits;
mod puzzle;
mod random;
mod render;
mod samples;
mod save;
mod scene;
mod stress;
mod text;
mod tui;

fn main() {}
