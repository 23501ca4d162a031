//! The state of every mode, and which one an intent goes to.

use anyhow::Result;
use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Setup,
    compare::{BenchmarkMode, RaceMode},
    intent::Intent,
    maze::MazeMode,
    mode::Mode,
    settings::Settings,
    snake::SnakeMode,
};
use crate::launch::{Launch, MazeOpening, Opening};

#[derive(SystemParam)]
pub(super) struct Modes<'w> {
    pub mode: ResMut<'w, Mode>,
    pub snake: ResMut<'w, SnakeMode>,
    pub maze: ResMut<'w, MazeMode>,
    pub race: ResMut<'w, RaceMode>,
    pub benchmark: ResMut<'w, BenchmarkMode>,
}

/// Sets every mode up. What the launch says wins over the settings.
pub(super) fn insert(app: &mut App, launch: Launch, settings: &Settings) -> Result<()> {
    let setup = Setup::new(&launch, settings);
    let mut snake = SnakeMode::new(setup.clone(), settings.overlays)?;
    let (mode, maze) = match launch.opening {
        Opening::Game => (Mode::Snake, MazeOpening::default()),
        Opening::Maze(maze) => (Mode::Maze, maze),
        Opening::Replay(replay) => {
            snake.open(*replay);
            (Mode::Snake, MazeOpening::default())
        }
    };
    let mut maze = MazeMode::new(launch.mazes, maze);
    match launch.speed {
        Some(speed) if mode == Mode::Maze => maze.clock.speed = speed,
        Some(speed) => snake.apply(Intent::SetSpeed(speed))?,
        None => {}
    }
    app.insert_resource(mode).insert_resource(snake).insert_resource(maze);
    app.insert_resource(RaceMode::new(setup.clone())?)
        .insert_resource(BenchmarkMode::new(setup, launch.grid.is_some()));
    Ok(())
}

impl Modes<'_> {
    /// Hands an intent to the mode on show.
    pub fn apply(&mut self, intent: Intent) -> Result<()> {
        match *self.mode {
            Mode::Snake => self.snake.apply(intent),
            Mode::Maze => self.maze.apply(intent),
            Mode::Race => self.race.apply(intent),
            Mode::Benchmark => self.benchmark.apply(intent),
        }
    }

    /// The mode that is left takes it as a loss of focus, so that a human's game waits.
    pub fn show(&mut self, mode: Mode) -> Result<()> {
        if mode != *self.mode {
            self.apply(Intent::FocusLost)?;
            self.benchmark.leave();
            *self.mode = mode;
        }
        Ok(())
    }

    /// Whether a human has a snake to steer in the mode on show.
    pub fn is_steered(&self) -> bool {
        match *self.mode {
            Mode::Snake => self.snake.arena.is_steered() && !self.snake.is_reviewing(),
            Mode::Race => self.race.arena.is_steered(),
            Mode::Maze | Mode::Benchmark => false,
        }
    }

    /// Whether the next frame may differ from this one without any input.
    pub fn is_moving(&self) -> bool {
        let shown_moves = match *self.mode {
            Mode::Snake => self.snake.is_moving(),
            Mode::Maze => self.maze.is_moving(),
            Mode::Race => self.race.arena.is_moving(),
            Mode::Benchmark => false,
        };
        shown_moves || self.benchmark.is_busy()
    }
}
