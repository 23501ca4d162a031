//! What `cycle`, `shortcut` and `planner` share: the reason that they win.
//!
//! The invariant is that the whole body lies along the one-way [`Streets`]. Such a body is always in the
//! order of some [`Tour`], and following that tour is safe, keeps the invariant and reaches the food.
//! `docs/planner.md` has the proof. A [`Pilot`] steers a snake that is on the streets, and
//! [`Guaranteed`] gets it there from wherever another player left it.

mod forest;
mod recovery;
mod streets;
mod tour;
mod tour_pilot;

pub(super) use forest::{Branch, Forest};
pub(super) use streets::{CROSS, ROUND, Streets};
pub(super) use tour::Tour;
pub(super) use tour_pilot::TourPilot;

use self::recovery::Recovery;
use super::{Answer, Assurance, Decision, Explanation, Strategy, tail_chase};
use crate::{
    game::Position,
    grid::{Direction, Spot},
};

/// A pilot reaches any food within this many laps of the board.
const LAPS_TO_FOOD: u64 = 2;

/// Steers a snake that is on the streets, and keeps it there.
pub(super) trait Pilot: Send + Sync {
    /// The next stop and the reason for it, or `None` after a slice of work that did not settle it.
    fn steer(&mut self, streets: &Streets, position: &Position) -> Option<(Spot, &'static str)>;

    fn explain(&self, streets: &Streets, position: &Position) -> Explanation;
}

/// The strategy that a [`Pilot`] makes.
pub(super) struct Guaranteed<P, F> {
    new_pilot: F,
    phase: Phase<P>,
}

enum Phase<P> {
    /// It has yet to see the board.
    New,
    /// No streets can be laid among these walls.
    Streetless(Box<dyn Strategy>),
    Recovering(Box<Recovery>),
    OnStreets {
        streets: Streets,
        pilot: P,
        /// The snake's length, if recovery took so long that the game could stall before the next meal.
        starving_at: Option<usize>,
    },
}

impl<P: Pilot, F: Fn(&Streets) -> P> Guaranteed<P, F> {
    pub fn new(new_pilot: F) -> Self {
        Self { new_pilot, phase: Phase::New }
    }

    fn on_streets(&self, streets: Streets, position: &Position, hunger: u64) -> Phase<P> {
        let starving = hunger + LAPS_TO_FOOD * position.floor_cells() as u64 >= position.stall_limit();
        let pilot = (self.new_pilot)(&streets);
        Phase::OnStreets { streets, pilot, starving_at: starving.then_some(position.length()) }
    }
}

impl<P: Pilot, F: Fn(&Streets) -> P + Send + Sync> Strategy for Guaranteed<P, F> {
    fn decide(&mut self, position: &Position) -> Answer {
        loop {
            self.phase = match &mut self.phase {
                Phase::New => match Streets::both_ways(position.grid()) {
                    Some(both_ways) => Phase::Recovering(Box::new(Recovery::new(both_ways, position))),
                    None => Phase::Streetless(tail_chase::entry().build()),
                },
                Phase::Streetless(cautious) => return assured(cautious.decide(position), Assurance::NotOnThisLevel),
                Phase::Recovering(recovery) => match recovery.arrival(position) {
                    Some((streets, hunger)) => self.on_streets(streets, position, hunger),
                    None => return recovery.decide(position),
                },
                Phase::OnStreets { streets, pilot, starving_at } => {
                    let Some((stop, reason)) = pilot.steer(streets, position) else { return Answer::Thinking };
                    let starving = *starving_at == Some(position.length());
                    let assurance = if starving { Assurance::Recovering } else { Assurance::WinGuaranteed };
                    let direction = direction_to(position, streets.spot_for(stop, position));
                    return Decision::new(direction, reason).with_assurance(assurance).into();
                }
            };
        }
    }

    fn explain(&self, position: &Position) -> Explanation {
        match &self.phase {
            Phase::New => Explanation::default(),
            Phase::Streetless(cautious) => cautious.explain(position),
            Phase::Recovering(recovery) => recovery.explain(position),
            Phase::OnStreets { streets, pilot, .. } => {
                let mut explanation = pilot.explain(streets, position);
                // A pilot names twins by their stop. Draw the one that has the food.
                let (size, stop) = (position.size(), streets.food(position));
                if let Some(food) = position.food() {
                    let in_tour = explanation.tour.iter_mut().find(|cell| size.spot(**cell) == stop);
                    let in_route = explanation.route.last_mut().filter(|cell| size.spot(**cell) == stop);
                    in_tour.into_iter().chain(in_route).for_each(|cell| *cell = food);
                }
                explanation
            }
        }
    }
}

fn assured(answer: Answer, assurance: Assurance) -> Answer {
    match answer {
        Answer::Decided(decision) => decision.with_assurance(assurance).into(),
        other => other,
    }
}

/// The move that takes the head to a spot beside it.
fn direction_to(position: &Position, next: Spot) -> Direction {
    let around = position.size().around(position.head_spot());
    around.into_iter().find(|&(_, spot)| spot == next).map_or(position.heading(), |(direction, _)| direction)
}
