//! A closed, one-way loop through some of the floor.

use tailchaser_grid::{Spot, pathfinding::DistanceField};

use crate::game::{Position, TailReach};

#[derive(Clone)]
pub(super) struct Circuit {
    /// A spot that is off the loop leads to itself.
    next: Vec<Spot>,
    previous: Vec<Spot>,
    len: usize,
}

impl Circuit {
    fn new(position: &Position, spots: &[Spot]) -> Self {
        let alone: Vec<Spot> = (0..position.size().spot_count()).map(Spot::from_index).collect();
        let mut circuit = Self { next: alone.clone(), previous: alone, len: 0 };
        spots.iter().zip(spots.iter().cycle().skip(1)).for_each(|(&from, &to)| circuit.link(from, to));
        circuit
    }

    /// The body and a shortest way from its head to its tail, if there is one.
    pub fn along_body(position: &Position) -> Option<Self> {
        let TailReach::Route(route) = position.tail_reach() else { return None };
        let ahead = route.into_iter().map(|cell| position.size().spot(cell));
        Some(Self::new(position, &position.body().iter().rev().skip(1).copied().chain(ahead).collect::<Vec<_>>()))
    }

    /// A short loop through `anchor` on the empty floor, if there is any.
    pub fn through(position: &Position, anchor: Spot) -> Option<Self> {
        let (walls, mut field) = (position.grid().wall_spots(), DistanceField::empty());
        let around = position.surface().neighbours(anchor);
        around.into_iter().filter(|first| !walls[first.index()]).find_map(|first| {
            field.reset(position.surface(), walls);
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

    pub fn contains(&self, spot: Spot) -> bool {
        self.next(spot) != spot
    }

    pub fn next(&self, spot: Spot) -> Spot {
        self.next[spot.index()]
    }

    pub fn previous(&self, spot: Spot) -> Spot {
        self.previous[spot.index()]
    }

    /// One lap from `spot`, which comes last.
    pub fn lap(&self, spot: Spot) -> impl Iterator<Item = Spot> + '_ {
        std::iter::successors(Some(self.next(spot)), |&spot| Some(self.next(spot))).take(self.len)
    }

    pub fn reverse(&mut self) {
        std::mem::swap(&mut self.next, &mut self.previous);
    }

    /// Sets one link. It is a loop again only once each spot has one link in and one out.
    pub fn link(&mut self, from: Spot, to: Spot) {
        self.len = self.len + usize::from(from != to) - usize::from(self.contains(from));
        (self.next[from.index()], self.previous[to.index()]) = (to, from);
    }
}
