//! Looks for a [`Plan`] in a position that has none: a tour now, after given moves, or after some route to the food.

use tailchaser_grid::CellId;

use super::REASON;
use crate::{
    game::Position,
    strategy::{
        guarantee::{Plan, StreetTour, Survey, Tour, Weaver},
        routes::{Breadth, FoodBeam, Lanes, Prices, Trail},
    },
};

const BREADTH: Breadth = Breadth { width: 96, per_cell: 12, finalists: 48 };
/// The kicks that a glance may waste, and that a thorough look may.
const HASTY: usize = 8;
const PATIENT: usize = 200;

/// How far the closer goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Glance,
    Thorough,
    /// A thorough look, and then one after each of the best routes to the food.
    Food,
}

#[derive(Clone, Copy)]
enum Stage {
    Fitting,
    /// This many routes to the food have been taken up.
    Weaving(usize),
    Searching,
}

pub(super) struct Closer {
    stage: Stage,
    reach: Reach,
    trail: Trail,
    /// These are built when first needed: a new game is on the floor's own tour.
    weaver: Option<Weaver>,
    search: Option<(FoodBeam, Lanes)>,
}

impl Closer {
    pub fn new(position: &Position) -> Self {
        Self { stage: Stage::Fitting, reach: Reach::Glance, trail: Trail::new(position), weaver: None, search: None }
    }

    pub fn start(&mut self, position: &Position, route: impl Iterator<Item = CellId>, reach: Reach) {
        (self.stage, self.reach) = (Stage::Fitting, reach);
        self.trail.start(position);
        route.for_each(|id| self.trail.push(id));
    }

    /// Does the next small piece, and adds to `work`. Once it is done, it gives the plan if it found one.
    pub fn step(&mut self, position: &Position, survey: &mut Survey, work: &mut usize) -> Option<Option<Plan>> {
        match self.stage {
            Stage::Fitting => {
                *work += 20 * position.floor_cells();
                if let Some(plan) = self.fit(position, survey) {
                    return Some(Some(plan));
                }
                let patience = if self.reach == Reach::Glance { HASTY } else { PATIENT };
                let weaver = self.weaver.get_or_insert_with(|| Weaver::new(position));
                *work += weaver.start(position, self.trail.last_body(), Some(&survey.tour), patience);
                self.stage = Stage::Weaving(0);
            }
            Stage::Weaving(taken) => {
                let weaver = self.weaver.as_mut()?;
                if weaver.step(position, work)?
                    && let Some(plan) = Plan::new(position, self.trail.route(), weaver.tour.clone(), REASON)
                {
                    return Some(Some(plan));
                }
                if taken > 0 {
                    return self.take_up(taken, position, survey, work);
                } else if self.reach != Reach::Food {
                    return Some(None);
                }
                let new_search = || (FoodBeam::new(position, BREADTH), Lanes::everywhere(position));
                let (beam, lanes) = self.search.get_or_insert_with(new_search);
                *work += beam.start(position, &self.trail, lanes);
                self.stage = Stage::Searching;
            }
            Stage::Searching => {
                let (beam, lanes) = self.search.as_mut()?;
                match beam.step(lanes, lanes, &Prices::CAREFUL) {
                    Some(done) => *work += done,
                    None => return self.take_up(0, position, survey, work),
                }
            }
        }
        None
    }

    /// The plan of a body that is in the order of the floor's own tour, or on its streets.
    fn fit(&self, position: &Position, survey: &mut Survey) -> Option<Plan> {
        let body = self.trail.last_body();
        let tour = if body.len() == position.floor_cells() || survey.tour.face(body) {
            survey.tour.clone()
        } else {
            let streets = survey.streets.iter().flatten().find(|streets| streets.carry(body))?;
            let mut tour = Tour::new(position);
            StreetTour::new(streets).lay(streets, position, body, &mut tour).then_some(tour)?
        };
        Plan::new(position, self.trail.route(), tour, REASON)
    }

    /// Begins to weave after the finished route with this index, or gives up if there is none.
    fn take_up(
        &mut self,
        index: usize,
        position: &Position,
        survey: &Survey,
        work: &mut usize,
    ) -> Option<Option<Plan>> {
        let ((beam, _), weaver) = self.search.as_ref().zip(self.weaver.as_mut())?;
        let Some(&finish) = beam.finishes().get(index) else { return Some(None) };
        self.trail.lay_back(beam.ids_back(finish));
        if position.free_cells() == 1 {
            return Some(Plan::new(position, self.trail.route(), survey.tour.clone(), REASON));
        }
        *work += weaver.start(position, self.trail.last_body(), Some(&survey.tour), HASTY);
        self.stage = Stage::Weaving(index + 1);
        None
    }
}
