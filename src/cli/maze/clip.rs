//! The flags of a clip of a maze, which `maze solve` and `maze generate` share.

use std::{path::Path, sync::Arc};

use anyhow::Result;
use tailchaser_maze::AnimationSpec;
use tailchaser_render::export::{self, MazeAnnotations, Options};

use crate::cli::clip_args::ClipArgs;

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
            export::animation(Arc::new(spec), annotations, &Options { step_seconds, ..*options }, &path, progress)
        })
    }
}
