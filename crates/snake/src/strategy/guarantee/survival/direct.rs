//! The search for a short, tidy route to a food after which the snake can reach its tail.

use tailchaser_grid::Direction;

use super::{circuit::Circuit, loop_route::LoopRoute};
use crate::{
    game::Position,
    strategy::{
        guarantee::lookahead::after,
        routes::{AllowedMoves, BeamSize, FoodBeam, Prices, Trail},
    },
};

const BEAM_SIZE: BeamSize = BeamSize { width: 64, per_cell: 6, finalists: 24 };
const WORK_PER_CELL: usize = 20;

pub(super) struct DirectSearch {
    trail: Trail,
    allowed: AllowedMoves,
    beam: FoodBeam,
    /// The finished routes that have been looked at.
    tried: usize,
}

impl DirectSearch {
    pub fn new(position: &Position) -> Self {
        let (trail, allowed) = (Trail::new(position), AllowedMoves::everywhere(position));
        Self { trail, allowed, beam: FoodBeam::new(position, BEAM_SIZE), tried: 0 }
    }

    /// Returns the work that took.
    pub fn start(&mut self, position: &Position) -> usize {
        self.tried = 0;
        self.trail.start(position);
        self.beam.start(position, &self.trail, &self.allowed)
    }

    /// Does the next small piece, and adds to `work`. Once it is done, it gives a loop route if it found one that eats
    /// within `max_moves`.
    pub fn step(&mut self, position: &Position, max_moves: usize, work: &mut usize) -> Option<Option<LoopRoute>> {
        if let Some(done) = self.beam.step(&self.allowed, &self.allowed, &Prices::CAREFUL) {
            *work += done;
            return None;
        }
        let Some(&finish) = self.beam.finishes.get(self.tried) else { return Some(None) };
        self.tried += 1;
        *work += WORK_PER_CELL * position.floor_cells();
        let mut route: Vec<Direction> = self.beam.directions_back(finish).collect();
        route.reverse();
        let circuit = Circuit::along_body(&after(position, route.iter().copied()))?;
        (route.len() <= max_moves)
            .then(|| Some(LoopRoute::new(position, position.ids_along(route.into_iter()).collect(), circuit)))
    }
}
