//! What `tune.rs` and `train` in `crates/tools/examples` need of the planner. It is not a stable API.

use std::{ops::Range, sync::Arc};

use tailchaser_grid::CellId;

use super::{Planner, budget::Budget, judge::features::FeatureExtractor, street_search::arrivals::StreetArrivals};
pub use super::{
    judge::{
        features::{CLASSIC_FEATURES, FEATURES, Observation},
        network::{Network, UNITS, UPPER_UNITS},
    },
    street_search::weights::{KNOTS, NAMES, Schedule, schedule_for},
};
use crate::{
    game::Position,
    strategy::{
        Effort, Strategy,
        guarantee::{Guaranteed, Streets},
    },
};

/// A planner with other weights.
pub fn planner(effort: Effort, schedule: Schedule, network: Arc<Network>) -> impl Strategy {
    Guaranteed::new(move |position, floor| Planner::new(position, floor, effort, schedule, network.clone()))
}

/// Looks at positions on one floor as the planner does.
pub struct TrainingProbe {
    extractor: FeatureExtractor,
    street_lengths: Range<usize>,
    streets: Option<([Streets; 2], StreetArrivals)>,
}

impl TrainingProbe {
    /// A probe for the floor of `position`.
    pub fn new(position: &Position, effort: Effort) -> Self {
        let both_ways = Streets::both_ways(position);
        let extractor = FeatureExtractor::new(position, both_ways.as_ref());
        Self {
            extractor,
            street_lengths: Budget::new(effort, position.floor_cells()).street_lengths,
            streets: both_ways.map(|both_ways| (both_ways.clone(), StreetArrivals::new(&both_ways[0]))),
        }
    }

    /// What the network sees, and the newest food's *luck*: how many moves nearer than usual it brings a meal.
    ///
    /// Over all foods the luck comes to zero, so adding it to the moves only takes noise out of them.
    pub fn observe(&mut self, position: &Position) -> (Observation, f32) {
        let body: Vec<_> = position.body().iter().rev().copied().collect();
        let seen = self.extractor.observe(position, &body, older_foods(position));
        let on_streets = self.street_lengths.contains(&position.length());
        let luck = self
            .street_luck(position)
            .filter(|_| on_streets)
            .unwrap_or(seen.next_meal - self.extractor.first_meal(position.food_ids()));
        (seen, luck)
    }

    /// The food's luck by the streets, unless the snake is off them or they leave a spare out.
    pub fn street_luck(&mut self, position: &Position) -> Option<f32> {
        let (both_ways, arrivals) = self.streets.as_mut()?;
        let ids: Vec<_> = position.body().iter().rev().copied().collect();
        let streets = both_ways.iter().find(|streets| streets.twins.is_none() && streets.carry(&ids))?;
        let body: Vec<_> = streets.body(position).collect();
        let stops = |foods: &[CellId]| foods.iter().map(|&food| streets.stop(food)).collect::<Vec<_>>();
        let usual = arrivals.mean_moves(streets, &body, &stops(older_foods(position)));
        Some(usual - arrivals.moves_to(streets, &body, &stops(position.food_ids())) as f32)
    }
}

/// The foods that were there before the last meal.
fn older_foods(position: &Position) -> &[CellId] {
    let foods = position.food_ids();
    &foods[..foods.len().min(position.rules().foods().get() - 1)]
}
