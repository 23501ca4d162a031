use tailchaser_grid::Cell;

use super::{
    Event, SearchOptions, Solution,
    trail::{self, Trail, bit},
};
use crate::{Compass, Cost, Maze};

/// A search in progress, as a [`Solver`](super::Solver) sees it.
///
/// It remembers which cells are marked and where each was reached from. A cell joins the frontier
/// once and leaves it once; a call that would break that, or that names a wall, does nothing.
pub struct Search<'a> {
    maze: &'a Maze,
    pub(super) options: SearchOptions,
    /// Those of the options, in their order.
    pub(super) ways: Vec<Compass>,
    pub(super) trail: Trail,
    listener: Option<&'a mut dyn FnMut(Event)>,
    frontier_len: usize,
    pub(super) visited: usize,
    pub(super) largest_frontier: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(maze: &'a Maze, options: SearchOptions, listener: Option<&'a mut dyn FnMut(Event)>) -> Self {
        let (ways, trail) = (options.ways(), Trail::new(maze.grid()));
        Self { maze, options, ways, trail, listener, frontier_len: 0, visited: 0, largest_frontier: 0 }
    }

    /// The maze being searched.
    pub fn maze(&self) -> &'a Maze {
        self.maze
    }

    /// Whether `cell` has ever been pushed.
    pub fn is_marked(&self, cell: Cell) -> bool {
        self.trail.has(cell, bit::MARKED)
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
        for &way in &self.ways {
            let is_allowed = || self.options.moves.step(self.maze.grid(), cell, way).is_some();
            found[count] = way.step(cell);
            count += usize::from(!self.trail.has(way.step(cell), unless) & (!way.is_diagonal() || is_allowed()));
        }
        found.into_iter().take(count)
    }

    /// Marks `cell` as joining a stack or queue. `from` is the marked neighbour that it was reached from.
    pub fn push(&mut self, cell: Cell, from: Option<Cell>) {
        self.enter(cell, from, None);
    }

    /// Marks `cell` as joining a heap. Pushing it again while it waits there gives it a new priority and origin.
    pub fn push_with_priority(&mut self, cell: Cell, from: Option<Cell>, priority: u32) {
        self.enter(cell, from, Some(Cost::whole(priority)));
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

    /// The way by which `cell` was reached, ending with `cell`.
    pub fn path_to(&self, cell: Cell) -> Vec<Cell> {
        let mut path: Vec<Cell> = self.trail.way_back(cell).collect();
        path.reverse();
        path
    }

    pub(super) fn is_watched(&self) -> bool {
        self.listener.is_some()
    }

    /// Whether `cell` is in the frontier.
    pub(super) fn is_waiting(&self, cell: Cell) -> bool {
        self.trail.has(cell, bit::IN_FRONTIER)
    }

    fn enter(&mut self, cell: Cell, from: Option<Cell>, rank: Option<Cost>) {
        // A new origin for a cell that is itself an origin could send the way back round in a circle.
        if self.trail.get(cell) != 0 && (!self.is_waiting(cell) || self.trail.has(cell, bit::IS_ORIGIN)) {
            return;
        }
        let step = |from| Some((from, Compass::between(from, cell).filter(|&way| (way as usize) < self.ways.len())?));
        let origin = from.filter(|&from| self.is_marked(from)).and_then(step);
        if let Some((from, _)) = origin {
            self.trail.set(from, self.trail.get(from) | bit::IS_ORIGIN);
        }
        self.reach(cell, origin, rank);
    }

    /// A push with no checks: `cell` is open and has not left the frontier, and `origin` leads to it.
    #[inline]
    pub(super) fn reach(&mut self, cell: Cell, origin: Option<(Cell, Compass)>, rank: Option<Cost>) {
        let is_new = usize::from(self.trail.get(cell) == 0);
        self.visited += is_new;
        self.frontier_len += is_new;
        self.largest_frontier = self.largest_frontier.max(self.frontier_len);
        self.trail.set(cell, bit::MARKED | bit::IN_FRONTIER | origin.map_or(0, |(_, way)| trail::origin_bits(way)));
        self.tell(|| Event::push(cell, origin.map(|(from, _)| from), rank));
    }

    /// Steps on to an open cell. The way back from it stays that by which it was first reached.
    pub(super) fn walk(&mut self, cell: Cell, origin: Option<(Cell, Compass)>) {
        if !self.is_marked(cell) {
            self.visited += 1;
            self.trail.set(cell, bit::MARKED | origin.map_or(0, |(_, way)| trail::origin_bits(way)));
        }
        self.tell(|| Event::Walk { cell, from: origin.map(|(from, _)| from) });
    }

    #[inline]
    fn leave(&mut self, cell: Cell, event: Event) {
        if self.is_waiting(cell) {
            self.trail.set(cell, self.trail.get(cell) & !bit::IN_FRONTIER);
            self.frontier_len -= 1;
            self.tell(|| event);
        }
    }

    #[inline]
    pub(super) fn tell(&mut self, event: impl FnOnce() -> Event) {
        if let Some(listener) = &mut self.listener {
            listener(event());
        }
    }

    pub(super) fn finish(mut self, mut path: Vec<Cell>) -> Solution {
        path.retain(|&cell| self.trail.size.contains(cell));
        self.tell(|| path.last().map_or(Event::Exhausted, |&exit| Event::Found(exit)));
        let cost = self.options.moves.cost_of(self.maze, &path);
        Solution { path, cost, visited: self.visited, largest_frontier: self.largest_frontier, trail: self.trail }
    }
}
