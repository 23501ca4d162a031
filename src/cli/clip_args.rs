//! The flags that shape an exported clip, and Ctrl-C while it is written.

use std::{path::Path, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use tailchaser_common::{progress::Progress, words};
use tailchaser_maze::AnimationSpec;
use tailchaser_render::{
    export::{self, ExportError, MazeAnnotations, Options},
    scene::{Palette, Theme},
};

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
    #[command(flatten)]
    look: LookArgs,
}

#[derive(clap::Args)]
pub(super) struct LookArgs {
    /// Put this text at the top of the picture
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// The colours of the picture [default: dark]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    palette: Option<PaletteName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PaletteName {
    Dark,
    Light,
    #[value(alias = "color-blind")]
    ColourBlind,
}

impl LookArgs {
    pub fn is_chosen(&self) -> bool {
        self.title.is_some() || self.palette.is_some()
    }

    pub fn title(&self) -> String {
        words::plain_line(self.title.as_deref().unwrap_or_default(), usize::MAX)
    }

    pub fn palette(&self) -> Palette {
        Theme::palette(match self.palette {
            None | Some(PaletteName::Dark) => Theme::Dark,
            Some(PaletteName::Light) => Theme::Light,
            Some(PaletteName::ColourBlind) => Theme::ColourBlind,
        })
    }
}

impl ClipArgs {
    /// Has `write` export to `path`. Ctrl-C or SIGTERM cancels it, and ends the program.
    pub fn export(
        &self,
        path: &Path,
        write: impl FnOnce(&Options, &Progress) -> Result<(), ExportError>,
    ) -> Result<()> {
        let Self { seconds, fps: frame_rate, cell_size: cell_pixels, steady, ref look } = *self;
        let (title, palette) = (look.title(), look.palette());
        let options = Options { seconds, frame_rate, cell_pixels, steady, title, palette, ..Options::default() };
        let (progress, unwritten) = (Progress::default(), tr!("{path} was not written", path = path.display()));
        let work = || progress::with_bar(tr!("frames"), &progress, || write(&options, &progress));
        match interrupt::within(TIME_TO_CLEAN_UP, &unwritten, &progress, work) {
            Ok(()) if progress.is_cancelled() => interrupt::end(&tr!("{path} was written", path = path.display())),
            _ if progress.is_cancelled() => interrupt::end(&unwritten),
            Err(bad_option @ (ExportError::OutOfRange(_) | ExportError::TooLarge { .. })) => Err(bad_option.into()),
            result => result.with_context(|| cannot_write(path)),
        }
    }
}

#[derive(clap::Args)]
pub(super) struct MazeClipArgs {
    #[command(flatten)]
    clip: ClipArgs,
    /// Keep each step of a clip for this long, in place of --seconds; with no number, long enough to read
    #[arg(long, value_name = "SECONDS", conflicts_with = "seconds")]
    pace: Option<Option<f64>>,
    /// Add the pseudocode to a picture or a clip, with the line of each step lit
    #[arg(long)]
    pseudocode: bool,
}

impl MazeClipArgs {
    pub fn export(&self, spec: AnimationSpec, numbers: bool, path: &Path) -> Result<()> {
        let annotations = MazeAnnotations { pseudocode: self.pseudocode, numbers };
        let step_seconds = self.pace.map(|pace| pace.unwrap_or(Options::READABLE_STEP_SECONDS));
        self.clip.export(path, |options, progress| {
            export::animation(
                Arc::new(spec),
                annotations,
                &Options { step_seconds, ..options.clone() },
                &path,
                progress,
            )
        })
    }
}
