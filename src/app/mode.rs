//! What the window is showing. A mode that is not on show keeps its state and stands still.

use bevy::prelude::Resource;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Mode {
    #[default]
    Snake,
    Maze,
    Race,
    Benchmark,
}

impl Mode {
    pub fn next(self) -> Self {
        match self {
            Self::Snake => Self::Maze,
            Self::Maze => Self::Race,
            Self::Race => Self::Benchmark,
            Self::Benchmark => Self::Snake,
        }
    }

    /// Whether this is one of the two pages under Compare.
    pub fn compares(self) -> bool {
        matches!(self, Self::Race | Self::Benchmark)
    }
}
