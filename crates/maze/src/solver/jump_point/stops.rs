//! Where the jumps in each direction stop, worked out for all cells at once.
//!
//! A jump stops at the first cell that it cannot enter, that is beside the end of a wall, that is an exit, or from
//! which one of its branches reaches such a wall's end or an exit. Each direction has a bit for each cell that says so.
//! The bits lie in the order in which a jump passes them, so every jump is a search for the next bit that is set.

use std::cell::OnceCell;

use tailchaser_grid::Grid;

use super::bits::Bits;
use super::turns::{branches, wall_ends};
use crate::{Compass, Maze, Moves, SearchOptions};

pub(super) struct Stops {
    /// For each move, in the order in which they are tried.
    lines: Vec<Lines>,
    /// Each bit that is set only because of the exits, after the place of its move.
    for_exits: Vec<(u8, u32)>,
}

/// The stops of one direction.
struct Lines {
    direction: Compass,
    stops: Bits,
    /// Ids are counted from the first or from the last, so that a step adds `step`.
    origin: u32,
    step: u32,
    line_length: u32,
}

impl Stops {
    /// The stops of a grid that has no exit.
    pub fn new(grid: &Grid, options: SearchOptions) -> Self {
        let (walls, moves) = (Bits::of(grid.wall_ids()), options.moves);
        let offset = |direction: Compass| direction.id_offset(grid.size()) as isize;
        let blocked = |direction| {
            let barred = moves.blockers(direction).map(|side| walls.before(offset(side) - offset(direction)));
            barred.reduce(|one, other| one | &other).unwrap_or_else(|| walls.clone())
        };
        let blocked_or_beside_an_end = |direction| {
            let has_wall = |side| walls.before(offset(side));
            let ends = wall_ends(moves, direction).map(|end| !has_wall(end.open) & &has_wall(end.wall));
            ends.fold(blocked(direction), |all, end| all | &end)
        };
        let known: [OnceCell<Bits>; 8] = Default::default();
        let reaching_an_end = |branch: Compass| {
            known[branch as usize].get_or_init(|| {
                let stops = blocked_or_beside_an_end(branch);
                cells_that_reach(!blocked(branch) & &stops, stops, offset(branch))
            })
        };
        let lines = options.directions().into_iter().map(|direction| {
            let by_branches = branches(moves, direction).map(reaching_an_end);
            let stops = by_branches.fold(blocked_or_beside_an_end(direction), |all, more| all | more);
            Lines::new(direction, stops, offset(direction))
        });
        Self { lines: lines.collect(), for_exits: Vec::new() }
    }

    /// The steps from the cell with this id to the next stop, by the move in this place.
    #[inline(always)]
    pub fn steps(&self, id: usize, place: usize) -> u32 {
        let lines = &self.lines[place];
        lines.stops.gap_after(lines.bit(id)) as u32
    }

    /// Adds the stops that the maze's exits cause, in place of those of the last exits.
    pub fn set_exits(&mut self, maze: &Maze, moves: Moves) {
        self.for_exits.drain(..).for_each(|(place, bit)| self.lines[usize::from(place)].stops.toggle(bit as usize));
        let exits = || maze.exits().iter().map(|&exit| maze.size().id(exit).index());
        for place in 0..self.lines.len() {
            exits().for_each(|exit| self.add(exit, place));
        }
        for place in 0..self.lines.len() {
            for branch in branches(moves, self.lines[place].direction) {
                let Some(along) = self.lines.iter().position(|lines| lines.direction == branch) else { continue };
                for exit in exits() {
                    // The branch reaches the exit from each cell back to its own last stop.
                    let steps = self.lines[along].stops.gap_before(self.lines[along].bit(exit));
                    let back = branch.opposite().id_offset(maze.size());
                    (1..=steps).for_each(|steps| self.add(exit.wrapping_add(back.wrapping_mul(steps)), place));
                }
            }
        }
    }

    #[inline]
    fn add(&mut self, id: usize, place: usize) {
        let lines = &mut self.lines[place];
        let bit = lines.bit(id);
        if !lines.stops.has(bit) {
            lines.stops.toggle(bit);
            self.for_exits.push((place as u8, bit as u32));
        }
    }
}

/// The cells from which the first of the `stops` that steps of this `offset` come to is one of the `goals`.
fn cells_that_reach(goals: Bits, stops: Bits, offset: isize) -> Bits {
    // Each round doubles the `distance` that has been looked ahead. The `undecided` cells have no stop within it.
    let (mut reaching, mut undecided, mut distance) = (goals.before(offset), (!stops).before(offset), offset);
    while !undecided.is_empty() {
        reaching = (reaching.before(distance) & &undecided) | &reaching;
        undecided = undecided.before(distance) & &undecided;
        distance *= 2;
    }
    reaching
}

impl Lines {
    /// `stops` are by cell id, and a step adds `offset` to an id.
    fn new(direction: Compass, stops: Bits, offset: isize) -> Self {
        let (origin, stops) = if offset < 0 { (stops.last(), stops.reversed()) } else { (0, stops) };
        let (stops, line_length) = stops.transposed(offset.unsigned_abs());
        let [origin, step, line_length] = [origin, offset.unsigned_abs(), line_length].map(|number| number as u32);
        Self { direction, stops, origin, step, line_length }
    }

    #[inline(always)]
    fn bit(&self, id: usize) -> usize {
        let id = self.origin.abs_diff(id as u32);
        (id % self.step * self.line_length + id / self.step) as usize
    }
}
