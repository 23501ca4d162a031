//! A closed, one-way loop through some of the floor.

use tailchaser_grid::{CellId, pathfinding::DistanceField};

use crate::game::{Position, TailReach};

#[derive(Clone)]
pub(super) struct Circuit {
    /// A cell that is off the loop leads to itself.
    next: Vec<CellId>,
    previous: Vec<CellId>,
    len: usize,
}

impl Circuit {
    fn new(position: &Position, ids: &[CellId]) -> Self {
        let alone: Vec<CellId> = (0..position.size().id_count()).map(CellId::from_index).collect();
        let mut circuit = Self { next: alone.clone(), previous: alone, len: 0 };
        ids.iter().zip(ids.iter().cycle().skip(1)).for_each(|(&from, &to)| circuit.link(from, to));
        circuit
    }

    /// The body and a shortest way from its head to its tail, if there is one.
    pub fn along_body(position: &Position) -> Option<Self> {
        let TailReach::Route(route) = position.tail_reach() else { return None };
        let ahead = route.into_iter().map(|cell| position.size().id(cell));
        Some(Self::new(position, &position.body().iter().rev().skip(1).copied().chain(ahead).collect::<Vec<_>>()))
    }

    /// A short loop through `anchor` on the empty floor, if there is any.
    pub fn through(position: &Position, anchor: CellId) -> Option<Self> {
        let (walls, mut field) = (position.grid().wall_ids(), DistanceField::default());
        let around = position.topology().neighbours(anchor);
        around.into_iter().filter(|first| !walls[first.index()]).find_map(|first| {
            field.reset(position.topology(), walls);
            field.set_blocked(anchor, true);
            field.spread(&[first], &[]);
            let ends =
                around.into_iter().filter(|&last| last != first).filter_map(|last| Some((field.at(last)?, last)));
            let (_, last) = ends.min_by_key(|&(moves, _)| moves)?;
            Some(Self::new(position, &[anchor, last].into_iter().chain(field.descend(last)).collect::<Vec<_>>()))
        })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn contains(&self, id: CellId) -> bool {
        self.next(id) != id
    }

    pub fn next(&self, id: CellId) -> CellId {
        self.next[id.index()]
    }

    pub fn previous(&self, id: CellId) -> CellId {
        self.previous[id.index()]
    }

    /// One lap from `id`, which comes last.
    pub fn lap(&self, id: CellId) -> impl Iterator<Item = CellId> + '_ {
        std::iter::successors(Some(self.next(id)), |&id| Some(self.next(id))).take(self.len)
    }

    pub fn reverse(&mut self) {
        std::mem::swap(&mut self.next, &mut self.previous);
    }

    /// Sets one link. It is a loop again only once each cell has one link in and one out.
    pub fn link(&mut self, from: CellId, to: CellId) {
        self.len = self.len + usize::from(from != to) - usize::from(self.contains(from));
        (self.next[from.index()], self.previous[to.index()]) = (to, from);
    }
}
