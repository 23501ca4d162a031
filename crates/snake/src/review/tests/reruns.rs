//! How much of a game is played again to explain it, and that a long takeover is explained all the same.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use tailchaser_grid::Direction::{Down, Left, Right, Up};

use super::{entry, explained, open, start_under, watch};
use crate::{
    game::{Game, Position, Rules, Seed},
    playthrough::Playthrough,
    replay::Replay,
    review::{
        Milestone, Reason, StrategyRerun, milestones,
        milestones::{MOST_WORK, WORK_TO_THINK},
    },
    strategy::{Answer, Assurance, Catalog, Effort, Entry, Strategy},
};

const MOVES: u64 = 30_000;

#[derive(Clone, Copy, Default)]
struct Habits {
    /// It plays only a game that it began.
    refuses_takeover: bool,
    /// The slices that it thinks for before its first move.
    slices: u64,
}

/// It plays as `shortcut` does, and counts the moves that it is asked for.
struct Counter {
    inner: Box<dyn Strategy>,
    habits: Habits,
    asked: Arc<AtomicU64>,
}

impl Strategy for Counter {
    fn decide(&mut self, position: &Position) -> Answer {
        if std::mem::take(&mut self.habits.refuses_takeover) && position.moves() > 0 {
            return Answer::Failed(String::new());
        } else if self.habits.slices > 0 {
            self.habits.slices -= 1;
            return Answer::Thinking;
        }
        self.asked.fetch_add(1, Relaxed);
        self.inner.decide(position)
    }
}

struct CountedGame {
    replay: Replay,
    catalog: Catalog,
    asked: Arc<AtomicU64>,
    rerun: StrategyRerun,
}

impl CountedGame {
    fn new(habits: Habits, effort: Effort) -> Self {
        let (asked, mut catalog) = (Arc::new(AtomicU64::new(0)), Catalog::default());
        let shared = asked.clone();
        let build = move |_| Counter { inner: entry("shortcut").build(), habits, asked: shared.clone() };
        let counter = Entry::new("counter", "", build).using_effort().promising_win().with_effort(effort);
        catalog.add(counter.clone());
        let mut game = Playthrough::recorded(Game::new(&open("40x40"), Seed(1)).unwrap(), counter);
        game.play_until(MOVES).unwrap();
        Self { replay: game.into_replay().unwrap(), catalog, asked, rerun: StrategyRerun::default() }
    }

    /// The moves that are played again to give all these their own words.
    fn replayed_for(&mut self, moves: impl IntoIterator<Item = u64>) -> u64 {
        self.asked.store(0, Relaxed);
        for moves in moves {
            let told = explained(&mut self.rerun, &self.replay, &self.catalog, moves);
            assert_ne!(told.decision.reason, "", "at move {moves}");
        }
        self.asked.load(Relaxed)
    }
}

#[test]
fn a_strategy_that_thinks_hard_is_run_only_from_the_last_meal() {
    let mut game = CountedGame::new(Habits::default(), Effort::MAX);
    for meal in [3, 10, 20].map(|index| game.replay.meals()[index]) {
        assert_eq!(game.replayed_for([meal + 1]), 2);
    }
}

#[test]
fn a_strategy_that_cannot_start_late_is_run_from_its_first_move_and_only_once() {
    let mut game = CountedGame::new(Habits { refuses_takeover: true, slices: 0 }, Effort::default());
    assert_eq!(game.replayed_for((MOVES - 2000..MOVES).step_by(7).chain([MOVES - 1])), MOVES);
}

#[test]
fn steps_back_share_a_rerun() {
    let mut game = CountedGame::new(Habits::default(), Effort::MIN);
    assert_eq!(game.replayed_for([999]), 1000);
    assert_eq!(game.replayed_for((970..999).rev()), 999);
}

#[test]
fn a_certain_win_is_marked_however_long_the_strategy_thought() {
    let game = CountedGame::new(Habits { refuses_takeover: false, slices: 2 * MOST_WORK / WORK_TO_THINK }, Effort::MIN);
    assert_eq!(milestones(&game.replay, &game.catalog, 0), [(0, Milestone::Certainty)]);
}

#[test]
fn a_certain_win_is_marked_however_long_the_next_player_played() {
    let mut game = start_under(Rules::CLASSIC, &open("256x256"), "cycle", 1);
    game.play_until(1).unwrap();
    let rounds = (MOST_WORK / game.position().floor_cells() as u64) as usize / 4 + 1;
    let replay = game.into_replay().unwrap().continued(Seed(1), "human", None, &[Up, Left, Down, Right].repeat(rounds));
    assert!(replay.move_count() > 4 * rounds as u64);
    assert_eq!(milestones(&replay, &Catalog::default(), 0), [(0, Milestone::Certainty)]);
}

#[test]
fn a_long_takeover_keeps_its_reasons_and_its_mark() {
    let (mut game, mut reasons) = (start_under(Rules::CLASSIC.with_wrap(true), &open("23x18"), "scout", 1074), vec![]);
    game.play_until(18_300).unwrap();
    game.switch(entry("planner"));
    let mut certain = None;
    watch(&mut game, |game, told| {
        let moves = game.position().moves();
        certain = certain.or((told.decision.assurance == Assurance::WinGuaranteed).then_some(moves));
        reasons.extend((moves % 97 == 0).then(|| (moves, Reason::of(game.position(), &told))));
    });
    let (replay, catalog, mut rerun) = (game.replay().unwrap(), Catalog::default(), StrategyRerun::default());
    for (moves, reason) in &reasons[reasons.len() / 2..] {
        let told = explained(&mut rerun, replay, &catalog, *moves);
        assert_eq!(Reason::of(&replay.position_at(*moves), &told), *reason, "at move {moves}");
    }
    assert!(milestones(replay, &catalog, 18_300).contains(&(certain.unwrap(), Milestone::Certainty)));
}
