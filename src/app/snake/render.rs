//! Painting the game that is on show.

use bevy::prelude::*;

use super::SnakeMode;
use crate::app::{FrameSystems, intent::Intents, screens::Screens};

pub(in crate::app) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_board.in_set(FrameSystems::Paint));
}

fn paint_board(snake: Res<SnakeMode>, intents: Res<Intents>, mut screens: ResMut<Screens>) {
    screens.paint_seats([snake.shown()], &snake.arena.clock, snake.overlays, intents.revision());
}
