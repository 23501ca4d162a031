//! A tour that owes nothing to the streets: the body, and a way from its head through every free cell.

use crate::{game::Position, grid::Spot, strategy::Explanation};

pub(super) struct RingRoad {
    tour: Vec<Spot>,
    /// The index of the spot last given.
    given: usize,
}

impl RingRoad {
    /// `tour` begins with the body, tail first.
    pub fn new(tour: Vec<Spot>, position: &Position) -> Self {
        Self { tour, given: position.length() - 1 }
    }

    /// The head's next spot.
    pub fn advance(&mut self) -> Spot {
        self.given = (self.given + 1) % self.tour.len();
        self.tour[self.given]
    }

    pub fn explain(&self, position: &Position) -> Explanation {
        let mut tour: Vec<_> = self.tour.iter().map(|&spot| position.size().cell(spot)).collect();
        tour.rotate_left(self.given);
        let moves = tour.iter().position(|&cell| Some(cell) == position.food()).map_or(0, |index| index + 1);
        let route = tour[..moves].to_vec();
        Explanation { tour, ..Explanation::of_route(route) }
    }
}
