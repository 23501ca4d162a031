//! What a Snake game or a maze search looks like, and its export as a picture or a clip. It needs no GPU.

#![allow(missing_docs, reason = "only the window and the commands use this package")]

#[macro_use]
extern crate tailchaser_common;

pub mod export;
pub mod scene;
