//! Whether a floor has a tour at all, which is what the guarantee needs of a level.

use tailchaser_grid::{Grid, Topology};

use super::{StreetTour, Streets, Tour, TourFinder};
use crate::{
    game::{Game, Position, Rules, Seed},
    strategy::routes::AllowedMoves,
};

/// The kicks in a row that may gain nothing, and the most work in all: about a second.
const PATIENCE: usize = 1000;
const MAX_WORK: u64 = 1_000_000_000;

/// What is known of a floor that has a tour.
pub(in crate::strategy) struct FloorAnalysis {
    /// Its streets and their reverse, if it has any.
    pub streets: Option<[Streets; 2]>,
    pub(super) tour: Tour,
}

impl FloorAnalysis {
    /// The moves that are likely to put a body on a tour, and their reverse.
    pub(super) fn preferred_moves(&self, position: &Position) -> [AllowedMoves; 2] {
        match &self.streets {
            Some(both_ways) => both_ways.each_ref().map(|streets| streets.allowed_moves(position)),
            None => [
                AllowedMoves::new(position, |from, to| self.tour.follows_or_crosses(from, to)),
                AllowedMoves::new(position, |from, to| self.tour.follows_or_crosses(to, from)),
            ],
        }
    }
}

/// Works in slices. It does not look at the snake, so a floor always gets the same result.
#[derive(Default)]
pub(super) struct FloorAnalyser {
    finder: Option<TourFinder>,
    work: u64,
}

impl FloorAnalyser {
    /// Does the next small piece, and adds to `work`. Once it is done, it gives the analysis if there is a tour.
    pub fn step(&mut self, position: &Position, work: &mut usize) -> Option<Option<FloorAnalysis>> {
        let Some(finder) = &mut self.finder else {
            *work += 100 * position.floor_cells();
            if let Some(both_ways) = Streets::both_ways(position) {
                let mut tour = Tour::new(position);
                let built = StreetTour::new(&both_ways[0]).build(&both_ways[0], position, &[], &mut tour);
                return Some(built.then_some(FloorAnalysis { streets: Some(both_ways), tour }));
            }
            self.start_finder(position, position.topology());
            return None;
        };
        let before = *work;
        let found = finder.step(position, work);
        self.work += (*work - before) as u64;
        let found = found.or((self.work > MAX_WORK).then_some(false))?;
        // Where an odd side wraps, the tour finder may miss a tour that it finds with no edge to cross.
        if !found && !finder.is_chequered() {
            self.start_finder(position, Topology::flat(position.size()));
            return None;
        }
        Some(self.finder.take().filter(|_| found).map(|finder| FloorAnalysis { streets: None, tour: finder.tour }))
    }

    fn start_finder(&mut self, position: &Position, topology: Topology) {
        self.finder.insert(TourFinder::new(position, topology)).start(position, &[], None, PATIENCE);
        self.work = 0;
    }
}

/// Whether `cycle`, `shortcut` and `planner` are certain to win a new game on `grid`.
pub fn is_guaranteed(grid: &Grid, rules: Rules) -> bool {
    let Ok(game) = Game::with_rules(grid, Seed(0), rules) else { return false };
    let mut analyser = FloorAnalyser::default();
    loop {
        if let Some(floor) = analyser.step(game.position(), &mut 0) {
            return floor.is_some();
        }
    }
}
