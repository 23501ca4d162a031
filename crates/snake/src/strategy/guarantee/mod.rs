//! What `cycle`, `shortcut` and `planner` share: the reason that they win.
//!
//! The invariant is that the snake has a [`Plan`]: a legal route, and a [`Tour`] that has the body in order
//! at the end of it. From there, following the tour is safe, keeps the order and reaches the food, so there
//! is always a next plan. `docs/planner.md` has the proof. A [`RouteChooser`] goes from plan to plan, and
//! [`Guaranteed`] finds the first, from wherever another player left the snake.

mod floor_analysis;
mod lookahead;
mod plan;
mod recovery;
mod street_tour;
mod streets;
mod survival;
mod tour;
mod tour_finder;
mod trap_guard;

pub(super) use floor_analysis::FloorAnalysis;
pub use floor_analysis::is_guaranteed;
pub(super) use plan::{Plan, TourStyle};
pub(super) use street_tour::StreetTour;
pub(super) use streets::{CROSS, ROUND, Streets};
pub(super) use tour::Tour;
pub(super) use tour_finder::TourFinder;

use std::ops::ControlFlow;

use self::{floor_analysis::FloorAnalyser, recovery::Recovery, survival::Survival};
use super::{Answer, Assurance, Explanation, Strategy, explanation::DecisionBasis, routes::SLICE};
use crate::game::Position;

/// A route chooser reaches any food within this many laps of the board.
const LAPS_TO_FOOD: usize = 2;

/// Chooses the route to each food.
pub(super) trait RouteChooser: Send + Sync {
    /// Does a slice of work on a plan whose route is spent, and says whether it now has one to the food.
    fn choose_route(&mut self, position: &Position, plan: &mut Plan) -> bool;

    /// What it went by for its last route, of which this many moves lie ahead of `position`.
    fn basis(&self, position: &Position, moves_ahead: usize) -> DecisionBasis;
}

impl RouteChooser for TourStyle {
    fn choose_route(&mut self, position: &Position, plan: &mut Plan) -> bool {
        plan.follow_tour(position, *self);
        true
    }

    fn basis(&self, _: &Position, _: usize) -> DecisionBasis {
        DecisionBasis::Tour { may_skip: *self == Self::Skipping }
    }
}

/// The strategy that a [`RouteChooser`] makes.
pub(super) struct Guaranteed<P, F> {
    new_chooser: F,
    phase: Phase<P>,
    /// The snake's length, if recovery took so long that the game could stall before the next meal.
    starving_at: Option<usize>,
}

enum Phase<P> {
    Analysing(Box<FloorAnalyser>),
    /// No tour of this floor was found.
    Surviving(Box<Survival>),
    Recovering(Box<Recovery>),
    Winning {
        plan: Box<Plan>,
        chooser: P,
        /// Until then, the route is the one that recovery ended on.
        has_chosen: bool,
    },
}

impl<P: RouteChooser, F: Fn(&Position, &FloorAnalysis) -> P> Guaranteed<P, F> {
    pub fn new(new_chooser: F) -> Self {
        Self { new_chooser, phase: Phase::Analysing(Box::default()), starving_at: None }
    }
}

impl<P: RouteChooser, F: Fn(&Position, &FloorAnalysis) -> P + Send + Sync> Strategy for Guaranteed<P, F> {
    fn decide(&mut self, position: &Position) -> Answer {
        let mut work = 0;
        while work < SLICE {
            match &mut self.phase {
                Phase::Analysing(analyser) => match analyser.step(position, &mut work) {
                    Some(Some(floor)) => self.phase = Phase::Recovering(Box::new(Recovery::new(floor, position))),
                    Some(None) => self.phase = Phase::Surviving(Box::new(Survival::new(position))),
                    None => {}
                },
                Phase::Surviving(survival) => return survival.decide(position),
                Phase::Recovering(recovery) => {
                    let plan = match recovery.decide(position, work) {
                        ControlFlow::Continue(answer) => return answer,
                        ControlFlow::Break(plan) => plan,
                    };
                    let moves_to_meal = plan.moves_left() + LAPS_TO_FOOD * position.floor_cells();
                    let starving = recovery.hunger.moves(position) + moves_to_meal as u64 >= position.stall_limit();
                    self.starving_at = starving.then_some(position.length());
                    self.phase = Phase::Winning {
                        plan,
                        chooser: (self.new_chooser)(position, &recovery.plan_finder.floor),
                        has_chosen: false,
                    };
                    work += 100 * position.floor_cells();
                }
                Phase::Winning { plan, chooser, has_chosen } => {
                    *has_chosen |= plan.moves_left() == 0;
                    if plan.moves_left() == 0 && !chooser.choose_route(position, plan) {
                        break;
                    }
                    let starving = self.starving_at == Some(position.length());
                    let assurance = if starving { Assurance::Recovering } else { Assurance::WinGuaranteed };
                    return match plan.advance(position) {
                        Some(decision) => decision.with_assurance(assurance).into(),
                        None => Answer::Failed(tr!("the position does not follow from its own moves").to_owned()),
                    };
                }
            }
        }
        Answer::Thinking
    }

    fn explain(&self, position: &Position) -> Explanation {
        match &self.phase {
            Phase::Analysing(_) => Explanation::default(),
            Phase::Surviving(survival) => survival.explain(position),
            Phase::Recovering(recovery) => recovery.explain(position).on(DecisionBasis::Recovery),
            Phase::Winning { plan, has_chosen: false, .. } => plan.explain(position).on(DecisionBasis::Recovery),
            Phase::Winning { plan, chooser, .. } => {
                plan.explain(position).on(chooser.basis(position, plan.moves_left() + 1))
            }
        }
    }
}
