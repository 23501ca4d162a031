//! The certificate: a closed tour of the floor that meets the body in order.
//!
//! A floor with an odd number of cells may leave one *spare*. It lies between the same two cells as one
//! corner of the tour, its *twin*, and the two share a rank.

use tailchaser_grid::{Cell, CellId, Topology};

use crate::game::Position;

const UNRANKED: u32 = u32::MAX;

#[derive(Clone)]
pub(in crate::strategy) struct Tour {
    topology: Topology,
    order: Vec<CellId>,
    /// Each floor cell's index in `order`.
    ranks: Vec<u32>,
}

impl Tour {
    /// Makes room for tours of this floor, so that tracing one allocates nothing.
    pub fn new(position: &Position) -> Self {
        let topology = position.topology();
        let order = Vec::with_capacity(position.floor_cells());
        Self { topology, order, ranks: vec![UNRANKED; topology.size.id_count()] }
    }

    /// As `clone_from`, with no allocation.
    pub fn copy(&mut self, other: &Self) {
        self.order.clone_from(&other.order);
        self.ranks.clone_from(&other.ranks);
    }

    /// Takes `ids` as the tour, and says whether they are one. Nothing else may be asked if they are not.
    ///
    /// Every tour comes through here, so the win depends on no search for one.
    #[must_use]
    pub fn trace(&mut self, position: &Position, ids: impl Iterator<Item = CellId>, spare: Option<CellId>) -> bool {
        let (walls, length) = (position.grid().wall_ids(), position.floor_cells() - usize::from(spare.is_some()));
        self.order.clear();
        self.order.extend(ids.take(length));
        self.ranks.fill(UNRANKED);
        let Some(mut last) = self.order.last().copied().filter(|_| self.order.len() == length && length >= 4) else {
            return false;
        };
        for (&id, rank) in self.order.iter().zip(0..) {
            if walls[id.index()] || self.ranks[id.index()] != UNRANKED || !self.topology.beside(last, id) {
                return false;
            }
            (self.ranks[id.index()], last) = (rank, id);
        }
        spare.is_none_or(|spare| {
            !walls[spare.index()] && self.ranks[spare.index()] == UNRANKED && self.pair(spare, |_| true)
        })
    }

    /// Gives the spare the rank of a twin that is `wanted`, if it has one. It may have up to four.
    pub fn pair(&mut self, spare: CellId, wanted: impl Fn(CellId) -> bool) -> bool {
        let neighbours = self.topology.neighbours(spare).into_iter().filter(|id| self.ranks[id.index()] != UNRANKED);
        let twin = neighbours
            .map(|id| self.next(id))
            .find(|&twin| wanted(twin) && self.topology.beside(self.next(twin), spare));
        twin.inspect(|twin| self.ranks[spare.index()] = self.ranks[twin.index()]).is_some()
    }

    /// Whether the tour meets `body`, given tail first, in order within one lap, and can be followed from its head.
    pub fn orders(&self, body: &[CellId]) -> bool {
        let span: usize = body.windows(2).map(|pair| self.distance(pair[0], pair[1])).sum();
        // The tail of a snake of two is its neck, which it cannot turn back into.
        span + usize::from(body.len() == 2) < self.order.len()
    }

    /// Turns the tour round if need be, and says whether it then [`orders`](Self::orders) the body.
    pub fn face(&mut self, body: &[CellId]) -> bool {
        if self.orders(body) {
            return true;
        }
        self.order.reverse();
        let last = self.order.len() as u32 - 1;
        self.ranks.iter_mut().filter(|rank| **rank != UNRANKED).for_each(|rank| *rank = last - *rank);
        self.orders(body)
    }

    /// The tour's cells, without the spare.
    pub fn ids(&self) -> &[CellId] {
        &self.order
    }

    pub fn next(&self, id: CellId) -> CellId {
        *self.order.get(self.rank(id) + 1).unwrap_or(&self.order[0])
    }

    pub fn previous(&self, id: CellId) -> CellId {
        self.order[self.rank(id).checked_sub(1).unwrap_or(self.order.len() - 1)]
    }

    /// Whether two floor cells are the same, or twins.
    pub fn same_rank(&self, one: CellId, other: CellId) -> bool {
        self.rank(one) == self.rank(other)
    }

    /// The moves along the tour from one floor cell to another: a whole lap if they are level.
    pub fn distance(&self, from: CellId, to: CellId) -> usize {
        let (from, to) = (self.rank(from), self.rank(to));
        if to > from { to - from } else { to + self.order.len() - from }
    }

    /// Whether a move between neighbours follows the tour, or crosses to a part of it that runs back beside it.
    /// The cells that a crossing passes over close up into a loop, which a later tour can take in again.
    pub fn follows_or_crosses(&self, from: CellId, to: CellId) -> bool {
        self.distance(from, to) == 1
            || (self.distance(to, from) != 1 && self.topology.beside(self.next(from), self.previous(to)))
    }

    /// The tour as it is drawn: through the spare, if that has the first of the twins' `foods`.
    pub fn cells(&self, foods: &[CellId]) -> Vec<Cell> {
        let drawn = |&id: &CellId| foods.iter().copied().find(|&food| self.same_rank(food, id)).unwrap_or(id);
        self.order.iter().map(|id| self.topology.size.cell(drawn(id))).collect()
    }

    fn rank(&self, id: CellId) -> usize {
        self.ranks[id.index()] as usize
    }
}

/// The root of `item` in a union-find forest, by which loops are joined into a tour. It halves the path on its way.
pub(super) fn root(parents: &mut [u32], mut item: u32) -> u32 {
    while parents[item as usize] != item {
        parents[item as usize] = parents[parents[item as usize] as usize];
        item = parents[item as usize];
    }
    item
}
