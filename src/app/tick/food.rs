use bevy::prelude::*;

use super::{LiveArena, Tick, TickSystems};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, spawn_food.in_set(TickSystems::SpawnFood));
}

fn spawn_food(mut live: LiveArena) {
    for seat in live.get().into_iter().flat_map(|arena| &mut arena.seats) {
        seat.playthrough.spawn_food();
    }
}
