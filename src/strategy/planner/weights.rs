//! The numbers that steer the search, as `examples/tune.rs` found them.

use crate::grid::Size;

/// The fills, evenly spaced from empty to full, at which the weights are given.
pub const KNOTS: usize = 4;

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// The weights for one search. A cost of 1 is about one move.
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
    /// More for a move beside a wall.
    edge,
    /// More for a turn.
    turn,
    /// More in the middle of the board.
    centre,
    /// Less far from the free cells.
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
    [9.178, 0.795, 0.120, 0.821],    // step
    [0.844, 3.888, 8.608, 0.909],    // loose
    [0.473, 0.291, 0.529, 0.407],    // memory
    [0.305, -2.087, 0.600, 0.540],   // edge
    [0.014, 0.150, -2.387, -0.180],  // turn
    [-0.354, 0.842, -0.076, -0.087], // centre
    [0.196, 0.502, -0.165, 0.435],   // remote
    [0.030, 0.848, 0.046, 1.081],    // lasting
    [0.890, 0.139, 0.340, 0.043],    // hole_wait
    [8.678, 17.273, 9.157, 2.221],   // hole_cap
    [1.818, 0.220, 1.546, 1.676],    // hole_left
    [0.301, 0.072, 1.579, 0.155],    // hole_life
    [1.067, 0.733, 0.615, 0.682],    // trust
    [31.755, 50.161, 44.208, 2.407], // margin
    [4.983, 1.889, 3.240, 1.188],    // foresight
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
