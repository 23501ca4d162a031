//! Opening and saving, all of it in jobs.

pub mod choose;
pub mod open;
pub mod prompt;
pub mod save;

use bevy::prelude::App;

pub fn plugin(app: &mut App) {
    app.add_plugins((choose::plugin, prompt::plugin, open::plugin));
}
