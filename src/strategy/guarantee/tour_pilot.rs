//! The pilot of `cycle` and `shortcut`.

use super::{Pilot, Streets, Tour};
use crate::{game::Position, grid::Spot, strategy::Explanation};

/// Follows a tour that has the body in order.
pub(in crate::strategy) struct TourPilot {
    /// Whether it may skip ahead on the tour.
    skips: bool,
    /// The one fixed tour, which sweeps the rows.
    sweep: Tour,
    /// A tour fitted to a body that someone else left, until that is in the order of the sweep.
    fitted: Tour,
    on_sweep: bool,
    /// The snake's length when the tour was last chosen.
    chosen_at: usize,
}

impl TourPilot {
    pub fn new(streets: &Streets, skips: bool) -> Self {
        let mut sweep = Tour::new(streets);
        sweep.lay(streets, std::iter::empty(), &[]);
        Self { skips, sweep, fitted: Tour::new(streets), on_sweep: false, chosen_at: 0 }
    }

    fn tour(&self) -> &Tour {
        if self.on_sweep { &self.sweep } else { &self.fitted }
    }

    /// The stop after `head`, for a snake whose tail is at `tail`.
    fn next(&self, streets: &Streets, position: &Position, head: Spot, tail: Spot) -> Spot {
        let tour = self.tour();
        // The gaps that skips leave cost more than they save once the board is half full.
        if !self.skips || position.length() * 2 > position.floor_cells() {
            return tour.next(head);
        }
        let food = streets.food(position);
        // Food on the twin of a body cell can only be eaten once a gap has opened behind the tail.
        if streets.twin(food).is_some_and(|twin| [food, twin].iter().any(|spot| position.blocked()[spot.index()])) {
            return tour.next(head);
        }
        let limit = tour.distance(head, food).min(tour.distance(head, tail) - 1);
        let exits = streets.exits(head).into_iter().filter(|&exit| tour.distance(head, exit) <= limit);
        exits.max_by_key(|&exit| tour.distance(head, exit)).unwrap_or(tour.next(head))
    }
}

impl Pilot for TourPilot {
    fn steer(&mut self, streets: &Streets, position: &Position) -> Option<(Spot, &'static str)> {
        if !self.on_sweep && self.chosen_at != position.length() {
            self.chosen_at = position.length();
            self.on_sweep = self.sweep.orders(streets.body(position));
            if !self.on_sweep {
                self.fitted.lay(streets, streets.body(position), &[]);
            }
        }
        let head = streets.stop(position.head_spot());
        let next = self.next(streets, position, head, streets.stop(position.tail_spot()));
        Some((next, if next == self.tour().next(head) { "following the tour" } else { "skipping ahead on the tour" }))
    }

    fn explain(&self, streets: &Streets, position: &Position) -> Explanation {
        let mut trail: Vec<Spot> = streets.body(position).collect();
        let (length, food) = (position.length(), streets.food(position));
        for tail in 0..streets.stops().len() {
            let next = self.next(streets, position, trail[tail + length - 1], trail[tail]);
            trail.push(next);
            if next == food {
                break;
            }
        }
        let route = trail[length..].iter().map(|&stop| position.size().cell(stop)).collect();
        Explanation { tour: self.tour().cells(streets), ..Explanation::of_route(route) }
    }
}
