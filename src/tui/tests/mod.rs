//! The browser without a terminal: press, draw on a `TestBackend`, compare.

mod checking;
mod editing;
mod harness;
mod jobs;
mod keymaps;
mod navigation;
mod random;
mod screens;
mod terminal;
