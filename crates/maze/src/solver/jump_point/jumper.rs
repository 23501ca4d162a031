//! The search itself, and the tables that it keeps from one search of a maze to the next.

use std::{array, hint::black_box, iter};

use tailchaser_grid::{Cell, CellId, Grid};

use super::{stops::Stops, turns};
use crate::solver::heap::{Handle, Heap, SETTLED, UNREACHED};
use crate::solver::neighbours::{ALL_AROUND, Around, MoveSet, Neighbours, around};
use crate::solver::solution::{Marked, Solution};
use crate::solver::{Estimate, Event, Listener, SearchOptions, best_first};
use crate::{Compass, Cost, Maze, compass};

/// Few jumps raise the priority by more than this.
const USUAL_RISE: u32 = 60;
const HANDLES_PER_PAGE: usize = 4096 / size_of::<Handle>();

pub(in crate::solver) struct Jumper {
    pub options: SearchOptions,
    neighbours: Neighbours,
    stops: Stops,
    /// By the place of a jump's move and the walls round its stop, whether it gets there, and the moves that lead on.
    onward: Vec<[(bool, MoveSet); 256]>,
    /// By cell id. A search resets those that it has used, because to clear them all would often take longer.
    handles: Vec<Handle>,
}

#[derive(Clone, Copy)]
struct JumpPoint {
    cell: Cell,
    id: CellId,
    /// How many jump points were taken before the one that it was reached from.
    parent: u32,
    onward: MoveSet,
}

/// A jump that has found a jump point, or a shorter way to one.
#[derive(Clone, Copy, Default)]
struct Jump {
    place: u8,
    onward: MoveSet,
    steps: u32,
    old: Handle,
}

impl Jumper {
    pub fn new(grid: &Grid, options: SearchOptions) -> Self {
        let (moves, neighbours) = (options.moves, Neighbours::new(grid.size(), options, options.moves.lengths()));
        let onward = |direction: Compass| {
            let blockers: Around = moves.blockers(direction.opposite()).map(around).sum();
            let wanted = turns::onward(moves, direction);
            let onward = |walls| (walls & blockers == 0, neighbours.moves_to(wanted(walls), walls));
            array::from_fn(|walls| onward(walls as Around))
        };
        let onward = options.directions().into_iter().map(onward).collect();
        let mut handles = vec![UNREACHED; grid.size().id_count()];
        // Fresh memory that is read before it is written costs two page faults, so up to 4 MB is written now.
        handles.iter_mut().step_by(HANDLES_PER_PAGE).take(1024).for_each(|handle| *handle = black_box(UNREACHED));
        Self { options, neighbours, stops: Stops::new(grid, options), onward, handles }
    }

    pub(super) fn solve(&mut self, maze: &Maze, listener: Listener<'_>) -> Solution {
        self.stops.set_exits(maze, self.options.moves);
        let estimate = Estimate::new(maze, self.options);
        // The commonest search gets a loop of its own.
        match (estimate.to_one_exit(), listener) {
            (Some(to_exit), None) => self.expand(maze, to_exit, drop),
            (_, listener) => self.expand(maze, |cell| estimate.at(cell), listener.unwrap_or(&mut drop)),
        }
    }

    #[inline(never)]
    fn expand(&mut self, maze: &Maze, estimate: impl Fn(Cell) -> Cost, mut emit: impl FnMut(Event)) -> Solution {
        let (moves, walls, is_exit) = (&self.neighbours.moves, maze.walls_around(), best_first::exit_test(maze));
        let (cell, id) = (maze.entrance(), maze.size().id(maze.entrance()));
        let onward = self.neighbours.moves_to(ALL_AROUND, walls[id.index()]);
        let mut heap = Heap::new(JumpPoint { cell, id, parent: 0, onward }, estimate(cell), USUAL_RISE.into());
        emit(Event::Push { cell, from: None, priority: Some(estimate(cell)) });
        let (handles, mut taken, mut jumps) = (&mut self.handles[..walls.len()], Vec::new(), [Jump::default(); 8]);
        let (mut visited, mut largest_frontier, mut path, mut cost) = (1, 1, Vec::new(), Cost::ZERO);

        while let Some((JumpPoint { cell, id, parent, onward }, so_far)) = heap.pop() {
            let (id, index) = (id.index(), taken.len() as u32);
            taken.push((cell, parent));
            handles[id] = SETTLED;
            emit(Event::Visit(cell));
            if is_exit(cell, id) {
                path = path_to_last(&taken);
                cost = if maze.has_costs() { self.options.moves.cost_of(maze, &path) } else { so_far };
                break;
            }
            // No jump is branched on, so that the processor makes them all at once. Only the useful ones are counted.
            let mut useful = 0;
            for place in onward.places() {
                let steps = self.stops.steps(id, place);
                let (_, next_id) = moves[place].repeated(steps, cell, id);
                let (old, (arrives, onward)) = (handles[next_id], self.onward[place][usize::from(walls[next_id])]);
                jumps[useful % 8] = Jump { place: place as u8, onward, steps, old };
                useful += usize::from(arrives & (so_far + moves[place].length * steps < heap.so_far(old)));
            }
            for &Jump { place, onward, steps, old } in &jumps[..useful] {
                let step = &moves[usize::from(place) % 8];
                let ((next, next_id), so_far) = (step.repeated(steps, cell, id), so_far + step.length * steps);
                let point = JumpPoint { cell: next, id: CellId::from_index(next_id), parent: index, onward };
                let priority = so_far + estimate(next);
                visited += usize::from(old == UNREACHED);
                handles[next_id] = heap.push(old, point, so_far, priority);
                emit(Event::Push { cell: next, from: Some(cell), priority: Some(priority) });
            }
            largest_frontier = largest_frontier.max(visited - taken.len());
        }
        let marked = Vec::from_iter(taken.iter().map(|&(cell, _)| cell).chain(heap.items().map(|point| point.cell)));
        marked.iter().for_each(|&cell| handles[maze.size().id(cell).index()] = UNREACHED);
        Solution { path, cost, visited, largest_frontier, marked: Marked::Few(maze.grid.clone(), marked) }
    }
}

/// `taken` has each jump point with the index of its parent, and begins with the entrance.
fn path_to_last(taken: &[(Cell, u32)]) -> Vec<Cell> {
    let parent = |&index: &usize| (index > 0).then(|| taken[index].1 as usize);
    let corners = iter::successors(taken.len().checked_sub(1), parent).map(|index| taken[index].0);
    let mut path = Vec::new();
    // This is quicker than `collect`, which takes one cell at a time.
    compass::cells_along(corners).for_each(|cell| path.push(cell));
    path.reverse();
    path
}
