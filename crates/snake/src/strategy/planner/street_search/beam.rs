//! The search for routes to a food.
//!
//! It goes forward in time, so the tail's retreat is exact, and keeps the best route for each node and
//! time. A junction that the body or the route itself has passed allows one way only, and that is the
//! whole test for collisions. A move into a ring or corner that the body still touches closes a loop,
//! which cuts off a *hole* until the tail has passed that touch.

use std::hint::select_unpredictable;

use super::{
    costs::Costs,
    estimate::Estimate,
    graph::{FoodTarget, Node, StreetGraph},
};
use crate::strategy::routes::{Branch, FinishedRoute, RouteTree};

/// The classes that ranks are counted into to find the cut-off, in node of a sort.
const BUCKETS: usize = 128;
const UNCLAIMED: u64 = u64::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct Route {
    cost: i32,
    /// The cost, the estimate of the rest, and the price of waiting for its holes.
    rank: i32,
    /// The move on which the last of its holes is gone.
    hole_ends: i32,
    node: u16,
    branch: Branch,
}

pub(super) struct Beam {
    width: usize,
    pub tree: RouteTree,
    pub routes: Vec<Route>,
    candidates: Vec<Route>,
    branches: Vec<Branch>,
    /// For each node, the rank and index of the best candidate on it.
    claims: Vec<u64>,
    /// The best so far, cheapest first.
    pub finishes: Vec<FinishedRoute<i32>>,
    pub finalists: usize,
    head: Node,
}

impl Beam {
    /// A search that keeps `width` routes at each of up to `depth` steps, and `finalists` that finish.
    pub fn new(graph: &StreetGraph, width: usize, depth: usize, finalists: usize) -> Self {
        Self {
            width,
            tree: RouteTree::new(width, depth, graph.sites),
            routes: Vec::with_capacity(width),
            candidates: vec![Route::default(); 2 * width + 1],
            branches: Vec::with_capacity(width),
            claims: vec![UNCLAIMED; graph.node_count()],
            finishes: Vec::with_capacity(finalists + 1),
            finalists,
            head: Node::default(),
        }
    }

    pub fn start(&mut self, head: Node) {
        self.head = head;
        self.tree.reset();
        self.finishes.clear();
        self.routes.clear();
        self.routes.push(Route { node: head.index, ..Route::default() });
    }

    /// Extends every open route by one move.
    #[inline(never)]
    pub fn step(&mut self, graph: &StreetGraph, costs: &Costs, estimate: &Estimate, foods: &[FoodTarget]) {
        let now = self.tree.depth() + 1;
        let colour = graph.colour_after(self.head, now - 1);
        let found = self.expand(graph, costs, estimate, colour, now);
        let colour_now = graph.colour_after(self.head, now);
        for food in foods.iter().filter(|food| usize::from(food.node.colour) == colour_now) {
            self.finish(found, food, costs, now);
        }
        let kept = self.select(found, costs);

        let children = &self.candidates[..kept];
        self.branches.clear();
        self.branches.extend(children.iter().map(|route| route.branch));
        self.tree.grow(&self.branches);
        for (index, child) in children.iter().enumerate() {
            let crossing = &graph.crossings[colour][usize::from(self.routes[child.branch.parent()].node)];
            let way = child.branch.choice() & 1;
            self.tree.mark(index, crossing.junction.into(), (2 * now + way) as u16);
            self.tree.mark(index, crossing.leaves[way].into(), (2 * now - 1) as u16);
        }
        self.routes.clear();
        self.routes.extend_from_slice(children);
    }

