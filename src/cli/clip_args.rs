//! The flags that shape an exported clip, and Ctrl-C while it is written.

use std::{
    path::Path,
    process,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use anyhow::{Context, Result};

use super::{cannot_write, progress, warn};
use crate::{
    export::{ExportError, Options},
    meter::Meter,
};

/// The status by which shells know a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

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
    pub fn export(&self, path: &Path, write: impl FnOnce(&Options, &Meter) -> Result<(), ExportError>) -> Result<()> {
        static SIGNALLED: AtomicBool = AtomicBool::new(false);
        let meter = Meter::default();
        #[cfg(any(unix, windows))]
        {
            let meter = meter.clone();
            // A second signal is for a cancel that is stuck, as in a write to a pipe that nobody reads.
            let on_signal =
                move || if SIGNALLED.swap(true, Relaxed) { process::exit(INTERRUPTED) } else { meter.cancel() };
            ctrlc::set_handler(on_signal).context("cannot watch for Ctrl-C")?;
        }

        let Self { seconds, fps: frame_rate, cell_size: cell_pixels, steady } = *self;
        let options = Options { seconds, frame_rate, cell_pixels, steady, ..Options::default() };
        let result = progress::with_bar("frames", &meter, || write(&options, &meter));
        // Nothing is left to clean up, so from here on the first signal ends the program.
        if SIGNALLED.swap(true, Relaxed) {
            warn(format_args!(
                "interrupted: {} was {}",
                path.display(),
                if result.is_ok() { "written" } else { "not written" }
            ));
            process::exit(INTERRUPTED);
        }
        result.with_context(|| cannot_write(path))
    }
}
