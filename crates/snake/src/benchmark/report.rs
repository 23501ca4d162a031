use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

use super::Benchmark;
use crate::{
    game::{Outcome, Position, Rules},
    playthrough::Summary,
    strategy::{Effort, Entry},
};

const TENTHS: usize = 10;

/// One finished game.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct GameResult {
    /// How it ended.
    pub summary: Summary,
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

/// What a report needs of each game: eight bytes for a win, unless the results are kept.
#[derive(Default)]
pub struct Tally {
    games: usize,
    died: usize,
    stalled: usize,
    moves_of_wins: Vec<u64>,
    lengths: u64,
    costs: FillCosts,
    seconds: f64,
    results: Option<Vec<Summary>>,
}

impl Tally {
    /// A tally whose report has [`Report::results`].
    pub fn keeping_results() -> Self {
        Self { results: Some(Vec::new()), ..Self::default() }
    }

    /// Counts one more game.
    pub fn add(&mut self, GameResult { summary, costs, seconds }: GameResult) {
        self.games += 1;
        self.died += usize::from(summary.outcome == Outcome::Died);
        self.stalled += usize::from(summary.outcome == Outcome::Stalled);
        self.moves_of_wins.extend((summary.outcome == Outcome::Won).then_some(summary.moves));
        self.lengths += summary.length as u64;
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
    pub fn report(self, strategy: &Entry, benchmark: &Benchmark) -> Report {
        let (size, rules) = (benchmark.grid.size(), benchmark.rules);
        let Self { games, died, stalled, moves_of_wins, lengths, costs, seconds, results } = self;
        let per_food = |(moves, foods): (u64, u64)| (foods > 0).then(|| moves as f64 / foods as f64);
        Report {
            strategy: strategy.name().to_owned(),
            effort: strategy.effort(),
            width: size.width(),
            height: size.height(),
            rules,
            games,
            won: moves_of_wins.len(),
            died,
            stalled,
            mean_length: lengths as f64 / games as f64,
            moves: MoveStatistics::of(moves_of_wins),
            moves_per_food: costs.moves.into_iter().zip(costs.foods).map(per_food).collect(),
            seconds_per_game: seconds / games as f64,
            results: results.unwrap_or_default(),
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
