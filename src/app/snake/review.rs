//! Looking at the past of the game.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::SnakeMode;
use crate::{
    app::arena::Seat,
    game::{Game, Outcome},
    playthrough::{Player, Playthrough},
    replay::Replay,
    strategy::Catalog,
};

/// How long a frame lets a strategy think about a past position.
const THINKING_BUDGET: Duration = Duration::from_millis(4);

/// A past position, with a fresh copy of the strategy that played it to explain it.
pub(super) struct Review {
    pub seat: Seat,
}

impl Review {
    pub fn at(replay: &Replay, moves: u64, catalog: &Catalog) -> Self {
        let adviser = replay.player_at(moves).and_then(|switch| catalog.named_by_file(&switch.name, switch.effort));
        let game = Game::resume(replay.position_at(moves), replay.seed());
        Self { seat: Seat::new(Playthrough::new(game, adviser.map_or(Player::Human, Player::Ai))) }
    }

    pub fn is_thinking(&self) -> bool {
        let game = &self.seat.playthrough;
        !game.player().is_human() && game.outcome() == Outcome::Unfinished && game.next_decision().is_none()
    }

    fn think(&mut self) {
        let started = Instant::now();
        while self.is_thinking() && started.elapsed() < THINKING_BUDGET {
            if self.seat.playthrough.plan().is_err() {
                self.seat.playthrough.switch(Player::Human);
            }
        }
    }
}

pub(super) fn play_back(time: Res<Time>, mut snake: ResMut<SnakeMode>) {
    let Some(review) = &snake.review else { return };
    let position = review.seat.playthrough.position();
    let (moves, old_tail) = (position.moves(), position.tail());
    let end = snake.replay().move_count();

    let steps = snake.arena.clock.play_back(time.delta_secs_f64(), end - moves, end);
    if steps > 0 {
        snake.show_move(moves + steps, (steps == 1).then_some(old_tail));
        // An opened replay stops at its end. Only the user makes it a game again.
        snake.arena.clock.paused |= moves + steps == end && snake.opened;
    }
    if let Some(review) = &mut snake.review {
        review.think();
    }
}
