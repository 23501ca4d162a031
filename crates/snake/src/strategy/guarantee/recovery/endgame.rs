//! A search for a board so full that the snake may have no room to get back onto the streets.
//!
//! The few free cells lie scattered, and move only when the head takes one in place of the tail's. The
//! search tries to gather them into one path from the head to the tail, which closes a tour of the whole
//! board. Failing that, it settles for the safe meal that leaves the fewest out. It meets no position
//! twice, so with two free cells it tries them all.

use std::{
    collections::HashSet,
    hash::{BuildHasherDefault, Hasher},
};

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use tailchaser_grid::{CellId, Direction};

use super::free_cells::FreeCells;
use crate::{
    game::Position,
    strategy::routes::{Branch, RouteTree},
};

const WORK_PER_ROUTE: usize = 150;
const WORK_PER_FREE_CELL: usize = 15;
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
    /// A meal that leaves out no more cells than this ends the search.
    unavoidable: usize,
    /// The way that the body first leaves each of its cells. The tree's marks are the later ways, plus 1.
    ways: Vec<u8>,
    tree: RouteTree,
    routes: Vec<Route>,
    seen: HashSet<u64, BuildHasherDefault<Unhashed>>,
    meal: Option<Meal>,
}

impl Endgame {
    /// A search for routes of up to `max_depth` moves, if few enough cells are free.
    pub fn new(position: &Position, max_depth: usize) -> Option<Self> {
        let free = FreeCells::of(position).filter(|_| position.length() > 2)?;
        let (size, topology, body) = (position.size(), position.topology(), position.body());
        let mut ways = vec![0; size.id_count()];
        for (&from, &to) in body.iter().skip(1).zip(body) {
            ways[from.index()] = topology.way(from, to) as u8;
        }

        let width = (MAX_POSITIONS / max_depth.max(1)).clamp(8, 512);
        let mut tree = RouteTree::new(width, 0, size.id_count());
        tree.reset();
        let (head, tail) = (position.head_id(), position.tail_id());
        let routes =
            vec![Route { head, tail, free, hash: 0, scatter: free.scatter(topology), branch: Branch::default() }];
        let seen = HashSet::default();
        Some(Self { width, max_depth, unavoidable: unavoidable(position), ways, tree, routes, seen, meal: None })
    }

    /// Extends every route by one move, and adds to `work`. Once it is done, it gives the moves, last first, that lead
    /// to a tour or to a meal, if it found any.
    pub fn step(&mut self, position: &Position, work: &mut usize) -> Option<Option<Vec<Direction>>> {
        let (topology, depth) = (position.topology(), self.tree.depth());
        let mut children = Vec::with_capacity(2 * self.routes.len());
        for (index, route) in self.routes.iter().enumerate() {
            if route.scatter <= position.free_cells()
                && depth + position.floor_cells() < self.max_depth
                && route.free.left_out(topology, route.head, route.tail, work) == Some(0)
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
                        let scatter = if head == route.tail { route.scatter } else { free.scatter(topology) };
                        children.push(Route { head, tail, free, hash, scatter, branch });
                    }
                }
            }
        }

        let spent = children.is_empty() || depth + 1 >= self.max_depth || self.seen.len() > MAX_POSITIONS;
        if spent || self.meal.is_some_and(|meal| meal.left_out <= self.unavoidable) {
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
        *work += children.len()
            * (WORK_PER_ROUTE + WORK_PER_FREE_CELL * position.free_cells() + position.floor_cells() / 10);
        self.routes = children;
        None
    }

    fn moves(&self, depth: usize, route: usize) -> Vec<Direction> {
        self.tree.choices_back(depth, route).map(|choice| Direction::ALL[choice]).collect()
    }
}

/// The cells that a loop may have to leave out.
///
/// A loop has as many cells of each colour, so on an odd board it leaves out one. A loop round an odd side that wraps
/// may have either parity, but the snake can choose which only if the free cells, head and tail could span that side.
fn unavoidable(position: &Position) -> usize {
    let sides = [position.size().width(), position.size().height()].map(usize::from);
    let can_span = sides.iter().any(|&side| side % 2 == 1 && side <= position.free_cells() + 2);
    if position.topology().is_chequered() || can_span { position.floor_cells() % 2 } else { 1 }
}

fn link_hash(from: CellId, way: usize) -> u64 {
    Xoshiro256PlusPlus::seed_from_u64((from.index() * 4 + way) as u64).next_u64()
}

/// Passes on a key that is a hash already.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use tailchaser_grid::Grid;

    use super::*;
    use crate::{
        game::{Game, Outcome, Rules, Seed},
        playthrough::Playthrough,
        strategy::Catalog,
    };

    #[test]
    fn a_meal_that_leaves_out_one_cell_ends_the_search_where_no_loop_can_change_parity() {
        let (grid, scout) = (Grid::open("15x6".parse().unwrap()), Catalog::default().find("scout").unwrap().clone());
        let mut settled = 0;
        for seed in 0..20 {
            let game = Game::with_rules(&grid, Seed(seed), Rules::CLASSIC.with_wrap(true)).unwrap();
            let mut game = Playthrough::new(game, scout.clone());
            while game.position().free_cells() > 8 && game.outcome() == Outcome::Unfinished {
                game.play_until(game.position().moves() + 1).unwrap();
            }
            let Some(mut endgame) = Endgame::new(game.position(), 900) else { continue };
            while endgame.step(game.position(), &mut 0).is_none() {
                assert!(endgame.meal.is_none_or(|meal| meal.left_out > 1), "seed {seed}");
            }
            settled += usize::from(endgame.meal.is_some_and(|meal| meal.left_out == 1));
        }
        assert!(settled > 0);
    }
}
