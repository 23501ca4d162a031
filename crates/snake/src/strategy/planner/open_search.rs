//! The search in all four directions.
//!
//! A beam looks for routes twice: anywhere, and then only along and across the present tour, after which a new
//! tour is all but certain.

use super::shortlist::Shortlist;
use crate::{
    game::Position,
    strategy::{
        guarantee::Tour,
        routes::{AllowedMoves, BeamSize, FoodBeam, Prices, Trail},
    },
};

const WORK_PER_ID: usize = 30;
/// What a move off the streets costs a snake that is heading back to them, in moves.
const PULL: f32 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Anywhere,
    AlongTour,
}

pub(super) struct OpenSearch {
    beam: FoodBeam,
    everywhere: AllowedMoves,
    along_tour: AllowedMoves,
    /// The streets, if the floor has any.
    streets: Option<AllowedMoves>,
    prices: Prices,
    pass: Pass,
}

/// These prices only decide which routes get judged, so they need no fine tuning.
fn prices(position: &Position, pull: f32) -> Prices {
    let (length, floor) = (position.length() as f32, position.floor_cells() as f32);
    // A short snake's shape is soon forgotten.
    let (fill, care) = (length / floor, (4.0 * length / floor).min(1.0));
    Prices {
        loose: (2.0 - fill) * care,
        memory: (3.0 - 1.5 * fill) * floor.sqrt(),
        hole: 1.3,
        hole_life: 0.15 * fill,
        off_street: pull,
        // A body that keeps to the streets, either way round, leaves the free cells in pairs.
        change: 0.5 * care,
        ahead: 1.0 + 0.9 * care,
        margin: 16.0 + floor.sqrt() + 0.3 * length,
    }
}

impl OpenSearch {
    pub fn new(position: &Position, streets: Option<AllowedMoves>, beam_size: BeamSize) -> Self {
        Self {
            beam: FoodBeam::new(position, beam_size),
            everywhere: AllowedMoves::everywhere(position),
            along_tour: AllowedMoves::everywhere(position),
            streets,
            prices: Prices::CAREFUL,
            pass: Pass::Anywhere,
        }
    }

    /// The most routes that it lists, and the most moves in one.
    pub fn room(&self) -> (usize, usize) {
        (2 * self.beam.beam_size.finalists, self.beam.max_moves)
    }

    /// Begins a search, and returns the work that took. One that is `homing` heads back to the streets.
    pub fn start(&mut self, position: &Position, trail: &Trail, homing: bool) -> usize {
        self.prices = prices(position, if homing { PULL } else { 0.0 });
        self.pass = Pass::Anywhere;
        self.beam.start(position, trail, &self.everywhere)
    }

    /// What it adds to the cost of the trail's route, to draw the snake back to the streets.
    pub fn pull(&self, trail: &Trail) -> f32 {
        let (fed, Some(streets)) = (trail.last_body(), &self.streets) else { return 0.0 };
        let laid = fed[fed.len().saturating_sub(trail.route().len() + 1)..].windows(2);
        self.prices.off_street * laid.filter(|link| !streets.allows(link[0], link[1])).count() as f32
    }

    /// Does the next small piece. Returns the work that took, or `None` once every route is listed.
    pub fn step(
        &mut self,
        position: &Position,
        tour: &Tour,
        trail: &mut Trail,
        shortlist: &mut Shortlist,
    ) -> Option<usize> {
        let allowed = if self.pass == Pass::Anywhere { &self.everywhere } else { &self.along_tour };
        if let Some(work) = self.beam.step(allowed, self.streets.as_ref().unwrap_or(&self.everywhere), &self.prices) {
            return Some(work);
        }
        for &finish in &self.beam.finishes {
            trail.set_route_reversed(self.beam.ids_back(finish));
            if self.pass == Pass::Anywhere || !shortlist.has(trail.route()) {
                shortlist.add(trail.route(), finish.cost);
            }
        }
        if self.pass == Pass::AlongTour {
            return None;
        }
        self.pass = Pass::AlongTour;
        self.along_tour.set(position, |from, to| tour.follows_or_crosses(from, to));
        Some(WORK_PER_ID * position.size().id_count() + self.beam.start(position, trail, &self.along_tour))
    }
}
