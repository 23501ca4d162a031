//! Whether a floor has a tour at all, which is what the guarantee needs of a level.

use tailchaser_grid::{Grid, Topology};

use super::{StreetTour, Streets, Tour, Weaver};
use crate::{
    game::{Game, Position, Rules, Seed},
    strategy::routes::Lanes,
};

/// The kicks in a row that may gain nothing, and the most work in all: about a second.
const PATIENCE: usize = 1000;
const MAX_WORK: u64 = 1_000_000_000;

/// What is known of a floor that has a tour.
pub(in crate::strategy) struct Survey {
    /// Its streets and their reverse, if it has any.
    pub streets: Option<[Streets; 2]>,
    pub(super) tour: Tour,
}

impl Survey {
    /// Lanes in which a body is likely to be on a tour, and their reverse.
    pub(super) fn lanes(&self, position: &Position) -> [Lanes; 2] {
        match &self.streets {
            Some(both_ways) => both_ways.each_ref().map(|streets| streets.lanes(position)),
            None => [
                Lanes::new(position, |from, to| self.tour.has_lane(from, to)),
                Lanes::new(position, |from, to| self.tour.has_lane(to, from)),
            ],
        }
    }
}

/// A survey in the making. It does not look at the snake, so a floor always gets the same verdict.
#[derive(Default)]
pub(super) struct Surveyor {
    weaver: Option<Weaver>,
    work: u64,
}

impl Surveyor {
    /// Does the next small piece, and adds to `work`. Once it is done, it gives the survey if there is a tour.
    pub fn step(&mut self, position: &Position, work: &mut usize) -> Option<Option<Survey>> {
        let Some(weaver) = &mut self.weaver else {
            *work += 100 * position.floor_cells();
            if let Some(both_ways) = Streets::both_ways(position) {
                let mut tour = Tour::new(position);
                let laid = StreetTour::new(&both_ways[0]).lay(&both_ways[0], position, &[], &mut tour);
                return Some(laid.then_some(Survey { streets: Some(both_ways), tour }));
            }
            self.weave(position, position.topology());
            return None;
        };
        let before = *work;
        let found = weaver.step(position, work);
        self.work += (*work - before) as u64;
        let found = found.or((self.work > MAX_WORK).then_some(false))?;
        // Where an odd side wraps, the weaver may miss a tour that it finds with no edge to cross.
        if !found && !weaver.topology().is_chequered() {
            self.weave(position, Topology::flat(position.size()));
            return None;
        }
        Some(self.weaver.take().filter(|_| found).map(|weaver| Survey { streets: None, tour: weaver.tour }))
    }

    fn weave(&mut self, position: &Position, topology: Topology) {
        self.weaver.insert(Weaver::on(topology, position)).start(position, &[], None, PATIENCE);
        self.work = 0;
    }
}

/// Whether `cycle`, `shortcut` and `planner` are certain to win a new game on `grid`.
pub fn is_guaranteed(grid: &Grid, rules: Rules) -> bool {
    let Ok(game) = Game::with_rules(grid, Seed(0), rules) else { return false };
    let mut surveyor = Surveyor::default();
    loop {
        if let Some(survey) = surveyor.step(game.position(), &mut 0) {
            return survey.is_some();
        }
    }
}
