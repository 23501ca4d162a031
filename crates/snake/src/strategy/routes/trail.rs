//! A body and a route laid end to end, so that the body after any move is a slice.

use tailchaser_grid::CellId;

use crate::game::Position;

/// The time at which a wall clears.
pub(in crate::strategy) const NEVER: i32 = 1 << 24;

pub(in crate::strategy) struct Trail {
    /// The body, tail first, and then the route.
    ids: Vec<CellId>,
    length: usize,
    foods: Vec<CellId>,
    /// For each cell, its last index in `ids` plus 1, while a route is checked.
    visits: Vec<u32>,
}

impl Trail {
    /// Makes room for any body and two laps more.
    pub fn new(position: &Position) -> Self {
        let (ids, visits) = (Vec::with_capacity(3 * position.floor_cells()), vec![0; position.size().id_count()]);
        let mut trail = Self { ids, length: 0, foods: Vec::with_capacity(position.rules().foods().get()), visits };
        trail.start(position);
        trail
    }

    /// Begins at `position`, with no route.
    pub fn start(&mut self, position: &Position) {
        self.ids.clear();
        self.ids.extend(position.body().iter().rev());
        self.length = position.length();
        self.foods.clear();
        self.foods.extend_from_slice(position.food_ids());
    }

    /// Replaces the route.
    pub fn set_route(&mut self, route: &[CellId]) {
        self.ids.truncate(self.length);
        self.ids.extend_from_slice(route);
    }

    /// Replaces the route with one that is given last cell first.
    pub fn set_route_reversed(&mut self, route: impl Iterator<Item = CellId>) {
        self.ids.truncate(self.length);
        self.ids.extend(route);
        self.ids[self.length..].reverse();
    }

    pub fn push(&mut self, id: CellId) {
        self.ids.push(id);
    }

    /// The body before the route, tail first.
    pub fn body(&self) -> &[CellId] {
        &self.ids[..self.length]
    }

    pub fn route(&self) -> &[CellId] {
        &self.ids[self.length..]
    }

    /// The body after the route, tail first. It is one longer if that ends on a food.
    pub fn last_body(&self) -> &[CellId] {
        let eats = self.route().last().is_some_and(|last| self.foods.contains(last));
        &self.ids[self.ids.len() - self.length - usize::from(eats)..]
    }

    /// Whether the rules allow every move of the route, and only the last may eat.
    pub fn is_legal(&mut self, position: &Position) -> bool {
        self.visits.fill(0);
        // Not even a snake of two may turn back into its neck.
        let lifetime = self.length.max(3) as u32;
        self.ids.iter().zip(1..).all(|(&id, visit)| {
            let (index, earlier) = (visit as usize - 1, std::mem::replace(&mut self.visits[id.index()], visit));
            index < self.length
                || (position.topology().beside(self.ids[index - 1], id)
                    && !position.grid().wall_ids()[id.index()]
                    && (earlier == 0 || visit - earlier >= lifetime)
                    && (!position.has_food(id) || index + 1 == self.ids.len()))
        })
    }
}

/// Writes the first move on which each cell may be entered, for a snake on `body`, given tail first.
pub(in crate::strategy) fn write_clear_times<'a>(
    clear: &mut [i32],
    walls: &[bool],
    body: impl IntoIterator<Item = &'a CellId, IntoIter: ExactSizeIterator>,
) {
    for (clear, &wall) in clear.iter_mut().zip(walls) {
        *clear = i32::from(wall) * NEVER;
    }
    let body = body.into_iter();
    let first = 1 + i32::from(body.len() == 2);
    for (id, time) in body.zip(first..) {
        clear[id.index()] = time;
    }
}
