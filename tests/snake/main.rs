//! The commands that play and review Snake.

#![allow(clippy::unwrap_used)]

mod commands;
mod data_loss;
mod language;
mod review;
#[cfg(target_os = "linux")]
#[path = "../common/signals.rs"]
mod signals;
