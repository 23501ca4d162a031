//! Jump point search: A* that adds only the cells at which a shortest path may have to turn.
//!
//! Without costs many paths are equally short. Of those it follows only the one that goes diagonally first, or with
//! four moves vertically first. Such a path makes any other turn only where a wall ends, so it can jump to there.

mod wall_bits;

use std::{cmp::Reverse, collections::BinaryHeap, iter};

pub(crate) use self::wall_bits::WallBitsCache;
use rustc_hash::FxHashMap;
use tailchaser_common::words::counted;
use tailchaser_grid::Cell;

use self::wall_bits::WallBits;
use super::{Capabilities, Coordinates, Estimate, Event, Explanation, Frontier, Measure, Moves, Search, Solver, Step};
use crate::{Compass, Cost, Maze, compass};

pub(super) fn solver() -> Solver {
    Solver::new("jump-point", "A* that leaps over open ground; finds a shortest path", Frontier::Heap, solve)
        .built_in(&EXPLANATION, Capabilities::default())
}

fn solve(search: &mut Search<'_>) -> Option<Vec<Cell>> {
    let (maze, moves, directions) = (search.maze(), search.options.moves, search.directions.clone());
    let (jumper, estimate, entrance) = (Jumper::new(maze, moves), Estimate::new(maze, search.options), maze.entrance());
    let key = |cell| maze.size().id(cell);
    // Each jump point that has been taken, with the index in this list of the one that it was reached from.
    let mut taken: Vec<(Cell, Option<u32>)> = Vec::new();
    // For each that waits, the length of the shortest path known, and that index.
    let mut waiting = FxHashMap::<_, (Cost, Option<u32>)>::default();
    waiting.insert(key(entrance), (Cost::ZERO, None));
    // Among equals, the later push comes out first.
    let mut pushes = 0_u32;
    let mut heap = BinaryHeap::from([(Reverse(estimate.at(entrance)), pushes, entrance)]);
    search.reach(entrance, None, Some(estimate.at(entrance)));
    while let Some((_, _, cell)) = heap.pop() {
        // A cell that was pushed again by a shorter path has left a stale copy behind.
        let Some((so_far, parent)) = waiting.remove(&key(cell)) else { continue };
        let index = Some(taken.len() as u32);
        taken.push((cell, parent));
        search.visit(cell);
        if maze.is_exit(cell) {
            let indices = iter::successors(index, |&index| taken[index as usize].1);
            let mut path: Vec<Cell> = compass::cells_along(indices.map(|index| taken[index as usize].0)).collect();
            path.reverse();
            return Some(path);
        }
        let arrival = parent.and_then(|parent| Compass::towards(taken[parent as usize].0, cell));
        let turns = arrival.map_or(u8::MAX, |direction| onward(maze, moves, cell, direction));
        for &direction in directions.iter().filter(|&&direction| turns & bit(direction) != 0) {
            let Some(steps) = jumper.jump(cell, direction) else { continue };
            let (next, so_far) = (direction.leap(cell, steps), so_far + moves.length(direction) * steps.into());
            if !search.is_marked(next) || waiting.get(&key(next)).is_some_and(|&(known, _)| so_far < known) {
                let priority = so_far + estimate.at(next);
                waiting.insert(key(next), (so_far, index));
                pushes += 1;
                heap.push((Reverse(priority), pushes, next));
                search.reach(next, Some((cell, direction)), Some(priority));
            }
        }
    }
    None
}

/// A set of directions has a bit for each.
fn bit(direction: Compass) -> u8 {
    1 << direction as u8
}

/// The straight directions into which a path that goes in this direction may turn anywhere.
fn branches(moves: Moves, direction: Compass) -> Option<[Compass; 2]> {
    match (moves, direction) {
        (Moves::Four, Compass::Up | Compass::Down) => Some([Compass::Left, Compass::Right]),
        _ => direction.parts(),
    }
}

