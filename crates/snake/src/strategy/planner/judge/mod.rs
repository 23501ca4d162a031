//! Weighs a route by the body that it leaves: a learned [`network`] tells from its [`features`] how many moves the
//! next foods will take.

mod cell_set;
pub(super) mod features;
mod floor;
mod forecast;
mod free_space;
pub(super) mod network;
mod other_foods;
mod spare;
#[cfg(test)]
mod tests;
mod winding;

use std::sync::Arc;

use self::{features::FeatureExtractor, network::Network};
use crate::{
    game::Position,
    strategy::{guarantee::FloorAnalysis, routes::Trail},
};

const WORK_PER_ID: usize = 30;
/// The floor cells for each of its own that make a snake very short.
const VERY_SHORT: usize = 32;

pub(super) struct Judge {
    pub extractor: FeatureExtractor,
    network: Arc<Network>,
}

impl Judge {
    pub fn new(position: &Position, floor: &FloorAnalysis, network: Arc<Network>) -> Self {
        Self { extractor: FeatureExtractor::new(position, floor.streets.as_ref()), network }
    }

    /// The moves of the trail's route and those that are expected to follow from it, less an amount that depends only
    /// on the snake's length. It adds to `work`.
    pub fn cost(&mut self, position: &Position, trail: &Trail, work: &mut usize) -> f32 {
        let (moves, fed) = (trail.route().len() as f32, trail.last_body());
        if fed.len() == position.floor_cells() {
            return moves;
        }
        *work += WORK_PER_ID * position.size().id_count();
        let seen = self.extractor.observe(position, fed, position.food_ids());
        // The network's errors outweigh what the shape of a very short snake can cost.
        let very_short = position.floor_cells() >= VERY_SHORT * fed.len().max(4);
        moves + if very_short { seen.next_meal } else { self.network.moves_to_come(&seen) }
    }
}
