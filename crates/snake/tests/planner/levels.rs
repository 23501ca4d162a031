//! Among walls.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use tailchaser_common::seed::random_below;
use tailchaser_grid::{Cell, Grid, Size};
use tailchaser_snake::{
    game::{Game, Outcome, Position, Seed},
    playthrough::Playthrough,
    strategy::Assurance,
};

use crate::{WINNERS, decision, entry, invariant::play_checked, random_level::random_level};

/// A random maze of 5x4 rooms with `scale` x `scale` cells for each of its own. `loops` is the percentage of needless
/// walls that are opened too.
fn maze(seed: u64, loops: usize, scale: u16) -> Grid {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut doors: Vec<Cell> = Size::new(10, 8).unwrap().cells().filter(|at| at.row * at.column > 0).collect();
    doors.retain(|door| (door.row + door.column) % 2 == 1);
    doors.sort_by_cached_key(|_| random_below(&mut random, 1000));
    let mut small = Grid::solid(Size::new(11, 9).unwrap());
    let mut regions: Vec<usize> = (0..20).collect();
    for Cell { row, column } in doors {
        let rooms = [Cell::new((row - 1) | 1, (column - 1) | 1), Cell::new(row | 1, column | 1)];
        let [one, other] = rooms.map(|room| regions[usize::from(room.row / 2 * 5 + room.column / 2)]);
        if one != other || random_below(&mut random, 100) < loops {
            [rooms[0], Cell::new(row, column), rooms[1]].into_iter().for_each(|cell| small.set_wall(cell, false));
            regions.iter_mut().filter(|region| **region == other).for_each(|region| *region = one);
        }
    }
    let mut grid = Grid::open(Size::new(11 * usize::from(scale), 9 * usize::from(scale)).unwrap());
    grid.size().cells().for_each(|at| grid.set_wall(at, small.is_wall(Cell::new(at.row / scale, at.column / scale))));
    grid
}

fn drawn(text: &str) -> Grid {
    let mut grid = Grid::open(Size::new(text.find('\n').unwrap(), text.lines().count()).unwrap());
    grid.size().cells().zip(text.lines().flat_map(str::chars)).for_each(|(at, mark)| grid.set_wall(at, mark == '#'));
    grid
}

#[test]
fn widened_mazes_are_won_with_and_without_loops() {
    for (name, games) in WINNERS.into_iter().zip([10, 10, 100]) {
        for (seed, loops) in (0..games).flat_map(|seed| [(seed, 0), (seed, 60)]) {
            let game = Game::new(&maze(seed, loops, 2), Seed(seed)).unwrap();
            assert_eq!(play_checked(&mut Playthrough::new(game, entry(name))), Some(0), "{name}, maze {seed}");
        }
    }
}

#[test]
fn a_widened_maze_is_taken_over() {
    for seed in 0..10 {
        let mut playthrough = Playthrough::new(Game::new(&maze(seed, 60, 2), Seed(seed)).unwrap(), entry("scout"));
        playthrough.play_until(500).unwrap();
        playthrough.switch(entry("planner"));
        assert!(play_checked(&mut playthrough).is_some(), "{}", playthrough.summary());
    }
}

#[test]
fn levels_of_any_shape_that_have_a_tour_are_won() {
    for name in WINNERS {
        for seed in 0..40 {
            let grid = random_level(Size::new(5 + seed as usize % 11, 5 + seed as usize % 7).unwrap(), seed);
            let game = Game::new(&grid, Seed(seed)).unwrap();
            assert_eq!(play_checked(&mut Playthrough::new(game, entry(name))), Some(0), "{name}, level {seed}");
        }
    }
}

#[test]
fn one_wall_cell_anywhere_leaves_the_win_certain() {
    // An odd board needs its commoner colour to lose the cell. Beside a corner, a wall makes a dead end.
    for (side, row, column) in [(8, 3, 2), (8, 0, 0), (8, 4, 4), (8, 0, 3), (7, 0, 0), (7, 2, 4), (9, 8, 4)] {
        let mut grid = Grid::open(Size::new(side, side).unwrap());
        grid.set_wall(Cell::new(row, column), true);
        for name in WINNERS {
            let game = Game::new(&grid, Seed(1)).unwrap();
            assert_eq!(play_checked(&mut Playthrough::new(game, entry(name))), Some(0), "{name}, {row},{column}");
        }
    }
}

