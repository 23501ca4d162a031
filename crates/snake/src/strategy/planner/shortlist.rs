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
    /// Those that were refused, and then the rest, cheapest first among those that have been priced alike.
    routes: Vec<ListedRoute>,
    /// The routes after which no tour was found.
    pub refused: usize,
}

impl Shortlist {
    /// Room for this many routes, with this many moves between them.
    pub fn new(route_count: usize, moves: usize) -> Self {
        Self { ids: Vec::with_capacity(moves), routes: Vec::with_capacity(route_count), refused: 0 }
    }

    pub fn clear(&mut self) {
        self.ids.clear();
        self.routes.clear();
        self.refused = 0;
    }

    /// Adds a route with its cost in moves. It goes after any that cost the same.
    pub fn add(&mut self, route: &[CellId], cost: f32) {
        let start = self.ids.len() as u32;
        self.ids.extend_from_slice(route);
        self.routes.push(ListedRoute { start, end: self.ids.len() as u32, cost });
        self.reprice(self.routes.len() - 1, cost);
    }

    /// Gives a route a new cost, and its place by that among those before it. Returns that place.
    pub fn reprice(&mut self, index: usize, cost: f32) -> usize {
        let place = self.refused + self.routes[self.refused..index].partition_point(|other| other.cost <= cost);
        self.routes[index].cost = cost;
        self.routes[place..=index].rotate_right(1);
        place
    }

    pub fn refuse(&mut self, index: usize) {
        self.routes[self.refused..=index].rotate_right(1);
        self.refused += 1;
    }

    pub fn truncate(&mut self, count: usize) {
        self.routes.truncate(count);
    }

    pub fn len(&self) -> usize {
        self.routes.len()
    }

    pub fn has(&self, route: &[CellId]) -> bool {
        self.iter().any(|(other, _)| other == route)
    }

    pub fn get(&self, index: usize) -> Option<(&[CellId], f32)> {
        self.routes.get(index).map(|route| (&self.ids[route.start as usize..route.end as usize], route.cost))
    }

    /// Each route and its cost.
    pub fn iter(&self) -> impl Iterator<Item = (&[CellId], f32)> {
        (0..).map_while(|index| self.get(index))
    }
}
