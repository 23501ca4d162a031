//! Jump point search: A* that adds only the cells at which a shortest path may have to turn.
//!
//! On even ground many paths are equally short. Of those it follows only the one that goes diagonally first, or with
//! four moves vertically first. Such a path turns any other way only where a wall ends, so it can jump to there.

mod lines;

use std::{cmp::Reverse, collections::BinaryHeap, iter};

pub(crate) use self::lines::KeptLines;
use rustc_hash::FxHashMap;
use tailchaser_common::words::counted;
use tailchaser_grid::Cell;

use self::lines::Lines;
use super::{Estimate, Event, Frontier, Lesson, Measure, Moment, Moves, Pair, Search, Skills, Solver};
use crate::{Compass, Cost, Maze, compass};

pub(super) fn solver() -> Solver {
    Solver::new("jump-point", "A* that leaps over open ground; finds a shortest path", Frontier::Heap, solve)
        .built_in(&LESSON, Skills::USUAL)
}

fn solve(search: &mut Search<'_>) -> Option<Vec<Cell>> {
    let (maze, moves, ways) = (search.maze(), search.options.moves, search.ways.clone());
    let (jumper, estimate, entrance) = (Jumper::new(maze, moves), Estimate::new(maze, search.options), maze.entrance());
    let key = |cell| maze.size().id(cell);
    // Each jump point that has been taken, with the place in this list of the one that it was reached from.
    let mut taken: Vec<(Cell, Option<u32>)> = Vec::new();
    // For each that waits, the length of the shortest way known, and that place.
    let mut waiting = FxHashMap::<_, (Cost, Option<u32>)>::default();
    waiting.insert(key(entrance), (Cost::ZERO, None));
    // Among equals, the later push comes out first.
    let mut pushes = 0_u32;
    let mut heap = BinaryHeap::from([(Reverse(estimate.at(entrance)), pushes, entrance)]);
    search.reach(entrance, None, Some(estimate.at(entrance)));
    while let Some((_, _, cell)) = heap.pop() {
        // A cell that was pushed again by a shorter way has left a stale copy behind.
        let Some((so_far, parent)) = waiting.remove(&key(cell)) else { continue };
        let place = Some(taken.len() as u32);
        taken.push((cell, parent));
        search.visit(cell);
        if maze.is_exit(cell) {
            let places = iter::successors(place, |&place| taken[place as usize].1);
            let mut path: Vec<Cell> = compass::through(places.map(|place| taken[place as usize].0)).collect();
            path.reverse();
            return Some(path);
        }
        let arrival = parent.and_then(|parent| Compass::towards(taken[parent as usize].0, cell));
        let turns = arrival.map_or(u8::MAX, |way| onward(maze, moves, cell, way));
        for &way in ways.iter().filter(|&&way| turns & bit(way) != 0) {
            let Some(steps) = jumper.jump(cell, way) else { continue };
            let (next, so_far) = (way.leap(cell, steps), so_far + moves.length(way) * steps.into());
            if !search.is_marked(next) || waiting.get(&key(next)).is_some_and(|&(known, _)| so_far < known) {
                let rank = so_far + estimate.at(next);
                waiting.insert(key(next), (so_far, place));
                pushes += 1;
                heap.push((Reverse(rank), pushes, next));
                search.reach(next, Some((cell, way)), Some(rank));
            }
        }
    }
    None
}

/// A set of ways has a bit for each.
fn bit(way: Compass) -> u8 {
    1 << way as u8
}

/// The straight ways into which a path that goes this way may turn anywhere.
fn branches(moves: Moves, way: Compass) -> Option<[Compass; 2]> {
    match (moves, way) {
        (Moves::Four, Compass::Up | Compass::Down) => Some([Compass::Left, Compass::Right]),
        _ => way.parts(),
    }
}

