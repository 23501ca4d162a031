//! The commands that play and review Snake.

#![allow(clippy::unwrap_used)]

mod commands;
mod keeping;
mod review;
#[cfg(target_os = "linux")]
#[path = "../common/signals.rs"]
mod signals;
