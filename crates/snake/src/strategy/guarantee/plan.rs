//! The promise of a win: a route, and a tour that has the body in order at the end of it.

use tailchaser_grid::CellId;

use super::Tour;
use crate::{
    game::Position,
    strategy::{Decision, Explanation, routes::Trail},
};

/// How a route along the tour gets to the food.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::strategy) enum TourStyle {
    EveryCell,
    /// It skips ahead, but never past a food or up to the tail.
    Skipping,
}

pub(in crate::strategy) struct Plan {
    trail: Trail,
    /// The moves of the route that have been given.
    given: usize,
    tour: Tour,
    /// Why it takes the route, unless that keeps to the tour's order.
    reason: Option<&'static str>,
}

impl Plan {
    /// The plan to take `route` and then `tour`, if that is certain to win. An empty route starts on the tour.
    pub fn new(position: &Position, route: &[CellId], tour: Tour, reason: &'static str) -> Option<Self> {
        let mut plan = Self { trail: Trail::new(position), given: 0, tour, reason: None };
        plan.adopt(position, route, None, reason).then_some(plan)
    }

    /// Takes up `route` if it is legal, and if it wins or leaves the body in the order of a tour: `offered`,
    /// which is swapped for the old one, or else the old one itself. Says whether it did.
    pub fn adopt(
        &mut self,
        position: &Position,
        route: &[CellId],
        offered: Option<&mut Tour>,
        reason: &'static str,
    ) -> bool {
        self.trail.start(position);
        self.trail.set_route(route);
        let tour = offered.as_deref().unwrap_or(&self.tour);
        let wins = self.trail.last_body().len() == position.floor_cells();
        let sound = (wins || tour.orders(self.trail.last_body())) && self.trail.is_legal(position);
        if !sound {
            self.trail.set_route(&[]);
        } else if let Some(offered) = offered {
            std::mem::swap(&mut self.tour, offered);
        }
        (self.given, self.reason) = (0, Some(reason));
        sound
    }

    /// Takes up the route that is always there.
    pub fn follow_tour(&mut self, position: &Position, style: TourStyle) {
        (self.given, self.reason) = (0, None);
        self.tour.follow(position, style, &mut self.trail);
    }

    /// The tour. It has the present body in order whenever the route [is spent](Self::moves_left).
    pub fn tour(&self) -> &Tour {
        &self.tour
    }

    pub fn route(&self) -> &[CellId] {
        self.trail.route()
    }

    pub fn moves_left(&self) -> usize {
        self.trail.route().len() - self.given
    }

    /// The next move, unless the route is spent.
    pub fn advance(&mut self, position: &Position) -> Option<Decision> {
        let (head, next) = (position.head_id(), *self.trail.route().get(self.given)?);
        let direction = position.topology().direction(head, next)?;
        self.given += 1;
        let on_tour = || {
            if self.tour.distance(head, next) == 1 {
                msgid!("following the tour")
            } else {
                msgid!("skipping ahead on the tour")
            }
        };
        Some(Decision::new(direction, self.reason.unwrap_or_else(on_tour)))
    }

    pub fn explain(&self, position: &Position) -> Explanation {
        let route = self.trail.route()[self.given.saturating_sub(1)..].iter().map(|&id| position.size().cell(id));
        Explanation { tour: self.tour.cells(position.food_ids()), ..Explanation::of_route(route.collect()) }
    }
}

impl Tour {
    /// Makes the route of `trail` the one along this tour to the first food, which takes at most two laps.
    pub fn follow(&self, position: &Position, style: TourStyle, trail: &mut Trail) {
        trail.start(position);
        let food_after = |id| position.food_ids().iter().copied().min_by_key(|&food| self.distance(id, food));
        let Some(mut food) = food_after(position.head_id()) else { return };
        // Food on the twin of a body cell can only be eaten once a gap has opened behind the tail.
        // And the gaps that skips leave cost more than they save once the board is half full.
        let skips = style == TourStyle::Skipping
            && 2 * position.length() <= position.floor_cells()
            && !trail.body().iter().any(|&id| self.same_rank(id, food));
        while let &[tail, .., head] = trail.last_body()
            && head != food
        {
            let mut next = self.next(head);
            if skips {
                let limit = self.distance(head, food).min(self.distance(head, tail) - 1);
                let enterable =
                    |&id: &CellId| !position.grid().wall_ids()[id.index()] && (id == food || !self.same_rank(id, food));
                let around = position.topology().neighbours(head).into_iter().filter(enterable);
                let ahead = around.filter(|&id| self.distance(head, id) <= limit && self.follows_or_crosses(head, id));
                next = ahead.max_by_key(|&id| self.distance(head, id)).unwrap_or(next);
            }
            if self.same_rank(next, food) {
                // A meal would keep the tail on the food's twin, which only the last one may.
                let must_wait = self.same_rank(tail, food) && position.free_cells() > 1;
                (next, food) = if must_wait { (tail, food_after(tail).unwrap_or(food)) } else { (food, food) };
            }
            trail.push(next);
        }
        debug_assert!(trail.is_legal(position) && (position.free_cells() == 1 || self.orders(trail.last_body())));
    }
}
