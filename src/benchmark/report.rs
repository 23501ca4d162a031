//! The statistics of one strategy's games.

use serde::Serialize;

use crate::{
    game::{Outcome, Position, Rules},
    grid::Size,
    playthrough::Summary,
    strategy::{Effort, Entry},
};

const TENTHS: usize = 10;

/// One finished game.
#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub(crate) struct Played {
    pub(super) summary: Summary,
    pub(super) costs: FillCosts,
    pub(super) seconds: f64,
}

/// The foods eaten in each tenth of the fill, and the moves that they took.
#[derive(Default)]
#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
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
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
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
    /// The rules. Unless they are the classic ones, JSON has them as `wrap` and `foods`.
    #[serde(flatten, skip_serializing_if = "Rules::is_classic")]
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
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

impl Report {
    pub(crate) fn new(strategy: &Entry, size: Size, played: Vec<Played>) -> Self {
        let games = played.len();
        let ending = |outcome| played.iter().map(|game| &game.summary).filter(move |game| game.outcome == outcome);
        let moves_per_food = (0..TENTHS).map(|tenth| {
            let foods: u64 = played.iter().map(|game| game.costs.foods[tenth]).sum();
            let moves: u64 = played.iter().map(|game| game.costs.moves[tenth]).sum();
            (foods > 0).then(|| moves as f64 / foods as f64)
        });
        Self {
            strategy: strategy.name().to_owned(),
            effort: strategy.effort(),
            width: size.width(),
            height: size.height(),
            rules: played.first().map(|game| game.summary.rules).unwrap_or_default(),
            games,
            won: ending(Outcome::Won).count(),
            died: ending(Outcome::Died).count(),
            stalled: ending(Outcome::Stalled).count(),
            mean_length: played.iter().map(|game| game.summary.length as f64).sum::<f64>() / games as f64,
            moves: MoveStatistics::of(ending(Outcome::Won).map(|game| game.moves).collect()),
            moves_per_food: moves_per_food.collect(),
            seconds_per_game: played.iter().map(|game| game.seconds).sum::<f64>() / games as f64,
            results: played.into_iter().map(|game| game.summary).collect(),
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
