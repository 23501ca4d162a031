//! All that the window writes to files, and how each is encoded.

use std::sync::Arc;

use anyhow::{Context, Result};
use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::{files, progress::Progress, spreadsheet};
use tailchaser_maze::{AnimationSpec, Format, ILLUSTRATION_KEYWORD, Maze};
use tailchaser_render::{
    export::{self, MazeAnnotations, Options, SnakeOptions, Worksheet},
    scene::Theme,
};
use tailchaser_snake::{
    benchmark::{self, GameResult, Leaderboard, Report},
    game::Outcome,
    race::RaceRecord,
    replay::Replay,
    strategy::Catalog,
};

use crate::app::platform::location::Location;

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Contents {
    Replay(Replay),
    Maze(Maze),
    Worksheet(Worksheet),
    Code(String),
    Backup(String),
    /// The rows of a table.
    Marks(Vec<Vec<String>>),
    /// With the index of the baseline.
    Results(Vec<Report>, Option<usize>, ResultsFile),
    Screenshot {
        width: u32,
        height: u32,
        rgb: Vec<u8>,
    },
}

/// What to make of a benchmark's results.
#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
pub enum ResultsFile {
    /// A row for each game, or in JSON an object for each strategy.
    Figures,
    Leaderboard,
    Chart(Theme),
}

impl Contents {
    /// What a notice calls it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Replay(_) => tr!("the replay"),
            Self::Maze(_) => tr!("the maze"),
            Self::Worksheet(_) => tr!("the worksheet"),
            Self::Code(_) => tr!("your code"),
            Self::Backup(_) => tr!("your data"),
            Self::Marks(_) => tr!("the marks"),
            Self::Results(..) => tr!("the results"),
            Self::Screenshot { .. } => tr!("the screenshot"),
        }
    }

    /// What a file of this name could not hold.
    pub fn loss(&self, file_name: &str) -> Option<String> {
        let Self::Maze(maze) = self else { return None };
        Some(maze.lost_in(Format::for_path(file_name.as_ref()).ok()?)?.to_string())
    }

    /// Writes it in the format that the file's name asks for.
    pub fn write(&self, location: &Location) -> Result<()> {
        let (mut bytes, name) = (Vec::new(), location.file_name());
        match self {
            Self::Replay(replay) => replay.write(&mut bytes)?,
            Self::Maze(maze) => maze.write(&mut bytes, Format::for_path(name.as_ref())?)?,
            Self::Worksheet(sheet) => sheet.write(&mut bytes)?,
            Self::Code(text) | Self::Backup(text) => bytes.extend(text.bytes()),
            Self::Marks(rows) => spreadsheet::write(rows.clone(), &mut bytes)?,
            Self::Results(reports, baseline, file) => {
                let ranks = Leaderboard::new(reports, *baseline);
                match file {
                    ResultsFile::Chart(theme) => {
                        return Ok(export::chart(reports, &ranks, "", &theme.palette(), location)?);
                    }
                    _ if files::has_extension(name.as_ref(), "json") => ranks.write_json(reports, &mut bytes)?,
                    ResultsFile::Figures => benchmark::write_csv(reports, &mut bytes)?,
                    ResultsFile::Leaderboard => ranks.write_csv(reports, &mut bytes)?,
                }
            }
            Self::Screenshot { width, height, rgb } => {
                let mut encoder = png::Encoder::new(&mut bytes, *width, *height);
                encoder.set_color(png::ColorType::Rgb);
                encoder.add_text_chunk(ILLUSTRATION_KEYWORD.into(), "A screenshot".into())?;
                encoder.write_header()?.write_image_data(rgb)?;
            }
        }
        Ok(location.write(&bytes)?)
    }
}

/// Saves a recorded game that was not won in `folder`, and gives its result without the record.
pub fn keep_if_lost(mut game: GameResult, folder: &Option<Location>) -> Result<GameResult> {
    if let Some((replay, folder)) =
        game.replay.take().zip(folder.as_ref()).filter(|_| game.summary.outcome != Outcome::Won)
    {
        let file = folder.holding(&game.summary.file_name());
        Contents::Replay(*replay).write(&file).with_context(|| tr!("cannot write {file}"))?;
    }
    Ok(game)
}

/// All that the export of a whole game, race or search is made from.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum ClipSpec {
    Game(Box<Replay>, Catalog, SnakeOptions),
    Race(RaceRecord, Catalog, SnakeOptions),
    Maze(Arc<AnimationSpec>, MazeAnnotations),
}

impl ClipSpec {
    pub fn write(self, options: &Options, location: &Location, progress: &Progress) -> Result<()> {
        Ok(match self {
            Self::Game(replay, catalog, shown) => export::replay(*replay, &catalog, shown, options, location, progress),
            Self::Race(race, catalog, shown) => export::race(&race, &catalog, shown, options, location, progress),
            Self::Maze(spec, annotations) => export::animation(spec, annotations, options, location, progress),
        }?)
    }
}
