//! A human at a board: their keys and swipes, and the pause when they leave the window.

use bevy::{
    prelude::*,
    window::{WindowFocused, WindowOccluded},
};
use tailchaser_grid::Direction;

use super::{
    group::ActiveGroup,
    tick::{Tick, TickSystems},
};
use crate::app::core::{
    frame::FrameSystems,
    keys,
    question::{CloseDrawer, Interrupt},
    requests::Requests,
};

/// By position, so that they are the same keys on every layout.
const STEERING: [(Direction, [KeyCode; 2]); 4] = [
    (Direction::Up, [KeyCode::ArrowUp, KeyCode::KeyW]),
    (Direction::Down, [KeyCode::ArrowDown, KeyCode::KeyS]),
    (Direction::Left, [KeyCode::ArrowLeft, KeyCode::KeyA]),
    (Direction::Right, [KeyCode::ArrowRight, KeyCode::KeyD]),
];

#[derive(Event, Clone, Copy)]
pub struct Steer(pub Direction);

pub fn plugin(app: &mut App) {
    keys::claim(app, take_steering_key);
    app.add_message::<WindowFocused>()
        .add_message::<WindowOccluded>()
        .add_systems(Update, read_focus.in_set(FrameSystems::Input))
        .add_systems(Tick, steer.in_set(TickSystems::Steer))
        .add_observer(|steer: On<Steer>, mut active: ActiveGroup, mut commands: Commands| {
            _ = turn(&mut active, steer.0, &mut commands)
        })
        .add_observer(|_: On<Interrupt>, active: ActiveGroup| pause_for_human(active));
}

/// An arrow key, or one of WASD.
pub fn steering_key(key_code: KeyCode) -> Option<Direction> {
    STEERING.into_iter().find(|(_, keys)| keys.contains(&key_code)).map(|(direction, _)| direction)
}

pub fn arrow_key(key_code: KeyCode) -> Option<Direction> {
    STEERING.into_iter().find(|(_, [arrow, _])| *arrow == key_code).map(|(direction, _)| direction)
}

/// On some layouts a key in the place of WASD also names a shortcut, so it steers only while a human plays.
/// The arrows are kept even after that, or one pressed just too late would rewind the crash.
fn take_steering_key(In(key_code): In<KeyCode>, mut active: ActiveGroup, mut commands: Commands) -> bool {
    let plays = steering_key(key_code).and_then(|direction| turn(&mut active, direction, &mut commands));
    plays.is_some_and(|plays| plays || arrow_key(key_code).is_some())
}

/// It says whether the human's game goes on, if there is one.
fn turn(active: &mut ActiveGroup, direction: Direction, commands: &mut Commands) -> Option<bool> {
    let (group, clock, is_live) = &mut *active.group;
    let (_, mut board, mut steering) =
        active.boards.iter_mut().find(|(_, board, _)| *is_live && board.game.player().is_human())?;
    let was_waiting = steering.is_waiting();
    if was_waiting && direction == board.position().heading().opposite() {
        board.turn_round();
    }
    if board.is_playing() && steering.press(direction, board.position().heading()) && group.failure.is_none() {
        group.resumed |= clock.paused && !was_waiting;
        clock.paused = false;
        commands.trigger(CloseDrawer);
    }
    Some(board.is_playing())
}

/// A human is asked at the last moment, so that every key pressed until then counts.
fn steer(mut active: ActiveGroup) {
    for (_, mut board, mut steering) in active.boards.iter_mut().filter(|(_, board, _)| board.is_steered()) {
        let direction = steering.next(board.position().heading());
        board.game.steer(direction);
    }
}

pub fn pause_for_human(mut active: ActiveGroup) {
    let play_state = active.play_state();
    active.clock().paused |= play_state.is_steered && !play_state.waits_for_key;
}

/// A hidden tab counts as covered.
fn read_focus(
    mut focus: MessageReader<WindowFocused>,
    mut cover: MessageReader<WindowOccluded>,
    mut requests: ResMut<Requests>,
) {
    let is_away = focus.read().any(|change| !change.focused) | cover.read().any(|change| change.occluded);
    requests.send_if(is_away, Interrupt);
}
