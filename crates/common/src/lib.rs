//! What Snake, mazes and their pictures all need, and that belongs to none of them.

// The macros name this package by its full name.
extern crate self as tailchaser_common;

#[macro_use]
extern crate tailchaser_macros;

pub use tailchaser_macros::{plural, tr};

pub mod count;
pub mod files;
pub mod language;
pub mod progress;
pub mod seed;
pub mod spreadsheet;
pub mod words;
