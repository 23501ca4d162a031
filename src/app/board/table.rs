//! The boards of one mode, which tick together on one clock.

use bevy::{ecs::system::SystemParam, prelude::*};
use tailchaser_snake::playthrough::StrategyFailure;

use super::{game::Board, steering::Steering};
use crate::app::core::{clock::Clock, mode::OnShow};

/// Beside the [`Clock`] that the boards share.
#[derive(Component, Default)]
pub struct Table {
    /// While this stands, nobody is asked for a move.
    pub failure: Option<StrategyFailure>,
    /// Whether a human's game was resumed since the last frame.
    pub resumed: bool,
    /// How long a tick lasted when a human last steered. A race is timed by that, however fast it is then finished.
    pub tick_seconds: f64,
}

/// On a table whose snakes may move.
#[derive(Component)]
pub struct Live;

/// How the games at a table stand, taken together.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub is_playing: bool,
    /// Whether a human's game is among those that go on.
    pub is_steered: bool,
    pub waits_for_key: bool,
    /// Whether some strategy has yet to settle its next move.
    pub is_thinking: bool,
    pub is_move_due: bool,
}

impl Standing {
    pub fn of<'a>(table: &Table, clock: &Clock, boards: impl IntoIterator<Item = (&'a Board, &'a Steering)>) -> Self {
        let mut standing = Self::default();
        for (board, steering) in boards.into_iter().filter(|(board, _)| board.is_playing()) {
            let is_human = board.game.player().is_human();
            standing.is_playing = true;
            standing.is_steered |= is_human;
            standing.waits_for_key |= is_human && steering.is_waiting() && !clock.is_stepping();
            standing.is_thinking |= !is_human && board.game.next_decision().is_none() && table.failure.is_none();
        }
        standing.is_move_due =
            clock.due() > 0 && table.failure.is_none() && standing.is_playing && !standing.waits_for_key;
        standing
    }

    /// Whether the snakes are moving, or are about to.
    pub fn runs(self, clock: &Clock) -> bool {
        self.is_playing && !clock.paused && !self.waits_for_key
    }
}

impl Table {
    /// Either of these also lets a strategy that failed try again.
    pub fn toggle_pause(&mut self, clock: &mut Clock, standing: Standing) {
        self.failure = None;
        clock.paused = !clock.paused;
        self.resumed = !clock.paused && standing.is_steered && !standing.waits_for_key;
    }

    pub fn step(&mut self, clock: &mut Clock) {
        self.failure = None;
        clock.step();
    }
}

type OnTable = (&'static mut Table, &'static mut Clock, Has<Live>);

/// The table on show, and its boards. A system that asks for it is skipped in a mode that has none.
#[derive(SystemParam)]
pub struct Arena<'w, 's> {
    pub table: Single<'w, 's, OnTable, With<OnShow>>,
    pub boards: Query<'w, 's, (Entity, &'static mut Board, &'static mut Steering), With<OnShow>>,
}

impl Arena<'_, '_> {
    pub fn standing(&self) -> Standing {
        let (table, clock, is_live) = &*self.table;
        let standing = Standing::of(table, clock, self.boards.iter().map(|(_, board, steering)| (board, steering)));
        Standing { is_move_due: standing.is_move_due && *is_live, ..standing }
    }

    pub fn is_live(&self) -> bool {
        self.table.2
    }

    pub fn clock(&mut self) -> &mut Clock {
        &mut self.table.1
    }
}
