//! `tailchaser export`

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};

use super::clip_args::ClipArgs;
use crate::{
    export::{Export, SnakeOptions},
    replay::Replay,
    scene::OverlayChoice,
    strategy::Catalog,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The replay
    file: PathBuf,
    /// A .png of the last position, or a .gif, .mp4 or .webm of the game
    #[arg(long, short, value_name = "OUT", allow_hyphen_values = true)]
    output: PathBuf,
    #[command(flatten)]
    clip: ClipArgs,
    /// Start after this many moves
    #[arg(long, value_name = "MOVE", default_value_t = 0, allow_negative_numbers = true)]
    from: u64,
    /// End after this many moves [default: all]
    #[arg(long, value_name = "MOVE", allow_negative_numbers = true)]
    to: Option<u64>,
    /// Add a strip with the strategy, the snake's length and the moves made
    #[arg(long)]
    caption: bool,
    /// Draw why the snake moves as it does
    #[arg(long, alias = "overlay", value_name = "NAME,NAME...", value_delimiter = ',', ignore_case = true)]
    overlays: Vec<Overlay>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Overlay {
    /// The route that the strategy plans
    Route,
    /// The way to the tail, or the pocket that shuts the head in
    Tail,
    /// Each cell's distance from the food
    Distances,
    /// The snake as the strategy imagines it after eating
    VirtualSnake,
    /// The tour that guarantees the win
    Tour,
}

pub(super) fn main(args: Args, catalog: Catalog) -> Result<ExitCode> {
    let replay = Replay::open(&args.file).with_context(|| format!("cannot open {}", args.file.display()))?;
    let on = |overlay| args.overlays.contains(&overlay);
    let overlays = OverlayChoice {
        route: on(Overlay::Route),
        tail: on(Overlay::Tail),
        distances: on(Overlay::Distances),
        virtual_snake: on(Overlay::VirtualSnake),
        tour: on(Overlay::Tour),
    };
    let shown = SnakeOptions { from: args.from, to: args.to, caption: args.caption, overlays };
    args.clip.export(&args.output, |options| Export::replay(replay, &catalog, shown, options, &args.output))?;
    Ok(ExitCode::SUCCESS)
}
