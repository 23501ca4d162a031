//! Seeded generators. Each joins a lattice of [`Rooms`] into a tree.

mod backtracker;
mod division;
mod generation;
mod kruskal;
mod prim;
mod rooms;
mod wilson;

use std::{fmt, sync::Arc};

use borsh::{BorshDeserialize, BorshSerialize};

pub use generation::Generation;
use generation::{Deed, Diary, Method};
pub use rooms::Rooms;

use tailchaser_common::seed::Seed;
use tailchaser_grid::Size;

use super::{Mark, Maze};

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
    method: &'static Method,
}

/// All that a generated maze follows from, besides its generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct GeneratorOptions {
    pub size: Size,
    pub seed: Seed,
    pub loop_percent: u8,
    /// Of the floor, how much costs more than 1.
    pub terrain_percent: u8,
    /// Whether the ends are gaps in the outer wall.
    pub has_openings: bool,
}

impl GeneratorOptions {
    /// The longest side of a maze whose making is recorded.
    const MAX_WATCHED_SIDE: u16 = 501;

    pub const fn plain(size: Size, seed: Seed) -> Self {
        Self { size, seed, loop_percent: 0, terrain_percent: 0, has_openings: false }
    }

    fn check(self) -> Result<(), TooSmall> {
        if self.size.width().min(self.size.height()) < Generator::MIN_SIDE { Err(TooSmall) } else { Ok(()) }
    }

    pub fn check_watchable(self) -> anyhow::Result<()> {
        let (most, side) = (Self::MAX_WATCHED_SIDE, self.size.width().max(self.size.height()));
        anyhow::ensure!(side <= most, "a maze whose making is shown is at most {most}x{most}");
        Ok(self.check()?)
    }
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
        Self { name: name.into(), summary: summary.into(), carve: Arc::new(carve), method: &generation::PLAIN }
    }

    fn with_method(self, method: &'static Method) -> Self {
        Self { method, ..self }
    }

    /// The name that flags use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line on what its mazes are like.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// What the marks mean that show while it works.
    pub fn keys(&self) -> &'static [(Mark, &'static str)] {
        self.method.keys
    }

    /// A closed maze of exactly `size`, leading from the top left to the bottom right.
    ///
    /// `loops` is the percentage of dead ends that are opened into a loop.
    pub fn generate(&self, size: Size, seed: Seed, loops: u8) -> Result<Maze, TooSmall> {
        self.make(GeneratorOptions { loop_percent: loops, ..GeneratorOptions::plain(size, seed) })
    }

    pub fn make(&self, plan: GeneratorOptions) -> Result<Maze, TooSmall> {
        plan.check().map(|()| self.run(plan, &mut Rooms::new(plan.size, plan.seed)))
    }

    /// The plan is to have been [checked](GeneratorOptions::check_watchable).
    pub(super) fn watch(&self, plan: GeneratorOptions) -> Generation {
        let new_diary = || Diary::new(plan.size, self.method.pseudocode.is_empty());
        let mut rooms = Rooms::new(plan.size, plan.seed);
        rooms.diary = Some(new_diary());
        let maze = self.run(plan, &mut rooms);
        Generation::new(maze, self.clone(), rooms.diary.unwrap_or_else(new_diary))
    }

    fn run(&self, plan: GeneratorOptions, rooms: &mut Rooms) -> Maze {
        (self.carve)(rooms);
        rooms.open_dead_ends(plan.loop_percent);
        let mut maze = rooms.to_maze(plan.has_openings);
        maze.flood(plan.seed, plan.terrain_percent);
        maze
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Generator").field("name", &self.name).finish_non_exhaustive()
    }
}
