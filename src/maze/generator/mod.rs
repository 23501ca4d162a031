//! Seeded generators. Each joins a lattice of [`Rooms`] into a tree.

mod backtracker;
mod division;
mod kruskal;
mod prim;
mod rooms;
mod wilson;

use std::{fmt, sync::Arc};

pub use rooms::Rooms;

use super::Maze;
use crate::{game::Seed, grid::Size};

/// Every generator that comes with the program.
pub(super) fn built_in() -> Vec<Generator> {
    vec![backtracker::generator(), prim::generator(), kruskal::generator(), wilson::generator(), division::generator()]
}

/// A way to make mazes.
#[derive(Clone)]
pub struct Generator {
    name: Arc<str>,
    summary: Arc<str>,
    carve: Arc<dyn Fn(&mut Rooms) + Send + Sync>,
}

/// A size with no room for a passage inside the outer wall.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a generated maze is at least {0}x{0}, because its size includes the outer wall", Generator::MIN_SIDE)]
#[non_exhaustive]
pub struct TooSmall;

impl Generator {
    /// The name of the generator that is used when none is chosen.
    pub const DEFAULT: &str = "backtracker";

    /// The shortest side of a generated maze.
    pub const MIN_SIDE: u16 = 3;

    /// Describes a generator. `carve` must [join](Rooms::join) the rooms so that each can be reached.
    pub fn new(name: &str, summary: &str, carve: impl Fn(&mut Rooms) + Send + Sync + 'static) -> Self {
        Self { name: name.into(), summary: summary.into(), carve: Arc::new(carve) }
    }

    /// The name that flags use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line on what its mazes are like.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// A closed maze of exactly `size`, leading from the top left to the bottom right.
    ///
    /// `loops` is the percentage of dead ends that are opened into a loop.
    pub fn generate(&self, size: Size, seed: Seed, loops: u8) -> Result<Maze, TooSmall> {
        if size.width().min(size.height()) < Self::MIN_SIDE {
            return Err(TooSmall);
        }
        let mut rooms = Rooms::new(size, seed);
        (self.carve)(&mut rooms);
        rooms.open_dead_ends(loops);
        Ok(rooms.into_maze())
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Generator").field("name", &self.name).finish_non_exhaustive()
    }
}
