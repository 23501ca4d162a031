//! Seeded generators. Each joins a lattice of [`Rooms`] into a tree.

mod backtracker;
mod division;
mod generation;
pub(crate) mod kruskal;
mod prim;
mod rooms;
mod wilson;

use std::{fmt, sync::Arc};

use borsh::{BorshDeserialize, BorshSerialize};

pub use generation::Generation;
use generation::{Explanation, Recorder, StepKind};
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
    pub(crate) explanation: &'static Explanation,
}

/// With the generator, these fix the maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct GeneratorOptions {
    /// The whole grid, outer wall included.
    pub size: Size,
    /// The source of every random choice.
    pub seed: Seed,
    /// Of the dead ends, how many are opened into a loop.
    pub loop_percent: u8,
    /// Of the floor, how much costs more than 1.
    pub terrain_percent: u8,
    /// Whether the ends are gaps in the outer wall.
    pub has_openings: bool,
}

impl GeneratorOptions {
    /// The longest side of a maze whose generation is animated.
    const MAX_ANIMATED_SIDE: u16 = 501;

    /// With no loops, terrain or openings.
    pub const fn new(size: Size, seed: Seed) -> Self {
        Self { size, seed, loop_percent: 0, terrain_percent: 0, has_openings: false }
    }

    fn check(self) -> Result<(), TooSmall> {
        if self.size.width().min(self.size.height()) < Generator::MIN_SIDE { Err(TooSmall) } else { Ok(()) }
    }

    /// Refuses a size that is too small for a maze, or too large to record each step of.
    pub fn check_animatable(self) -> anyhow::Result<()> {
        let (most, side) = (Self::MAX_ANIMATED_SIDE, self.size.width().max(self.size.height()));
        anyhow::ensure!(side <= most, tr!("a maze whose generation is shown is at most {most}x{most}"));
        Ok(self.check()?)
    }
}

/// A size with no room for a passage inside the outer wall.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("a generated maze is at least {least}x{least}, because its size includes the outer wall", least = Generator::MIN_SIDE))]
#[non_exhaustive]
pub struct TooSmall;

impl Generator {
    /// The name of the generator that is used when none is chosen.
    pub const DEFAULT: &str = "backtracker";

    /// The shortest side of a generated maze.
    pub const MIN_SIDE: u16 = 3;

    /// Describes a generator. `carve` must [join](Rooms::join) the rooms so that each can be reached.
    pub fn new(name: &str, summary: &str, carve: impl Fn(&mut Rooms) + Send + Sync + 'static) -> Self {
        Self { name: name.into(), summary: summary.into(), carve: Arc::new(carve), explanation: &generation::PLAIN }
    }

    fn with_explanation(self, explanation: &'static Explanation) -> Self {
        Self { explanation, ..self }
    }

    /// The name that flags use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line on what its mazes are like.
    pub fn summary(&self) -> &str {
        tr!(&self.summary)
    }

    /// What the marks mean that show while it works.
    pub fn legend(&self) -> &'static [(Mark, &'static str)] {
        self.explanation.legend
    }

    /// A maze of exactly the size asked for, leading from the top left to the bottom right.
    pub fn generate(&self, options: GeneratorOptions) -> Result<Maze, TooSmall> {
        options.check().map(|()| self.run(options, &mut Rooms::new(options.size, options.seed)))
    }

    /// Records each step. The options must have been [checked](GeneratorOptions::check_animatable).
    pub(super) fn record(&self, options: GeneratorOptions) -> Generation {
        let new_recorder = || Recorder::new(options.size, self.explanation.pseudocode.is_empty());
        let mut rooms = Rooms::new(options.size, options.seed);
        rooms.recorder = Some(new_recorder());
        let maze = self.run(options, &mut rooms);
        Generation::new(maze, self.clone(), rooms.recorder.unwrap_or_else(new_recorder))
    }

    fn run(&self, options: GeneratorOptions, rooms: &mut Rooms) -> Maze {
        (self.carve)(rooms);
        rooms.open_dead_ends(options.loop_percent);
        let mut maze = rooms.to_maze(options.has_openings);
        maze.add_terrain(options.seed, options.terrain_percent);
        maze
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Generator").field("name", &self.name).finish_non_exhaustive()
    }
}
