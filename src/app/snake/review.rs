//! Looking at the past of the game.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::SnakeMode;
use crate::{
    app::arena::Seat,
    game::{Game, Outcome},
    playthrough::{Player, Playthrough, Speed},
    replay::Replay,
    strategy::Catalog,
};

/// How long a frame lets a strategy think about a past position.
const THINKING_BUDGET: Duration = Duration::from_millis(4);
/// Flat out, a recording plays back in this many frames.
const FEWEST_FRAMES: u64 = 240;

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

    fn think(&mut self) {
        let (game, started) = (&mut self.seat.playthrough, Instant::now());
        let can_think = !game.player().is_human() && game.outcome() == Outcome::Unfinished;
        while can_think && game.plan() == Ok(None) && started.elapsed() < THINKING_BUDGET {}
    }
}

pub(super) fn play_back(time: Res<Time>, mut snake: ResMut<SnakeMode>) {
    let Some(review) = &snake.review else { return };
    let position = review.seat.playthrough.position();
    let (moves, old_tail) = (position.moves(), position.tail());
    let end = snake.replay().move_count();

    let clock = &mut snake.arena.clock;
    clock.advance(time.delta_secs_f64());
    let most = if clock.speed == Speed::FlatOut { end.div_ceil(FEWEST_FRAMES) } else { u64::MAX };
    let steps = clock.due().min(most).min(end - moves);
    if steps > 0 {
        clock.spend(steps);
        snake.show_move(moves + steps, (steps == 1).then_some(old_tail));
        // An opened replay stops at its end. Only the user makes it a game again.
        if moves + steps == end && snake.opened {
            snake.arena.clock.paused = true;
        }
    }
    if let Some(review) = &mut snake.review {
        review.think();
    }
}
