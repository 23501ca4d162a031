//! Edges that wrap, and several foods at once.

use tailchaser_grid::{Cell, Grid, Size};
use tailchaser_snake::{
    benchmark::Benchmark,
    game::{FoodCount, Game, Outcome, Rules, Seed},
    playthrough::Playthrough,
    strategy::Assurance,
};

use crate::{WINNERS, entry, invariant::play_checked, random_level::random_level};

const WRAP: Rules = Rules::CLASSIC.with_wrap(true);

pub fn other_rules() -> [Rules; 5] {
    let few = FoodCount::new(3).unwrap();
    let most = FoodCount::MAX;
    [WRAP, Rules::CLASSIC.with_foods(few), WRAP.with_foods(few), Rules::CLASSIC.with_foods(most), WRAP.with_foods(most)]
}

pub fn game_under(rules: Rules, width: usize, height: usize, seed: u64) -> Game {
    Game::with_rules(&Grid::open(Size::new(width, height).unwrap()), Seed(seed), rules).unwrap()
}

#[track_caller]
fn assert_all_win(game: &Game) {
    for name in WINNERS {
        let mut playthrough = Playthrough::new(game.clone(), entry(name));
        assert_eq!(play_checked(&mut playthrough), Some(0), "{}", playthrough.summary());
    }
}

fn sizes() -> impl Iterator<Item = (usize, usize)> {
    (3..=12).flat_map(|width| (3..=12).map(move |height| (width, height)))
}

#[test]
fn every_small_board_is_won_with_the_invariant_after_every_food() {
    for ((width, height), seed) in sizes().zip(0..) {
        let [wrap, others @ ..] = other_rules();
        for rules in [wrap, others[(width + height / 2) % others.len()]] {
            assert_all_win(&game_under(rules, width, height, seed));
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn twenty_seeds_are_won_on_every_small_board() {
    std::thread::scope(|scope| {
        for &rules in &other_rules()[..3] {
            let games = sizes()
                .flat_map(move |(width, height)| (1..=20).map(move |seed| game_under(rules, width, height, seed)));
            scope.spawn(move || games.for_each(|game| assert_all_win(&game)));
        }
    });
}

#[test]
fn boards_with_streets_are_won_whichever_sides_are_odd() {
    for (rules, seed) in other_rules().into_iter().zip(0..) {
        for (width, height) in [(16, 14), (17, 15), (14, 15), (3, 70), (61, 3)] {
            assert_all_win(&game_under(rules, width, height, seed));
        }
    }
}

#[test]
fn planner_saves_moves_by_either_rule() {
    let mean = |size: &str, rules| {
        let benchmark = Benchmark::new(Grid::open(size.parse().unwrap()), 12).rules(rules);
        benchmark.run(&entry("planner")).unwrap().moves.unwrap().mean
    };
    for size in ["10x10", "20x20"] {
        let [wrap, foods, both, ..] = other_rules();
        let [classic, wrap, foods, both] = [Rules::CLASSIC, wrap, foods, both].map(|rules| mean(size, rules));
        assert!(wrap < 0.95 * classic && foods < 0.65 * classic && both < foods, "{classic} {wrap} {foods} {both}");
    }
}

#[test]
fn a_level_that_has_a_tour_has_one_under_any_rules() {
    for (seed, rules) in (0..60).zip(other_rules().into_iter().cycle()) {
        let grid = random_level(Size::new(5 + seed as usize % 11, 5 + seed as usize % 7).unwrap(), seed);
        assert_all_win(&Game::with_rules(&grid, Seed(seed), rules).unwrap());
    }
}

#[test]
fn areas_that_only_the_edges_join_are_filled() {
    // The first has streets. The last has an outer wall with two gaps.
    type IsWall = fn(Cell) -> bool;
    let walls: [(&str, IsWall); 3] = [
        ("14x12", |cell| (4..6).contains(&cell.column)),
        ("9x7", |cell| cell.column == 3),
        ("11x8", |cell| {
            cell.column == 5 || cell.row % 7 == 0 || (cell.column % 10 == 0 && !(3..5).contains(&cell.row))
        }),
    ];
    for (size, is_wall) in walls {
        let mut grid = Grid::open(size.parse().unwrap());
        grid.size().cells().for_each(|cell| grid.set_wall(cell, is_wall(cell)));
        let game = Game::with_rules(&grid, Seed(1), WRAP).unwrap();
        assert_eq!(game.position().floor_cells(), grid.floor().count());
        assert!(Game::new(&grid, Seed(1)).unwrap().position().floor_cells() < grid.floor().count());
        assert_all_win(&game);
    }
}

#[test]
fn each_takes_over_a_long_snake_from_scout() {
    for (rules, seed) in other_rules().into_iter().zip(0..) {
        for ((width, height), name) in [(12, 12), (12, 11), (13, 13)].into_iter().zip(WINNERS) {
            let mut playthrough = Playthrough::new(game_under(rules, width, height, seed), entry("scout"));
            while playthrough.position().length() < width * height / 2 && playthrough.outcome() == Outcome::Unfinished {
                playthrough.play_until(playthrough.position().moves() + 1).unwrap();
            }
            playthrough.switch(entry(name));
            assert!(play_checked(&mut playthrough).is_some(), "{name}: {}", playthrough.summary());
        }
    }
}

#[test]
fn the_largest_boards_wrap_too() {
    // The second is too large for its streets to wrap.
    for side in [254, 256] {
        let mut playthrough =
            Playthrough::new(game_under(WRAP.with_foods(FoodCount::MAX), side, side, 1), entry("planner"));
        playthrough.play_until(1200).unwrap();
        assert!(playthrough.assurance() == Assurance::WinGuaranteed && playthrough.position().length() > 15);
    }
}
