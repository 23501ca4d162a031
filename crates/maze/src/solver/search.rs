use tailchaser_grid::Cell;

use super::cell_states::{self, CellStates, bit};
use super::{Listener, solution::Marked};
use crate::{Compass, Cost, Event, Maze, Moves, SearchOptions, Solution};

/// A search in progress, as a [`Solver`](super::Solver) sees it.
///
/// It remembers which cells are marked and where each was reached from. A cell joins the frontier
/// once and leaves it once; a call that would break that, or that names a wall, does nothing.
pub struct Search<'a> {
    maze: &'a Maze,
    pub(super) options: SearchOptions,
    /// Those of the options, in their order.
    pub(super) directions: Vec<Compass>,
    pub(super) states: CellStates,
    listener: Listener<'a>,
    frontier_len: usize,
    pub(super) visited: usize,
    pub(super) largest_frontier: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(maze: &'a Maze, options: SearchOptions, listener: Listener<'a>) -> Self {
        let (directions, states) = (options.directions(), CellStates::new(maze.grid()));
        Self { maze, options, directions, states, listener, frontier_len: 0, visited: 0, largest_frontier: 0 }
    }

    /// The maze being searched.
    pub fn maze(&self) -> &'a Maze {
        self.maze
    }

    /// The moves that were chosen.
    pub fn moves(&self) -> Moves {
        self.options.moves
    }

    /// What it costs to move from a cell to its neighbour: the length of the move, times the cost of the neighbour.
    pub fn move_cost(&self, from: Cell, to: Cell) -> Cost {
        self.options.moves.cost_of(self.maze, &[from, to])
    }

    /// Whether `cell` has ever been pushed.
    pub fn is_marked(&self, cell: Cell) -> bool {
        self.states.has(cell, bit::MARKED)
    }

    /// The neighbours of `cell` that are not walls, in the chosen order.
    pub fn open_around(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.around(cell, bit::WALL)
    }

    /// The neighbours of `cell` that are neither walls nor marked, in the chosen order.
    pub fn unmarked_around(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.around(cell, bit::WALL | bit::MARKED)
    }

    fn around(&self, cell: Cell, unless: u8) -> impl Iterator<Item = Cell> + use<> {
        let (mut found, mut count) = ([cell; 8], 0);
        for &direction in &self.directions {
            let is_allowed = || self.options.moves.step(self.maze.grid(), cell, direction).is_some();
            let next = direction.step(cell);
            found[count] = next;
            count += usize::from(!self.states.has(next, unless) & (!direction.is_diagonal() || is_allowed()));
        }
        found.into_iter().take(count)
    }

    /// Marks `cell` as joining a stack or queue. `from` is the marked neighbour that it was reached from.
    pub fn push(&mut self, cell: Cell, from: Option<Cell>) {
        self.enter(cell, from, None);
    }

    /// Marks `cell` as joining a heap. Pushing it again while it waits there gives it a new priority and origin.
    pub fn push_with_priority(&mut self, cell: Cell, from: Option<Cell>, priority: impl Into<Cost>) {
        self.enter(cell, from, Some(priority.into()));
    }

    /// Takes `cell` out of the frontier to look at its neighbours.
    #[inline]
    pub fn visit(&mut self, cell: Cell) {
        self.leave(cell, Event::Visit(cell));
    }

    /// Takes `cell` out of the frontier as a dead end.
    pub fn pop(&mut self, cell: Cell) {
        self.leave(cell, Event::Pop(cell));
    }

    /// The path by which `cell` was reached, ending with `cell`.
    pub fn path_to(&self, cell: Cell) -> Vec<Cell> {
        let mut path: Vec<Cell> = self.states.path_back(cell).collect();
        path.reverse();
        path
    }

    pub(super) fn is_watched(&self) -> bool {
        self.listener.is_some()
    }

    /// Whether `cell` is in the frontier.
    pub fn is_waiting(&self, cell: Cell) -> bool {
        self.states.has(cell, bit::IN_FRONTIER)
    }

    fn enter(&mut self, cell: Cell, from: Option<Cell>, priority: Option<Cost>) {
        // A new origin for a cell that is itself an origin could send the path back round in a circle.
        if self.states.get(cell) != 0 && (!self.is_waiting(cell) || self.states.has(cell, bit::IS_ORIGIN)) {
            return;
        }
        let is_move = |&direction: &Compass| (direction as usize) < self.directions.len();
        let step = |from| Some((from, Compass::between(from, cell).filter(is_move)?));
        let origin = from.filter(|&from| self.is_marked(from)).and_then(step);
        if let Some((from, _)) = origin {
            self.states.set(from, self.states.get(from) | bit::IS_ORIGIN);
        }
        self.reach(cell, origin, priority);
    }

    /// A push with no checks: `cell` is open and has not left the frontier, and `origin` leads to it.
    #[inline]
    pub(super) fn reach(&mut self, cell: Cell, origin: Option<(Cell, Compass)>, priority: Option<Cost>) {
        let is_new = usize::from(self.states.get(cell) == 0);
        self.visited += is_new;
        self.frontier_len += is_new;
        self.largest_frontier = self.largest_frontier.max(self.frontier_len);
        let (from, direction) = origin.unzip();
        self.states.set(cell, cell_states::reached(direction) | bit::IN_FRONTIER);
        self.emit(|| Event::Push { cell, from, priority });
    }

    /// Steps on to an open cell. The path back from it stays that by which it was first reached.
    pub(super) fn walk(&mut self, cell: Cell, origin: Option<(Cell, Compass)>) {
        if !self.is_marked(cell) {
            self.visited += 1;
            self.states.set(cell, cell_states::reached(origin.map(|(_, direction)| direction)));
        }
        self.emit(|| Event::Walk { cell, from: origin.map(|(from, _)| from) });
    }

    #[inline]
    fn leave(&mut self, cell: Cell, event: Event) {
        if self.is_waiting(cell) {
            self.states.set(cell, self.states.get(cell) & !bit::IN_FRONTIER);
            self.frontier_len -= 1;
            self.emit(|| event);
        }
    }

    #[inline]
    pub(super) fn emit(&mut self, event: impl FnOnce() -> Event) {
        if let Some(listener) = &mut self.listener {
            listener(event());
        }
    }

    pub(super) fn finish(self, mut path: Vec<Cell>) -> Solution {
        path.retain(|&cell| self.states.size.contains(cell));
        let cost = self.options.moves.cost_of(self.maze, &path);
        let marked = Marked::Many(self.states);
        Solution { path, cost, visited: self.visited, largest_frontier: self.largest_frontier, marked }
    }
}
