//! How two strategies differ on the same seeds, and whether that is more than chance.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;
use tailchaser_common::words;

use super::{Interval, Report};
use crate::{game::Outcome, playthrough::Summary};

/// With fewer games that differ, even a clean sweep happens by chance more than 5 times in 100.
const LEAST_DIFFERING: usize = 6;

/// What a comparison needs of one game, in four bytes, because there may be millions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub(super) struct Score(i32);

impl Score {
    /// A win is its moves, a loss is minus its length, and a game that was not played is 0.
    pub fn of(game: &Summary) -> Self {
        let won = game.outcome == Outcome::Won;
        Self(if won { game.moves.try_into().unwrap_or(i32::MAX) } else { -(game.length as i32) })
    }

    fn is_played(self) -> bool {
        self.0 != 0
    }

    fn moves_to_win(self) -> Option<f64> {
        (self.0 > 0).then_some(self.0.into())
    }

    fn length(self, cells: usize) -> f64 {
        if self.0 > 0 { cells as f64 } else { -f64::from(self.0) }
    }
}

/// One strategy's results less another's, over the seeds that both played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// In the last length.
    pub length: Interval,
    /// In the share of games won, from -1 to 1.
    pub won: Interval,
    /// In the moves, over the seeds that both won, if there are any.
    pub moves: Option<Interval>,
    /// Which of `length`, `won` and `moves` differ by more than chance would explain.
    pub real: Vec<&'static str>,
}

impl Difference {
    /// The headings over [`row`](Self::row).
    pub const COLUMNS: [&str; 4] =
        [msgid!("length"), msgid!("games won"), msgid!("moves to win"), msgid!("is it real?")];

    /// There is none unless both come from one benchmark, and share a seed.
    pub fn between(one: &Report, other: &Report) -> Option<Self> {
        let pairs = one.scores.iter().zip(&other.scores).filter(|(one, other)| one.is_played() && other.is_played());
        let lengths = pairs.clone().map(|(first, second)| first.length(one.cells) - second.length(one.cells));
        let moves = pairs.clone().filter_map(|(first, second)| Some(first.moves_to_win()? - second.moves_to_win()?));
        let wins = pairs.clone().map(|(first, second)| [first, second].map(|score| score.moves_to_win().is_some()));
        let lone_wins = [[true, false], [false, true]].map(|kind| wins.clone().filter(|&pair| pair == kind).count());

        let (length, to_win) = (Interval::of_mean(lengths.clone())?, Interval::of_mean(moves.clone()));
        let won = Interval::of_paired_shares(lone_wins, pairs.count());
        let measures = [
            ("length", Some(length), lengths.filter(|&gap| gap != 0.0).count()),
            ("won", Some(won), lone_wins[0] + lone_wins[1]),
            ("moves", to_win, moves.filter(|&gap| gap != 0.0).count()),
        ];
        let real = measures.into_iter().filter_map(|(name, interval, differing)| {
            (differing >= LEAST_DIFFERING && !interval?.holds(0.0)).then_some(name)
        });
        Some(Self { length, won, moves: to_win, real: real.collect() })
    }

    /// The figures, rounded for people, and the verdict.
    pub fn row(&self) -> [String; 4] {
        let figures = |interval: Interval, scale: f64, unit: &str| {
            let number = |value: f64| format!("{:+.1}", (10.0 * scale * value).round() / 10.0 + 0.0);
            let mean = format!("{}{unit}", number(interval.mean));
            let Some((low, high)) = interval.range() else { return mean };
            tr!("{mean} ({low} to {high})", low = number(low), high = number(high))
        };
        let moves = self.moves.map_or("-".to_owned(), |moves| figures(moves, 1.0, ""));
        [figures(self.length, 1.0, ""), figures(self.won, 100.0, "%"), moves, self.verdict()]
    }

    /// Whether it is real: "yes: longer, more wins", or "could be chance".
    pub fn verdict(&self) -> String {
        self.findings().map_or_else(|| tr!(self.no_findings()).to_owned(), |found| tr!("yes: {found}"))
    }

    /// The [verdict](Self::verdict) for scripts, which is English in every language.
    pub(super) fn verdict_name(&self) -> String {
        let found = self.finding_names().collect::<Vec<_>>().join(", ");
        if found.is_empty() { self.no_findings().to_owned() } else { format!("yes: {found}") }
    }

    /// The same, to follow a colon.
    pub fn in_words(&self) -> String {
        match self.findings() {
            Some(found) => tr!("{found}, by more than chance"),
            None if self.is_zero() => tr!("no difference").to_owned(),
            None => tr!("the difference could be chance").to_owned(),
        }
    }

    fn findings(&self) -> Option<String> {
        (!self.real.is_empty()).then(|| words::list(self.finding_names().map(|name| tr!(name))))
    }