#[test]
fn a_level_with_no_streets_is_taken_over() {
    for seed in 0..10 {
        let mut grid = Grid::open(Size::new(12, 12).unwrap());
        grid.set_wall(Cell::new(2 + seed as u16 / 2, 3), true);
        let mut playthrough = Playthrough::new(Game::new(&grid, Seed(seed)).unwrap(), entry("scout"));
        playthrough.play_until(900).unwrap();
        playthrough.switch(entry("planner"));
        assert!(play_checked(&mut playthrough).is_some(), "{}", playthrough.summary());
    }
}

/// Plays a level that has no tour to the end, and returns the length. Only a last meal may be fatal.
fn play_unpromised(grid: &Grid, name: &str, seed: u64) -> usize {
    let mut playthrough = Playthrough::new(Game::new(grid, Seed(seed)).unwrap(), entry(name));
    let (mut fed_at, mut longest_fast) = (0, 0);
    while playthrough.outcome() == Outcome::Unfinished {
        let length = playthrough.position().length();
        playthrough.play_until(playthrough.position().moves() + 1).unwrap();
        assert_eq!(playthrough.last_decision().unwrap().assurance, Assurance::NotOnThisLevel);
        if playthrough.position().length() > length {
            longest_fast = longest_fast.max(playthrough.position().moves() - fed_at);
            fed_at = playthrough.position().moves();
        }
    }
    let starved = longest_fast > playthrough.position().stall_limit() / 2;
    assert!(playthrough.outcome() != Outcome::Died || starved, "{name}: {}", playthrough.summary());
    playthrough.position().length()
}

#[test]
fn other_levels_are_played_safely_and_promise_nothing() {
    for (name, seed) in WINNERS.into_iter().cycle().zip(0..6) {
        // Two walls of one colour leave no tour.
        let mut pillars = Grid::open(Size::new(8, 8).unwrap());
        [2, 4].into_iter().for_each(|column| pillars.set_wall(Cell::new(2 + seed as u16 % 4, column), true));
        assert!(play_unpromised(&pillars, name, seed) >= 50, "{name}, seed {seed}");
        play_unpromised(&maze(seed, 100, 1), name, seed);
    }
}

#[test]
fn it_goes_through_a_door_one_cell_wide() {
    let mut grid = Grid::open(Size::new(11, 7).unwrap());
    (0..7).for_each(|row| grid.set_wall(Cell::new(row, 5), row != 2));
    let total = |name| -> usize {
        let games = (0..10).map(|seed| Playthrough::new(Game::new(&grid, Seed(seed)).unwrap(), entry(name)));
        games.map(|mut game| game.finish().map(|_| game.position().length()).unwrap()).sum()
    };
    let planner = total("planner");
    for name in ["bfs", "wander", "scout", "tail-chase"] {
        assert!(planner > total(name), "{planner} against {name}");
    }
}

#[test]
fn a_snake_that_cannot_reach_its_tail_keeps_out_of_dead_ends() {
    let level = "#######.#####\n#######.##...\n...........#.\n#######.##...\n#######.#####\n";
    let grid = drawn(level);
    for seed in 0..20 {
        assert!(play_unpromised(&grid, "planner", seed) > 2, "seed {seed}");
    }
}

#[test]
fn floor_that_is_cut_off_promises_nothing() {
    let grid = drawn(&"..##..\n..##..\n".repeat(2));
    let mut position = Position::new(grid, &[Cell::new(1, 1), Cell::new(1, 0)]).unwrap();
    position.place_food(Cell::new(0, 0)).unwrap();
    for name in WINNERS {
        assert_eq!(decision(&mut *entry(name).build(), &position).assurance, Assurance::NotOnThisLevel);
    }
}
