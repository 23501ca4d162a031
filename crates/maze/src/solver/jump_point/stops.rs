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

/// The lines of each move, in the order in which the moves are tried.
pub(super) struct Stops(Vec<Lines>);

/// The stops of one direction.
struct Lines {
    direction: Compass,
    stops: Bits,
    layout: Layout,
    /// The bits that are set only because of the exits.
    for_exits: Vec<u32>,
}

/// Which bit is a cell's. Count ids from the first or the last, so that a step adds some number `step`. Then a cell is
/// in the line `id % step`, at the place `id / step`.
#[derive(Clone, Copy)]
struct Layout {
    origin: u32,
    line_length: u32,
    /// A division by `step` is a multiplication by this and a shift, which is quicker.
    reciprocal: u64,
    /// How far the bit falls back each time that the id comes round to the first line.
    wrap: u32,
}

/// Enough for the largest id times the largest step, which makes the division exact.
const RECIPROCAL_BITS: u32 = 27 + 14;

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
        Self(lines.collect())
    }

    /// The steps from the cell with this id to the next stop, by the move in this place.
    #[inline(always)]
    pub fn steps(&self, id: usize, place: usize) -> u32 {
        let lines = &self.0[place];
        lines.stops.gap_after(lines.layout.bit(id)) as u32
    }

    /// Adds the stops that the maze's exits cause, in place of those of the last exits.
    pub fn set_exits(&mut self, maze: &Maze, moves: Moves) {
        let exits = || maze.exits().iter().map(|&exit| maze.size().id(exit).index());
        for lines in &mut self.0 {
            lines.for_exits.drain(..).for_each(|bit| lines.stops.remove(bit as usize));
            lines.add(exits());
        }
        for place in 0..self.0.len() {
            for branch in branches(moves, self.0[place].direction) {
                let Some(along) = self.0.iter().position(|lines| lines.direction == branch) else { continue };
                let back = branch.opposite().id_offset(maze.size());
                for exit in exits() {
                    // The branch reaches the exit from each cell back to its own last stop.
                    let steps = self.0[along].stops.gap_before(self.0[along].layout.bit(exit));
                    self.0[place].add((1..steps + 1).map(|steps| exit.wrapping_add(back.wrapping_mul(steps))));
                }
            }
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
        let (reciprocal, wrap) = ((1_u64 << RECIPROCAL_BITS).div_ceil(step.into()), step * line_length - 1);
        Self { direction, stops, layout: Layout { origin, line_length, reciprocal, wrap }, for_exits: Vec::new() }
    }

    fn add(&mut self, ids: impl Iterator<Item = usize>) {
        let new = ids.map(|id| self.layout.bit(id)).filter(|&bit| self.stops.insert(bit));
        self.for_exits.extend(new.map(|bit| bit as u32));
    }
}

impl Layout {
    /// `id % step * line_length + id / step`, without dividing.
    #[inline(always)]
    fn bit(self, id: usize) -> usize {
        let id = self.origin.abs_diff(id as u32);
        // This overflows only for a step of 1, whose `wrap` is 0.
        let place = (u64::from(id).wrapping_mul(self.reciprocal) >> RECIPROCAL_BITS) as u32;
        id.wrapping_mul(self.line_length).wrapping_sub(place.wrapping_mul(self.wrap)) as usize
    }
}
