//! Reading a file or pasted text. Whether it is a replay or a maze is told from what it holds.

use anyhow::{Context, Result};
use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::files;
use tailchaser_grid::Grid;
use tailchaser_maze::{MAX_BYTES, ParsedMaze, ReadOptions, ReadPurpose, Role, SymbolGrid, program::Program};
use tailchaser_snake::replay::{Replay, ReplayError};

use crate::{app::platform::location::Location, level};

/// The first key of a copy of all that the user has stored.
const BACKUP_MARK: &str = "\"tailchaser_backup\"";

#[derive(Clone, Copy, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum ReadAs {
    Maze,
    Level { widen: bool },
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum OpenedFile {
    Replay(Box<Replay>),
    /// Its text.
    Backup(String),
    /// The readings that fit, likeliest first, and the maze if there is no doubt.
    Maze(Vec<SymbolGrid>, Option<Box<ImportedMaze>>),
}

/// The maze that one reading of a file gives.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct ImportedMaze {
    pub parsed: ParsedMaze,
    /// If it was read as a level.
    pub level: Option<Grid>,
}

impl OpenedFile {
    pub fn open(location: &Location, purpose: ReadAs) -> Result<Self> {
        Self::read(&read(location)?, purpose)
    }

    /// A symbol that no legend knows is a passage until the user says otherwise.
    pub fn read(bytes: &[u8], purpose: ReadAs) -> Result<Self> {
        let start = files::text(&bytes[..bytes.len().min(200)]);
        if purpose == ReadAs::Maze && start.contains(BACKUP_MARK) {
            return Ok(Self::Backup(files::text(bytes).into_owned()));
        }
        match (purpose == ReadAs::Maze).then(|| Replay::read(bytes)) {
            None | Some(Err(ReplayError::NotAReplay | ReplayError::TooLarge)) => {}
            Some(replay) => return Ok(Self::Replay(Box::new(replay?))),
        }
        let wanted = if purpose == ReadAs::Maze { ReadPurpose::Maze } else { ReadPurpose::Level };
        let mut readings = SymbolGrid::readings(bytes, &ReadOptions::default(), wanted)?;
        if let Ok(only) = SymbolGrid::only(&readings).cloned()
            && only.maze().is_ok()
        {
            readings = vec![only];
        }
        readings.iter_mut().for_each(|reading| reading.assign_unknown(Role::Passage));
        let maze = match &readings[..] {
            [only] if only.doubts.is_empty() && !only.has_several_entrances() => Some(ImportedMaze::of(only, purpose)?),
            _ => None,
        };
        Ok(Self::Maze(readings, maze.map(Box::new)))
    }
}

/// The program in a file, or each one in a folder. Nothing is run.
pub fn programs(location: &Location) -> Result<Vec<Program>> {
    Ok(match location.path() {
        Some(path) => Program::open_all(&[path.to_owned()])?,
        None => vec![Program::of_text(&location.file_name(), &read(location)?)],
    })
}

fn read(location: &Location) -> Result<Vec<u8>> {
    location.read(MAX_BYTES)?.with_context(|| tr!("it is over {megabytes} MB", megabytes = MAX_BYTES >> 20))
}

impl ImportedMaze {
    pub fn of(symbols: &SymbolGrid, purpose: ReadAs) -> Result<Self> {
        let parsed = symbols.parse()?;
        let ReadAs::Level { widen } = purpose else { return Ok(Self { parsed, level: None }) };
        let level = level::playable(level::with_start(parsed.maze.grid(), symbols.marked_entrance()), widen)?;
        Ok(Self { parsed, level: Some(level) })
    }
}
