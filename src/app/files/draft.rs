//! A maze file on its way in: ready to be shown, or open to doubt, and then first for the user to look at.

use std::sync::Arc;

use anyhow::{Context, Result};
use bevy::prelude::*;
use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_grid::Grid;
use tailchaser_maze::{ParsedMaze, Purpose, ReadOptions, Role, SymbolGrid};

use crate::{
    app::{
        board::setup::{Level, NewGame},
        core::{mode::Mode, notices, question::Interrupt, requests::Request},
    },
    level,
};

/// From any mode, to the one that shows mazes.
#[derive(Event)]
pub struct ShowMaze {
    pub reading: ParsedMaze,
    pub file: Preview,
}

#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
pub enum Use {
    Maze,
    Level { widen: bool },
}

/// What a symbol grid comes to under its legend.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Outcome {
    pub reading: ParsedMaze,
    level: Option<Grid>,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Draft {
    /// Likeliest first.
    readings: Vec<SymbolGrid>,
    purpose: Use,
    /// Set if there is no doubt.
    outcome: Option<Outcome>,
}

/// A file and how it is read. As a resource it waits for the user, and nothing has been replaced yet.
#[derive(Resource, Clone)]
pub struct Preview {
    pub symbol_grid: SymbolGrid,
    /// The readings that fit the file, each with its sentence, if there are several.
    pub choices: Arc<[(SymbolGrid, String)]>,
    /// The place of the one that `symbol_grid` is, until the user changes it.
    pub chosen: Option<usize>,
    pub purpose: Use,
    /// What to call files made of it.
    pub name: String,
}

/// The level that was last read from a file, and the mode that it was for.
#[derive(Resource)]
pub struct LastLevel(pub Mode, pub Preview);

impl Preview {
    /// At the first of these readings.
    pub fn new(readings: Vec<SymbolGrid>, purpose: Use, name: String) -> Option<Self> {
        let (symbol_grid, are_several) = (readings.first()?.clone(), readings.len() > 1);
        let choices = readings
            .into_iter()
            .filter(|_| are_several)
            .map(|symbol_grid| (symbol_grid.clone(), symbol_grid.summary()));
        Some(Self { symbol_grid, choices: choices.collect(), chosen: Some(0), purpose, name })
    }

    pub fn open(self) -> Request {
        Request::new(move |world| world.insert_resource(self)).then(Interrupt)
    }
}

impl Outcome {
    pub fn of(symbol_grid: &SymbolGrid, purpose: Use) -> Result<Self> {
        let level = match purpose {
            Use::Maze => None,
            Use::Level { widen } => Some(level::playable(level::of(symbol_grid, &ReadOptions::default())?, widen)?),
        };
        Ok(Self { reading: symbol_grid.reading()?, level })
    }

    pub fn show(self, file: Preview) -> Request {
        let Some(grid) = self.level else { return ShowMaze { reading: self.reading, file }.into() };
        let start = Request::from(NewGame::Level(Level { name: file.name.clone(), grid }));
        start.then(Request::new(|world| world.insert_resource(LastLevel(*world.resource::<State<Mode>>().get(), file))))
    }
}

impl Draft {
    /// A symbol that no legend knows is a passage until the user says otherwise.
    pub fn read(bytes: &[u8], purpose: Use) -> Result<Self> {
        let wanted = if matches!(purpose, Use::Maze) { Purpose::Maze } else { Purpose::Level };
        let mut readings = SymbolGrid::readings(bytes, &ReadOptions::default(), wanted)?;
        if let Ok(only) = SymbolGrid::only(&readings).cloned()
            && only.maze().is_ok()
        {
            readings = vec![only];
        }
        readings.iter_mut().for_each(|symbol_grid| symbol_grid.doubt_unknown(Role::Passage));
        let outcome = match &readings[..] {
            [only] if only.doubts.is_empty() && !only.has_entrances_to_spare() => Some(Outcome::of(only, purpose)?),
            _ => None,
        };
        Ok(Self { readings, purpose, outcome })
    }

    pub fn show(self, name: String) -> Request {
        match (Preview::new(self.readings, self.purpose, name).context("It holds no maze"), self.outcome) {
            (Ok(file), Some(outcome)) => outcome.show(file),
            (Ok(file), None) => file.open(),
            (Err(error), _) => notices::failure(error),
        }
    }
}
