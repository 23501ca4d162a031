//! The strategies of one benchmark, best first.

use std::cmp::Ordering;

use super::{Difference, Report};

/// How the ranks come about, for a heading.
pub const RANKING: &str = msgid!("Ranked by mean length, then by wins, then by fewer moves and failures.");

/// The strategies in order of rank, each compared with the baseline or, with none, with the next.
#[derive(Clone, Debug)]
pub struct Leaderboard {
    standings: Vec<Standing>,
    baseline: Option<usize>,
}

/// One strategy's place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// Its index among the reports.
    pub index: usize,
    /// From 1. Strategies that tie share one.
    pub rank: usize,
    /// The index of the one that it is compared with, and how it differs from that.
    pub comparison: Option<(usize, Difference)>,
}

impl Report {
    /// The better is the lesser, as [`RANKING`] says.
    pub fn rank_against(&self, other: &Self) -> Ordering {
        let figures = |report: &Self| {
            let share_won = report.won as f64 / report.games as f64;
            let share_failed = report.failed as f64 / report.games as f64;
            [-report.mean_length, -share_won, report.moves.map_or(0.0, |moves| moves.mean), share_failed]
        };
        figures(self).partial_cmp(&figures(other)).unwrap_or(Ordering::Equal)
    }
}

impl Leaderboard {
    /// Ranks the reports of one benchmark. `baseline` is the index of one of them.
    pub fn new(reports: &[Report], baseline: Option<usize>) -> Self {
        let mut ranked: Vec<usize> = (0..reports.len()).collect();
        ranked.sort_by(|&one, &other| reports[one].rank_against(&reports[other]));
        let standing = |(place, &index): (usize, &usize)| {
            let rival = baseline.or(ranked.get(place + 1).copied()).filter(|&rival| rival != index);
            let difference = rival.and_then(|rival| Difference::between(&reports[index], reports.get(rival)?));
            let rank = 1 + ranked.partition_point(|&other| reports[other].rank_against(&reports[index]).is_lt());
            Standing { index, rank, comparison: rival.zip(difference) }
        };
        Self { standings: ranked.iter().enumerate().map(standing).collect(), baseline }
    }

    /// Best first.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// Best first, each with its own of the `reports` that this was made from.
    pub fn with_reports<'a>(&'a self, reports: &'a [Report]) -> impl Iterator<Item = (&'a Standing, &'a Report)> {
        self.standings.iter().filter_map(|standing| Some((standing, reports.get(standing.index)?)))
    }

    /// Best first, each strategy that is compared with another, that other, and the first's lead.
    pub fn comparisons<'a>(
        &'a self,
        reports: &'a [Report],
    ) -> impl Iterator<Item = (&'a Report, &'a Report, &'a Difference)> {
        self.with_reports(reports).filter_map(|(standing, report)| {
            let (rival, difference) = standing.comparison.as_ref()?;
            Some((report, reports.get(*rival)?, difference))
        })
    }

    /// The index of the report that all others are compared with, if one was chosen.
    pub fn baseline(&self) -> Option<usize> {
        self.baseline
    }
}
