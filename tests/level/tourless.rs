//! On levels that have no tour.

use tailchaser::{
    game::{FoodCount, Game, Outcome, Position, Rules, Seed},
    grid::{Cell, Grid},
    maze::Maze,
    playthrough::Playthrough,
    strategy::{Answer, Catalog, Entry},
};

use crate::tourless_level::{Kind, one_door, two_pillars};

const WINNERS: [&str; 3] = ["cycle", "shortcut", "planner"];

fn entry(name: &str) -> Entry {
    Catalog::default().find(name).unwrap().clone()
}

fn other_rules() -> [Rules; 5] {
    let (few, most, wrap) = (FoodCount::new(3).unwrap(), FoodCount::MAX, Rules::CLASSIC.with_wrap(true));
    [wrap, Rules::CLASSIC.with_foods(few), wrap.with_foods(few), Rules::CLASSIC.with_foods(most), wrap.with_foods(most)]
}

fn play(grid: &Grid, name: &str, seed: u64, rules: Rules) -> Playthrough {
    let mut game = Playthrough::new(Game::new(grid, Seed(seed), rules).unwrap(), entry(name));
    game.finish().unwrap();
    game
}

fn length(grid: &Grid, name: &str, seed: u64) -> usize {
    play(grid, name, seed, Rules::CLASSIC).position().length()
}

#[test]
fn two_pillars_of_one_colour_cost_a_single_cell() {
    // A snake takes the colours by turns, so none is longer than 141 of these 142 cells.
    for (name, seed) in WINNERS.into_iter().cycle().zip(0..6) {
        assert_eq!(length(&two_pillars(12).unwrap(), name, seed), 141, "{name}, seed {seed}");
    }
}

#[test]
fn it_goes_from_room_to_room_until_it_fills_one() {
    for seed in 0..6 {
        assert!(length(&one_door(13, 8).unwrap(), "planner", seed) >= 6 * 8, "seed {seed}");
    }
}

#[test]
fn it_eats_in_a_room_that_it_can_only_pass_through() {
    let level = "......#...#......\n.................\n......#...#......\n......#####......\n......#####......\n";
    let grid = level.parse::<Maze>().unwrap().grid().clone();
    for seed in 0..6 {
        assert!(length(&grid, "planner", seed) >= 5 * 6, "seed {seed}");
    }
}

#[test]
fn it_outgrows_the_teaching_strategies_on_every_kind_of_level() {
    for kind in Kind::ALL {
        let levels: Vec<Grid> = (0..30).map(|seed| kind.level(12, seed).unwrap()).collect();
        let total = |name| levels.iter().zip(0..).map(|(grid, seed)| length(grid, name, seed)).sum::<usize>();
        let planner = total("planner");
        for name in ["bfs", "wander", "scout", "tail-chase"] {
            assert!(planner > total(name), "{kind:?}: {planner} against {} of {name}", total(name));
        }
    }
}

#[test]
fn it_nearly_fills_the_floor_under_other_rules() {
    for (rules, seed) in other_rules().into_iter().zip(0..) {
        let game = play(&two_pillars(12).unwrap(), "planner", seed, rules);
        assert!(game.position().length() >= 139 && game.outcome() != Outcome::Stalled, "{}", game.summary());
    }
}

#[test]
fn the_work_on_a_large_level_is_cut_into_slices() {
    // The snake lies in rows over more than half of the floor, so its loop has to be lengthened.
    let rows =
        (0..70).flat_map(|row| (0..120).map(move |step| Cell::new(row, if row % 2 == 0 { step } else { 119 - step })));
    let snake: Vec<Cell> = rows.map(|cell| Cell::new(cell.row, cell.column + 1)).collect();
    let mut grid = Grid::open("121x120".parse().unwrap());
    [100, 102].into_iter().for_each(|row| grid.set_wall(Cell::new(row, 50), true));
    let mut position = Position::new(grid, &snake, Rules::CLASSIC).unwrap();
    position.place_food(Cell::new(110, 110)).unwrap();
    let mut planner = entry("planner").build();
    assert!(
        std::iter::repeat_with(|| planner.decide(&position)).take_while(|answer| *answer == Answer::Thinking).count()
            >= 3
    );
}
