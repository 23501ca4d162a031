//! The boards of one mode, which tick together on one clock.

use bevy::{ecs::system::SystemParam, prelude::*};
use tailchaser_snake::playthrough::StrategyFailure;

use super::{game::Board, steering::Steering};
use crate::app::core::{clock::Clock, mode::Active};

/// Beside the [`Clock`] that the boards share.
#[derive(Component, Default)]
pub struct BoardGroup {
    /// While this stands, nobody is asked for a move.
    pub failure: Option<StrategyFailure>,
    /// Whether a human's game was resumed since the last frame.
    pub resumed: bool,
    /// How long a tick lasted when a human last steered. A race is timed by that, however fast it is then finished.
    pub tick_seconds: f64,
}

/// On a group whose snakes may move.
#[derive(Component)]
pub struct Live;

/// How the games at a group stand, taken together.
#[derive(Clone, Copy, Default)]
pub struct PlayState {
    pub is_playing: bool,
    /// Whether a human's game is among those that go on.
    pub is_steered: bool,
    pub waits_for_key: bool,
    /// Whether some strategy has yet to settle its next move.
    pub is_thinking: bool,
    pub is_move_due: bool,
}

impl PlayState {
    pub fn of<'a>(
        group: &BoardGroup,
        clock: &Clock,
        boards: impl IntoIterator<Item = (&'a Board, &'a Steering)>,
    ) -> Self {
        let mut state = Self::default();
        for (board, steering) in boards.into_iter().filter(|(board, _)| board.is_playing()) {
            let is_human = board.game.player().is_human();
            state.is_playing = true;
            state.is_steered |= is_human;
            state.waits_for_key |= is_human && steering.is_waiting() && !clock.is_stepping();
            state.is_thinking |= !is_human && board.game.next_decision().is_none() && group.failure.is_none();
        }
        state.is_move_due = clock.due() > 0 && group.failure.is_none() && state.is_playing && !state.waits_for_key;
        state
    }

    /// Whether the snakes are moving, or are about to.
    pub fn runs(self, clock: &Clock) -> bool {
        self.is_playing && !clock.paused && !self.waits_for_key
    }
}

impl BoardGroup {
    /// Either of these also lets a strategy that failed try again.
    pub fn toggle_pause(&mut self, clock: &mut Clock, state: PlayState) {
        self.failure = None;
        clock.paused = !clock.paused;
        self.resumed = !clock.paused && state.is_steered && !state.waits_for_key;
    }

    pub fn step(&mut self, clock: &mut Clock) {
        self.failure = None;
        clock.step();
    }
}

/// The clock of the group on show.
pub type ActiveClock<'w, 's> = Single<'w, 's, &'static Clock, (With<BoardGroup>, With<Active>)>;

type GroupParts = (&'static mut BoardGroup, &'static mut Clock, Has<Live>);

/// The group on show, and its boards. A system that asks for it is skipped in a mode that has none.
#[derive(SystemParam)]
pub struct ActiveGroup<'w, 's> {
    pub group: Single<'w, 's, GroupParts, With<Active>>,
    pub boards: Query<'w, 's, (Entity, &'static mut Board, &'static mut Steering), With<Active>>,
}

impl ActiveGroup<'_, '_> {
    pub fn play_state(&self) -> PlayState {
        let (group, clock, is_live) = &*self.group;
        let state = PlayState::of(group, clock, self.boards.iter().map(|(_, board, steering)| (board, steering)));
        PlayState { is_move_due: state.is_move_due && *is_live, ..state }
    }

    pub fn is_live(&self) -> bool {
        self.group.2
    }

    pub fn clock(&mut self) -> &mut Clock {
        &mut self.group.1
    }
}
