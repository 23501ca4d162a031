//! Pictures of the window, and clips of whichever entity on show is a [`Capturable`](capturable::Capturable).

pub mod boards;
pub mod capturable;
pub mod exports;
pub mod panels;
pub mod recording;
pub mod screenshot;

use bevy::prelude::*;

use super::core::keys;

pub fn plugin(app: &mut App) {
    keys::bind(app, None, msgid!("Pictures and clips"))
        .key(screenshot::SCREENSHOT)
        .key(recording::RECORD)
        .key(exports::EXPORT);
    app.add_plugins((capturable::plugin, screenshot::plugin, exports::plugin, recording::plugin));
}
