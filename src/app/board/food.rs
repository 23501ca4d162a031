use bevy::prelude::*;

use super::{
    game::Board,
    tick::{Tick, TickSystems},
};
use crate::app::core::mode::Active;

pub fn plugin(app: &mut App) {
    app.add_systems(Tick, spawn_food.in_set(TickSystems::SpawnFood));
}

fn spawn_food(mut boards: Query<&mut Board, With<Active>>) {
    boards.iter_mut().for_each(|mut board| board.game.spawn_food());
}