    /// Lists every legal move of every route, lets each claim its node, and returns their number.
    #[inline(never)]
    fn expand(&mut self, graph: &StreetGraph, costs: &Costs, estimate: &Estimate, colour: usize, now: usize) -> usize {
        let (crossings, tolls, rest) = (&graph.crossings[colour][..], &costs.tolls[colour][..], estimate.layer(now));
        let (stamps, candidates, claims) = (&costs.stamps[..], &mut self.candidates[..], &mut self.claims[..]);
        let bound = self.finishes.first().map_or(i32::MAX, |best| best.cost + costs.margin);
        let (now, lifetime) = (now as i32, 2 * costs.length);
        let mut found = 0;
        for (index, route) in self.routes.iter().enumerate() {
            let (crossing, marks) = (&crossings[usize::from(route.node)], self.tree.marks(index));
            let stamp = |site: u16| {
                let mark = i32::from(marks[usize::from(site)]);
                select_unpredictable(mark == 0, 0, mark + lifetime).max(stamps[usize::from(site)])
            };
            let passed = stamp(crossing.junction);
            let blocked_for = ((passed >> 1) - now).clamp(0, u16::MAX.into()) as u16;
            let toll = route.cost + i32::from(tolls[usize::from(route.node)] + costs.loosening.of(blocked_for));
            for way in 0..2 {
                let node = crossing.exits[way];
                let touched = stamp(crossing.enters[way]);
                let hole_ends = route.hole_ends.max(select_unpredictable(touched > passed, touched >> 1, 0));
                let cost = toll + select_unpredictable(way == route.branch.choice(), costs.turn, 0);
                let wait = (hole_ends - now - i32::from(rest.moves[usize::from(node)])).max(0);
                let ahead = (i32::from(rest.costs[usize::from(node)]) * costs.trust) >> 8;
                let rank = (cost + ahead + wait * i32::from(costs.hole_wait)).max(0);
                let legal = (blocked_for == 0) | ((passed & 1) as usize == way);
                let wanted = legal & (rank < bound);
                candidates[found] = Route { cost, rank, hole_ends, node, branch: Branch::new(index, way) };
                let claim = &mut claims[usize::from(node)];
                *claim = (*claim).min(select_unpredictable(wanted, (rank as u64) << 32 | found as u64, UNCLAIMED));
                found += usize::from(wanted);
            }
        }
        found
    }

    /// Moves the candidates that go on to the front, and returns their number.
    #[inline(never)]
    fn select(&mut self, found: usize, costs: &Costs) -> usize {
        let (candidates, claims) = (&mut self.candidates[..found], &mut self.claims[..]);
        let (mut winners, mut lowest) = (0, i32::MAX);
        for index in 0..found {
            let route = candidates[index];
            let claim = &mut claims[usize::from(route.node)];
            let wins = *claim as u32 == index as u32;
            *claim = select_unpredictable(wins, UNCLAIMED, *claim);
            candidates[winners] = route;
            winners += usize::from(wins);
            lowest = lowest.min(route.rank);
        }
        if winners <= self.width {
            return winners;
        }

        let shift = (costs.unit as u32).ilog2() + 1;
        let bucket = |route: &Route| (((route.rank - lowest) >> shift) as usize).min(BUCKETS - 1);
        let mut counts = [0_u16; BUCKETS];
        for route in &candidates[..winners] {
            counts[bucket(route)] += 1;
        }
        let (mut cut, mut room) = (0, self.width);
        while usize::from(counts[cut]) < room {
            room -= usize::from(counts[cut]);
            cut += 1;
        }
        let mut kept = 0;
        for index in 0..winners {
            let route = candidates[index];
            let squeezes_in = (bucket(&route) == cut) & (room > 0);
            room -= usize::from(squeezes_in);
            candidates[kept] = route;
            kept += usize::from((bucket(&route) < cut) | squeezes_in);
        }
        kept
    }

    /// Ends the candidates that have come to this food.
    fn finish(&mut self, found: usize, food: &FoodTarget, costs: &Costs, now: usize) {
        let claim = std::mem::replace(&mut self.claims[usize::from(food.node.index)], UNCLAIMED);
        if claim == UNCLAIMED || now < food.edible_at {
            return;
        }
        for route in self.candidates[..found].iter().filter(|route| route.node == food.node.index) {
            let life = route.hole_ends - now as i32;
            let cost = route.cost + if life > 0 { costs.hole_left + life * costs.hole_life } else { 0 };
            let finished = FinishedRoute { cost, food: food.id, moves: now, last: route.branch };
            finished.enter(&mut self.finishes, self.finalists);
        }
    }
}
