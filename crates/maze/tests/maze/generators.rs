use std::collections::HashMap;

use pathfinding::prelude::bfs_reach;
use tailchaser_common::seed::Seed;
use tailchaser_grid::{Cell, Direction, Size};
use tailchaser_maze::{Catalog, Generator, GeneratorOptions, Maze};

use crate::open_around;

fn generate(generator: &Generator, (width, height): (usize, usize), seed: u64, loops: u8) -> Maze {
    generator
        .generate(GeneratorOptions {
            loop_percent: loops,
            ..GeneratorOptions::new(Size::new(width, height).unwrap(), Seed(seed))
        })
        .unwrap()
}

fn neighbour_counts(maze: &Maze) -> impl Iterator<Item = usize> {
    maze.grid().floor().map(|cell| open_around(maze, cell).len())
}

#[test]
fn every_size_gives_a_closed_tree_of_exactly_that_size() {
    let small = (3..=12).flat_map(|width| (3..=12).map(move |height| (width, height)));
    for (seed, (width, height)) in (0..).zip(small.chain([(300, 3), (140, 271)])) {
        for generator in Catalog::default().generators() {
            let (maze, what) = (generate(generator, (width, height), seed, 0), (generator.name(), width, height));
            let last = Cell::new(height as u16 - 2, width as u16 - 2);
            assert_eq!(maze.size(), Size::new(width, height).unwrap());
            assert_eq!(Maze::new(maze.grid().clone(), Cell::new(1, 1), [last]).as_ref(), Ok(&maze), "{what:?}");
            let is_inside = |cell: Cell| (1..=last.row).contains(&cell.row) && (1..=last.column).contains(&cell.column);
            assert!(maze.grid().floor().all(is_inside), "{what:?} is closed");

            let open = maze.grid().floor().count();
            assert_eq!(bfs_reach(maze.entrance(), |&cell| open_around(&maze, cell)).count(), open, "{what:?}");
            assert_eq!(neighbour_counts(&maze).sum::<usize>() / 2, open - 1, "{what:?} has no loop");
        }
    }
}

#[test]
fn the_seed_decides_the_maze() {
    for generator in Catalog::default().generators() {
        let [first, again, other] = [1, 1, 2].map(|seed| generate(generator, (21, 21), seed, 20));
        assert!(first == again && first != other, "{}", generator.name());
    }
}

#[test]
fn loops_open_their_share_of_dead_ends() {
    for generator in Catalog::default().generators() {
        let dead_ends =
            |loops| neighbour_counts(&generate(generator, (100, 101), 5, loops)).filter(|&n| n == 1).count();
        let left = dead_ends(50) as f64 / dead_ends(0) as f64;
        assert!((0.35..0.6).contains(&left), "{}: {left}", generator.name());
        assert_eq!(dead_ends(100), 0, "{}", generator.name());
    }
}

#[test]
fn wilson_makes_each_maze_equally_often() {
    let catalog = Catalog::default();
    let mut counts = HashMap::<Vec<Cell>, u32>::new();
    for seed in 0..6000 {
        let maze = generate(catalog.generator("wilson").unwrap(), (7, 5), seed, 0);
        *counts.entry(maze.grid().walls().collect()).or_default() += 1;
    }
    // Three by two rooms have 15 spanning trees; the bounds are four standard deviations.
    assert_eq!(counts.len(), 15);
    assert!(counts.values().all(|count| (323..=477).contains(count)), "{:?}", counts.values());
}

#[test]
fn an_added_generator_is_listed() {
    let mut catalog = Catalog::default();
    catalog.add_generator(Generator::new("comb", "Teeth on a spine", |rooms| {
        for room in rooms.size().cells() {
            rooms.join(room, if room.row == 0 { Direction::Right } else { Direction::Up });
        }
    }));
    let maze = generate(catalog.generator("comb").unwrap(), (5, 5), 0, 0);
    assert_eq!(maze, "#####\n#S..#\n#.#.#\n#.#E#\n#####".parse().unwrap());
}
