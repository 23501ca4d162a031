//! Many seeded games on all cores, and their statistics.

mod difference;
mod interval;
mod leaderboard;
mod output;
mod report;

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    sync::{Mutex, PoisonError},
};

use borsh::{BorshDeserialize, BorshSerialize};
use rayon::prelude::*;
use tailchaser_grid::Grid;
use web_time::Instant;

pub use difference::Difference;
pub use interval::Interval;
pub use leaderboard::{Leaderboard, RANKING, Standing};
pub use output::{CsvWriter, write_csv};
pub use report::{FailedGame, GameResult, MoveStatistics, Report, Tally};
pub use tailchaser_common::progress::Progress;

use self::report::FillCosts;
use crate::{
    game::{BoardError, Game, Outcome, Rules, Seed, Step},
    playthrough::Playthrough,
    strategy::Entry,
};

/// The most games that one strategy plays in a benchmark.
pub const MAX_GAMES: u32 = 1_000_000;

/// The games that may be finished ahead of a slow one, and wait in memory for their turn.
const MOST_AHEAD: usize = 16_384;

/// Why a benchmark has no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BenchmarkError {
    /// Snake cannot be played on the grid.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// There are no games, or too many.
    #[error("{}", tr!("a benchmark has from 1 to {most} games", most = MAX_GAMES))]
    GameCount,
    /// The last game's seed does not fit.
    #[error("{}", tr!("the seeds would run past {most}", most = u64::MAX))]
    SeedOverflow,
    /// The threads could not be started.
    #[error("{}", tr!("cannot start the threads: {cause}", cause = _0))]
    Threads(String),
    /// [`Progress::cancel`] was called.
    #[error("{}", tr!("the benchmark was cancelled"))]
    Cancelled,
}

/// A series of games. Game `i` has the first seed plus `i`, whatever the number of threads.
///
/// ```
/// use tailchaser_grid::Grid;
/// use tailchaser_snake::{benchmark::Benchmark, strategy::Catalog};
///
/// let benchmark = Benchmark::new(Grid::open("6x6".parse()?), 20);
/// let report = benchmark.run(Catalog::default().find("bfs")?)?;
/// assert_eq!(report.won + report.died + report.stalled + report.failed, 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Benchmark {
    grid: Grid,
    rules: Rules,
    games: u32,
    first_seed: Seed,
    threads: Option<NonZeroUsize>,
    is_recorded: bool,
}

impl Benchmark {
    /// This many classic games on `grid`, from seed 1, on all cores.
    pub fn new(grid: Grid, games: u32) -> Self {
        Self { grid, rules: Rules::CLASSIC, games, first_seed: Seed(1), threads: None, is_recorded: false }
    }

    /// Plays under other rules.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Starts from another seed.
    pub fn first_seed(self, first_seed: Seed) -> Self {
        Self { first_seed, ..self }
    }

    /// Uses this many threads.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Gives each game its [`GameResult::replay`], or none.
    pub fn recorded(self, is_recorded: bool) -> Self {
        Self { is_recorded, ..self }
    }

    /// Plays every game with one strategy. If that fails in a game, it loses only that game.
    pub fn run(&self, strategy: &Entry) -> Result<Report, BenchmarkError> {
        let mut tally = Tally::keeping_results(self);
        self.stream::<BenchmarkError>(strategy, &Progress::default(), |game| {
            tally.add(game);
            Ok(())
        })?;
        Ok(tally.report(strategy))
    }

    /// Hands each game to `take` in order of seed, as soon as it can. Every game that was finished is handed
    /// over, even if a cancel has left gaps.
    pub fn stream<E: From<BenchmarkError> + Send>(
        &self,
        strategy: &Entry,
        progress: &Progress,
        mut take: impl FnMut(GameResult) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let seeds = self.seeds()?;
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, |threads| threads.get().min(seeds.len())))
            .build()
            .map_err(|error| BenchmarkError::Threads(error.to_string()))?;
        for seeds in seeds.chunks(MOST_AHEAD) {
            let queue = Mutex::new((0, BTreeMap::new(), &mut take));
            let play = |(index, &seed)| {
                let game = self.play(strategy, seed, progress)?;
                let (next, waiting, take) = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
                waiting.insert(index, game);
                while let Some(game) = waiting.remove(next) {
                    take(game)?;
                    *next += 1;
                }
                Ok::<(), E>(())
            };
            // A bridge hands the seeds out one at a time and in order.
            let played = pool.install(|| seeds.iter().enumerate().par_bridge().try_for_each(play));
            let (_, waiting, take) = queue.into_inner().unwrap_or_else(PoisonError::into_inner);
            played.and(waiting.into_values().try_for_each(take))?;
        }
        Ok(())
    }

    /// Every game's seed, in order.
    pub fn seeds(&self) -> Result<Vec<Seed>, BenchmarkError> {
        if !(1..=MAX_GAMES).contains(&self.games) {
            return Err(BenchmarkError::GameCount);
        }
        let last_seed = self.first_seed.0.checked_add(u64::from(self.games - 1)).ok_or(BenchmarkError::SeedOverflow)?;
        Ok((self.first_seed.0..=last_seed).map(Seed).collect())
    }

    /// Plays the game with this seed, and counts it in `progress`.
    pub fn play(&self, strategy: &Entry, seed: Seed, progress: &Progress) -> Result<GameResult, BenchmarkError> {
        let (game, started) = (Game::with_rules(&self.grid, seed, self.rules)?, Instant::now());
        let begin = if self.is_recorded { Playthrough::recorded } else { Playthrough::new };
        let mut playthrough = begin(game, strategy.clone());
        let (mut costs, mut last_meal, mut failure) = (FillCosts::default(), 0, None);
        while playthrough.outcome() == Outcome::Unfinished {
            if progress.is_cancelled() {
                return Err(BenchmarkError::Cancelled);
            }
            if let Err(failed) = playthrough.plan() {
                failure = Some(failed.cause);
                break;
            }
            if playthrough.move_snake() == Some(Step::Ate) {
                let position = playthrough.position();
                costs.add_meal(position, position.moves() - last_meal);
                last_meal = position.moves();
            }
            playthrough.spawn_food();
        }
        progress.add(1);
        let mut summary = playthrough.summary();
        summary.failure = failure;
        // A copy has none of the room that a game being played sets aside.
        let replay = playthrough.replay().cloned().map(Box::new);
        Ok(GameResult { summary, replay, costs, seconds: started.elapsed().as_secs_f64() })
    }
}
