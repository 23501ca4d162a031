use bevy::prelude::*;

use super::{LiveArena, MayMove, Tick, TickSystems};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, move_snakes.in_set(TickSystems::Move));
}

/// Moves every snake, once all have decided.
fn move_snakes(mut live: LiveArena, may_move: Res<MayMove>) {
    let Some(arena) = live.about_to_move(&may_move) else { return };
    for seat in &mut arena.seats {
        let old_tail = seat.playthrough.position().tail();
        seat.old_tail = seat.playthrough.move_snake().map(|_| old_tail);
    }
    arena.clock.spend(1);
}