    fn finding_names(&self) -> impl Iterator<Item = &'static str> {
        self.real.iter().map(|&measure| match measure {
            "length" => [msgid!("shorter"), msgid!("longer")][usize::from(self.length.mean > 0.0)],
            "won" => [msgid!("fewer wins"), msgid!("more wins")][usize::from(self.won.mean > 0.0)],
            _ => [msgid!("quicker"), msgid!("slower")][usize::from(self.moves.is_some_and(|moves| moves.mean > 0.0))],
        })
    }

    fn no_findings(&self) -> &'static str {
        if self.is_zero() { msgid!("no difference") } else { msgid!("could be chance") }
    }

    fn is_zero(&self) -> bool {
        let is_zero = |interval: Interval| interval.range() == Some((0.0, 0.0));
        is_zero(self.length) && self.moves.is_none_or(is_zero)
    }
}

impl Report {
    /// The mean last length.
    pub fn length_interval(&self) -> Option<Interval> {
        Interval::of_mean(self.scores.iter().filter(|score| score.is_played()).map(|score| score.length(self.cells)))
    }

    /// The share of games won.
    pub fn win_interval(&self) -> Option<Interval> {
        (self.games > 0).then(|| Interval::of_share(self.won, self.games))
    }

    /// The mean moves of the games won.
    pub fn moves_interval(&self) -> Option<Interval> {
        Interval::of_mean(self.scores.iter().filter_map(|score| score.moves_to_win()))
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
    use tailchaser_common::seed::random_below;
    use tailchaser_grid::Grid;

    use super::*;
    use crate::{benchmark::Benchmark, strategy::Catalog};

    fn report(name: &str, games: u32) -> Report {
        let benchmark = Benchmark::new(Grid::open("6x6".parse().unwrap()), games);
        Report { results: Vec::new(), ..benchmark.run(Catalog::default().find(name).unwrap()).unwrap() }
    }

    fn with_scores(scores: impl IntoIterator<Item = i32>) -> Report {
        Report { scores: scores.into_iter().map(Score).collect(), ..report("bfs", 1) }
    }

    /// Real games are the population, so the truth is known, and has the skew and the ties that users will meet.
    #[test]
    fn the_intervals_cover_the_truth_about_95_times_in_100() {
        const TRIALS: usize = 2000;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for pair in [["scout", "tail-chase"], ["scout", "cycle"], ["wander", "bfs"], ["shortcut", "cycle"]] {
            let all = pair.map(|name| report(name, 4000));
            let truth = Difference::between(&all[0], &all[1]).unwrap();
            for games in [50, 200] {
                let mut covered = [0; 3];
                for _ in 0..TRIALS {
                    let seeds: Vec<usize> = (0..games).map(|_| random_below(&mut random, 4000)).collect();
                    let [one, other] = all.each_ref().map(|whole| Report {
                        scores: seeds.iter().map(|&seed| whole.scores[seed]).collect(),
                        ..whole.clone()
                    });
                    let found = Difference::between(&one, &other).unwrap();
                    covered[0] += usize::from(found.length.holds(truth.length.mean));
                    covered[1] += usize::from(found.won.holds(truth.won.mean));
                    covered[2] +=
                        usize::from(found.moves.zip(truth.moves).is_none_or(|(own, all)| own.holds(all.mean)));
                }
                let spreads = [Some(truth.length), Some(truth.won), truth.moves];
                // Where hardly a game is won, no interval can be exact, and ours must err on the safe side.
                let is_rare = [false, (all[0].won + all[1].won) * games < 5 * 4000, truth.moves.is_none()];
                for ((covered, truth), is_rare) in covered.into_iter().zip(spreads).zip(is_rare) {
                    let share = covered as f64 / TRIALS as f64;
                    println!("{pair:?}, {games} games: {share}");
                    let varies = truth.and_then(Interval::range).is_some_and(|(low, high)| low < high);
                    let is_exact = varies && !is_rare && !(truth.is_some_and(|truth| truth.mean == 0.0));
                    assert!(share >= 0.92 && (share <= 0.975 || !is_exact), "{pair:?}: {share}");
                }
            }
        }
    }

    #[test]
    fn twelve_more_wins_in_200_are_real_only_if_the_same_seeds_agree() {
        let wins = |range: std::ops::Range<usize>| {
            with_scores((0..200).map(|seed| if range.contains(&seed) { 300 } else { -35 }))
        };
        let verdict = |mended| Difference::between(&wins(mended), &wins(0..118)).unwrap().verdict();
        assert_eq!(verdict(40..170), "could be chance");
        assert_eq!(verdict(0..130), "yes: longer, more wins");
        assert_eq!(verdict(0..118), "no difference");
    }

    #[test]
    fn only_shared_seeds_count_and_a_handful_proves_nothing() {
        let difference = Difference::between(&with_scores([-9, -9, 0, 50, -9]), &with_scores([-6, -6, -2, 0, -6]));
        let Difference { length, moves, real, .. } = difference.unwrap();
        assert_eq!((length.mean, moves, real.len()), (3.0, None, 0));
        assert_eq!(Difference::between(&with_scores([5, 0]), &with_scores([0, 5])), None);
    }
}
