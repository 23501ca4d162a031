//! The search in all four directions.
//!
//! A beam looks for routes twice: anywhere, and then only along and across the present tour, after which a new
//! tour is all but certain. A learned [`network`] weighs each by the [`features`] of the body that it leaves.

mod cell_set;
pub(super) mod features;
pub(super) mod network;

use self::{features::FeatureExtractor, network::Network};
use super::shortlist::Shortlist;
use crate::{
    game::Position,
    strategy::{
        Effort,
        guarantee::{FloorAnalysis, Tour},
        routes::{AllowedMoves, BeamSize, FoodBeam, Prices, Trail},
    },
};

const WORK_PER_ID: usize = 30;
/// What a move off the streets costs a snake that is heading back to them, in moves.
const PULL: f32 = 4.0;
/// The floor cells for each of its own that make a snake very short.
const VERY_SHORT: usize = 32;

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
    extractor: FeatureExtractor,
    network: Network,
    prices: Prices,
    pass: Pass,
    /// The finished routes of this pass that have been weighed, once its beam has ended.
    weighed: Option<usize>,
}

fn beam_size(effort: Effort, floor_cells: usize) -> BeamSize {
    const WIDTHS: [usize; 10] = [8, 16, 28, 44, 64, 96, 128, 192, 256, 384];
    let widest = WIDTHS[u32::from(effort) as usize - 1];
    // Routes are longer on a large floor, and costlier to weigh.
    let width = (widest * 240 / floor_cells).clamp(widest / 3, widest * 3 / 2).max(4);
    BeamSize { width, per_cell: (width / 8).max(2) as u8, finalists: width * 3 / 4 }
}

/// These prices only decide which routes get weighed, so they need no fine tuning.
fn prices(position: &Position, pull: f32) -> Prices {
    let (length, floor) = (position.length() as f32, position.floor_cells() as f32);
    // A short snake's shape is soon forgotten.
    let care = (4.0 * length / floor).min(1.0);
    Prices {
        loose: 3.0 * care,
        memory: 3.0 * floor.sqrt(),
        hole: 1.5,
        hole_life: 0.2 * length / floor,
        off_street: pull,
        ahead: 1.0 + care,
        margin: 16.0 + floor.sqrt() + 0.3 * length,
    }
}

impl OpenSearch {
    pub fn new(
        position: &Position,
        floor: &FloorAnalysis,
        streets: Option<AllowedMoves>,
        effort: Effort,
        network: Network,
    ) -> Self {
        Self {
            beam: FoodBeam::new(position, beam_size(effort, position.floor_cells())),
            everywhere: AllowedMoves::everywhere(position),
            along_tour: AllowedMoves::everywhere(position),
            streets,
            extractor: FeatureExtractor::new(position, floor.streets.as_ref()),
            network,
            prices: Prices::CAREFUL,
            pass: Pass::Anywhere,
            weighed: None,
        }
    }

    /// The most routes that it lists, and the most moves in one.
    pub fn room(&self) -> (usize, usize) {
        (2 * self.beam.beam_size.finalists, self.beam.max_moves)
    }

    /// Begins a search, and returns the work that took. One that is `homing` heads back to the streets.
    pub fn start(&mut self, position: &Position, trail: &Trail, homing: bool) -> usize {
        self.prices = prices(position, if homing { PULL } else { 0.0 });
        (self.pass, self.weighed) = (Pass::Anywhere, None);
        self.beam.start(position, trail, &self.everywhere)
    }

    /// Does the next small piece. Returns the work that took, or `None` once every route is listed.
    pub fn step(
        &mut self,
        position: &Position,
        tour: &Tour,
        trail: &mut Trail,
        shortlist: &mut Shortlist,
    ) -> Option<usize> {
        let Some(weighed) = self.weighed else {
            let allowed = if self.pass == Pass::Anywhere { &self.everywhere } else { &self.along_tour };
            let work = self.beam.step(allowed, self.streets.as_ref().unwrap_or(&self.everywhere), &self.prices);
            self.weighed = work.is_none().then_some(0);
            return Some(work.unwrap_or_default());
        };
        let pass_work = WORK_PER_ID * position.size().id_count();
        if let Some(&finish) = self.beam.finishes.get(weighed) {
            trail.set_route_reversed(self.beam.ids_back(finish));
            if self.pass == Pass::Anywhere || !shortlist.has(trail.route()) {
                shortlist.add(trail.route(), self.cost(position, trail));
            }
            self.weighed = Some(weighed + 1);
            return Some(pass_work);
        }
        if self.pass == Pass::AlongTour {
            return None;
        }
        (self.pass, self.weighed) = (Pass::AlongTour, None);
        self.along_tour.set(position, |from, to| tour.follows_or_crosses(from, to));
        Some(pass_work + self.beam.start(position, trail, &self.along_tour))
    }

    /// The moves of the trail's route, and those that are expected to follow from it.
    fn cost(&mut self, position: &Position, trail: &Trail) -> f32 {
        let (moves, fed) = (trail.route().len(), trail.last_body());
        if fed.len() == position.floor_cells() {
            return moves as f32;
        }
        let laid = fed[fed.len().saturating_sub(moves + 1)..].windows(2);
        let wrong_ways =
            self.streets.as_ref().map_or(0, |allowed| laid.filter(|link| !allowed.allows(link[0], link[1])).count());
        let seen = self.extractor.observe(position, fed, position.food_ids());
        // The network's errors outweigh what the shape of a very short snake can cost.
        let very_short = position.floor_cells() >= VERY_SHORT * fed.len().max(4);
        let to_come = if very_short { seen.next_meal } else { self.network.moves_to_come(&seen) };
        moves as f32 + self.prices.off_street * wrong_ways as f32 + to_come
    }
}
