use bevy::prelude::*;

use super::{LiveArena, MayMove, Tick, TickSystems};

/// Asks every player for a decision, each tick.
pub(super) struct PathfindingPlugin;

impl Plugin for PathfindingPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Tick, (ask_strategies, ask_human).chain().in_set(TickSystems::Plan));
    }
}

fn ask_strategies(mut live: LiveArena) {
    let Some(arena) = live.get() else { return };
    if let Err(failure) = arena.seats.iter_mut().try_for_each(|seat| seat.playthrough.plan().map(drop)) {
        arena.failure = Some(failure);
        arena.clock.paused = true;
        arena.clock.drop_due();
    }
}

/// A human is asked at the last moment, so that every key pressed until then counts.
fn ask_human(mut live: LiveArena, may_move: Res<MayMove>) {
    let Some(arena) = live.about_to_move(&may_move) else { return };
    for seat in arena.seats.iter_mut().filter(|seat| seat.playthrough.player().is_human()) {
        let direction = arena.steering.next(seat.playthrough.position().heading());
        seat.playthrough.steer(direction);
    }
}
