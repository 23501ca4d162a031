//! What an exercise asks of a snake.

use std::{
    collections::{HashMap, HashSet},
    fmt,
    str::FromStr,
};

use anyhow::{Context, Result};
use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::{
    count,
    progress::Progress,
    words::{self, paragraph},
};
use tailchaser_grid::{Cell, Direction, Grid};
use tailchaser_maze::program::Launcher;
use tailchaser_snake::{
    benchmark::Benchmark,
    game::{Game, Outcome, Position, Rules, Seed},
    playthrough::Summary,
    replay::Replay,
    strategy::{Catalog, external},
};

use super::{Case, Fault, Verdict};

pub(crate) const MAX_GAMES: u32 = 1000;
/// A right program that tries its directions in another order than ours does gets other games, which may be worse.
const SHARE_TO_MATCH: f64 = 0.85;

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(crate) struct SnakeGoal {
    pub grid: Grid,
    /// The name of its walls.
    pub level: String,
    pub rules: Rules,
    pub first_seed: Seed,
    pub games: u32,
    pub aim: Aim,
    pub(crate) rule: Option<MoveRule>,
}

/// How well the games must end.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub(crate) enum Aim {
    /// About the mean length of this built-in strategy.
    Match(String),
    /// At least this mean length.
    Length(u32),
    /// Every game is won.
    Fill,
}

impl fmt::Display for Aim {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Match(name) => name.fmt(formatter),
            Self::Length(length) => length.fmt(formatter),
            Self::Fill => formatter.pad("fill"),
        }
    }
}

impl FromStr for Aim {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.parse() {
            Ok(length) => Self::Length(length),
            Err(_) if text.eq_ignore_ascii_case("fill") => Self::Fill,
            Err(_) => {
                let rival = Catalog::default().find(text).ok().map(|entry| entry.name().to_owned());
                Self::Match(rival.context(tr!("it is fill, a mean length or a built-in strategy"))?)
            }
        })
    }
}

/// What every move must do. It points to the very move that is wrong, which a mean cannot.
#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
pub(crate) enum MoveRule {
    ShortestPath,
    FreeStep,
}

impl SnakeGoal {
    pub fn benchmark(&self) -> Benchmark {
        Benchmark::new(self.grid.clone(), self.games).rules(self.rules).first_seed(self.first_seed)
    }

    /// The mean length to reach, and that of our strategy if it comes from one.
    fn lengths(&self, progress: &Progress) -> Result<(f64, Option<f64>)> {
        Ok(match &self.aim {
            Aim::Length(length) => (f64::from(*length), None),
            Aim::Fill => {
                (Game::with_rules(&self.grid, self.first_seed, self.rules)?.position().floor_cells() as f64, None)
            }
            Aim::Match(name) => {
                let (benchmark, rival, mut total) = (self.benchmark(), Catalog::default().find(name)?.clone(), 0);
                for seed in benchmark.seeds()? {
                    total += benchmark.play(&rival, seed, progress)?.summary.length;
                }
                let ours = total as f64 / f64::from(self.games);
                ((SHARE_TO_MATCH * ours).floor(), Some(ours))
            }
        })
    }

    pub(super) fn describe(&self, progress: &Progress) -> Result<String> {
        let ((wanted, ours), games) = (self.lengths(progress)?, count::games(self.games));
        let rule = match self.rule {
            Some(MoveRule::ShortestPath) => tr!("Keep to a shortest path whenever there is one."),
            Some(MoveRule::FreeStep) => tr!("Never crash while a step is free."),
            None => "",
        };
        let ours = ours.map_or(String::new(), |ours| tr!("Our {name} reaches {ours:.1}.", name = self.aim));
        Ok(match self.aim {
            Aim::Fill if self.grid.walls().next().is_some() => tr!("Fill the board in each of {games}."),
            Aim::Fill => tr!("Fill the board in each of {games}, as our cycle does."),
            _ => paragraph([rule, &tr!("Reach a mean length of {wanted} in {games}."), &ours]),
        })
    }

