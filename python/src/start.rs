//! Where an episode begins.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use pyo3::prelude::*;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use tailchaser_common::seed::random_below;
use tailchaser_grid::Cell;
use tailchaser_snake::{
    game::{Game, Outcome, Position, PositionError, Seed},
    playthrough::Playthrough,
    replay::Replay,
    strategy::{self, Entry},
};

use crate::{
    arguments::{Argument, Options, invalid},
    interrupt::Watch,
    replay,
    settings::Board,
};

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Start {
    /// Where `run` starts.
    Opening,
    /// A legal position, which may lack food.
    Position { snake: Vec<Cell>, foods: Vec<Cell> },
    /// The end of a game on the same board, which is not over.
    Replay(Arc<Replay>),
    /// Where a strategy reaches a length from `least` to `most`, which is short of a win.
    MidGame { least: usize, most: usize, strategy: Entry },
}

impl Start {
    /// An empty dictionary asks for none.
    pub fn read(argument: &Argument<'_>, board: &Board) -> PyResult<Option<Self>> {
        let mut options = Options::new("start option", argument)?;
        let [snake, foods, replay, at, length, strategy, effort] =
            ["snake", "foods", "replay", "at", "length", "strategy", "effort"].map(|name| options.take(name));
        options.finish()?;
        match (snake, foods, replay, at, length, strategy, effort) {
            (None, None, None, None, None, None, None) => Ok(None),
            (Some(snake), foods, None, None, None, None, None) => Self::position(&snake, foods, board).map(Some),
            (None, None, Some(replay), at, None, None, None) => Self::replay(&replay, at, board).map(Some),
            (None, None, None, None, Some(length), strategy, effort) => {
                let usual = strategy::DEFAULT.into_pyobject(argument.value.py())?;
                let strategy = strategy.unwrap_or(Argument::new("strategy", &usual)).strategy(effort.as_ref())?;
                Self::mid_game(&length, strategy, board).map(Some)
            }
            _ => {
                Err(invalid("a start is one of: snake with foods, replay with at, or length with strategy and effort"))
            }
        }
    }

    fn position(snake: &Argument<'_>, foods: Option<Argument<'_>>, board: &Board) -> PyResult<Self> {
        let (cells, placed) = (snake.cells()?, foods.as_ref().map(Argument::cells).transpose()?.unwrap_or_default());
        if position(board, &cells, &[]).map_err(|error| snake.refused(error))?.is_won() {
            return Err(snake.refused("it fills the board, so the game is over"));
        }
        if let Some(foods) = foods {
            let laid = position(board, &cells, &placed).map_err(|error| foods.refused(error))?.foods().len();
            if laid < placed.len() {
                return Err(foods.refused(format!("{} are given, and this game has {laid} at once", placed.len())));
            }
        }
        Ok(Self::Position { snake: cells, foods: placed })
    }

    fn replay(given: &Argument<'_>, at: Option<Argument<'_>>, board: &Board) -> PyResult<Self> {
        let whole = replay::parse(&given.get::<String>("the text of a replay")?)?;
        let (size, rules) = (whole.grid().size(), whole.rules());
        if whole.grid() != board.opening.grid() || rules != board.rules() {
            let (theirs, ours) = (rules.on_board(size), board.rules().on_board(board.size()));
            let cause = match size == board.size() && rules == board.rules() {
                true => "its walls are not those of this environment".to_owned(),
                false => format!("it is on {theirs}, and this environment on {ours}"),
            };
            return Err(given.refused(cause));
        }
        let moves = at.map_or(Ok(whole.move_count()), |at| at.whole(0..=whole.move_count()))?;
        if whole.position_at(moves).is_over() {
            return Err(given.refused(format!("the game is over after move {moves}: give an earlier one as 'at'")));
        }
        Ok(Self::Replay(Arc::new(whole.truncated(moves))))
    }

    fn mid_game(length: &Argument<'_>, strategy: Entry, board: &Board) -> PyResult<Self> {
        let (shortest, longest) = (board.opening.length(), board.opening.floor_cells() - 1);
        let ends = length.value.extract::<usize>().map(|one| [one; 2]).or_else(|_| length.value.extract());
        match ends {
            Ok([least, most]) if [shortest, least, most, longest].is_sorted() => {
                Ok(Self::MidGame { least, most, strategy })
            }
            _ => Err(length.wrong_value(format!("a number or (least, most), from {shortest} to {longest}"))),
        }
    }

    /// Roughly the nanoseconds that it takes.
    pub fn cost(&self) -> usize {
        match self {
            Self::Opening => 100,
            Self::Position { .. } | Self::Replay(_) => 1_000,
            Self::MidGame { .. } => 1_000_000,
        }
    }

    /// The game before the agent's first move, or `None` for the opening.
    pub fn history(&self, board: &Board, seed: Seed, watch: &mut Watch<'_>) -> PyResult<Option<Arc<Replay>>> {
        Ok(Some(match self {
            Self::Opening => return Ok(None),
            Self::Position { snake, foods } => {
                let game = Game::resume(position(board, snake, foods).map_err(invalid)?, seed);
                Arc::new(Replay::starting_at(game.position(), seed))
            }
            Self::Replay(replay) => Arc::clone(replay),
            Self::MidGame { least, most, strategy } => {
                let length = least + random_below(&mut Xoshiro256PlusPlus::seed_from_u64(!seed.0), most - least + 1);
                Arc::new(grow(Game::resume(board.opening.clone(), seed), strategy, length, watch)?)
            }
        }))
    }
}

fn position(board: &Board, snake: &[Cell], foods: &[Cell]) -> Result<Position, PositionError> {
    let mut position = Position::with_rules(board.opening.shared_grid(), snake, board.rules())?;
    foods.iter().try_for_each(|&food| position.place_food(food)).map(|()| position)
}

/// The strategy's game as far as this length.
fn grow(game: Game, strategy: &Entry, length: usize, watch: &mut Watch<'_>) -> PyResult<Replay> {
    let (start, seed) = (Replay::starting_at(game.position(), game.seed()), game.seed());
    let (mut playthrough, mut moves) = (Playthrough::new(game, strategy.clone()), Vec::new());
    while playthrough.position().length() < length {
        if playthrough.outcome() != Outcome::Unfinished || moves.len() as u64 > tailchaser_snake::replay::MAX_MOVES {
            return Err(invalid(format!("the start's length of {length} was not reached: {}", playthrough.summary())));
        }
        watch.check()?;
        moves.extend(playthrough.plan().map_err(invalid)?.map(|decision| decision.direction));
        playthrough.move_snake();
    }
    Ok(start.continued(seed, strategy.name(), strategy.effort(), &moves))
}
