//! A maze file on its way in: ready to be shown, or doubtful, and then first for the user to look at.

use anyhow::Result;
use bevy::prelude::*;

use crate::{
    app::{
        board::setup::{Level, NewGame},
        core::{notices, question::Interrupt, requests::Request},
    },
    grid::Grid,
    level,
    maze::{Maze, ReadOptions, Reading, Role, Sheet},
};

/// From any mode, to the one that shows mazes.
#[derive(Event)]
pub struct ShowMaze {
    pub maze: Maze,
    /// What to call files made of it.
    pub name: String,
    pub file: Option<MazeFile>,
}

pub type MazeFile = std::sync::Arc<Sheet>;

#[derive(Clone, Copy)]
#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Use {
    Maze,
    Level { widen: bool },
}

/// What a sheet comes to under its legend.
#[derive(Clone)]
#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Outcome {
    pub reading: Reading,
    level: Option<Grid>,
}

#[derive(Clone)]
#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Draft {
    Sure(Outcome),
    Doubtful(Sheet, Use),
}

/// A doubtful file that waits for the user. Nothing has been replaced yet.
#[derive(Resource)]
pub struct Preview {
    pub sheet: Sheet,
    pub purpose: Use,
    pub name: String,
}

impl Outcome {
    pub fn of(sheet: &Sheet, purpose: Use) -> Result<Self> {
        let (options, mut level) = (ReadOptions::default(), None);
        let mut reading = sheet.reading(&options)?;
        if let Use::Level { widen } = purpose {
            let grid = level::of(sheet, &options)?;
            level = Some(level::playable(grid, widen)?);
            // A level needs no path between ends.
            reading.doubts.clone_from(&sheet.doubts);
        }
        Ok(Self { reading, level })
    }

    pub fn show(self, name: String) -> Request {
        match self.level {
            Some(grid) => NewGame::Level(Level { name, grid }).into(),
            None => Request::from(ShowMaze { maze: self.reading.maze, name, file: None })
                .then(notices::news(format!("Read as {}", self.reading.how))),
        }
    }
}

impl Draft {
    /// A symbol that no legend knows is a passage until the user says otherwise.
    pub fn read(bytes: &[u8], purpose: Use) -> Result<Self> {
        let mut sheet = Sheet::read(bytes, &ReadOptions::default())?;
        sheet.doubt_unknown(Role::Passage);
        Ok(match Outcome::of(&sheet, purpose) {
            Ok(outcome) if outcome.reading.doubts.is_empty() => Self::Sure(outcome),
            Err(error) if !sheet.has_entrances_to_spare() => return Err(error),
            _ => Self::Doubtful(sheet, purpose),
        })
    }

    pub fn show(self, name: String) -> Request {
        match self {
            Self::Sure(outcome) => outcome.show(name),
            Self::Doubtful(sheet, purpose) => {
                Request::new(move |world| world.insert_resource(Preview { sheet, purpose, name })).then(Interrupt)
            }
        }
    }
}
