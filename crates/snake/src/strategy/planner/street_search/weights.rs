//! The numbers that steer the search. `crates/tools/examples/tune.rs` tunes them.
//! The same weights serve every set of rules, since tuning them for wrap gained nothing.

use tailchaser_grid::Size;

/// The fills, evenly spaced from empty to full, at which the weights are given.
pub const KNOTS: usize = 4;

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// The weights for one search. Only their ratios matter: a move costs `step` and the terms after it.
        pub(super) struct Weights {
            $($(#[$doc])* pub $name: f32,)*
        }

        /// The name of each row of a [`Schedule`].
        pub const NAMES: &[&str] = &[$(stringify!($name)),*];

        impl From<[f32; NAMES.len()]> for Weights {
            fn from([$($name),*]: [f32; NAMES.len()]) -> Self {
                Self { $($name),* }
            }
        }
    };
}

weights! {
    /// The cost of any move.
    step,
    /// More for a move with both ways free.
    loose,
    /// The moves, as a share of the board, that the body beside a move must stay for to waive `loose`.
    memory,
    /// Added for a move beside a wall. It is a reward where it is negative, as are the next five.
    edge,
    /// Added for a turn.
    turn,
    /// Added for a move with nothing but body round it: the oldest, that of middle age, and the newest.
    near_tail,
    near_waist,
    near_head,
    /// Added likewise for the share of a move's surroundings that is beyond the board.
    near_rim,
    /// The rank lost for each move by which a hole would outlast the route.
    hole_wait,
    /// The most that one hole adds to an estimate.
    hole_cap,
    /// The cost of a hole that is still there at the meal.
    hole_left,
    /// More for each move that it then lasts.
    hole_life,
    /// The share of an estimate that counts.
    trust,
    /// How much costlier than the best finished route an open one may look.
    margin,
    /// The cost of each move that the next food is expected to take.
    foresight,
}

/// Each weight at each of the [`KNOTS`].
pub type Schedule = [[f32; KNOTS]; NAMES.len()];

const SMALL_AREA: f32 = 256.0;
const SMALL: Schedule = [
    [15.149, 6.601, 0.939, 1.889],     // step
    [1.600, 5.500, 5.800, 1.000],      // loose
    [0.640, 0.336, 0.516, 0.251],      // memory
    [1.870, -1.795, 1.920, 0.966],     // edge
    [0.615, 1.400, -1.110, -0.508],    // turn
    [8.190, 6.588, 4.693, 0.338],      // near_tail
    [-3.650, 9.942, 8.312, -0.472],    // near_waist
    [11.132, -21.704, -13.717, 0.155], // near_head
    [-0.514, -6.732, -0.902, -1.082],  // near_rim
    [1.300, 0.400, 0.220, 0.700],      // hole_wait
    [9.562, 23.259, 9.027, 2.967],     // hole_cap
    [4.000, 2.000, 0.400, 2.200],      // hole_left
    [0.200, 0.100, 1.300, 0.420],      // hole_life
    [1.086, 0.758, 0.640, 0.716],      // trust
    [25.348, 47.074, 69.769, 4.057],   // margin
    [4.600, 5.000, 3.500, 3.200],      // foresight
];

const LARGE_AREA: f32 = 900.0;
const LARGE: Schedule = [
    [9.254, 0.536, 0.079, 0.723],      // step
    [1.100, 4.827, 9.543, 1.031],      // loose
    [0.178, 0.254, 0.469, 0.295],      // memory
    [0.968, -0.797, 3.467, 0.445],     // edge
    [-0.274, 0.392, -2.082, -0.359],   // turn
    [4.000, 1.500, 6.052, 0.847],      // near_tail
    [-1.147, 3.867, 5.916, -0.451],    // near_waist
    [-5.000, -11.000, -29.690, 0.459], // near_head
    [-1.490, -3.952, -3.626, -0.556],  // near_rim
    [0.810, 0.375, 0.332, 0.104],      // hole_wait
    [11.253, 28.055, 6.016, 3.093],    // hole_cap
    [0.185, 0.708, 2.060, 1.010],      // hole_left
    [0.084, 0.256, 3.419, 0.429],      // hole_life
    [1.015, 0.761, 0.615, 0.738],      // trust
    [47.684, 66.158, 76.513, 3.426],   // margin
    [5.501, 2.136, 3.407, 4.637],      // foresight
];

/// The schedule for a board: one of the two that were tuned, or a blend by the length of its side.
pub fn schedule_for(size: Size) -> Schedule {
    let side = (size.area() as f32).sqrt();
    let share = ((side - SMALL_AREA.sqrt()) / (LARGE_AREA.sqrt() - SMALL_AREA.sqrt())).clamp(0.0, 1.0);
    std::array::from_fn(|row| std::array::from_fn(|knot| blend(SMALL[row][knot], LARGE[row][knot], share)))
}

impl Weights {
    /// The weights when the snake covers this share of the floor.
    pub fn at(schedule: &Schedule, fill: f32) -> Self {
        let along = fill * (KNOTS - 1) as f32;
        let knot = (along as usize).min(KNOTS - 2);
        schedule.map(|row| blend(row[knot], row[knot + 1], along - knot as f32)).into()
    }
}

fn blend(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}
