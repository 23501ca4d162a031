//! A human at a board: their keys, and the pause when their mind is elsewhere.

use bevy::{prelude::*, window::WindowFocused};

use super::{
    table::Arena,
    tick::{Tick, TickSystems},
};
use crate::{
    app::core::{frame::FrameSystems, keys, question::Interrupt, requests::Requests},
    grid::Direction,
};

/// By place, so that they are the same keys on every layout.
const STEERING: [(Direction, [KeyCode; 2]); 4] = [
    (Direction::Up, [KeyCode::ArrowUp, KeyCode::KeyW]),
    (Direction::Down, [KeyCode::ArrowDown, KeyCode::KeyS]),
    (Direction::Left, [KeyCode::ArrowLeft, KeyCode::KeyA]),
    (Direction::Right, [KeyCode::ArrowRight, KeyCode::KeyD]),
];

pub fn plugin(app: &mut App) {
    keys::claim(app, take_steering_key);
    app.add_message::<WindowFocused>()
        .add_systems(Update, read_focus.in_set(FrameSystems::Input))
        .add_systems(Tick, steer.in_set(TickSystems::Steer))
        .add_observer(|_: On<Interrupt>, arena: Arena| pause_for_human(arena));
}

/// On some layouts a key in the place of WASD also names a shortcut, so it steers only while a human plays.
/// The arrows are kept even after that, or one pressed just too late would rewind the crash.
fn take_steering_key(In(place): In<KeyCode>, mut arena: Arena) -> bool {
    let key = STEERING.into_iter().find(|(_, places)| places.contains(&place)).filter(|_| arena.is_live());
    let human = arena.boards.iter_mut().find(|(_, board, _)| board.game.player().is_human());
    let Some(((direction, [arrow, _]), (_, board, mut steering))) = key.zip(human) else { return false };
    let (table, clock, _) = &mut *arena.table;
    let was_waiting = steering.is_waiting();
    if board.is_playing() && steering.press(direction, board.position().heading()) && table.failure.is_none() {
        table.resumed |= clock.paused && !was_waiting;
        clock.paused = false;
    }
    board.is_playing() || place == arrow
}

/// A human is asked at the last moment, so that every key pressed until then counts.
fn steer(mut arena: Arena) {
    for (_, mut board, mut steering) in arena.boards.iter_mut().filter(|(_, board, _)| board.is_steered()) {
        let direction = steering.next(board.position().heading());
        board.game.steer(direction);
    }
}

pub fn pause_for_human(mut arena: Arena) {
    let standing = arena.standing();
    arena.clock().paused |= standing.is_steered && !standing.waits_for_key;
}

fn read_focus(mut changes: MessageReader<WindowFocused>, mut requests: ResMut<Requests>) {
    if changes.read().any(|change| !change.focused) {
        requests.send(Interrupt);
    }
}
