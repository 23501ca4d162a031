//! Distance fields, shortest paths and flood fill.
//!
//! Searches run on flat arrays and keep their buffers, so a second search allocates nothing.

mod distance_field;
mod two_paths;

pub use distance_field::DistanceField;
pub use two_paths::TwoPaths;
