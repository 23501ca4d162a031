//! A scene to PNG, GIF or video, without a window or a GPU.
//!
//! An export counts its frames on a [`Meter`](crate::meter::Meter), which can also cancel it. Frames go to the
//! encoder one at a time, and the file takes its name only once it is whole.

// The window is the only user of some of these.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod destination;
mod easel;
mod encoder;
mod error;
mod film;
mod format;
mod maze;
mod options;
mod recorder;
mod snake;
mod timeline;

pub(crate) use destination::{Destination, Sink};
pub(crate) use error::ExportError;
pub(crate) use format::Format;
pub(crate) use maze::{MazeShot, MazeTrimmings, show};
pub(crate) use options::Options;
pub(crate) use recorder::{Feed, Recorder, Shot, Winding};
pub(crate) use snake::{Caption, RaceShot, SnakeOptions, SnakeShot, Subtitle, Trimmings, race, replay};
pub(crate) use timeline::READING_TIME;
