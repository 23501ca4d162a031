//! What every mode is built from.

pub mod activity;
pub mod clock;
pub mod course;
pub mod frame;
pub mod job;
pub mod keys;
pub mod mode;
pub mod notices;
pub mod playback;
pub mod question;
pub mod quit;
pub mod requests;
pub mod settings;
pub mod zoom;

use bevy::prelude::*;

use crate::launch::Launch;

/// What the command line asked for. Each mode takes its part as it is added.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Launched(pub Launch);

pub fn plugin(app: &mut App) {
    app.add_plugins((frame::plugin, activity::plugin, requests::plugin, notices::plugin, mode::plugin));
    app.add_plugins((keys::plugin, job::plugin, question::plugin, quit::plugin, settings::plugin));
}
