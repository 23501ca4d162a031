//! Among walls.

use tailchaser::{
    game::{Game, Outcome, Position, Seed},
    grid::{Cell, Grid, Size},
    maze,
    playthrough::Playthrough,
    strategy::Assurance,
};

use crate::{WINNERS, decision, entry, invariant::play_checked};

/// A generated maze with `scale` x `scale` cells for each of its own.
fn maze(seed: u64, loops: u8, scale: u16) -> Grid {
    let catalog = maze::Catalog::default();
    let generator = &catalog.generators()[seed as usize % catalog.generators().len()];
    let maze = generator.generate(Size::new(11, 9).unwrap(), Seed(seed), loops).unwrap();
    let mut grid = Grid::open(Size::new(11 * usize::from(scale), 9 * usize::from(scale)).unwrap());
    for cell in grid.size().cells() {
        grid.set_wall(cell, maze.grid().is_wall(Cell::new(cell.row / scale, cell.column / scale)));
    }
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
fn other_levels_are_played_safely_and_promise_nothing() {
    for name in WINNERS {
        for seed in 0..5 {
            let mut pillar = Grid::open(Size::new(8, 8).unwrap());
            pillar.set_wall(Cell::new(seed as u16, 2), true);
            for (grid, least_length) in [(pillar, 50), (maze(seed, 100, 1), 2), (maze(seed, 30, 3), 50)] {
                let mut playthrough = Playthrough::new(Game::new(&grid, Seed(seed)).unwrap(), entry(name));
                while playthrough.outcome() == Outcome::Unfinished && playthrough.position().moves() < 3000 {
                    playthrough.play_until(playthrough.position().moves() + 1).unwrap();
                    assert_eq!(playthrough.last_decision().unwrap().assurance, Assurance::NotOnThisLevel);
                }
                let summary = playthrough.summary();
                assert!(summary.outcome != Outcome::Died && summary.length >= least_length, "{summary}");
            }
        }
    }
}

#[test]
fn a_snake_that_cannot_reach_its_tail_keeps_out_of_dead_ends() {
    let level = "#######.#####\n#######.##...\n...........#.\n#######.##...\n#######.#####\n";
    let grid = level.parse::<maze::Maze>().unwrap().grid().clone();
    for seed in 0..20 {
        let mut playthrough = Playthrough::new(Game::new(&grid, Seed(seed)).unwrap(), entry("planner"));
        assert_eq!(playthrough.finish().unwrap(), Outcome::Stalled, "seed {seed}");
    }
}

#[test]
fn floor_that_is_cut_off_promises_nothing() {
    let grid = "..##..\n..##..\n".repeat(2).parse::<maze::Maze>().unwrap().grid().clone();
    let mut position = Position::new(grid, &[Cell::new(1, 1), Cell::new(1, 0)]).unwrap();
    position.place_food(Cell::new(0, 0)).unwrap();
    for name in WINNERS {
        assert_eq!(decision(&mut *entry(name).build(), &position).assurance, Assurance::NotOnThisLevel);
    }
}
