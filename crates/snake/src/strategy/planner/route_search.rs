//! The search for one food: it lists routes, has them judged, and then finds a tour for each in turn, cheapest first.

use std::sync::Arc;

use super::{
    budget::Budget,
    judge::{Judge, network::Network},
    open_search::OpenSearch,
    shortlist::Shortlist,
    street_search::{StreetSearch, weights::Schedule},
};
use crate::{
    game::Position,
    strategy::{
        guarantee::{FloorAnalysis, StreetTour, Streets, Tour, TourFinder},
        routes::{Trail, wrong_way_cost},
    },
};

/// The kicks that the tour finder may waste on one route, and on an odd floor, where it has a spare to place.
const PATIENCE: usize = 8;
const ODD_PATIENCE: usize = 20;
/// The share of a street route's cost that is the search's own price. The rest is the judge's. Their errors differ,
/// so the blend plays better than either.
const PRICE_SHARE: f32 = 0.4;
const WORK_PER_CELL: usize = 30;

#[derive(Clone, Copy)]
enum Stage {
    Listing,
    /// This many routes have been judged.
    Judging(usize),
    /// It is about to look for a tour after the route with this index.
    Certifying(usize),
    FindingTour(usize),
}

/// What a piece of the search came to.
pub(super) enum Found {
    NothingYet,
    /// This route of the shortlist is on the trail, and the finder has a tour for it.
    Route {
        index: usize,
        cost: f32,
    },
    NoMore,
}

pub(super) struct RouteSearch {
    open: OpenSearch,
    /// These are there if the floor has streets and is large enough to use them.
    street: Option<(StreetSearch, StreetTour)>,
    on_streets: bool,
    budget: Budget,
    stage: Stage,
    pub judge: Judge,
    pub finder: TourFinder,
    pub trail: Trail,
    pub shortlist: Shortlist,
}

impl RouteSearch {
    pub fn new(
        position: &Position,
        floor: &FloorAnalysis,
        budget: Budget,
        schedule: Schedule,
        network: Arc<Network>,
    ) -> Self {
        let both_ways = floor.streets.iter().flatten().map(|streets| (streets, streets.allowed_moves(position)));
        let cost = |allowed: &_| wrong_way_cost(allowed, position);
        let (streets, allowed) = both_ways.min_by(|one, other| cost(&one.1).total_cmp(&cost(&other.1))).unzip();
        let streets = streets.filter(|_| !budget.street_lengths.is_empty());
        let street =
            streets.map(|streets| (StreetSearch::new(streets.clone(), &budget, schedule), StreetTour::new(streets)));
        let open = OpenSearch::new(position, allowed, budget.open);
        let (open_routes, open_moves) = open.room();
        let (street_routes, street_moves) = street.as_ref().map_or((0, 0), |(search, _)| search.room());
        Self {
            open,
            street,
            on_streets: false,
            budget,
            stage: Stage::Listing,
            judge: Judge::new(position, floor, network),
            finder: TourFinder::new(position, position.topology()),
            trail: Trail::new(position),
            shortlist: Shortlist::new(
                open_routes.max(street_routes),
                (open_routes * open_moves).max(street_routes * street_moves),
            ),
        }
    }

    /// The streets, if the last search kept to them.
    pub fn streets(&self) -> Option<&Streets> {
        self.street.as_ref().filter(|_| self.on_streets).map(|(search, _)| &search.graph.streets)
    }

    /// What is added to the cost of the route on the trail, to draw the snake back to the streets.
    pub fn pull(&self) -> f32 {
        if self.on_streets { 0.0 } else { self.open.pull(&self.trail) }
    }

    /// Begins a search, and returns the work that took.
    pub fn start(&mut self, position: &Position) -> usize {
        self.trail.start(position);
        self.shortlist.clear();
        self.stage = Stage::Listing;
        let wanted = self.street.as_mut().filter(|_| self.budget.street_lengths.contains(&position.length()));
        // A snake that was taken over on a nearly full board has no room to get back, and would only make holes.
        let homing = wanted.is_some() && 8 * position.free_cells() >= position.floor_cells();
        let usable = wanted.filter(|(search, _)| search.graph.streets.carry(self.trail.body()));
        self.on_streets = usable.is_some();
        match usable {
            Some((search, _)) => search.start(position),
            None => self.open.start(position, &self.trail, homing),
        }
    }

    /// Does the next small piece, and adds to `work`. The body is in order on `tour`.
    pub fn step(&mut self, position: &Position, tour: &Tour, work: &mut usize) -> Found {
        match self.stage {
            Stage::Listing => self.list(position, tour, work),
            Stage::Judging(index) => self.judge(position, index, work),
            Stage::Certifying(index) => return self.certify(position, tour, index, work),
            Stage::FindingTour(index) => match self.finder.step(position, work) {
                Some(true) => return self.found(index),
                Some(false) => {
                    self.shortlist.refuse(index);
                    self.stage = Stage::Certifying(index + 1);
                }
                None => {}
            },
        }
        Found::NothingYet
    }

    fn list(&mut self, position: &Position, tour: &Tour, work: &mut usize) {
        let done = match self.street.as_mut().filter(|_| self.on_streets) {
            Some((search, _)) => search.step(position, &mut self.shortlist),
            None => self.open.step(position, tour, &mut self.trail, &mut self.shortlist),
        };
        *work += done.unwrap_or_default();
        if done.is_none() {
            if self.on_streets {
                self.shortlist.truncate(self.budget.street_judged);
            }
            self.stage = if self.shortlist.len() > 1 { Stage::Judging(0) } else { Stage::Certifying(0) };
        }
    }

    fn judge(&mut self, position: &Position, index: usize, work: &mut usize) {
        let Some((route, price)) = self.shortlist.get(index) else {
            self.stage = Stage::Certifying(0);
            return;
        };
        self.trail.set_route(route);
        let cost = self.judge.cost(position, &self.trail, work);
        let extra = if self.on_streets { PRICE_SHARE * (price - cost) } else { self.pull() };
        self.shortlist.reprice(index, cost + extra);
        self.stage = Stage::Judging(index + 1);
    }

    /// Takes a tour for a route if one is at hand, and otherwise begins to look for one.
    fn certify(&mut self, position: &Position, model: &Tour, index: usize, work: &mut usize) -> Found {
        let Some((route, _)) = self.shortlist.get(index) else { return Found::NoMore };
        *work += WORK_PER_CELL * position.floor_cells();
        self.trail.set_route(route);
        let (fed, tour) = (self.trail.last_body(), &mut self.finder.tour);
        let build = |(search, builder): &mut (StreetSearch, StreetTour)| {
            builder.build(&search.graph.streets, position, fed, tour)
        };
        if fed.len() == position.floor_cells() || (!self.on_streets && model.orders(fed)) {
            self.finder.tour.copy(model);
            return self.found(index);
        }
        if self.street.as_mut().is_some_and(build) {
            return self.found(index);
        }
        let patience = if position.floor_cells() % 2 == 1 { ODD_PATIENCE } else { PATIENCE };
        self.finder.start(position, fed, Some(model), patience);
        self.stage = Stage::FindingTour(index);
        Found::NothingYet
    }

    fn found(&mut self, index: usize) -> Found {
        self.stage = Stage::Certifying(index + 1);
        self.shortlist.get(index).map_or(Found::NoMore, |(_, cost)| Found::Route { index, cost })
    }
}
