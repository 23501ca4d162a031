//! Looks for a [`Plan`] in a position that has none: a tour now, after given moves, or after some route to the food.

use tailchaser_grid::CellId;

use super::REASON;
use crate::{
    game::Position,
    strategy::{
        guarantee::{FloorAnalysis, Plan, StreetTour, Tour, TourFinder},
        routes::{AllowedMoves, BeamSize, FoodBeam, Prices, Trail},
    },
};

const BEAM_SIZE: BeamSize = BeamSize { width: 96, per_cell: 12, finalists: 48 };
/// The kicks that a quick look may waste, and that a thorough look may.
const HASTY: usize = 8;
const PATIENT: usize = 200;

/// How far the plan finder goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Thoroughness {
    Quick,
    Thorough,
    /// A thorough look, and then one after each of the best routes to the food.
    AfterFood,
}

#[derive(Clone, Copy)]
enum Stage {
    Fitting,
    /// This many routes to the food have been tried.
    FindingTour(usize),
    Searching,
}

pub(in crate::strategy) struct PlanFinder {
    pub floor: FloorAnalysis,
    stage: Stage,
    thoroughness: Thoroughness,
    trail: Trail,
    /// These are built when first needed: a new game is on the floor's own tour.
    finder: Option<TourFinder>,
    search: Option<(FoodBeam, AllowedMoves)>,
}

impl PlanFinder {
    pub fn new(floor: FloorAnalysis, position: &Position) -> Self {
        Self {
            floor,
            stage: Stage::Fitting,
            thoroughness: Thoroughness::Quick,
            trail: Trail::new(position),
            finder: None,
            search: None,
        }
    }

    pub(super) fn start(
        &mut self,
        position: &Position,
        route: impl Iterator<Item = CellId>,
        thoroughness: Thoroughness,
    ) {
        (self.stage, self.thoroughness) = (Stage::Fitting, thoroughness);
        self.trail.start(position);
        route.for_each(|id| self.trail.push(id));
    }

    /// Does the next small piece, and adds to `work`. Once it is done, it gives the plan if it found one.
    pub fn step(&mut self, position: &Position, work: &mut usize) -> Option<Option<Plan>> {
        match self.stage {
            Stage::Fitting => {
                *work += 20 * position.floor_cells();
                if let Some(plan) = self.fit(position) {
                    return Some(Some(plan));
                }
                let patience = if self.thoroughness == Thoroughness::Quick { HASTY } else { PATIENT };
                let finder = self.finder.get_or_insert_with(|| TourFinder::new(position, position.topology()));
                *work += finder.start(position, self.trail.last_body(), Some(&self.floor.tour), patience);
                self.stage = Stage::FindingTour(0);
            }
            Stage::FindingTour(taken) => {
                let finder = self.finder.as_mut()?;
                if finder.step(position, work)?
                    && let Some(plan) = Plan::new(position, self.trail.route(), finder.tour.clone(), REASON)
                {
                    return Some(Some(plan));
                }
                if taken > 0 {
                    return self.try_route(taken, position, work);
                } else if self.thoroughness != Thoroughness::AfterFood {
                    return Some(None);
                }
                let new_search = || (FoodBeam::new(position, BEAM_SIZE), AllowedMoves::everywhere(position));
                let (beam, allowed) = self.search.get_or_insert_with(new_search);
                *work += beam.start(position, &self.trail, allowed);
                self.stage = Stage::Searching;
            }
            Stage::Searching => {
                let (beam, allowed) = self.search.as_mut()?;
                match beam.step(allowed, allowed, &Prices::CAREFUL) {
                    Some(done) => *work += done,
                    None => return self.try_route(0, position, work),
                }
            }
        }
        None
    }

    /// The plan of a body that is in the order of the floor's own tour, or on its streets.
    fn fit(&mut self, position: &Position) -> Option<Plan> {
        let body = self.trail.last_body();
        let tour = if body.len() == position.floor_cells() || self.floor.tour.face(body) {
            self.floor.tour.clone()
        } else {
            let streets = self.floor.streets.iter().flatten().find(|streets| streets.carry(body))?;
            let mut tour = Tour::new(position);
            StreetTour::new(streets).build(streets, position, body, &mut tour).then_some(tour)?
        };
        Plan::new(position, self.trail.route(), tour, REASON)
    }

    /// Begins to look for a tour after the finished route with this index, or gives up if there is none.
    fn try_route(&mut self, index: usize, position: &Position, work: &mut usize) -> Option<Option<Plan>> {
        let ((beam, _), finder) = self.search.as_ref().zip(self.finder.as_mut())?;
        let Some(&finish) = beam.finishes.get(index) else { return Some(None) };
        self.trail.set_route_reversed(beam.ids_back(finish));
        if position.free_cells() == 1 {
            return Some(Plan::new(position, self.trail.route(), self.floor.tour.clone(), REASON));
        }
        *work += finder.start(position, self.trail.last_body(), Some(&self.floor.tour), HASTY);
        self.stage = Stage::FindingTour(index + 1);
        None
    }
}
