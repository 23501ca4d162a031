//! The modes. Each is a folder with its own plugin, requests, keys and panels, and none knows another.

pub mod benchmark;
pub mod maze;
pub mod play;
pub mod race;
pub mod snake;

use bevy::prelude::App;

pub fn plugin(app: &mut App) {
    // In the order of their tabs.
    app.add_plugins((play::plugin, snake::plugin, maze::plugin, race::plugin, benchmark::plugin));
}
