//! `planner`: search for a short route to each food that also leaves the next foods easy.
//!
//! A search lists routes with their costs, and the cheapest after which a tour is found becomes the plan. If
//! there is none, the snake follows the tour that it has, so the win never depends on a search. The
//! [`open_search`] goes in all four directions. The [`street_search`] is quicker, and keeps a long body tidier.

mod comparison;
mod open_search;
mod shortlist;
mod street_search;
pub mod tuning;

use std::ops::Range;

use self::{
    comparison::SearchRecord,
    open_search::{OpenSearch, network::Network},
    shortlist::Shortlist,
    street_search::{
        StreetSearch,
        weights::{Schedule, schedule_for},
    },
};
use super::{
    Effort, Entry,
    explanation::DecisionBasis,
    guarantee::{FloorAnalysis, Guaranteed, Plan, RouteChooser, StreetTour, TourFinder, TourStyle},
    routes::{SLICE, Trail, wrong_way_cost},
};
use crate::game::Position;

/// A floor of fewer cells is left to the open search all game.
const SMALL_FLOOR: usize = 110;
/// The kicks that the tour finder may waste on one route, and on an odd floor, where it has a spare to place.
const PATIENCE: usize = 8;
const ODD_PATIENCE: usize = 20;
const REASON: &str = "planned route";
const WORK_PER_CELL: usize = 30;

pub(super) fn entry() -> Entry {
    Entry::new("planner", "Always wins, in as few moves as it can find", |options| {
        Guaranteed::new(move |position, floor| {
            let (schedule, network) = (schedule_for(position.size()), Network::for_rules(position.rules()));
            Planner::new(position, floor, options.effort, schedule, network)
        })
    })
    .using_effort()
    .promising_win()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Idle,
    Searching,
    /// It is about to look for a tour after the cheapest route that has not been refused.
    Certifying,
    FindingTour,
    Planned,
}

struct Planner {
    open: OpenSearch,
    /// These are there if the floor has streets and is large enough to use them.
    street: Option<(StreetSearch, StreetTour)>,
    on_streets: bool,
    finder: TourFinder,
    stage: Stage,
    trail: Trail,
    shortlist: Shortlist,
    /// The routes of the shortlist after which no tour was found.
    refused: usize,
}

/// The lengths at which the streets serve better than the open search.
fn street_lengths(floor_cells: usize) -> Range<usize> {
    if floor_cells < SMALL_FLOOR {
        return 0..0;
    }
    // The open search gains most on a short snake, and takes longer on a large floor.
    let opening = (floor_cells / 6).min(12_000 / floor_cells).max(12);
    // The streets never move the spare, so each food that falls there costs up to a lap.
    let endgame = if floor_cells % 2 == 1 { floor_cells.isqrt() } else { 0 };
    opening + 1..floor_cells - endgame
}

impl Planner {
    fn new(position: &Position, floor: &FloorAnalysis, effort: Effort, schedule: Schedule, network: Network) -> Self {
        let both_ways = floor.streets.iter().flatten().map(|streets| (streets, streets.allowed_moves(position)));
        let cost = |allowed: &_| wrong_way_cost(allowed, position);
        let (streets, allowed) = both_ways.min_by(|one, other| cost(&one.1).total_cmp(&cost(&other.1))).unzip();
        let streets = streets.filter(|_| !street_lengths(position.floor_cells()).is_empty());
        let street =
            streets.map(|streets| (StreetSearch::new(streets.clone(), effort, schedule), StreetTour::new(streets)));
        let open = OpenSearch::new(position, floor, allowed, effort, network);
        let rooms = [open.room(), street.as_ref().map_or((0, 0), |(search, _)| search.room())];
        let (routes, moves) = (rooms[0].0.max(rooms[1].0), (rooms[0].0 * rooms[0].1).max(rooms[1].0 * rooms[1].1));
        Self {
            open,
            street,
            on_streets: false,
            finder: TourFinder::new(position, position.topology()),
            stage: Stage::Idle,
            trail: Trail::new(position),
            shortlist: Shortlist::new(routes, moves),
            refused: 0,
        }
    }

    fn start(&mut self, position: &Position) -> usize {
        self.trail.start(position);
        self.shortlist.clear();
        self.refused = 0;
        let wanted =
            self.street.as_mut().filter(|_| street_lengths(position.floor_cells()).contains(&position.length()));
        // A snake that was taken over on a nearly full board has no room to get back, and would only make holes.
        let homing = wanted.is_some() && 8 * position.free_cells() >= position.floor_cells();
        let usable = wanted.filter(|(search, _)| search.graph.streets.carry(self.trail.body()));
        self.on_streets = usable.is_some();
        match usable {
            Some((search, _)) => search.start(position),
            None => self.open.start(position, &self.trail, homing),
        }
    }

    fn search(&mut self, position: &Position, plan: &Plan) -> Option<usize> {
        match self.street.as_mut().filter(|_| self.on_streets) {
            Some((search, _)) => search.step(position, &mut self.shortlist),
            None => self.open.step(position, plan.tour(), &mut self.trail, &mut self.shortlist),
        }
    }

    /// Takes up the next route if a tour for it is at hand, and otherwise begins to look for one.
    fn certify(&mut self, position: &Position, plan: &mut Plan) -> Stage {
        let Some((route, _)) = self.shortlist.get(self.refused) else {
            plan.follow_tour(position, TourStyle::Skipping);
            self.trail.set_route(plan.route());
            return Stage::Planned;
        };
        self.trail.set_route(route);
        let (fed, tour) = (self.trail.last_body(), &mut self.finder.tour);
        let built = self
            .street
            .as_mut()
            .is_some_and(|(search, builder)| builder.build(&search.graph.streets, position, fed, tour));
        if plan.adopt(position, route, built.then_some(tour), REASON) {
            return Stage::Planned;
        }
        let patience = if position.floor_cells() % 2 == 1 { ODD_PATIENCE } else { PATIENCE };
        self.finder.start(position, fed, Some(plan.tour()), patience);
        Stage::FindingTour
    }

    fn find_tour(&mut self, position: &Position, plan: &mut Plan, work: &mut usize) -> Stage {
        let Some(found) = self.finder.step(position, work) else { return Stage::FindingTour };
        if found && plan.adopt(position, self.trail.route(), Some(&mut self.finder.tour), REASON) {
            return Stage::Planned;
        }
        self.refused += 1;
        Stage::Certifying
    }
}

impl RouteChooser for Planner {
    fn choose_route(&mut self, position: &Position, plan: &mut Plan) -> bool {
        let mut work = 0;
        while work < SLICE {
            self.stage = match self.stage {
                Stage::Idle | Stage::Planned => {
                    work += self.start(position);
                    Stage::Searching
                }
                Stage::Searching => {
                    let done = self.search(position, plan);
                    work += done.unwrap_or_default();
                    if done.is_some() { Stage::Searching } else { Stage::Certifying }
                }
                Stage::Certifying => {
                    work += WORK_PER_CELL * position.floor_cells();
                    self.certify(position, plan)
                }
                Stage::FindingTour => self.find_tour(position, plan, &mut work),
            };
            if self.stage == Stage::Planned {
                return true;
            }
        }
        false
    }

    fn basis(&self, position: &Position, moves_ahead: usize) -> DecisionBasis {
        let streets = self.street.as_ref().filter(|_| self.on_streets).map(|(search, _)| &search.graph.streets);
        let record =
            SearchRecord { chosen: self.trail.route(), shortlist: &self.shortlist, refused: self.refused, streets };
        DecisionBasis::Weighed(record.comparison(position, moves_ahead))
    }
}
