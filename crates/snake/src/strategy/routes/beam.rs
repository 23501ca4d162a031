//! The routes of a beam search in all four directions, and the choice of those that go on.

use tailchaser_grid::{CellId, Size};

use super::{Branch, RouteTree};

#[derive(Clone, Copy)]
pub(super) struct Route<State> {
    pub head: CellId,
    pub cost: f32,
    /// Its choice is its heading.
    pub branch: Branch,
    /// Whatever else the search must remember of it.
    pub state: State,
}

/// The routes that one more move would make.
pub(super) struct Candidates<State> {
    pub routes: Vec<Route<State>>,
    /// Each one's rank and index, packed to sort quickly.
    ranking: Vec<u64>,
}

impl<State> Candidates<State> {
    /// The lower its rank, which is never negative, the sooner a route is kept.
    #[inline]
    pub fn add(&mut self, rank: f32, route: Route<State>) {
        self.ranking.push(u64::from(rank.to_bits()) << 32 | self.routes.len() as u64);
        self.routes.push(route);
    }

    fn clear(&mut self) {
        self.routes.clear();
        self.ranking.clear();
    }
}

pub(super) struct Beam<State> {
    /// Each route marks a cell with the move on which it last entered it.
    pub tree: RouteTree,
    /// Best first.
    pub routes: Vec<Route<State>>,
    pub candidates: Candidates<State>,
    branches: Vec<Branch>,
    crowding: Vec<u8>,
}

impl<State: Copy> Beam<State> {
    /// Room for `width` routes at once, of up to `depth` moves.
    pub fn new(size: Size, width: usize, depth: usize) -> Self {
        Self {
            tree: RouteTree::new(width, depth, size.id_count()),
            routes: Vec::with_capacity(width),
            candidates: Candidates { routes: Vec::with_capacity(3 * width), ranking: Vec::with_capacity(3 * width) },
            branches: Vec::with_capacity(width),
            crowding: vec![0; size.id_count()],
        }
    }

    /// Starts again from a route with no move.
    pub fn start(&mut self, route: Route<State>) {
        self.tree.reset();
        self.candidates.clear();
        self.routes.clear();
        self.routes.push(route);
    }

    /// Replaces the routes with the best `width` candidates, of which at most `per_cell` end on one cell.
    pub fn select(&mut self, width: usize, per_cell: u8) {
        self.candidates.ranking.sort_unstable();
        self.routes.clear();
        for &key in &self.candidates.ranking {
            let route = self.candidates.routes[key as u32 as usize];
            let crowding = &mut self.crowding[route.head.index()];
            if *crowding < per_cell && self.routes.len() < width {
                *crowding += 1;
                self.routes.push(route);
            }
        }
        self.candidates.clear();
        self.branches.clear();
        self.branches.extend(self.routes.iter().map(|route| route.branch));
        self.tree.grow(&self.branches);
        let now = self.tree.depth() as u16;
        for (index, route) in self.routes.iter().enumerate() {
            self.crowding[route.head.index()] = 0;
            self.tree.mark(index, route.head.index(), now);
        }
    }
}
