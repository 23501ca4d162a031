//! Weighs the best routes again by looking one food ahead: it puts the next food on a sample of the free cells in
//! turn, and searches for that.

use tailchaser_grid::{CellId, Direction};

use super::{
    budget::Breadth,
    route_search::{Found, RouteSearch},
    shortlist::Shortlist,
};
use crate::{
    game::Position,
    strategy::{
        guarantee::{Tour, TourStyle},
        routes::{FixedRandom, floor_ids},
    },
};

/// How many moves costlier than the best a route may be, and still be weighed again.
const RIVAL_MARGIN: f32 = 3.0;
/// The sample that is worth as much as the judge's own opinion.
const EVEN_SAMPLE: f32 = 8.0;
const WORK_PER_ID: usize = 40;

/// A route's cost as the judge has it, and as the look ahead has it. They differ by an unknown offset too.
#[derive(Clone, Copy, Default)]
struct Costs {
    judged: f32,
    foreseen: f32,
}

pub(super) struct Lookahead {
    breadth: Breadth,
    search: RouteSearch,
    /// The floor in a shuffled order. The routes to one food sample it alike, so that their luck is alike.
    shuffled: Vec<CellId>,
    /// The position after the route, with no new food and with one.
    fed: Position,
    imagined: Position,
    /// The foods that are yet to be tried, each with its luck: how many moves nearer than usual it lies.
    foods: Vec<(CellId, f32)>,
    sample: usize,
    is_searching: bool,
    /// The routes to this food that have been weighed again, the first one's costs, and the present one's.
    weighed: usize,
    first: Costs,
    present: Costs,
}

impl Lookahead {
    pub fn new(position: &Position, search: RouteSearch, breadth: Breadth) -> Self {
        let (mut shuffled, mut random) = (floor_ids(position.grid()).collect::<Vec<_>>(), FixedRandom::default());
        (1..shuffled.len()).for_each(|index| shuffled.swap(index, random.below(index + 1)));
        Self {
            breadth,
            search,
            shuffled,
            fed: position.roomy_clone(),
            imagined: position.roomy_clone(),
            foods: Vec::with_capacity(breadth.foods),
            sample: 0,
            is_searching: false,
            weighed: 0,
            first: Costs::default(),
            present: Costs::default(),
        }
    }

    /// Forgets the routes to the last food.
    pub fn reset(&mut self) {
        self.weighed = 0;
    }

    /// Whether the route with this index, which has a tour, is to be weighed again.
    pub fn wants(&self, position: &Position, shortlist: &Shortlist, index: usize) -> bool {
        self.weighed > 0 || self.wants_next(position, shortlist, index)
    }

    /// Whether the route after the one with this index is worth weighing against those up to it.
    pub fn wants_next(&self, position: &Position, shortlist: &Shortlist, index: usize) -> bool {
        let cost = |index: usize| shortlist.get(index).map_or(f32::INFINITY, |(_, cost)| cost);
        let best = if self.weighed == 0 { cost(index) } else { self.first.judged };
        (position.food_ids().len() + 1..=self.breadth.from_free).contains(&position.free_cells())
            && self.weighed < self.breadth.routes
            && cost(index + 1) < best + RIVAL_MARGIN
    }

    /// Begins on the route that `found_by` has just found, after which a new food appears. Returns the work that took.
    pub fn start(&mut self, position: &Position, found_by: &RouteSearch, judged: f32) -> usize {
        let (fed, trail) = (&mut self.fed, &found_by.trail);
        fed.copy_from(position);
        for &id in trail.route() {
            fed.step(Direction::ALL[position.topology().way(fed.head_id(), id)]);
        }
        let extractor = &mut self.search.judge.extractor;
        let usual = extractor.observe(position, trail.last_body(), position.food_ids()).next_meal;
        let luck = |id: &CellId| usual - extractor.first_meal(fed.food_ids().iter().chain([id]));
        let (later, sooner) = self.shuffled.split_at(position.length() * self.breadth.foods % self.shuffled.len());
        let vacant = sooner.iter().chain(later).filter(|&&id| fed.is_vacant(position.size().cell(id)));
        self.foods.clear();
        self.foods.extend(vacant.take(self.breadth.foods).map(|id| (*id, luck(id))));
        (self.sample, self.present) =
            (self.foods.len(), Costs { judged, foreseen: trail.route().len() as f32 + found_by.pull() });
        WORK_PER_ID * position.size().id_count()
    }

    /// Does the next small piece, and adds to `work`. In the end it gives the route's new cost, by which the first
    /// route keeps its old one. The route leaves the body in order on `tour`.
    pub fn step(&mut self, tour: &Tour, work: &mut usize) -> Option<f32> {
        let Some(&(food, luck)) = self.foods.last() else { return Some(self.finish()) };
        let (search, imagined) = (&mut self.search, &mut self.imagined);
        if !std::mem::replace(&mut self.is_searching, true) {
            imagined.copy_from(&self.fed);
            let placed = imagined.place_food(self.fed.size().cell(food));
            debug_assert!(placed.is_ok());
            *work += search.start(imagined);
        }
        match search.step(imagined, tour, work) {
            Found::NothingYet => return None,
            Found::Route { .. } => {}
            Found::NoMore => tour.follow(imagined, TourStyle::Skipping, &mut search.trail),
        }
        self.present.foreseen += (search.judge.cost(imagined, &search.trail, work) + luck) / self.sample as f32;
        self.foods.pop();
        self.is_searching = false;
        None
    }

    fn finish(&mut self) -> f32 {
        if self.weighed == 0 {
            self.first = self.present;
        }
        self.weighed += 1;
        let (sample, is_whole) = (self.sample as f32, self.sample + self.fed.food_ids().len() == self.fed.free_cells());
        let trust = if is_whole { 1.0 } else { sample / (sample + EVEN_SAMPLE) };
        let Costs { judged, foreseen } = self.present;
        judged + trust * ((foreseen - self.first.foreseen) - (judged - self.first.judged))
    }
}
