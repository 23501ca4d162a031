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
    /// How far `loose` bulges above a straight line on its way down.
    bend,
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
    [0.0, 0.0, 0.0, 0.0],     // bend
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
    [1.0, 1.0, 1.0, 1.0],     // step
    [3.0, 3.0, 3.0, 3.0],     // loose
    [0.33, 0.33, 0.33, 0.33], // memory
    [0.0, 0.0, 0.0, 0.0],     // bend
    [0.0, 0.0, 0.0, 0.0],     // edge
    [0.0, 0.0, 0.0, 0.0],     // turn
    [0.0, 0.0, 0.0, 0.0],     // centre
    [0.0, 0.0, 0.0, 0.0],     // remote
    [0.5, 0.5, 0.5, 0.5],     // lasting
    [2.0, 2.0, 2.0, 2.0],     // hole_wait
    [25.0, 25.0, 25.0, 25.0], // hole_cap
    [5.0, 5.0, 5.0, 5.0],     // hole_left
    [2.0, 2.0, 2.0, 2.0],     // hole_life
    [1.0, 1.0, 1.0, 1.0],     // trust
    [8.0, 8.0, 8.0, 8.0],     // margin
    [1.0, 1.0, 1.0, 1.0],     // foresight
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
