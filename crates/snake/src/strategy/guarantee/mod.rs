//! What `cycle`, `shortcut` and `planner` share: the reason that they win.
//!
//! The invariant is that the snake has a [`Plan`]: a legal route, and a [`Tour`] that has the body in order
//! at the end of it. From there, following the tour is safe, keeps the order and reaches the food, so there
//! is always a next plan. `docs/planner.md` has the proof. A [`Pilot`] goes from plan to plan, and
//! [`Guaranteed`] finds the first, from wherever another player left the snake.

mod guard;
mod moves;
mod plan;
mod recovery;
mod street_tour;
mod streets;
mod survey;
mod survival;
mod tour;
mod weaver;

pub(super) use plan::{Pace, Plan};
pub(super) use street_tour::StreetTour;
pub(super) use streets::{CROSS, ROUND, Streets};
pub(super) use survey::Survey;
pub use survey::is_guaranteed;
pub(super) use tour::Tour;
pub(super) use weaver::Weaver;

use self::{
    recovery::{Progress, Recovery},
    survey::Surveyor,
    survival::Survival,
};
use super::{Answer, Assurance, Explanation, Strategy, explanation::DecisionBasis, routes::SLICE};
use crate::game::Position;

/// A pilot reaches any food within this many laps of the board.
const LAPS_TO_FOOD: usize = 2;

/// Chooses the route to each food.
pub(super) trait Pilot: Send + Sync {
    /// Does a slice of work on a plan whose route is spent, and says whether it now has one to the food.
    fn renew(&mut self, position: &Position, plan: &mut Plan) -> bool;

    /// What it went by for its last route, of which this many moves lie ahead of `position`.
    fn basis(&self, position: &Position, moves_ahead: usize) -> DecisionBasis;
}

impl Pilot for Pace {
    fn renew(&mut self, position: &Position, plan: &mut Plan) -> bool {
        plan.follow_tour(position, *self);
        true
    }

    fn basis(&self, _: &Position, _: usize) -> DecisionBasis {
        DecisionBasis::Tour { may_skip: *self == Self::Skipping }
    }
}

/// The strategy that a [`Pilot`] makes.
pub(super) struct Guaranteed<P, F> {
    new_pilot: F,
    phase: Phase<P>,
    /// The snake's length, if recovery took so long that the game could stall before the next meal.
    starving_at: Option<usize>,
}

enum Phase<P> {
    Surveying(Box<Surveyor>),
    /// No tour of this floor was found.
    Surviving(Box<Survival>),
    Recovering(Box<Recovery>),
    Winning {
        plan: Box<Plan>,
        pilot: P,
        /// Until then, the route is the one that recovery ended on.
        has_piloted: bool,
    },
}

impl<P: Pilot, F: Fn(&Position, &Survey) -> P> Guaranteed<P, F> {
    pub fn new(new_pilot: F) -> Self {
        Self { new_pilot, phase: Phase::Surveying(Box::default()), starving_at: None }
    }
}

impl<P: Pilot, F: Fn(&Position, &Survey) -> P + Send + Sync> Strategy for Guaranteed<P, F> {
    fn decide(&mut self, position: &Position) -> Answer {
        let mut work = 0;
        while work < SLICE {
            match &mut self.phase {
                Phase::Surveying(surveyor) => match surveyor.step(position, &mut work) {
                    Some(Some(survey)) => self.phase = Phase::Recovering(Box::new(Recovery::new(survey, position))),
                    Some(None) => self.phase = Phase::Surviving(Box::new(Survival::new(position))),
                    None => {}
                },
                Phase::Surviving(survival) => return survival.decide(position),
                Phase::Recovering(recovery) => {
                    let plan = match recovery.decide(position, work) {
                        Progress::Answer(answer) => return answer,
                        Progress::Arrived(plan) => plan,
                    };
                    let fast = plan.moves_left() + LAPS_TO_FOOD * position.floor_cells();
                    let starving = recovery.hunger.moves(position) + fast as u64 >= position.stall_limit();
                    self.starving_at = starving.then_some(position.length());
                    self.phase = Phase::Winning {
                        plan,
                        pilot: (self.new_pilot)(position, &recovery.survey),
                        has_piloted: false,
                    };
                    work += 100 * position.floor_cells();
                }
                Phase::Winning { plan, pilot, has_piloted } => {
                    *has_piloted |= plan.moves_left() == 0;
                    if plan.moves_left() == 0 && !pilot.renew(position, plan) {
                        break;
                    }
                    let starving = self.starving_at == Some(position.length());
                    let assurance = if starving { Assurance::Recovering } else { Assurance::WinGuaranteed };
                    return match plan.advance(position) {
                        Some(decision) => decision.with_assurance(assurance).into(),
                        None => Answer::Failed("the position does not follow from its own moves".to_owned()),
                    };
                }
            }
        }
        Answer::Thinking
    }

    fn explain(&self, position: &Position) -> Explanation {
        match &self.phase {
            Phase::Surveying(_) => Explanation::default(),
            Phase::Surviving(survival) => survival.explain(position),
            Phase::Recovering(recovery) => recovery.explain(position).on(DecisionBasis::Recovery),
            Phase::Winning { plan, has_piloted: false, .. } => plan.explain(position).on(DecisionBasis::Recovery),
            Phase::Winning { plan, pilot, .. } => {
                plan.explain(position).on(pilot.basis(position, plan.moves_left() + 1))
            }
        }
    }
}
