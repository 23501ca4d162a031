//! The numbers that steer the search, as `examples/tune.rs` found them.

use crate::grid::Size;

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
    /// Added for a move beside a wall. It is a reward where it is negative, as are the next three.
    edge,
    /// Added for a turn.
    turn,
    /// Added in the middle of the board, against its rim.
    centre,
    /// Added near the free cells, against far from them.
    remote,
    /// The share of the body, from the tail, that counts as partly free for `remote`.
    lasting,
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
    /// How much dearer than the best finished route an open one may look.
    margin,
    /// The cost of each move that the next food is expected to take.
    foresight,
}

/// Each weight at each of the [`KNOTS`].
pub type Schedule = [[f32; KNOTS]; NAMES.len()];

const SMALL_AREA: f32 = 100.0;
const SMALL: Schedule = [
    [8.120, 2.514, 0.826, 1.820],    // step
    [0.814, 4.336, 2.672, 1.299],    // loose
    [0.559, 0.288, 0.552, 0.216],    // memory
    [0.017, -0.725, 0.838, 0.300],   // edge
    [0.095, 0.059, -0.976, -0.141],  // turn
    [-0.267, 0.813, 0.559, -0.136],  // centre
    [-0.355, -0.201, -0.063, 0.195], // remote
    [0.264, 0.851, 0.392, 1.169],    // lasting
    [1.334, 0.567, 0.142, 0.767],    // hole_wait
    [8.837, 21.204, 10.318, 2.913],  // hole_cap
    [2.879, 0.299, 0.422, 3.114],    // hole_left
    [0.268, 0.063, 0.429, 0.358],    // hole_life
    [1.117, 0.757, 0.651, 0.706],    // trust
    [15.776, 38.895, 66.879, 4.328], // margin
    [4.258, 2.917, 2.363, 1.279],    // foresight
];

const LARGE_AREA: f32 = 900.0;
const LARGE: Schedule = [
    [5.164, 0.256, 0.048, 0.530],    // step
    [0.961, 4.827, 9.543, 1.031],    // loose
    [0.264, 0.253, 0.562, 0.307],    // memory
    [0.879, -0.925, 3.241, 0.407],   // edge
    [-0.025, 0.274, -1.780, -0.311], // turn
    [-0.112, 0.780, -0.579, -0.342], // centre
    [0.046, 0.817, 0.058, 0.315],    // remote
    [0.159, 0.450, 0.230, 1.309],    // lasting
    [0.587, 0.365, 0.253, 0.114],    // hole_wait
    [11.253, 28.055, 6.016, 3.093],  // hole_cap
    [0.185, 0.708, 2.060, 1.010],    // hole_left
    [0.098, 0.217, 2.892, 0.319],    // hole_life
    [1.015, 0.761, 0.615, 0.738],    // trust
    [47.684, 66.158, 76.513, 3.426], // margin
    [4.877, 1.665, 3.436, 3.059],    // foresight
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