    /// It ends at the first game that the program cannot play to its end, since each may take the time limit.
    pub(super) fn check(&self, launcher: &Launcher, progress: &Progress) -> Result<Verdict> {
        let Launcher { program, python, limits, .. } = launcher;
        let entry = external::program_entry(&Launcher::name_of(program), program.clone(), python, *limits);
        let ((wanted, _), benchmark) = (self.lengths(progress)?, self.benchmark().recorded(true));
        let (mut total, mut won, mut wrong_move, mut worst) = (0, 0, None, None::<(Summary, Box<Replay>)>);
        for seed in benchmark.seeds()? {
            let game = benchmark.play(&entry, seed, progress)?;
            let (summary, replay) = (game.summary, game.replay.context(tr!("the game was not recorded"))?);
            if let Some(cause) = summary.failure.as_deref().and_then(|cause| cause.lines().next()) {
                let message = tr!(
                    "With seed {seed}, it stopped at move {moves}: {cause}",
                    moves = summary.moves,
                    cause = words::sentence(cause)
                );
                let (line, case) = (program.line_named_in(cause), Some(Case::Game(replay, Some(summary.moves))));
                let fault = wrong_move.or(Some(Fault { message, line, case }));
                return Ok(Verdict { points: 0.0, score: tr!("a game that it could not finish").to_owned(), fault });
            }
            (total, won) = (total + summary.length, won + u32::from(summary.outcome == Outcome::Won));
            wrong_move = wrong_move.or_else(|| self.rule?.first_break(&replay));
            worst = worst.filter(|(worst, _)| worst.length <= summary.length).or(Some((summary, replay)));
        }
        let mean = total as f64 / f64::from(self.games);
        let too_short = worst.filter(|_| mean < wanted).map(|(Summary { seed, outcome, length, .. }, replay)| {
            let goal = match self.aim {
                Aim::Fill => tr!("It must fill the board in every game.").to_owned(),
                _ => tr!("The goal is a mean length of {wanted}."),
            };
            let message = paragraph([
                goal,
                tr!(
                    "In its worst game, with seed {seed}, it {outcome} at length {length}.",
                    outcome = outcome.in_words()
                ),
            ]);
            Fault { message, line: None, case: Some(Case::Game(replay, None)) }
        });
        let score = match self.aim {
            Aim::Fill => tr!("{won} of {games} won", games = count::games(self.games)),
            // Rounded down, so that a miss never reads as the goal.
            _ => tr!("a mean length of {length:.1}", length = (10.0 * mean).floor() / 10.0),
        };
        Ok(Verdict { points: mean, score, fault: wrong_move.or(too_short) })
    }
}

impl MoveRule {
    fn first_break(self, replay: &Replay) -> Option<Fault> {
        (0..).zip(replay.moves()).find_map(|(moves, &direction)| {
            let why = self.break_by(&replay.position_at(moves), direction)?;
            let message = tr!(
                "With seed {seed}, at move {moves} it went {direction}, {why}.",
                seed = replay.seed(),
                direction = direction.in_words()
            );
            Some(Fault { message, line: None, case: Some(Case::Game(Box::new(replay.clone()), Some(moves))) })
        })
    }

    fn break_by(self, position: &Position, direction: Direction) -> Option<String> {
        let crash =
            (!position.is_safe(direction)).then(|| tr!("into {obstacle}", obstacle = position.obstacle(direction)));
        let free = position.turns().filter_map(|way| Some((way, position.neighbour(position.head(), way)?)));
        let mut free = free.filter(|&(_, cell)| position.is_free(cell));
        match self {
            Self::FreeStep => {
                Some(tr!("{crash}, though the step {way} was free", crash = crash?, way = free.next()?.0.in_words()))
            }
            Self::ShortestPath => {
                let distances = position.distances_to_food();
                let ways = free.filter_map(|(way, cell)| Some((way, 1 + distances.distance(cell)?)));
                let (best, steps) = ways.min_by_key(|&(_, steps)| steps)?;
                let how = crash.or_else(|| {
                    (!may_reach_food(position, direction, steps)).then(|| tr!("which is a longer way").into())
                });
                Some(tr!(
                    "{fault}. By going {best}, the food was {steps} away",
                    fault = how?,
                    best = best.in_words(),
                    steps = count::steps(steps)
                ))
            }
        }
    }
}

/// Whether a route that begins in `direction` has at most this many steps. A student's search may know that the tail
/// moves on, so this one does.
fn may_reach_food(position: &Position, direction: Direction, steps: u32) -> bool {
    let free_after: HashMap<Cell, u32> = position.snake().rev().zip(1..).collect();
    let mut wave: HashSet<Cell> = position.neighbour(position.head(), direction).into_iter().collect();
    for step in 1..=steps {
        if position.foods().any(|food| wave.contains(&food)) {
            return true;
        }
        let around = wave.iter().flat_map(|&cell| Direction::ALL.map(|way| position.neighbour(cell, way))).flatten();
        let is_open = |cell: &Cell| free_after.get(cell).map_or(position.is_free(*cell), |&moves| moves <= step + 1);
        wave = around.filter(is_open).collect();
    }
    false
}
