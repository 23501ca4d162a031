//! The mazes of the check, which are always the same, and what sets some apart from others.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use tailchaser_common::seed::{Seed, random_below};
use tailchaser_grid::{Cell, Grid, Size};

use super::Expect;
use crate::{GeneratorOptions, Maze, ends, generator, program::answer::best_path};

/// Mazes with loops stay small, so that a solver that tries every path can finish.
const SIZES: [(u16, u16); 8] = [(5, 5), (7, 5), (5, 9), (7, 7), (11, 7), (9, 9), (7, 11), (11, 11)];
/// Its path is longer than Python's limit on recursion.
const LONGEST_CORRIDOR_SIDE: u16 = 47;

const DRAWN: [&str; 11] = [
    "S.E",
    "E\n.\nS",
    "SE",
    "S#E",
    "S...\n....\n....\n...E",
    // Stepping off the top, or the left, would be a short cut.
    "S#E\n.#.\n...",
    "S..\n##.\nE..",
    // An A* that never improves on a waiting cell, or that overestimates, goes round the wrong side.
    "......\n.E#...\n#....S",
    "..#\n.E.\n.#.\n...\n...\n..S",
    "S....#\n...#E.\n......",
    "S..\n...\n...\n.#.\n.E.\n#..",
];

/// Smallest first.
pub(super) fn all(expect: Expect) -> Vec<Maze> {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut mazes: Vec<Option<Maze>> = DRAWN.map(from_drawing).into();
    for (index, (width, height)) in SIZES.into_iter().enumerate() {
        let generated = |random: &mut _, loops| generated(Size::clamped(width, height), loops, random);
        mazes
            .extend([generated(random, 0), generated(random, 100).and_then(|maze| with_any_ends(maze.grid(), random))]);
        mazes.push(generated(random, 50).and_then(|maze| with_any_ends(&without_outer_wall(maze.grid()), random)));
        mazes.push(generated(random, 0).and_then(|maze| blocked(&maze)));
        mazes.push(with_any_ends(&scattered(Size::clamped(width / 2 + 1, height / 2 + 1), random), random));
        if index % 3 == 0 {
            let on_goal = |maze: Maze| Maze::new(maze.grid().clone(), maze.entrance(), [maze.entrance()]).ok();
            mazes.push(generated(random, 50).and_then(on_goal));
        }
    }
    mazes.extend([(21, 21), (31, 13)].map(|(width, height)| generated(Size::clamped(width, height), 0, random)));
    mazes.extend([(9, 13)].map(|(width, height)| generated(Size::clamped(width, height), 100, random)));
    mazes.extend([9, 21, LONGEST_CORRIDOR_SIDE].map(corridor));

    let mut mazes: Vec<Maze> = mazes.into_iter().flatten().collect();
    for (index, maze) in mazes.iter_mut().enumerate().filter(|_| expect == Expect::Cheapest) {
        for cell in Vec::from_iter(maze.grid().floor().filter(|_| index % 4 != 0)) {
            let is_end = cell == maze.entrance() || maze.is_exit(cell);
            let cost = if is_end || random_below(random, 2) == 0 { 1 } else { 2 + random_below(random, 8) };
            maze.set_cost(cell, cost as u8);
        }
    }
    mazes.sort_by_key(|maze| maze.size().area());
    mazes
}

fn from_drawing(drawing: &str) -> Option<Maze> {
    let rows: Vec<&[u8]> = drawing.lines().map(str::as_bytes).collect();
    let size = Size::new(rows.first()?.len(), rows.len()).ok()?;
    let letter = |cell: Cell| rows[usize::from(cell.row)][usize::from(cell.column)];
    let find = |wanted| size.cells().find(|&cell| letter(cell) == wanted);
    Maze::new(grid(size, |cell| letter(cell) == b'#'), find(b'S')?, find(b'E')).ok()
}

fn grid(size: Size, mut is_wall: impl FnMut(Cell) -> bool) -> Grid {
    let mut grid = Grid::open(size);
    size.cells().for_each(|cell| grid.set_wall(cell, is_wall(cell)));
    grid
}

fn generated(size: Size, loop_percent: u8, random: &mut Xoshiro256PlusPlus) -> Option<Maze> {
    let options =
        GeneratorOptions { loop_percent, ..GeneratorOptions::new(size, Seed(random_below(random, 1000) as u64)) };
    generator::kruskal::generator().generate(options).ok()
}

fn scattered(size: Size, random: &mut Xoshiro256PlusPlus) -> Grid {
    grid(size, |_| random_below(random, 4) == 0)
}

fn without_outer_wall(walled: &Grid) -> Grid {
    let size = Size::clamped(walled.size().width() - 2, walled.size().height() - 2);
    grid(size, |cell| walled.is_wall(Cell::new(cell.row + 1, cell.column + 1)))
}

fn with_any_ends(grid: &Grid, random: &mut Xoshiro256PlusPlus) -> Option<Maze> {
    let mut floor: Vec<Cell> = grid.floor().collect();
    let mut pick = || (!floor.is_empty()).then(|| floor.swap_remove(random_below(random, floor.len())));
    Maze::new(grid.clone(), pick()?, pick()).ok()
}

/// With a wall across its only path.
fn blocked(maze: &Maze) -> Option<Maze> {
    let (path, mut grid) = (best_path(maze), maze.grid().clone());
    grid.set_wall(*path.get(path.len() * 2 / 3)?, true);
    Maze::new(grid, maze.entrance(), maze.exits().iter().copied()).ok()
}

/// One passage that winds from side to side.
fn corridor(side: u16) -> Option<Maze> {
    let gap = |row: u16| if row % 4 == 1 { side - 1 } else { 0 };
    let winding = grid(Size::clamped(side, side), |cell| cell.row % 2 == 1 && cell.column != gap(cell.row));
    Maze::new(winding, Cell::new(0, 0), [Cell::new(side - 1, gap(side))]).ok()
}

/// Something that some of the mazes have.
#[derive(Clone, Copy)]
pub(super) struct Trait {
    pub holds: fn(&Maze) -> bool,
    /// For a solver that fails only on those.
    pub sentence: &'static str,
}

const TRAITS: [Trait; 5] = [
    Trait {
        holds: |maze| best_path(maze).is_empty(),
        sentence: msgid!("This happens only where there is no path, and it must then return None."),
    },
    Trait {
        holds: |maze| maze.is_exit(maze.entrance()),
        sentence: msgid!("This happens only where the start is the goal."),
    },
    Trait { holds: |maze| best_path(maze).len() > 40, sentence: msgid!("This happens only where the path is long.") },
    Trait {
        holds: |maze| maze.size().width() != maze.size().height(),
        sentence: msgid!(
            "This happens only where the maze is not square: it has len(maze) rows and len(maze[0]) columns."
        ),
    },
    Trait {
        holds: |maze| ends::edge(maze.size()).any(|cell| !maze.grid().is_wall(cell)),
        sentence: msgid!("This happens only where the maze has no outer wall."),
    },
];

/// The rarest trait that all the `failed` mazes have, if that is unlikely to be chance.
pub(super) fn shared_trait(failed: &[&Maze], all: &[Maze]) -> Option<Trait> {
    let share = |one: &Trait| all.iter().filter(|maze| (one.holds)(maze)).count() as f64 / all.len() as f64;
    let shared = TRAITS.into_iter().filter(|one| failed.iter().all(|maze| (one.holds)(maze)));
    shared
        .min_by(|one, other| share(one).total_cmp(&share(other)))
        .filter(|one| share(one).powi(failed.len() as i32) < 0.1)
}
