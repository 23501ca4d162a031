//! Pictures of the window, and clips of whichever entity on show is a [`Subject`](subject::Subject).

pub mod boards;
pub mod exports;
pub mod panels;
pub mod recording;
pub mod screenshot;
pub mod subject;

use bevy::prelude::*;

use super::core::keys;

pub fn plugin(app: &mut App) {
    keys::bind(app, None, "Pictures and clips").key(screenshot::SCREENSHOT).key(recording::RECORD).key(exports::EXPORT);
    app.add_plugins((subject::plugin, screenshot::plugin, exports::plugin, recording::plugin));
}
