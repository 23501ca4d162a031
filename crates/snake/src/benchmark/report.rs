use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;
use tailchaser_common::count;
use tailchaser_grid::Size;

use super::{Benchmark, difference::Score};
use crate::{
    game::{Outcome, Position, Rules, Seed},
    playthrough::Summary,
    replay::Replay,
    strategy::{Effort, Entry},
};

const TENTHS: usize = 10;

/// One finished game.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct GameResult {
    /// How it ended.
    pub summary: Summary,
    /// Its record, if the benchmark is [recorded](Benchmark::recorded).
    pub replay: Option<Box<Replay>>,
    pub(super) costs: FillCosts,
    pub(super) seconds: f64,
}

/// The foods eaten in each tenth of the fill, and the moves that they took.
#[derive(Default, BorshSerialize, BorshDeserialize)]
pub(super) struct FillCosts {
    foods: [u64; TENTHS],
    moves: [u64; TENTHS],
}

impl FillCosts {
    pub fn add_meal(&mut self, after: &Position, moves: u64) {
        let tenth = (after.length() - 1) * TENTHS / after.floor_cells();
        self.foods[tenth] += 1;
        self.moves[tenth] += moves;
    }
}

/// How one strategy did, as `bench --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[non_exhaustive]
pub struct Report {
    /// The strategy's name.
    pub strategy: String,
    /// Its effort, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effort: Option<Effort>,
    /// The board's width.
    pub width: u16,
    /// The board's height.
    pub height: u16,
    /// The rules, which JSON has as `wrap` and `foods`.
    #[serde(flatten)]
    pub rules: Rules,
    /// The number of games played.
    pub games: usize,
    /// The number won.
    pub won: usize,
    /// The number that ended in a crash.
    pub died: usize,
    /// The number that stalled.
    pub stalled: usize,
    /// The number that it lost by an error, a time-out or a bad answer.
    pub failed: usize,
    /// The first of those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_failure: Option<FailedGame>,
    /// The mean last length, over all games.
    pub mean_length: f64,
    /// The moves of the games won, if any was.
    pub moves: Option<MoveStatistics>,
    /// The mean moves for one food in each tenth of the fill, where any was eaten.
    pub moves_per_food: Vec<Option<f64>>,
    /// The mean time of one game on its thread.
    pub seconds_per_game: f64,
    /// Each game, in order of seed.
    #[serde(skip)]
    pub results: Vec<Summary>,
    /// The length that wins.
    #[serde(skip)]
    pub cells: usize,
    /// For each seed from the benchmark's first.
    #[serde(skip)]
    pub(super) scores: Vec<Score>,
}

/// A game in which a strategy gave up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
#[non_exhaustive]
pub struct FailedGame {
    /// The game's seed.
    pub seed: Seed,
    /// The moves made before it failed.
    #[serde(rename = "move")]
    pub moves: u64,
    /// What went wrong, in one line.
    pub cause: String,
}

impl Report {
    /// A sentence on the games that failed, if any did.
    pub fn failure_note(&self) -> Option<String> {
        let (FailedGame { seed, moves, cause }, name) = (self.first_failure.as_ref()?, &self.strategy);
        let games = count::games(self.failed);
        Some(tr!("{name} failed in {games}. With seed {seed}, {name} was stopped at move {moves}: {cause}"))
    }
}

/// The spread of the moves that wins took.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[non_exhaustive]
pub struct MoveStatistics {
    /// The mean.
    pub mean: f64,
    /// The standard error of the mean. It takes two games to have one.
    pub standard_error: Option<f64>,
    /// The fewest.
    pub min: u64,
    /// The middle one, or halfway between the middle two.
    pub median: f64,
    /// The most.
    pub max: u64,
}

/// What a report needs of each game: twelve bytes at most, unless the results are kept.
pub struct Tally {
    size: Size,
    rules: Rules,
    first_seed: Seed,
    games: usize,
    died: usize,
    stalled: usize,
    failed: usize,
    first_failure: Option<FailedGame>,
    moves_of_wins: Vec<u64>,
    lengths: u64,
    cells: usize,
    scores: Vec<Score>,
    costs: FillCosts,
    seconds: f64,
    results: Option<Vec<Summary>>,
}

