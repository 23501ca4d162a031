//! What the network is told of a body. Each number is scaled to be about 1 on any board.

use tailchaser_grid::CellId;

use super::{
    cell_set::CellSet,
    floor::{Body, Floor, Moments},
    forecast::Forecast,
    free_space::{FreeSpace, SPACE_FEATURES},
    other_foods::{FOOD_FEATURES, OtherFoods},
    spare::{SPARE_FEATURES, Spare},
    winding::{WINDING_FEATURES, Winding},
};
use crate::{
    game::Position,
    strategy::{
        guarantee::Streets,
        routes::{AllowedMoves, write_clear_times},
    },
};

/// The moves ahead at which the shape of the free space is looked at, in sides of the board.
const HORIZONS: [f32; 5] = [0.0, 0.4, 1.0, 2.2, 5.0];
/// Four parts of the body, the free cells, the head, the tail and the floor, and the pairs of those.
const PLACES: usize = 8;
const PAIRS: usize = PLACES * (PLACES + 1) / 2;
/// The number of features that a classic game has. The others are 0 there, and its network does without them.
pub const CLASSIC_FEATURES: usize = 8 + SPACE_FEATURES + 5 * HORIZONS.len() + WINDING_FEATURES + PAIRS + SPARE_FEATURES;
/// The number of features.
pub const FEATURES: usize = CLASSIC_FEATURES + 1 + FOOD_FEATURES;

/// A body, as the network sees it.
#[derive(Clone, Copy)]
pub struct Observation {
    /// The network's inputs.
    pub features: [f32; FEATURES],
    /// The mean of the fewest moves to the next meal, over each free cell that a new food may fall on.
    pub next_meal: f32,
    /// The moves that an output of 1 stands for. It is the board's side, and more when a spare puts laps at stake.
    pub scale: f32,
}

pub(in crate::strategy::planner) struct FeatureExtractor {
    floor: Floor,
    whole_floor: Moments,
    has_streets: bool,
    clear: Vec<i32>,
    forecast: Forecast,
    space: FreeSpace,
    /// The cells that are free at the time in question.
    open: CellSet,
    winding: Winding,
    spare: Option<Spare>,
    foods: OtherFoods,
}

impl FeatureExtractor {
    pub fn new(position: &Position, streets: Option<&[Streets; 2]>) -> Self {
        let floor = Floor::new(position);
        Self {
            whole_floor: Moments::of(&floor, &floor.ids),
            has_streets: streets.is_some(),
            clear: vec![0; position.size().id_count()],
            forecast: Forecast::new(floor.ids.len()),
            space: FreeSpace::new(position),
            open: CellSet::new(floor.topology),
            winding: Winding::new(
                &floor,
                streets
                    .map_or_else(|| AllowedMoves::everywhere(position), |[streets, _]| streets.allowed_moves(position)),
            ),
            spare: Spare::of(&floor),
            foods: OtherFoods::new(),
            floor,
        }
    }

    /// Looks at a body, given tail first, that leaves some cell of the position's floor free, and those of `foods`
    /// that it has not eaten.
    pub fn observe(&mut self, position: &Position, ids: &[CellId], foods: &[CellId]) -> Observation {
        write_clear_times(&mut self.clear, position.grid().wall_ids(), ids);
        let (floor, body) = (&self.floor, Body { ids, clear: &self.clear });
        let (lap, free) = (floor.ids.len(), floor.ids.len() - ids.len());
        self.forecast.set(free);
        let scale = floor.side + if self.spare.is_some() { 0.04 * self.forecast.loss(lap) } else { 0.0 };
        let space = self.space.measure(floor, body, &self.forecast, scale);
        let winding = self.winding.measure(floor, body);
        let spare = self.spare.as_mut().map(|spare| spare.measure(floor, body, &self.space.ids, space.picked_up));

        let distances = self.distances(ids);

        self.open.clear();
        self.space.ids.iter().for_each(|&id| self.open.insert(id));
        let mut left = 0;
        let shapes = HORIZONS.map(|horizon| {
            let until = ((horizon * floor.side) as usize).min(ids.len());
            ids[std::mem::replace(&mut left, until)..until].iter().for_each(|&id| self.open.insert(id));
            self.open.shape(free + until)
        });

        let meal = |id: &CellId| self.space.meals[id.index()];
        let uneaten = foods.iter().filter(|&&food| food != body.head());
        let nearest = self.foods.set(uneaten.map(|food| (meal(food), floor.site(*food).cell))).unwrap_or(u32::MAX);
        let next_meal =
            self.space.ids.iter().map(|id| u64::from(meal(id).min(nearest))).sum::<u64>() as f32 / free as f32;

        let mut features = [0.0; FEATURES];
        let mut rest = &mut features[..];
        for group in [
            &self.stage(free)[..],
            &space.features,
            shapes.as_flattened(),
            winding.as_flattened(),
            &distances,
            spare.unwrap_or_default().as_flattened(),
            &[f32::from(floor.topology.wraps)],
            &self.foods.measure(floor, floor.site(body.head()).cell, free),
        ] {
            let (part, after) = rest.split_at_mut(group.len());
            part.copy_from_slice(group);
            rest = after;
        }
        Observation { features, next_meal, scale }
    }

    /// The fewest moves to a meal on one of `foods`, for the last body that was observed.
    pub fn first_meal<'a>(&self, foods: impl IntoIterator<Item = &'a CellId>) -> f32 {
        foods.into_iter().map(|food| self.space.meals[food.index()]).min().unwrap_or_default() as f32
    }

    /// How far apart the parts of the body and the free cells lie, and how widely each is spread.
    fn distances(&self, body: &[CellId]) -> [f32; PAIRS] {
        let part = |from: usize, until: usize| &body[from * body.len() / 8..(until * body.len()).div_ceil(8)];
        let (free, head, tail) = (&self.space.ids[..], &body[body.len() - 1..], &body[..1]);
        let mut places = [self.whole_floor; PLACES];
        for (place, ids) in places.iter_mut().zip([part(0, 1), part(1, 3), part(3, 6), part(6, 8), free, head, tail]) {
            *place = Moments::of(&self.floor, ids);
        }
        let mut distances = [0.0; PAIRS];
        let pairs = (0..PLACES).flat_map(|one| (one..PLACES).map(move |other| (one, other)));
        pairs
            .enumerate()
            .for_each(|(at, (one, other))| distances[at] = 6.0 * places[one].distance(&places[other]) - 3.0);
        distances
    }

    /// The board, and how far the game has come.
    fn stage(&self, free: usize) -> [f32; 8] {
        let (free, floor, side) = (free as f32, self.floor.ids.len() as f32, self.floor.side);
        let (odd, streetless) = (f32::from(self.spare.is_some()), f32::from(!self.has_streets));
        [
            1.0,
            2.0 * free / floor - 1.0,
            12.0 / side - 1.5,
            odd,
            streetless,
            2.0 / free,
            8.0 / (free + 4.0),
            side / (side + free),
        ]
    }
}
