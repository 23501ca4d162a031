//! A search for a board so full that the snake may have no room to get back onto the streets.
//!
//! The few free cells lie scattered, and move only when the head takes one in place of the tail's. The
//! search tries to gather them into one path from the head to the tail, which closes a tour of the whole
//! board. Failing that, it settles for the safe meal that leaves the fewest out. It meets no position
//! twice, so with two free cells it tries them all.

use std::collections::HashSet;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use tailchaser_grid::{Cell, CellId, Direction, Topology};

use crate::{
    game::Position,
    strategy::routes::{Branch, RouteTree},
};

/// The most free cells that it can handle.
pub(super) const MAX_FREE: usize = 16;
const WORK_PER_CELL: usize = 100;
const MAX_POSITIONS: usize = 900_000;

#[derive(Clone, Copy)]
struct Route {
    head: CellId,
    tail: CellId,
    free: FreeCells,
    /// Stands for the whole body.
    hash: u64,
    scatter: usize,
    branch: Branch,
}

#[derive(Clone, Copy)]
struct Meal {
    /// The free cells that the longest way to the tail then leaves out.
    left_out: usize,
    depth: usize,
    branch: Branch,
}

pub(super) struct Endgame {
    width: usize,
    max_depth: usize,
    /// The way that the body first leaves each of its cells. The tree's marks are the later ways, plus 1.
    ways: Vec<u8>,
    tree: RouteTree,
    routes: Vec<Route>,
    seen: HashSet<u64>,
    meal: Option<Meal>,
}

impl Endgame {
    /// A search for routes of up to `max_depth` moves, if few enough cells are free.
    pub fn new(position: &Position, max_depth: usize) -> Option<Self> {
        if position.free_cells() > MAX_FREE || position.length() == 2 {
            return None;
        }
        let (size, topology, body) = (position.size(), position.topology(), position.body());
        let mut ways = vec![0; size.id_count()];
        for (&from, &to) in body.iter().skip(1).zip(body) {
            ways[from.index()] = topology.way(from, to) as u8;
        }
        let mut free = FreeCells { ids: [position.head_id(); MAX_FREE], count: position.free_cells() };
        let unblocked = position.blocked().iter().enumerate().filter(|(_, blocked)| !**blocked);
        free.ids.iter_mut().zip(unblocked).for_each(|(id, (index, _))| *id = CellId::from_index(index));

        let width = (MAX_POSITIONS / max_depth.max(1)).clamp(8, 512);
        let mut tree = RouteTree::new(width, 0, size.id_count());
        tree.reset();
        let (head, tail) = (position.head_id(), position.tail_id());
        let routes =
            vec![Route { head, tail, free, hash: 0, scatter: free.scatter(topology), branch: Branch::default() }];
        let seen = HashSet::with_capacity(MAX_POSITIONS.min(width * max_depth));
        Some(Self { width, max_depth, ways, tree, routes, seen, meal: None })
    }

    /// Extends every route by one move, and adds to `work`. Once it is done, it gives the moves, last first, that lead
    /// to a tour or to a meal, if it found any.
    pub fn step(&mut self, position: &Position, work: &mut usize) -> Option<Option<Vec<Direction>>> {
        let (topology, depth) = (position.topology(), self.tree.depth());
        let mut children = Vec::with_capacity(2 * self.routes.len());
        for (index, route) in self.routes.iter().enumerate() {
            if route.scatter <= route.free.count
                && depth + position.floor_cells() < self.max_depth
                && let Some(closing) = route.free.longest_way(topology, route.head, route.tail, work)
                && closing.count == route.free.count
            {
                return Some(Some(self.moves(depth, index)));
            }
            let tail_way = match self.tree.marks(index)[route.tail.index()] {
                0 => usize::from(self.ways[route.tail.index()]),
                mark => usize::from(mark - 1),
            };
            for (way, head) in topology.neighbours(route.head).into_iter().enumerate() {
                let branch = Branch::new(index, way);
                if position.has_food(head) {
                    let left_out = route.free.without(head).left_out_after_meal(topology, head, route.tail, work);
                    if let Some(left_out) =
                        left_out.filter(|&left_out| self.meal.is_none_or(|best| left_out < best.left_out))
                    {
                        self.meal = Some(Meal { left_out, depth, branch });
                    }
                } else if head == route.tail || route.free.as_slice().contains(&head) {
                    let hash = route.hash ^ link_hash(route.tail, tail_way) ^ link_hash(route.head, way);
                    if self.seen.insert(hash) {
                        let tail = topology.step(route.tail, Direction::ALL[tail_way]);
                        let free = route.free.replacing(head, route.tail);
                        children.push(Route { head, tail, free, hash, scatter: free.scatter(topology), branch });
                    }
                }
            }
        }

        // A tour has as many cells of each colour, so on an odd board one is always left out.
        let settled = |meal: Meal| meal.left_out <= position.floor_cells() % 2;
        let spent = children.is_empty() || depth + 1 >= self.max_depth || self.seen.len() > MAX_POSITIONS;
        if spent || self.meal.is_some_and(settled) {
            return Some(self.meal.map(|meal| {
                let mut moves = self.moves(meal.depth, meal.branch.parent());
                moves.insert(0, Direction::ALL[meal.branch.choice()]);
                moves
            }));
        }

        children.sort_unstable_by_key(|child| (child.scatter, child.hash));
        children.truncate(self.width);
        self.tree.grow(&children.iter().map(|child| child.branch).collect::<Vec<_>>());
        for (index, child) in children.iter().enumerate() {
            self.tree.mark(index, self.routes[child.branch.parent()].head.index(), child.branch.choice() as u16 + 1);
        }
        *work += WORK_PER_CELL * children.len() * (2 * position.free_cells() + position.floor_cells() / 1024);
        self.routes = children;
        None
    }

