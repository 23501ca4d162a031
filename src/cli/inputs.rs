//! The files that a command reads, and the flags that say how to read a maze or a level.

use std::{
    fs::File,
    io::{self, Read},
    num::{NonZeroU16, NonZeroUsize},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use tailchaser_maze::ReadOptions;
use tailchaser_snake::replay::Replay;

use super::cannot_write;

// The file's own argument is in the group `source`.
#[derive(clap::Args)]
pub(super) struct ReadArgs {
    /// The symbols that are walls, or a picture's colours with commas between [default: by convention]
    #[arg(long, value_name = "SYMBOLS", requires = "source", allow_hyphen_values = true)]
    wall: Option<String>,
    /// The symbol or colour that marks the entrance
    #[arg(long, value_name = "SYMBOL", requires = "source", allow_hyphen_values = true)]
    entrance: Option<String>,
    /// The symbols or colours that mark exits
    #[arg(long, value_name = "SYMBOLS", requires = "source", allow_hyphen_values = true)]
    exit: Option<String>,
    /// Which grid to read, where a file holds several or its rows are in doubt
    #[arg(long, value_name = "N", requires = "source", allow_negative_numbers = true)]
    grid: Option<NonZeroUsize>,
    /// The side of a cell in a picture [default: found from its edges]
    #[arg(long, value_name = "N", requires = "source", allow_negative_numbers = true)]
    cell_pixels: Option<NonZeroU16>,
}

impl ReadArgs {
    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.wall, options.grid, options.cell_pixels) = (self.wall.clone(), self.grid, self.cell_pixels);
        (options.entrance_mark, options.exit_marks) = (self.entrance.clone(), self.exit.clone());
        options
    }
}

/// The file, or standard input if that is `-`.
pub(super) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin().lock()) } else { Box::new(File::open(path)?) })
}

pub(super) fn replay(path: &Path) -> Result<Replay> {
    let read = || anyhow::Ok(Replay::read(open(path)?)?);
    read().with_context(|| tr!("cannot open {name}", name = name(path)))
}

/// What to call it in a message.
pub(super) fn name(path: &Path) -> String {
    if path == "-" { tr!("standard input").to_owned() } else { path.display().to_string() }
}

/// Refuses an `output` that is the file `input` by any name. An input of `-` is whatever standard input comes from.
pub(super) fn refuse_overwrite(input: &Path, what_it_holds: &str, output: &Path) -> Result<()> {
    // Opening a pipe could wait for ever, and writing to one replaces nothing.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input == "-" { Handle::stdin().ok() } else { open(input) };
    let is_same = input.is_some() && input == open(output);
    ensure!(!is_same, tr!("{refusal}: it holds {what_it_holds}, which would be lost", refusal = cannot_write(output)));
    Ok(())
}
