//! A body and a route laid end to end, so that the body after any move is a slice.

use tailchaser_grid::Spot;

use crate::game::Position;

/// The time at which a wall clears.
pub(in crate::strategy) const NEVER: i32 = 1 << 24;

pub(in crate::strategy) struct Trail {
    /// The body, tail first, and then the route.
    spots: Vec<Spot>,
    length: usize,
    foods: Vec<Spot>,
    /// For each spot, its last index in `spots` plus 1, while a route is checked.
    visits: Vec<u32>,
}

impl Trail {
    /// Makes room for any body and two laps more.
    pub fn new(position: &Position) -> Self {
        let (spots, visits) = (Vec::with_capacity(3 * position.floor_cells()), vec![0; position.size().spot_count()]);
        let mut trail = Self { spots, length: 0, foods: Vec::with_capacity(position.rules().foods().get()), visits };
        trail.start(position);
        trail
    }

    /// Begins at `position`, with no route.
    pub fn start(&mut self, position: &Position) {
        self.spots.clear();
        self.spots.extend(position.body().iter().rev());
        self.length = position.length();
        self.foods.clear();
        self.foods.extend_from_slice(position.food_spots());
    }

    /// Replaces the route.
    pub fn lay(&mut self, route: &[Spot]) {
        self.spots.truncate(self.length);
        self.spots.extend_from_slice(route);
    }

    /// Replaces the route with one that is given last spot first.
    pub fn lay_back(&mut self, route: impl Iterator<Item = Spot>) {
        self.spots.truncate(self.length);
        self.spots.extend(route);
        self.spots[self.length..].reverse();
    }

    pub fn push(&mut self, spot: Spot) {
        self.spots.push(spot);
    }

    /// The body before the route, tail first.
    pub fn body(&self) -> &[Spot] {
        &self.spots[..self.length]
    }

    pub fn route(&self) -> &[Spot] {
        &self.spots[self.length..]
    }

    /// The body after the route, tail first. It is one longer if that ends on a food.
    pub fn last_body(&self) -> &[Spot] {
        let eats = self.route().last().is_some_and(|last| self.foods.contains(last));
        &self.spots[self.spots.len() - self.length - usize::from(eats)..]
    }

    /// Whether the rules allow every move of the route, and only the last may eat.
    pub fn is_legal(&mut self, position: &Position) -> bool {
        self.visits.fill(0);
        // Not even a snake of two may turn back into its neck.
        let lifetime = self.length.max(3) as u32;
        self.spots.iter().zip(1..).all(|(&spot, visit)| {
            let (index, earlier) = (visit as usize - 1, std::mem::replace(&mut self.visits[spot.index()], visit));
            index < self.length
                || (position.surface().beside(self.spots[index - 1], spot)
                    && !position.grid().wall_spots()[spot.index()]
                    && (earlier == 0 || visit - earlier >= lifetime)
                    && (!position.has_food(spot) || index + 1 == self.spots.len()))
        })
    }
}

/// Writes the first move on which each spot may be entered, for a snake on `body`, given tail first.
pub(in crate::strategy) fn write_clear_times<'a>(
    clear: &mut [i32],
    walls: &[bool],
    body: impl IntoIterator<Item = &'a Spot, IntoIter: ExactSizeIterator>,
) {
    for (clear, &wall) in clear.iter_mut().zip(walls) {
        *clear = i32::from(wall) * NEVER;
    }
    let body = body.into_iter();
    let first = 1 + i32::from(body.len() == 2);
    for (spot, time) in body.zip(first..) {
        clear[spot.index()] = time;
    }
}