/// The turns that the end of a wall opens up for a path that reaches `cell` going this way.
fn forced(maze: &Maze, moves: Moves, cell: Cell, way: Compass) -> u8 {
    let (rows, columns) = way.offset();
    let is_wall = |rows, columns| Compass::of(rows, columns).is_some_and(|way| maze.grid().is_wall(way.step(cell)));
    let set = |rows, columns| Compass::of(rows, columns).map_or(0, bit);
    let beside = |(down, across): (i32, i32)| match moves {
        // A diagonal may swing round a wall that it has just passed.
        Moves::Eight if way.is_diagonal() => {
            let passed = is_wall((down - rows) / 2, (across - columns) / 2);
            if passed && !is_wall(down, across) { set(down, across) } else { 0 }
        }
        Moves::Eight if is_wall(down, across) && !is_wall(rows + down, columns + across) => {
            set(rows + down, columns + across)
        }
        Moves::Eight => 0,
        _ if branches(moves, way).is_none() && is_wall(down - rows, across - columns) && !is_wall(down, across) => {
            set(down, across) | set(rows + down, columns + across)
        }
        _ => 0,
    };
    beside((columns, -rows)) | beside((-columns, rows))
}

fn onward(maze: &Maze, moves: Moves, cell: Cell, way: Compass) -> u8 {
    bit(way) | branches(moves, way).map_or(0, |[one, other]| bit(one) | bit(other)) | forced(maze, moves, cell, way)
}

struct Jumper<'a> {
    maze: &'a Maze,
    moves: Moves,
    lines: &'a Lines,
    /// With row and column swapped, and sorted.
    exits_by_column: Vec<Cell>,
}

impl<'a> Jumper<'a> {
    fn new(maze: &'a Maze, moves: Moves) -> Self {
        let mut exits_by_column: Vec<Cell> = maze.exits().iter().copied().map(swapped).collect();
        exits_by_column.sort_unstable();
        Self { maze, moves, lines: maze.lines.of(maze.grid()), exits_by_column }
    }

    /// The steps to the next jump point this way, if one comes before a wall.
    fn jump(&self, mut cell: Cell, way: Compass) -> Option<u16> {
        let Some([one, other]) = branches(self.moves, way) else { return self.run(cell, way) };
        let mut steps = 0;
        loop {
            (cell, steps) = (self.moves.step(self.maze.grid(), cell, way)?, steps + 1);
            if self.maze.is_exit(cell)
                || (self.moves == Moves::Eight && forced(self.maze, self.moves, cell, way) != 0)
                || self.run(cell, one).or_else(|| self.run(cell, other)).is_some()
            {
                return Some(steps);
            }
        }
    }

    /// A jump that has no branches.
    #[inline]
    fn run(&self, cell: Cell, way: Compass) -> Option<u16> {
        let (steps, is_wall) = self.lines.run(cell, way, self.moves == Moves::Eight);
        let (exits, from) = match way {
            Compass::Left | Compass::Right => (self.maze.exits(), cell),
            _ => (&self.exits_by_column[..], swapped(cell)),
        };
        let nearest = match (exits, way) {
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

static LESSON: Lesson = Lesson {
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
    exhausted_line: 6,
    measure: Measure::Total,
    tell,
};

fn tell(moment: &Moment<'_>) -> (usize, String) {
    let Event::Push { cell, from: Some(from), .. } = moment.event else { return super::best_first::tell(moment) };
    let way = Compass::towards(from, cell).unwrap_or(Compass::Up);
    let steps = counted(from.row.abs_diff(cell.row).max(from.column.abs_diff(cell.column)).into(), "cell");
    let why = match moment.maze.is_exit(cell) {
        true => "an exit",
        false if forced(moment.maze, moment.options.moves, cell, way) != 0 => "where a wall ends",
        false => "in line with a turn or an exit",
    };
    let done = if moment.is_again { "it now has" } else { "add it, with" };
    (5, format!("jump {steps} {way} to {}, {why}: {done} {}", Pair(cell), moment.score))
}
