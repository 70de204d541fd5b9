//! The browser without a terminal: press, draw on a `TestBackend`, compare.

mod editing;
mod harness;
mod navigation;
mod screens;
mod terminal;
