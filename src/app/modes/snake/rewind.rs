//! Playing the past of the game back.

use bevy::prelude::*;

use super::session::{Snake, SnakeState};
use crate::app::{
    board::game::{GameEvent, GameEventKind},
    core::{activity::Activity, clock::Transport, frame::FrameSystems},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, play_back.run_if(in_state(SnakeState::Review)).in_set(FrameSystems::Tick))
        .add_observer(drive.run_if(in_state(SnakeState::Review)));
}

fn drive(transport: On<Transport>, mut snake: Single<Snake>) {
    match (*transport, transport.destination(snake.board.position().moves())) {
        (Transport::Step, _) => snake.clock.step(),
        (_, Some(moves)) => snake.seek(moves),
        (_, None) => snake.clock.paused ^= true,
    }
}

fn play_back(
    time: Res<Time>,
    snake: Single<(Entity, Snake)>,
    mut events: MessageWriter<GameEvent>,
    mut activity: ResMut<Activity>,
) {
    let (entity, mut snake) = snake.into_inner();
    let (moves, old_tail) = (snake.board.position().moves(), snake.board.position().tail());
    let end = snake.view().replay().move_count();
    let steps = snake.clock.play_back(time.delta_secs_f64(), end - moves, end);
    if steps > 0 {
        let length = snake.board.position().length();
        snake.show_move(moves + steps, (steps == 1).then_some(old_tail));
        let ate = Some(snake.board.position().length()).filter(|&now| now > length).map(GameEventKind::Ate);
        events.write_batch(ate.into_iter().chain(snake.board.ending()).map(|what| snake.board.event(entity, what)));
        // An opened replay stops at its end. Only the user makes it a game again.
        snake.clock.paused |= moves + steps == end && snake.session.opened;
    }
    activity.moves_if(!snake.clock.paused || steps > 0);
}
