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
    [1.0, 1.0, 1.0, 1.0],     // step
    [1.5, 1.5, 1.5, 1.5],     // loose
    [0.2, 0.2, 0.2, 0.2],     // memory
    [0.0, 0.0, 0.0, 0.0],     // edge
    [0.0, 0.0, 0.0, 0.0],     // turn
    [0.0, 0.0, 0.0, 0.0],     // centre
    [0.0, 0.0, 0.0, 0.0],     // remote
    [0.5, 0.5, 0.5, 0.5],     // lasting
    [1.0, 1.0, 1.0, 1.0],     // hole_wait
    [10.0, 10.0, 10.0, 10.0], // hole_cap
    [1.0, 1.0, 1.0, 1.0],     // hole_left
    [0.5, 0.5, 0.5, 0.5],     // hole_life
    [0.9, 0.9, 0.9, 0.9],     // trust
    [8.0, 8.0, 8.0, 8.0],     // margin
    [1.5, 1.5, 1.5, 1.5],     // foresight
];

const LARGE_AREA: f32 = 900.0;
const LARGE: Schedule = [
    [2.944, 0.578, 0.693, 1.184],     // step
    [2.660, 9.310, 6.088, 2.184],     // loose
    [0.233, 0.265, 0.531, 0.444],     // memory
    [-0.135, 0.967, -0.181, -0.071],  // edge
    [-0.097, 0.221, -0.512, -0.501],  // turn
    [0.052, -0.127, -0.315, -0.079],  // centre
    [-0.017, 1.443, 0.052, -0.026],   // remote
    [0.410, 0.681, 0.851, 0.387],     // lasting
    [1.715, 1.072, 0.881, 2.543],     // hole_wait
    [41.669, 30.985, 18.480, 26.744], // hole_cap
    [0.624, 0.875, 0.946, 13.220],    // hole_left
    [0.805, 1.870, 2.889, 1.918],     // hole_life
    [0.972, 0.923, 0.940, 0.885],     // trust
    [15.649, 11.266, 7.571, 4.126],   // margin
    [1.448, 0.898, 0.822, 1.450],     // foresight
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