/// The turns that the end of a wall opens up for a path that reaches `cell` going in this direction.
fn forced(maze: &Maze, moves: Moves, cell: Cell, direction: Compass) -> u8 {
    let (rows, columns) = direction.offset();
    let is_wall = |rows, columns| Compass::of(rows, columns).is_some_and(|side| maze.grid().is_wall(side.step(cell)));
    let set = |rows, columns| Compass::of(rows, columns).map_or(0, bit);
    let beside = |(down, across): (i32, i32)| match moves {
        // A diagonal may swing round a wall that it has just passed.
        Moves::Eight if direction.is_diagonal() => {
            let passed = is_wall((down - rows) / 2, (across - columns) / 2);
            if passed && !is_wall(down, across) { set(down, across) } else { 0 }
        }
        Moves::Eight if is_wall(down, across) && !is_wall(rows + down, columns + across) => {
            set(rows + down, columns + across)
        }
        Moves::Eight => 0,
        _ if branches(moves, direction).is_some() => 0,
        _ if is_wall(down - rows, across - columns) && !is_wall(down, across) => {
            set(down, across) | set(rows + down, columns + across)
        }
        _ => 0,
    };
    beside((columns, -rows)) | beside((-columns, rows))
}

fn onward(maze: &Maze, moves: Moves, cell: Cell, direction: Compass) -> u8 {
    bit(direction)
        | branches(moves, direction).map_or(0, |[one, other]| bit(one) | bit(other))
        | forced(maze, moves, cell, direction)
}

struct Jumper<'a> {
    maze: &'a Maze,
    moves: Moves,
    wall_bits: &'a WallBits,
    /// With row and column swapped, and sorted.
    exits_by_column: Vec<Cell>,
}

impl<'a> Jumper<'a> {
    fn new(maze: &'a Maze, moves: Moves) -> Self {
        let mut exits_by_column: Vec<Cell> = maze.exits().iter().copied().map(swapped).collect();
        exits_by_column.sort_unstable();
        Self { maze, moves, wall_bits: maze.wall_bits.of(maze.grid()), exits_by_column }
    }

    /// The steps to the next jump point in this direction, if one comes before a wall.
    fn jump(&self, mut cell: Cell, direction: Compass) -> Option<u16> {
        let Some([one, other]) = branches(self.moves, direction) else { return self.run(cell, direction) };
        let mut steps = 0;
        loop {
            (cell, steps) = (self.moves.step(self.maze.grid(), cell, direction)?, steps + 1);
            if self.maze.is_exit(cell)
                || (self.moves == Moves::Eight && forced(self.maze, self.moves, cell, direction) != 0)
                || self.run(cell, one).or_else(|| self.run(cell, other)).is_some()
            {
                return Some(steps);
            }
        }
    }

    /// A jump that has no branches.
    #[inline]
    fn run(&self, cell: Cell, direction: Compass) -> Option<u16> {
        let (steps, is_wall) = self.wall_bits.run(cell, direction, self.moves == Moves::Eight);
        let (exits, from) = match direction {
            Compass::Left | Compass::Right => (self.maze.exits(), cell),
            _ => (&self.exits_by_column[..], swapped(cell)),
        };
        let nearest = match (exits, direction) {
            ([only], _) if only.row != from.row => None,
            (_, Compass::Right | Compass::Down) => exits.get(exits.partition_point(|&exit| exit <= from)),
            _ => exits[..exits.partition_point(|&exit| exit < from)].last(),
        };
        let to_exit = nearest.filter(|exit| exit.row == from.row).map(|exit| exit.column.abs_diff(from.column));
        to_exit.filter(|&to_exit| to_exit < steps).or((!is_wall).then_some(steps))
    }
}

fn swapped(cell: Cell) -> Cell {
    Cell::new(cell.column, cell.row)
}

static EXPLANATION: Explanation = Explanation {
    pseudocode: &[
        "add the entrance to the heap",
        "while the heap is not empty:",
        "  take the cell of lowest f",
        "  if it is an exit: done",
        "  jump each way that leads onward,",
        "    add where it may have to turn",
        "no path",
    ],
    found_line: 3,
    measure: Measure::Total,
    describe,
};

fn describe(step: &Step<'_>) -> (usize, String) {
    let Event::Push { cell, from: Some(from), .. } = step.event else { return super::best_first::describe(step) };
    let direction = Compass::towards(from, cell).unwrap_or(Compass::Up);
    let steps = counted(from.row.abs_diff(cell.row).max(from.column.abs_diff(cell.column)).into(), "cell");
    let why = match step.maze.is_exit(cell) {
        true => "an exit",
        false if forced(step.maze, step.options.moves, cell, direction) != 0 => "where a wall ends",
        false => "in line with a turn or an exit",
    };
    let done = if step.is_again { "it now has" } else { "add it, with" };
    (5, format!("jump {steps} {direction} to {}, {why}: {done} {}", Coordinates(cell), step.score))
}
