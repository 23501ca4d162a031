//! What `tune.rs` and `train.rs` in `crates/tools/examples` need of the planner. It is not a stable API.

use tailchaser_grid::CellId;

use super::{Planner, open_search::features::FeatureExtractor, street_search::arrivals::StreetArrivals};
pub use super::{
    open_search::{
        features::{CLASSIC_FEATURES, FEATURES, Observation},
        network::{Network, UNITS},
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
pub fn planner(effort: Effort, schedule: Schedule, network: Network) -> impl Strategy {
    Guaranteed::new(move |position, floor| Planner::new(position, floor, effort, schedule, network.clone()))
}

/// Looks at positions on one floor as the planner does.
pub struct TrainingProbe {
    extractor: FeatureExtractor,
    streets: Option<([Streets; 2], StreetArrivals)>,
}

impl TrainingProbe {
    /// A probe for the floor of `position`.
    pub fn new(position: &Position) -> Self {
        let both_ways = Streets::both_ways(position);
        let extractor = FeatureExtractor::new(position, both_ways.as_ref());
        Self { extractor, streets: both_ways.map(|both_ways| (both_ways.clone(), StreetArrivals::new(&both_ways[0]))) }
    }

    /// What the network sees, and the newest food's *luck*: how many moves nearer than usual it brings a meal.
    ///
    /// Over all foods the luck comes to zero, so adding it to the moves only takes noise out of them.
    pub fn observe(&mut self, position: &Position) -> (Observation, f32) {
        let body: Vec<_> = position.body().iter().rev().copied().collect();
        let seen = self.extractor.observe(position, &body, older_foods(position));
        let arrival = position.food_ids().iter().filter_map(|&food| self.extractor.arrivals.at(food)).min();
        (seen, arrival.map_or(0.0, |arrival| seen.next_meal - arrival as f32))
    }

    /// The food's luck by the streets, or 0 if the snake is off them.
    pub fn street_luck(&mut self, position: &Position) -> f32 {
        let Some((both_ways, arrivals)) = &mut self.streets else { return 0.0 };
        let ids: Vec<_> = position.body().iter().rev().copied().collect();
        let Some(streets) = both_ways.iter().find(|streets| streets.carry(&ids)) else { return 0.0 };
        let body: Vec<_> = streets.body(position).collect();
        let stops = |foods: &[CellId]| foods.iter().map(|&food| streets.stop(food)).collect::<Vec<_>>();
        let usual = arrivals.mean_moves(streets, &body, &stops(older_foods(position)));
        usual - arrivals.moves_to(streets, &body, &stops(position.food_ids())) as f32
    }
}

/// The foods that were there before the last meal.
fn older_foods(position: &Position) -> &[CellId] {
    let foods = position.food_ids();
    &foods[..foods.len().min(position.rules().foods().get() - 1)]
}
