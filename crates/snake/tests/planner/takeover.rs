//! Switching to a winning strategy in mid-game.

use std::collections::HashSet;

use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use tailchaser_grid::Direction;
use tailchaser_snake::{
    game::{Game, Outcome, Position, Step, TailReach},
    playthrough::Playthrough,
};

use crate::{
    WINNERS, entry,
    invariant::play_checked,
    new_game,
    rules::{game_under, other_rules},
};

const ALL: [&str; 7] = ["bfs", "wander", "scout", "tail-chase", "cycle", "shortcut", "planner"];

/// `scout`'s game when the snake is this long, or when it ends.
fn scout_until(width: usize, height: usize, seed: u64, length: usize) -> Playthrough {
    let mut playthrough = Playthrough::new(new_game(width, height, seed), entry("scout"));
    while playthrough.position().length() < length && playthrough.outcome() == Outcome::Unfinished {
        playthrough.play_until(playthrough.position().moves() + 1).unwrap();
    }
    playthrough
}

/// Each strategy plays for its number of laps, and then the `last` to the end.
fn assert_taken_over(game: Game, turns: &[(&str, f64)], last: &str) {
    let area = game.position().size().area();
    let mut playthrough = Playthrough::new(game, entry(last));
    for &(name, laps) in turns {
        playthrough.switch(entry(name));
        playthrough.play_until(playthrough.position().moves() + (laps * area as f64) as u64).unwrap();
    }
    playthrough.switch(entry(last));
    let was_safe = matches!(playthrough.position().tail_reach(), TailReach::Route(_))
        && playthrough.outcome() == Outcome::Unfinished;
    play_checked(&mut playthrough);
    assert!(!was_safe || playthrough.outcome() != Outcome::Died);
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_guaranteed_game_that_is_left_alone_is_won(
        (width, height, seed) in (3..10_usize, 3..10_usize, any::<u64>()),
        turns in vec((select(&ALL[..]), 0.0..2.0_f64), 1..6),
        last in select(&WINNERS[..]),
    ) {
        assert_taken_over(new_game(width, height, seed), &turns, last);
    }

    #[test]
    fn so_is_one_under_other_rules(
        (width, height, seed) in (3..10_usize, 3..10_usize, any::<u64>()),
        rules in select(other_rules().to_vec()),
        turns in vec((select(&ALL[..]), 0.0..1.5_f64), 1..5),
        last in select(&WINNERS[..]),
    ) {
        assert_taken_over(game_under(rules, width, height, seed), &turns, last);
    }
}

#[test]
fn each_takes_over_from_scout_at_any_fill() {
    for name in WINNERS {
        for (width, height) in [(12, 12), (12, 11), (11, 11)] {
            for (seed, percent) in (0..4).flat_map(|seed| [25, 50, 75].map(|percent| (seed, percent))) {
                let mut playthrough = scout_until(width, height, seed, width * height * percent / 100);
                playthrough.switch(entry(name));
                assert!(play_checked(&mut playthrough).is_some(), "{name}: {}", playthrough.summary());
            }
        }
    }
}

#[test]
fn a_guarantee_carries_over_between_the_three() {
    for (width, height) in [(10, 10), (9, 10), (9, 9)] {
        for (first, second) in WINNERS.into_iter().flat_map(|first| WINNERS.map(|second| (first, second))) {
            let mut playthrough = Playthrough::new(new_game(width, height, 7), entry(first));
            playthrough.play_until(400).unwrap();
            playthrough.switch(entry(second));
            assert_eq!(play_checked(&mut playthrough), Some(400), "{first}, then {second}");
        }
    }
}

/// Whether any moves at all win a position with two free cells: they must be eaten one after the other.
fn can_be_won(start: &Position) -> bool {
    let (mut open, mut seen) = (vec![start.clone()], HashSet::new());
    while let Some(position) = open.pop() {
        for direction in Direction::ALL.into_iter().filter(|&direction| position.is_safe(direction)) {
            let mut next = position.clone();
            if next.step(direction) == Step::Ate {
                if Direction::ALL.into_iter().any(|direction| next.is_safe(direction)) {
                    return true;
                }
            } else if seen.insert(next.snake().collect::<Vec<_>>()) {
                open.push(next);
            }
        }
    }
    false
}

#[test]
fn a_game_stalled_two_cells_short_is_won_if_it_can_be_and_otherwise_kept_alive() {
    let mut outcomes = Vec::new();
    for seed in 0..60 {
        let mut playthrough = scout_until(10, 10, seed, 100);
        if playthrough.position().length() == 98 {
            let expected = if can_be_won(playthrough.position()) { Outcome::Won } else { Outcome::Stalled };
            playthrough.switch(entry("planner"));
            play_checked(&mut playthrough);
            assert_eq!(playthrough.outcome(), expected, "seed {seed}");
            outcomes.push(expected);
        }
    }
    assert!(outcomes.contains(&Outcome::Won) && outcomes.contains(&Outcome::Stalled));
}
