use bevy::prelude::*;
use tailchaser_snake::game::Step;

use super::{
    game::{GameEvent, GameEventKind},
    group::ActiveGroup,
    tick::{Tick, TickSystems},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Tick, move_snakes.in_set(TickSystems::Move));
}

fn move_snakes(mut active: ActiveGroup, mut events: MessageWriter<GameEvent>) {
    if active.boards.iter().any(|(_, board, _)| board.is_steered()) {
        active.group.0.tick_seconds = active.clock().rate().recip();
    }
    let tick_seconds = active.group.0.tick_seconds;
    for (entity, mut board, _) in &mut active.boards {
        let (old_tail, heading, moves) =
            (board.position().tail(), board.position().heading(), board.position().moves());
        let is_playing = board.is_playing();
        if let Some(lane) = board.lane.as_mut().filter(|_| is_playing) {
            lane.ticks += 1;
            lane.seconds += tick_seconds;
            if lane.handicap.moves_by(lane.ticks) <= moves {
                continue;
            }
        }
        let step = board.game.move_snake();
        board.old_tail = step.map(|_| old_tail);
        let Some(step) = step else { continue };
        let switched = std::mem::take(&mut board.has_new_player).then_some(GameEventKind::Switched);
        let turned =
            (board.game.player().is_human() && board.position().heading() != heading).then_some(GameEventKind::Turned);
        let ate = (step == Step::Ate).then(|| GameEventKind::Ate(board.position().length()));
        for what in [switched, turned, ate, board.ending()].into_iter().flatten() {
            events.write(board.event(entity, what));
        }
    }
    active.clock().spend(1);
}
