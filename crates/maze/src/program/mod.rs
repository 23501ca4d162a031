//! Users' own maze solvers, written in Python. A [`Trace`] lets one be watched, and [`check`] finds its faults.

mod answer;
mod check;
mod launcher;
mod trace;

pub use answer::{Answer, Expect, Fault, FaultKind, Raised, ends, matrix};
pub use check::{Marks, check, try_on};
pub use launcher::{Launcher, RunError};
pub use tailchaser_program::{Console, Limits, Program, Python};
pub use trace::{
    Glyph, Ground, Input, Layer, MazeChoice, RETURNED, Row, Stepping, Summary, Trace, TracePlayback, TraceView, label,
};
