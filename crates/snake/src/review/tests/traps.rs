//! The strategies that always win take no move that a verdict calls a trap, while another is safe.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use tailchaser_grid::{Direction, Grid};

use super::{all_rules, entry, open, start_under};
use crate::{
    game::{Game, Outcome, Position, Seed},
    playthrough::Playthrough,
    review::{Choice, SearchBudget, Verdict, choices},
    strategy::Assurance,
};

const WINNERS: [&str; 3] = ["planner", "cycle", "shortcut"];

fn is_needless_trap(position: &Position, direction: Direction) -> bool {
    let is_safe = |choice: &Choice| matches!(choice.verdict, Verdict::Safe(_));
    matches!(Choice::of(position, direction, SearchBudget::THOROUGH).verdict, Verdict::Trap { .. } | Verdict::Crash)
        && choices(position, SearchBudget::THOROUGH).iter().any(is_safe)
}

/// Hands the game to `name`, and checks each move until the win is guaranteed. Returns the first assurance.
fn assert_keeps_out_of_traps(game: &mut Playthrough, name: &str, case: u64) -> Option<Assurance> {
    game.switch(entry(name));
    let (mut first, mut fed_at) = (None, game.position().moves());
    // The length at which it took a trap, and whether the game was about to stall.
    let mut traps = Vec::new();
    while game.outcome() == Outcome::Unfinished && game.assurance() != Assurance::WinGuaranteed {
        let Some(decision) = game.plan().unwrap() else { continue };
        let position = game.position();
        let length = position.length();
        first.get_or_insert(decision.assurance);
        if is_needless_trap(position, decision.direction) {
            traps.push((length, 5 * (position.moves() - fed_at) >= 4 * position.stall_limit()));
        }
        game.move_snake();
        game.spawn_food();
        if game.position().length() > length {
            fed_at = game.position().moves();
        }
    }
    for (length, was_starving) in traps {
        let was_last_meal = was_starving && game.position().length() > length;
        // A verdict counts on no new food, so it cannot see that the very last must fall beside the head.
        let was_sure_win = length + 2 == game.position().floor_cells() && game.finish().unwrap() == Outcome::Won;
        assert!(was_last_meal || was_sure_win, "{name} took a trap at length {length} in case {case}");
    }
    first
}

/// A board with walls of `block` x `block` cells. Those of 2x2 leave a tour.
fn level(block: u16, random: &mut Xoshiro256PlusPlus) -> Grid {
    let [width, height] = [(); 2].map(|()| 2 * random.random_range(2..=4));
    let (mut grid, percent) = (open(&format!("{width}x{height}")), random.random_range(0..30));
    let walls: Vec<bool> = (0..64).map(|_| random.random_ratio(percent, 100)).collect();
    for cell in grid.size().cells() {
        grid.set_wall(cell, walls[usize::from(cell.row / block * 8 + cell.column / block)]);
    }
    grid
}

/// Checks a takeover from `wander` in each of these cases, and counts those that begin with `assurance`.
fn count_takeovers(block: u16, cases: u64, assurance: Assurance) -> usize {
    let firsts = (0..cases).filter_map(|case| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(case);
        let (grid, rules) = (level(block, &mut random), all_rules()[case as usize % 4]);
        Game::new(&grid, Seed(case), rules).ok()?;
        let mut doomed = start_under(rules, &grid, "wander", case);
        doomed.finish().unwrap();
        // The traps lie shortly before the end.
        let mut game = start_under(rules, &grid, "wander", case);
        game.play_until(doomed.position().moves().saturating_sub(random.random_range(1..24))).unwrap();
        assert_keeps_out_of_traps(&mut game, WINNERS[case as usize % 3], case)
    });
    firsts.filter(|&first| first == assurance).count()
}

#[test]
fn no_trap_is_taken_on_a_level_with_no_tour() {
    assert!(count_takeovers(1, 400, Assurance::NotOnThisLevel) > 200);
}

#[test]
fn no_trap_is_taken_on_the_way_back_to_a_tour() {
    assert!(count_takeovers(2, 1200, Assurance::Recovering) > 200);
}
