//! `planner`: search for a short route to each food that also leaves the next foods easy.
//!
//! A [`route_search`] lists routes, a [`judge`] weighs them, and the cheapest after which a tour is found becomes the
//! plan. If there is none, the snake follows the tour that it has, so the win never depends on a search. Where the
//! [`budget`] allows, a [`lookahead`] weighs the best few again.

mod budget;
mod comparison;
mod judge;
mod lookahead;
mod open_search;
mod route_search;
mod shortlist;
mod street_search;
pub mod tuning;

use std::sync::Arc;

use self::{
    budget::Budget,
    comparison::SearchRecord,
    judge::network::Network,
    lookahead::Lookahead,
    route_search::{Found, RouteSearch},
    street_search::weights::{Schedule, schedule_for},
};
use super::{
    Effort, Entry,
    explanation::DecisionBasis,
    guarantee::{FloorAnalysis, Guaranteed, Plan, RouteChooser, Tour, TourStyle},
    routes::SLICE,
};
use crate::game::Position;

const REASON: &str = msgid!("planned route");

pub(super) fn entry() -> Entry {
    Entry::new("planner", msgid!("Always wins, in as few moves as it can find"), |options| {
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
    /// It is looking one food ahead of the route with this index.
    LookingAhead(usize),
}

struct Planner {
    search: RouteSearch,
    lookahead: Option<Lookahead>,
    stage: Stage,
    /// The tour after the cheapest route that has one.
    best_tour: Tour,
}

impl Planner {
    fn new(
        position: &Position,
        floor: &FloorAnalysis,
        effort: Effort,
        schedule: Schedule,
        network: Arc<Network>,
    ) -> Self {
        let search = |budget| RouteSearch::new(position, floor, budget, schedule, network.clone());
        let budget = Budget::new(effort, position.floor_cells());
        let lookahead = |breadth| Lookahead::new(position, search(budget.imagined(position.floor_cells())), breadth);
        Self {
            lookahead: budget.lookahead.map(lookahead),
            search: search(budget),
            stage: Stage::Idle,
            best_tour: Tour::new(position),
        }
    }

    /// Does the next small piece, and adds to `work`. It is idle again once the choice is made.
    fn step(&mut self, position: &Position, tour: &Tour, work: &mut usize) -> Stage {
        let search = &mut self.search;
        match (self.stage, &mut self.lookahead) {
            (Stage::Idle, lookahead) => {
                *work += search.start(position);
                lookahead.iter_mut().for_each(Lookahead::reset);
                Stage::Searching
            }
            (Stage::LookingAhead(index), Some(lookahead)) => {
                let Some(cost) = lookahead.step(&search.finder.tour, work) else { return self.stage };
                if search.shortlist.reprice(index, cost) == search.shortlist.refused {
                    std::mem::swap(&mut self.best_tour, &mut search.finder.tour);
                }
                if lookahead.wants_next(position, &search.shortlist, index) { Stage::Searching } else { Stage::Idle }
            }
            (_, lookahead) => match (search.step(position, tour, work), lookahead) {
                (Found::NothingYet, _) => Stage::Searching,
                (Found::NoMore, _) => Stage::Idle,
                (Found::Route { index, cost }, Some(lookahead))
                    if lookahead.wants(position, &search.shortlist, index) =>
                {
                    *work += lookahead.start(position, search, cost);
                    Stage::LookingAhead(index)
                }
                (Found::Route { .. }, _) => {
                    std::mem::swap(&mut self.best_tour, &mut search.finder.tour);
                    Stage::Idle
                }
            },
        }
    }
}

impl RouteChooser for Planner {
    fn choose_route(&mut self, position: &Position, plan: &mut Plan) -> bool {
        let mut work = 0;
        loop {
            self.stage = self.step(position, plan.tour(), &mut work);
            match self.stage {
                Stage::Idle => break,
                _ if work >= SLICE => return false,
                _ => {}
            }
        }
        let shortlist = &mut self.search.shortlist;
        let best = shortlist.get(shortlist.refused);
        if !best.is_some_and(|(route, _)| plan.adopt(position, route, Some(&mut self.best_tour), REASON)) {
            if best.is_some() {
                debug_assert!(false, "a route was certified wrongly");
                shortlist.clear();
            }
            plan.follow_tour(position, TourStyle::Skipping);
        }
        self.search.trail.set_route(plan.route());
        true
    }

    fn basis(&self, position: &Position, moves_ahead: usize) -> DecisionBasis {
        let RouteSearch { trail, shortlist, .. } = &self.search;
        let record = SearchRecord { chosen: trail.route(), shortlist, streets: self.search.streets() };
        DecisionBasis::Weighed(record.comparison(position, moves_ahead))
    }
}
