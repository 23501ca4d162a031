//! The routes that were weighed for one food.

use tailchaser_grid::CellId;

#[derive(Clone, Copy)]
struct Entry {
    start: u32,
    end: u32,
    cost: f32,
}

pub(super) struct Shortlist {
    ids: Vec<CellId>,
    /// Cheapest first.
    entries: Vec<Entry>,
}

impl Shortlist {
    /// Room for this many routes, with this many moves between them.
    pub fn new(routes: usize, moves: usize) -> Self {
        Self { ids: Vec::with_capacity(moves), entries: Vec::with_capacity(routes) }
    }

    pub fn clear(&mut self) {
        self.ids.clear();
        self.entries.clear();
    }

    /// Adds a route with its cost in moves. It goes after any that cost the same.
    pub fn add(&mut self, route: &[CellId], cost: f32) {
        let start = self.ids.len() as u32;
        self.ids.extend_from_slice(route);
        let place = self.entries.partition_point(|other| other.cost <= cost);
        self.entries.insert(place, Entry { start, end: self.ids.len() as u32, cost });
    }

    pub fn has(&self, route: &[CellId]) -> bool {
        self.iter().any(|(other, _)| other == route)
    }

    pub fn get(&self, place: usize) -> Option<(&[CellId], f32)> {
        self.entries.get(place).map(|entry| (&self.ids[entry.start as usize..entry.end as usize], entry.cost))
    }

    /// Each route and its cost, cheapest first.
    pub fn iter(&self) -> impl Iterator<Item = (&[CellId], f32)> {
        (0..).map_while(|place| self.get(place))
    }
}
