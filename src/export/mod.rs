//! A scene to PNG, GIF or video, without a window or a GPU.
//!
//! Every export runs on a thread of its own, behind an [`Export`] handle. Frames go to the encoder one
//! at a time, and the file takes its name only once it is whole.

// The window is the only user of some of these.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod destination;
mod easel;
mod encoder;
mod error;
mod film;
mod format;
mod job;
mod maze;
mod options;
mod recorder;
mod snake;
mod timeline;

pub(crate) use destination::Destination;
pub(crate) use easel::MazeSearch;
pub(crate) use error::ExportError;
pub(crate) use format::Format;
pub(crate) use job::Export;
pub(crate) use maze::MazeShot;
pub(crate) use options::Options;
pub(crate) use recorder::{Recorder, Shot};
pub(crate) use snake::{Caption, SnakeOptions, SnakeShot};
