//! What `examples/tune.rs` needs of the planner. It is no part of the library's promise.

pub use super::weights::{KNOTS, NAMES, Schedule, schedule_for};
use super::{Planner, reach::Reach};
use crate::{
    game::Position,
    strategy::{
        Effort, Strategy,
        guarantee::{Guaranteed, Streets},
    },
};

/// A planner with other weights.
pub fn planner(effort: Effort, schedule: Schedule) -> impl Strategy {
    Guaranteed::new(move |streets| Planner::new(streets, effort, schedule))
}

/// Measures how kindly the food falls, so that a tuner can take that noise out of its results.
pub struct Luck {
    both_ways: [Streets; 2],
    reach: Reach,
}

impl Luck {
    /// A gauge for the board of `position`, if that has streets.
    pub fn new(position: &Position) -> Option<Self> {
        let both_ways = Streets::both_ways(position.grid())?;
        Some(Self { reach: Reach::new(&both_ways[0]), both_ways })
    }

    /// How many moves nearer this food is than the mean free cell. Over all foods that comes to zero.
    pub fn of(&mut self, position: &Position) -> f32 {
        let Some(streets) = self.both_ways.iter().find(|streets| streets.carry(position)) else { return 0.0 };
        let body: Vec<_> = streets.body(position).collect();
        self.reach.mean_moves(streets, &body) - self.reach.moves_to(streets, &body, streets.food(position)) as f32
    }
}
