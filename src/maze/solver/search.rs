use super::{
    Event, Order, Solution,
    trail::{self, Trail, bit},
};
use crate::{grid::Cell, maze::Maze};

/// A search in progress, as a [`Solver`](super::Solver) sees it.
///
/// It remembers which cells are marked and where each was reached from. A cell joins the frontier
/// once and leaves it once; a call that would break that, or that names a wall, does nothing.
pub struct Search<'a> {
    maze: &'a Maze,
    pub(super) order: Order,
    pub(super) trail: Trail,
    listener: Option<&'a mut dyn FnMut(Event)>,
    frontier_len: usize,
    pub(super) visited: usize,
    pub(super) largest_frontier: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(maze: &'a Maze, order: Order, listener: Option<&'a mut dyn FnMut(Event)>) -> Self {
        Self { maze, order, trail: Trail::new(maze.grid()), listener, frontier_len: 0, visited: 0, largest_frontier: 0 }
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
        let (mut found, mut count) = ([cell; 4], 0);
        for next in self.order.directions().into_iter().filter_map(|way| self.trail.size.neighbour(cell, way)) {
            found[count] = next;
            count += usize::from(!self.trail.has(next, unless));
        }
        found.into_iter().take(count)
    }

    /// Marks `cell` as joining a stack or queue. `from` is the marked neighbour that it was reached from.
    pub fn push(&mut self, cell: Cell, from: Option<Cell>) {
        self.enter(cell, from, None);
    }

    /// Marks `cell` as joining a heap. Pushing it again while it waits there gives it a new priority and origin.
    pub fn push_with_priority(&mut self, cell: Cell, from: Option<Cell>, priority: u32) {
        self.enter(cell, from, Some(priority));
    }

    /// Takes `cell` out of the frontier to look at its neighbours.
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

    fn enter(&mut self, cell: Cell, from: Option<Cell>, priority: Option<u32>) {
        if self.trail.get(cell) == 0 {
            self.visited += 1;
            self.frontier_len += 1;
            self.largest_frontier = self.largest_frontier.max(self.frontier_len);
        } else if !self.is_waiting(cell) || self.trail.has(cell, bit::IS_ORIGIN) {
            // A new origin for a cell that is itself an origin could send the way back round in a circle.
            return;
        }
        let origin = from.filter(|&from| self.is_marked(from)).and_then(|from| Some((from, cell.direction_to(from)?)));
        let mut byte = bit::MARKED | bit::IN_FRONTIER;
        if let Some((from, back)) = origin {
            byte |= trail::origin_bits(back);
            self.trail.set(from, self.trail.get(from) | bit::IS_ORIGIN);
        }
        self.trail.set(cell, byte);
        self.tell(Event::Push { cell, from: origin.map(|(from, _)| from), priority });
    }

    fn leave(&mut self, cell: Cell, event: Event) {
        if self.is_waiting(cell) {
            self.trail.set(cell, self.trail.get(cell) & !bit::IN_FRONTIER);
            self.frontier_len -= 1;
            self.tell(event);
        }
    }

    fn tell(&mut self, event: Event) {
        if let Some(listener) = &mut self.listener {
            listener(event);
        }
    }

    pub(super) fn finish(mut self, mut path: Vec<Cell>) -> Solution {
        path.retain(|&cell| self.trail.size.contains(cell));
        for &cell in &path {
            self.trail.set(cell, self.trail.get(cell) | bit::ON_PATH);
        }
        self.tell(path.last().map_or(Event::Exhausted, |&exit| Event::Found(exit)));
        Solution { path, visited: self.visited, largest_frontier: self.largest_frontier, trail: self.trail }
    }
}
