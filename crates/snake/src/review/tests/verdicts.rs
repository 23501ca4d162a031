use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use tailchaser_grid::{Cell, Direction, Grid};

use super::{all_rules, brute_force, open, start_under, walled};
use crate::{
    game::{Game, Outcome, Position, Rules, Seed},
    playthrough::{Player, Playthrough},
    replay::Replay,
    review::{LastChance, SearchBudget, Verdict, choices},
};

/// A player who mostly heads for the food, and now and then makes any move at all, even a fatal one.
fn clumsy_game(rules: Rules, grid: &Grid, seed: u64) -> Replay {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut game = Playthrough::recorded(Game::with_rules(grid, Seed(seed), rules).unwrap(), Player::Human);
    while game.outcome() == Outcome::Unfinished {
        let (position, whim) = (game.position(), random.random_range(0..200));
        let mut ways: Vec<_> = Direction::ALL.into_iter().filter(|&way| whim == 0 || position.is_safe(way)).collect();
        let to_food = |way: &Direction| {
            position.neighbour(position.head(), *way).map(|next| next.distance(position.food().unwrap()))
        };
        ways.sort_by_key(to_food);
        let way = if whim < 60 && !ways.is_empty() {
            ways[random.random_range(0..ways.len())]
        } else {
            *ways.first().unwrap_or(&Direction::Up)
        };
        game.steer(way);
        game.move_snake();
        game.spawn_food();
    }
    game.into_replay().unwrap()
}

fn games() -> impl Iterator<Item = Replay> {
    let boards = [open("3x3"), open("4x3"), open("4x4"), open("6x5"), open("7x7"), walled()];
    boards.into_iter().flat_map(|grid| {
        let seeds = all_rules().into_iter().flat_map(|rules| (0..40).map(move |seed| (rules, seed)));
        seeds.flat_map(move |(rules, seed)| {
            let mut wanderer = start_under(rules, &grid, "wander", seed);
            wanderer.finish().unwrap();
            [clumsy_game(rules, &grid, seed), wanderer.into_replay().unwrap()]
        })
    })
}

#[test]
fn every_verdict_is_that_of_a_search_of_every_move() {
    let mut seen = BTreeSet::new();
    for position in
        games().flat_map(|replay| (0..replay.move_count()).rev().take(40).map(move |moves| replay.position_at(moves)))
    {
        let found = choices(&position, SearchBudget::THOROUGH);
        assert_eq!(found.len(), 3);
        for choice in found {
            let (next, sentence) = (brute_force::stepped(&position, choice.direction), choice.sentence(&position));
            let number = sentence.split(' ').find_map(|word| word.parse::<usize>().ok());
            match (&choice.verdict, next) {
                (Verdict::Crash, None) => {}
                (Verdict::Safe(way_out), Some(_)) => {
                    assert_eq!(way_out.moves[0], choice.direction);
                    brute_force::assert_way_out(&position, &way_out.moves);
                    let cells = crate::review::cells_of(&position, &way_out.moves);
                    assert!(number.is_none_or(|free| free == cells.iter().take_while(|&&cell| position.is_free(cell)).count()));
                    assert!(brute_force::after(&position, &way_out.moves).is_won() || !sentence.contains("wins"));
                    assert!(!sentence.contains("its own length") || number == Some(position.length()));
                }
                (Verdict::Trap { last_moves, .. }, Some(next)) => {
                    assert!(!brute_force::survives(&next, position.length() - 1), "{position:?}");
                    assert_eq!(number, Some(brute_force::flood(&position, next.head()).len()));
                    assert!(!brute_force::survives(&brute_force::after(&position, last_moves), 1));
                }
                other => panic!("{other:?}"),
            }
            seen.insert(
                sentence.split(' ').skip(2).take(3).filter(|word| word.parse::<u8>().is_err()).collect::<String>(),
            );
        }
    }
    assert!(seen.len() >= 8, "every kind of sentence comes up: {seen:?}");
}

#[test]
fn a_last_chance_has_a_way_out_and_no_later_position_has_one() {
    let mut gaps = BTreeSet::new();
    for replay in games() {
        let found = LastChance::of(&replay);
        let has_way_out = |&moves: &u64| brute_force::has_way_out(&replay.position_at(moves));
        let last = (0..replay.move_count()).rev().find(has_way_out).filter(|_| replay.outcome() == Outcome::Died);
        assert_eq!(found.as_ref().map(|chance| (chance.moves, chance.is_proven)), last.map(|moves| (moves, true)));
        if let Some(chance) = found {
            brute_force::assert_way_out(&replay.position_at(chance.moves), &chance.way_out.moves);
            assert_eq!(chance.played.direction, replay.moves()[chance.moves as usize]);
            gaps.insert(replay.move_count() - chance.moves);
        }
    }
    assert!(gaps.contains(&1) && gaps.len() > 10, "{gaps:?}");
}

#[test]
fn a_move_that_only_the_next_food_made_fatal_is_not_called_safe() {
    let mut game = start_under(Rules::CLASSIC, &open("10x10"), "wander", 104);
    game.finish().unwrap();
    let chance = LastChance::of(game.replay().unwrap()).unwrap();
    let detail = chance.detail(&game.replay().unwrap().position_at(chance.moves));
    assert!(
        detail.starts_with("Up had a way out as the board stood, but it ate") && detail.contains("Right is safe"),
        "{detail}"
    );
    assert_eq!((chance.moves, chance.way_out.moves[0]), (197, Direction::Right));
}

#[test]
fn a_search_that_runs_out_of_budget_claims_nothing() {
    // The head must use up 1,500 moves in a room of 2,400 cells before the tail opens it.
    let rows =
        (0..27).flat_map(|row| (0..60).map(move |step| Cell::new(row, if row % 2 == 0 { step } else { 59 - step })));
    let snake: Vec<Cell> = rows.collect::<Vec<_>>().into_iter().rev().collect();
    let position = Position::new(open("60x67"), &snake).unwrap();
    let down =
        |budget| choices(&position, budget).into_iter().find(|choice| choice.direction == Direction::Down).unwrap();
    assert_eq!(down(SearchBudget::GLANCE).verdict, Verdict::Unknown);
    let Verdict::Safe(way_out) = down(SearchBudget::THOROUGH).verdict else { panic!("there is a way out") };
    brute_force::assert_way_out(&position, &way_out.moves);
}
