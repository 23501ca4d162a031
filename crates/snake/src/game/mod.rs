//! The rules of Snake.
//!
//! A [`Position`] is what is on the board, and all that a strategy sees. A [`Game`] adds the seed
//! that decides where food appears.

mod distances;
mod food;
mod position;
mod position_error;
mod rules;
mod start;
mod tail;

use std::fmt;

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};
use tailchaser_grid::{Cell, Direction, Grid};

pub use position::{Position, Step};
pub use position_error::PositionError;
pub use rules::{FoodCount, FoodCountError, Rules};
pub(crate) use start::check_size;
pub use start::{BoardError, MAX_SIDE, MIN_SIDE, USUAL_SIZE, opening, parse_size};
pub use tail::TailReach;
pub use tailchaser_common::seed::Seed;

/// How a game stands or ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// No cell is free.
    Won,
    /// The head hit a wall or the body.
    Died,
    /// An AI went [too long](Position::stall_limit) without eating.
    Stalled,
    /// The game could go on.
    Unfinished,
}

impl Outcome {
    /// Its name in the current language. `Display` gives the one that programs use.
    pub fn in_words(self) -> &'static str {
        tr!(self.name())
    }

    fn name(self) -> &'static str {
        match self {
            Self::Won => msgid!("won"),
            Self::Died => msgid!("died"),
            Self::Stalled => msgid!("stalled"),
            Self::Unfinished => msgid!("unfinished"),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A position, and the seed of the food still to come.
///
/// ```
/// use tailchaser_grid::{Cell, Direction, Grid};
/// use tailchaser_snake::game::{Game, Seed};
///
/// let mut game = Game::new(&Grid::open("10x10".parse()?), Seed(1))?;
/// game.step(Direction::Up);
/// assert_eq!(game.position().head(), Cell::new(4, 5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    seed: Seed,
}

impl Game {
    /// Starts a classic game on `grid`. Floor that the snake cannot reach becomes wall.
    pub fn new(grid: &Grid, seed: Seed) -> Result<Self, BoardError> {
        Self::with_rules(grid, seed, Rules::CLASSIC)
    }

    /// As [`new`](Self::new), under any rules.
    pub fn with_rules(grid: &Grid, seed: Seed, rules: Rules) -> Result<Self, BoardError> {
        Ok(Self::resume(start::opening(grid, rules)?, seed))
    }

    /// Goes on from any position, with new food if it lacks any.
    pub fn resume(position: Position, seed: Seed) -> Self {
        let mut game = Self { position, seed };
        while game.spawn_food().is_some() {}
        game
    }

    /// Becomes the game that [`resume`](Self::resume) would give, in the memory that it has.
    pub fn restart(&mut self, position: &Position, seed: Seed) {
        self.position.copy_from(position);
        self.seed = seed;
        while self.spawn_food().is_some() {}
    }

    /// What is on the board.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The seed of the food.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Plays one whole tick: the move, then new food if it ate.
    #[inline(always)]
    pub fn step(&mut self, direction: Direction) -> Step {
        let step = self.move_snake(direction);
        if self.position.lacks_food() {
            self.spawn_food();
        }
        step
    }

    #[inline]
    pub(crate) fn move_snake(&mut self, direction: Direction) -> Step {
        self.position.step(direction)
    }

    /// Puts down the next food if one is due, and says where.
    pub(crate) fn spawn_food(&mut self) -> Option<Cell> {
        let cell = self.position.lacks_food().then(|| food::next(self.seed, &self.position))?;
        self.position.place_food(cell).ok().map(|()| cell)
    }
}
