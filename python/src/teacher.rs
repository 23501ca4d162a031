//! A strategy that is asked about an agent's game.
//!
//! A strategy may keep a plan only while it is shown the positions that follow from its own moves. So it is kept
//! while its advice is taken, and built afresh otherwise. A step does nothing for it, and so costs no more.

use borsh::{BorshDeserialize, BorshSerialize};
use pyo3::{exceptions::PyRuntimeError, prelude::*};
use tailchaser_common::words::grouped;
use tailchaser_grid::{Direction, Size};
use tailchaser_snake::{
    game::Position,
    strategy::{Answer, Entry, Strategy},
};

use crate::{arguments::invalid, environment::Environment, interrupt::Watch, settings::Board};

/// What the teachers of one strategy may take, over a whole batch.
const MAX_GIGABYTES: usize = 8;

/// Roughly the nanoseconds that a strategy takes for a move.
pub fn cost(entry: &Entry) -> usize {
    if entry.effort().is_some() { 50_000 } else { 1_000 }
}

/// Refuses more teachers than memory is likely to hold. Only a strategy that searches takes much.
pub fn check_count(entry: &Entry, count: usize, size: Size) -> PyResult<()> {
    let Some(effort) = entry.effort() else { return Ok(()) };
    let most = (MAX_GIGABYTES << 30) / (120_000 * u32::from(effort) as usize + 400 * size.area());
    if count <= most {
        return Ok(());
    }
    let (name, most) = (entry.name(), grouped(most as u64));
    Err(invalid(format!(
        "{name} at effort {effort} advises at most {most} environments of {size}, which takes about {MAX_GIGABYTES} GB"
    )))
}

/// The last advice given.
#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
struct Advice {
    /// The environment's count of resets, which tells its episodes apart.
    episode: u64,
    /// The agent's moves when the strategy was built, and when it was last asked.
    since: usize,
    moves: usize,
    direction: Direction,
}

#[derive(Default, BorshSerialize, BorshDeserialize)]
pub struct Teacher {
    last: Option<Advice>,
    /// It cannot be copied. A copy of the teacher gets the same plan by showing a new one the same positions.
    #[borsh(skip)]
    strategy: Option<Box<dyn Strategy>>,
}

impl Teacher {
    /// The move that `entry` would make. Once an episode has ended, that is straight on.
    pub fn advise(
        &mut self,
        entry: &Entry,
        environment: &Environment,
        board: &Board,
        watch: &mut Watch<'_>,
    ) -> PyResult<Direction> {
        let (position, episode, number) =
            (environment.position(), &environment.state.episode, environment.state.resets);
        if environment.state.needs_reset {
            return Ok(position.heading());
        }
        let (moves, last) = (episode.moves.len(), self.last.filter(|last| last.episode == number));
        if let Some(last) = last.filter(|last| last.moves == moves) {
            return Ok(last.direction);
        }
        // A turn back into the neck is recorded as given, so the heading tells which move was made.
        let followed = last.filter(|last| last.moves + 1 == moves && last.direction == position.heading());
        let since = followed.map_or(moves, |last| last.since);
        let mut strategy = match self.strategy.take().filter(|_| followed.is_some()) {
            Some(strategy) => strategy,
            None if since == moves => entry.build(),
            None => {
                let (mut strategy, mut game) = (entry.build(), episode.game_at(since, board));
                for &direction in &episode.moves[since..] {
                    decide(strategy.as_mut(), game.position(), watch)?;
                    game.step(direction);
                }
                strategy
            }
        };
        let direction = decide(strategy.as_mut(), position, watch)?;
        (self.strategy, self.last) = (Some(strategy), Some(Advice { episode: number, since, moves, direction }));
        Ok(direction)
    }
}

fn decide(strategy: &mut dyn Strategy, position: &Position, watch: &mut Watch<'_>) -> PyResult<Direction> {
    loop {
        watch.check()?;
        match strategy.decide(position) {
            Answer::Decided(decision) => return Ok(decision.direction),
            Answer::Failed(cause) => return Err(PyRuntimeError::new_err(format!("the strategy failed: {cause}"))),
            _ => {}
        }
    }
}
