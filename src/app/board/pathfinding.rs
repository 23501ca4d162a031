use bevy::prelude::*;
use tailchaser_snake::playthrough::{Playthrough, StrategyFailure};

use super::{
    group::ActiveGroup,
    tick::{Tick, TickSystems},
};
use crate::app::platform::work;

/// Asks every strategy for a decision, each tick.
pub struct PathfindingPlugin;

impl Plugin for PathfindingPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Tick, ask_strategies.in_set(TickSystems::Plan));
    }
}

fn ask_strategies(mut active: ActiveGroup) {
    let failure = active
        .boards
        .iter_mut()
        .filter(|(_, board, _)| board.is_playing())
        .find_map(|(_, mut board, _)| plan(&mut board.game).err());
    let (group, clock, _) = &mut *active.group;
    if failure.is_some() {
        (group.failure, clock.paused) = (failure, true);
        clock.drop_due();
    }
}

/// A strategy that panics has failed, and is not trusted again.
fn plan(game: &mut Playthrough) -> Result<(), StrategyFailure> {
    work::guarded(|| game.plan().map(drop)).unwrap_or_else(|crash| {
        game.switch(game.player().clone());
        Err(StrategyFailure {
            strategy: game.player().name().to_owned(),
            moves: game.position().moves(),
            cause: crash.to_string(),
        })
    })
}
