//! The flags that shape an exported clip, and Ctrl-C while it is written.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result};
use tailchaser_common::progress::Progress;
use tailchaser_render::export::{ExportError, Options};

use super::{cannot_write, interrupt, progress};

/// How long a cancelled export has to clean up. What takes longer, such as a solver's search, cannot be stopped.
const TIME_TO_CLEAN_UP: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub(super) struct ClipArgs {
    /// The clip's length, with the hold on its last frame, from 0.1 to 3600
    #[arg(long, value_name = "N", default_value_t = Options::default().seconds, allow_negative_numbers = true)]
    seconds: f64,
    /// Frames a second, up to 50 in a GIF and 60 in a video
    #[arg(long, value_name = "N", default_value_t = Options::default().frame_rate, allow_negative_numbers = true)]
    fps: u32,
    /// The side of a cell in the output, from 1 to 256 pixels [default: to suit the board]
    #[arg(long, value_name = "PIXELS", allow_negative_numbers = true)]
    cell_size: Option<u32>,
    /// Keep one speed throughout, with no slow start and end
    #[arg(long)]
    steady: bool,
}

impl ClipArgs {
    /// Has `write` export to `path`. Ctrl-C or SIGTERM cancels it, and ends the program.
    pub fn export(
        &self,
        path: &Path,
        write: impl FnOnce(&Options, &Progress) -> Result<(), ExportError>,
    ) -> Result<()> {
        let Self { seconds, fps: frame_rate, cell_size: cell_pixels, steady } = *self;
        let options = Options { seconds, frame_rate, cell_pixels, steady, ..Options::default() };
        let (progress, unwritten) = (Progress::default(), format!("{} was not written", path.display()));
        let work = || progress::with_bar("frames", &progress, || write(&options, &progress));
        match interrupt::within(TIME_TO_CLEAN_UP, &unwritten, &progress, work) {
            Ok(()) if progress.is_cancelled() => interrupt::end(&format!("{} was written", path.display())),
            _ if progress.is_cancelled() => interrupt::end(&unwritten),
            Err(bad_option @ (ExportError::OutOfRange(_) | ExportError::TooLarge { .. })) => Err(bad_option.into()),
            result => result.with_context(|| cannot_write(path)),
        }
    }
}
