//! Pictures and clips of what is on show.

mod clips;
mod screenshot;

use std::path::{Path, PathBuf};

use bevy::prelude::*;

pub(super) use self::{
    clips::{CaptureIntent, ClipChoices, Clips, gif_offer},
    screenshot::Screenshots,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((screenshot::plugin, clips::plugin));
}

/// The names that pictures and clips take, in turn.
fn numbered(folder: &Path, extension: &str) -> impl Iterator<Item = PathBuf> {
    (1..).map(move |number: u32| folder.join(format!("tailchaser-{number:03}.{extension}")))
}