impl Tally {
    /// For the games of one strategy in `benchmark`.
    pub fn new(benchmark: &Benchmark) -> Self {
        Self {
            size: benchmark.grid.size(),
            rules: benchmark.rules,
            first_seed: benchmark.first_seed,
            games: 0,
            died: 0,
            stalled: 0,
            failed: 0,
            first_failure: None,
            moves_of_wins: Vec::new(),
            lengths: 0,
            cells: 0,
            scores: vec![Score::default(); benchmark.games.min(super::MAX_GAMES) as usize],
            costs: FillCosts::default(),
            seconds: 0.0,
            results: None,
        }
    }

    /// A tally whose report has [`Report::results`].
    pub fn keeping_results(benchmark: &Benchmark) -> Self {
        Self { results: Some(Vec::new()), ..Self::new(benchmark) }
    }

    /// Counts one more game.
    pub fn add(&mut self, GameResult { summary, costs, seconds, .. }: GameResult) {
        self.games += 1;
        self.died += usize::from(summary.outcome == Outcome::Died);
        self.stalled += usize::from(summary.outcome == Outcome::Stalled);
        if let Some(cause) = &summary.failure {
            let cause = cause.lines().next().unwrap_or_default().to_owned();
            self.failed += 1;
            self.first_failure.get_or_insert(FailedGame { seed: summary.seed, moves: summary.moves, cause });
        }
        self.moves_of_wins.extend((summary.outcome == Outcome::Won).then_some(summary.moves));
        (self.lengths, self.cells) = (self.lengths + summary.length as u64, summary.cells);
        let index = usize::try_from(summary.seed.0.wrapping_sub(self.first_seed.0));
        if let Some(score) = index.ok().and_then(|index| self.scores.get_mut(index)) {
            *score = Score::of(&summary);
        }
        self.seconds += seconds;
        for tenth in 0..TENTHS {
            self.costs.foods[tenth] += costs.foods[tenth];
            self.costs.moves[tenth] += costs.moves[tenth];
        }
        if let Some(results) = &mut self.results {
            results.push(summary);
        }
    }

    /// The statistics of the games counted.
    pub fn report(self, strategy: &Entry) -> Report {
        let per_food = |(moves, foods): (u64, u64)| (foods > 0).then(|| moves as f64 / foods as f64);
        Report {
            strategy: strategy.name().to_owned(),
            effort: strategy.effort(),
            width: self.size.width(),
            height: self.size.height(),
            rules: self.rules,
            games: self.games,
            won: self.moves_of_wins.len(),
            died: self.died,
            stalled: self.stalled,
            failed: self.failed,
            first_failure: self.first_failure,
            mean_length: self.lengths as f64 / self.games as f64,
            moves: MoveStatistics::of(self.moves_of_wins),
            moves_per_food: self.costs.moves.into_iter().zip(self.costs.foods).map(per_food).collect(),
            seconds_per_game: self.seconds / self.games as f64,
            results: self.results.unwrap_or_default(),
            cells: self.cells,
            scores: self.scores,
        }
    }
}

impl MoveStatistics {
    fn of(mut moves: Vec<u64>) -> Option<Self> {
        moves.sort_unstable();
        let (&min, &max) = (moves.first()?, moves.last()?);
        let count = moves.len() as f64;
        let mean = moves.iter().sum::<u64>() as f64 / count;
        let squares: f64 = moves.iter().map(|&game| (game as f64 - mean).powi(2)).sum();
        Some(Self {
            mean,
            standard_error: (moves.len() > 1).then(|| (squares / (count - 1.0) / count).sqrt()),
            min,
            median: (moves[(moves.len() - 1) / 2] + moves[moves.len() / 2]) as f64 / 2.0,
            max,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn statistics_match_a_sum_done_on_paper() {
        // Deviations -3, -1, 0 and 4: a sample variance of 26 / 3.
        let statistics = MoveStatistics::of(vec![14, 7, 10, 9]).unwrap();
        assert_eq!((statistics.mean, statistics.min, statistics.median, statistics.max), (10.0, 7, 9.5, 14));
        assert!((statistics.standard_error.unwrap() - (26.0_f64 / 12.0).sqrt()).abs() < 1e-12);
    }

    #[test]
    fn too_few_games_give_no_figure() {
        assert_eq!(MoveStatistics::of(vec![]), None);
        assert_eq!(MoveStatistics::of(vec![5]).unwrap().standard_error, None);
    }
}
