//! What `cycle`, `shortcut` and `planner` share: the reason that they win.
//!
//! The invariant is that the whole body lies along the one-way [`Streets`]. Such a body is always in the
//! order of some [`Tour`], and following that tour is safe, keeps the invariant and reaches the food.
//! `docs/planner.md` has the proof. A [`Pilot`] steers a snake that is on the streets, and
//! [`Guaranteed`] gets it there from wherever another player left it.

mod forest;
mod recovery;
mod ring_road;
mod streets;
mod tour;
mod tour_pilot;

pub(super) use forest::{Branch, Forest};
pub(super) use streets::{CROSS, ROUND, Streets};
pub(super) use tour::Tour;
pub(super) use tour_pilot::TourPilot;

use self::{
    recovery::{Arrival, Recovery, Streetless},
    ring_road::RingRoad,
};
use super::{Answer, Assurance, Decision, Explanation, Strategy};
use crate::{game::Position, grid::Spot};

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
    /// The snake's length, if recovery took so long that the game could stall before the next meal.
    starving_at: Option<usize>,
}

enum Phase<P> {
    /// It has yet to see the board.
    New,
    /// No streets can be laid among these walls.
    Streetless(Box<Streetless>),
    Recovering(Box<Recovery>),
    OnStreets {
        streets: Streets,
        pilot: P,
    },
    /// The board was too full to reach the streets, but the body lies on some other tour.
    OnRingRoad(RingRoad),
}

impl<P: Pilot, F: Fn(&Streets) -> P> Guaranteed<P, F> {
    pub fn new(new_pilot: F) -> Self {
        Self { new_pilot, phase: Phase::New, starving_at: None }
    }
}

impl<P: Pilot, F: Fn(&Streets) -> P + Send + Sync> Strategy for Guaranteed<P, F> {
    fn decide(&mut self, position: &Position) -> Answer {
        loop {
            self.phase = match &mut self.phase {
                Phase::New => match Streets::both_ways(position.grid()) {
                    Some(both_ways) => Phase::Recovering(Box::new(Recovery::new(both_ways, position))),
                    None => Phase::Streetless(Box::new(Streetless::new())),
                },
                Phase::Streetless(cautious) => return assured(cautious.decide(position), Assurance::NotOnThisLevel),
                Phase::Recovering(recovery) => {
                    let Some(arrival) = recovery.arrival(position) else { return recovery.decide(position) };
                    let fast = recovery.hunger(position) + LAPS_TO_FOOD * position.floor_cells() as u64;
                    self.starving_at = (fast >= position.stall_limit()).then_some(position.length());
                    match arrival {
                        Arrival::Streets(streets) => Phase::OnStreets { pilot: (self.new_pilot)(&streets), streets },
                        Arrival::Tour(tour) => Phase::OnRingRoad(RingRoad::new(tour, position)),
                    }
                }
                Phase::OnStreets { streets, pilot } => {
                    let Some((stop, reason)) = pilot.steer(streets, position) else { return Answer::Thinking };
                    return winning(position, streets.spot_for(stop, position), reason, self.starving_at);
                }
                Phase::OnRingRoad(road) => {
                    return winning(position, road.advance(), "following the tour", self.starving_at);
                }
            };
        }
    }

    fn explain(&self, position: &Position) -> Explanation {
        match &self.phase {
            Phase::New => Explanation::default(),
            Phase::Streetless(cautious) => cautious.explain(position),
            Phase::Recovering(recovery) => recovery.explain(position),
            Phase::OnRingRoad(road) => road.explain(position),
            Phase::OnStreets { streets, pilot } => {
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

/// The answer that takes the head to `next`, on its way to the win.
fn winning(position: &Position, next: Spot, reason: &'static str, starving_at: Option<usize>) -> Answer {
    let way = position.size().around(position.head_spot()).into_iter().find(|&(_, spot)| spot == next);
    let direction = way.map_or(position.heading(), |(direction, _)| direction);
    let starving = starving_at == Some(position.length());
    let assurance = if starving { Assurance::Recovering } else { Assurance::WinGuaranteed };
    Decision::new(direction, reason).with_assurance(assurance).into()
}
