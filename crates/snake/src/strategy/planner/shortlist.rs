//! The routes that were weighed for one food.

use tailchaser_grid::CellId;

#[derive(Clone, Copy)]
struct ListedRoute {
    start: u32,
    end: u32,
    cost: f32,
}

pub(super) struct Shortlist {
    ids: Vec<CellId>,
    /// Cheapest first.
    routes: Vec<ListedRoute>,
}

impl Shortlist {
    /// Room for this many routes, with this many moves between them.
    pub fn new(route_count: usize, moves: usize) -> Self {
        Self { ids: Vec::with_capacity(moves), routes: Vec::with_capacity(route_count) }
    }

    pub fn clear(&mut self) {
        self.ids.clear();
        self.routes.clear();
    }

    /// Adds a route with its cost in moves. It goes after any that cost the same.
    pub fn add(&mut self, route: &[CellId], cost: f32) {
        let start = self.ids.len() as u32;
        self.ids.extend_from_slice(route);
        let index = self.routes.partition_point(|other| other.cost <= cost);
        self.routes.insert(index, ListedRoute { start, end: self.ids.len() as u32, cost });
    }

    pub fn has(&self, route: &[CellId]) -> bool {
        self.iter().any(|(other, _)| other == route)
    }

    pub fn get(&self, index: usize) -> Option<(&[CellId], f32)> {
        self.routes.get(index).map(|route| (&self.ids[route.start as usize..route.end as usize], route.cost))
    }

    /// Each route and its cost, cheapest first.
    pub fn iter(&self) -> impl Iterator<Item = (&[CellId], f32)> {
        (0..).map_while(|index| self.get(index))
    }
}
