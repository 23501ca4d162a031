//! A maze file on its way in: it is shown at once, or previewed first if it can be read in several ways.

use std::sync::Arc;

use anyhow::{Context, Result};
use bevy::prelude::*;
use tailchaser_maze::{ParsedMaze, SymbolGrid};

use crate::app::{
    board::setup::{Level, NewGame, ShowGame},
    core::{mode::Mode, question::Interrupt, requests::Request},
    tasks::reading::{ImportedMaze, OpenedFile, ReadAs},
};

pub fn plugin(app: &mut App) {
    app.add_observer(|preview: On<Preview>, mut commands: Commands| {
        commands.insert_resource(preview.clone());
        commands.trigger(Interrupt);
    });
    app.add_observer(|level: On<LevelOpened>, mode: Res<State<Mode>>, mut commands: Commands| {
        commands.insert_resource(LastLevel(*mode.get(), level.0.clone()));
    });
}

/// From any mode, to the one that shows mazes.
#[derive(Event, Clone)]
pub struct ShowMaze {
    pub parsed: ParsedMaze,
    pub file: Preview,
}

/// The text of a copy of the user's data.
#[derive(Event, Clone)]
pub struct BackupOpened(pub String);

#[derive(Event, Clone)]
struct LevelOpened(Preview);

/// A file and how it is read. As a resource it waits for the user, and nothing has been replaced yet.
#[derive(Event, Resource, Clone)]
pub struct Preview {
    pub symbols: SymbolGrid,
    /// The readings that fit the file, each with its sentence, if there are several.
    pub choices: Arc<[(SymbolGrid, String)]>,
    /// The index of the one that `symbols` is, until the user changes it.
    pub chosen: Option<usize>,
    pub purpose: ReadAs,
    /// What to call files made of it.
    pub name: String,
}

/// The level that was last read from a file, and the mode that it was for.
#[derive(Resource)]
pub struct LastLevel(pub Mode, pub Preview);

impl Preview {
    /// At the first of these readings.
    pub fn new(readings: Vec<SymbolGrid>, purpose: ReadAs, name: String) -> Option<Self> {
        let (symbols, are_several) = (readings.first()?.clone(), readings.len() > 1);
        let choices = readings.into_iter().filter(|_| are_several).map(|symbols| (symbols.clone(), symbols.summary()));
        Some(Self { symbols, choices: choices.collect(), chosen: Some(0), purpose, name })
    }

    /// Shows the maze or the level that was read from it.
    pub fn accept(self, ImportedMaze { parsed, level }: ImportedMaze) -> Request {
        let Some(grid) = level else { return ShowMaze { parsed, file: self }.into() };
        Request::from(NewGame::Level(Level { name: self.name.clone(), grid })).then(LevelOpened(self))
    }
}

pub fn show(opened: OpenedFile, purpose: ReadAs, name: String) -> Result<Request> {
    Ok(match opened {
        OpenedFile::Backup(text) => BackupOpened(text).into(),
        OpenedFile::Replay(replay) => ShowGame::Replay(replay).into(),
        OpenedFile::Maze(readings, maze) => {
            let file = Preview::new(readings, purpose, name).context(tr!("it holds no maze"))?;
            if let Some(maze) = maze { file.accept(*maze) } else { file.into() }
        }
    })
}