    fn moves(&self, depth: usize, route: usize) -> Vec<Direction> {
        self.tree.choices_back(depth, route).map(|choice| Direction::ALL[choice]).collect()
    }
}

fn link_hash(from: CellId, way: usize) -> u64 {
    Xoshiro256PlusPlus::seed_from_u64((from.index() * 4 + way) as u64).next_u64()
}

#[derive(Clone, Copy)]
struct FreeCells {
    ids: [CellId; MAX_FREE],
    count: usize,
}

impl FreeCells {
    fn as_slice(&self) -> &[CellId] {
        &self.ids[..self.count]
    }

    fn replacing(mut self, taken: CellId, left: CellId) -> Self {
        self.ids[..self.count].iter_mut().filter(|id| **id == taken).for_each(|id| *id = left);
        self
    }

    fn without(self, eaten: CellId) -> Self {
        Self { count: self.count - 1, ..self.replacing(eaten, self.ids[self.count - 1]) }
    }

    /// The sum of each cell's distance to the nearest of the other colour. A tour takes them in by pairs.
    fn scatter(&self, topology: Topology) -> usize {
        let cells = &self.ids.map(|id| topology.size.cell(id))[..self.count];
        let nearest =
            |cell: &Cell| cells.iter().map(|&other| topology.distance(*cell, other)).filter(|gap| gap % 2 == 1).min();
        cells.iter().filter_map(nearest).sum::<u32>() as usize
    }

    /// How many are left out of the longest way to the tail, or `None` if the meal may be the snake's last.
    fn left_out_after_meal(self, topology: Topology, head: CellId, tail: CellId, work: &mut usize) -> Option<usize> {
        match *self.as_slice() {
            [] => Some(0),
            [last] if topology.beside(head, last) => Some(0),
            _ => self.longest_way(topology, head, tail, work).map(|way| self.count - way.count),
        }
    }

    /// The most of these cells that lead from `head` to `tail`, in order.
    fn longest_way(mut self, topology: Topology, head: CellId, tail: CellId, work: &mut usize) -> Option<Self> {
        let mut longest = None;
        self.extend_way(topology, 0, [head, tail], &mut longest, work);
        longest
    }

    /// Tries each way on from the first `used` cells, which end at `end`.
    fn extend_way(
        &mut self,
        topology: Topology,
        used: usize,
        [end, tail]: [CellId; 2],
        longest: &mut Option<Self>,
        work: &mut usize,
    ) {
        *work += WORK_PER_CELL;
        if topology.beside(end, tail) && longest.is_none_or(|way| used > way.count) {
            *longest = Some(Self { count: used, ..*self });
        }
        for index in used..self.count {
            // All ways to the tail have the same parity, unless an odd side wraps, so one that misses a single cell will do.
            if topology.beside(end, self.ids[index]) && longest.is_none_or(|way| way.count + 1 < self.count) {
                self.ids.swap(used, index);
                self.extend_way(topology, used + 1, [self.ids[used], tail], longest, work);
                self.ids.swap(used, index);
            }
        }
    }
}
