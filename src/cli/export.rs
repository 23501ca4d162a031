//! `tailchaser export`

use std::{path::PathBuf, process::ExitCode, sync::LazyLock};

use anyhow::Result;
use clap::{ValueEnum, builder::PossibleValue};

use super::{clip_args::ClipArgs, inputs, read_args};
use crate::{
    export::{self, SnakeOptions, Trimmings},
    scene::{AboutOverlay, OVERLAYS, OverlayChoice},
    strategy::Catalog,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The replay; - for standard input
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
    /// Stop now and then, and say why the next move is made
    #[arg(long)]
    reasons: bool,
    /// Add a legend of the overlays
    #[arg(long)]
    legend: bool,
    /// Draw why the snake moves as it does [default: route,why with --reasons or --legend, and otherwise none]
    #[arg(long, alias = "overlay", value_name = "NAME,NAME...", value_delimiter = ',', ignore_case = true)]
    overlays: Vec<&'static AboutOverlay>,
}

impl ValueEnum for &'static AboutOverlay {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<&AboutOverlay>> = LazyLock::new(|| OVERLAYS.iter().collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.flag).help(self.summary))
    }
}

pub(super) fn main(args: Args, catalog: Catalog) -> Result<ExitCode> {
    let replay = read_args::replay(&args.file)?;
    inputs::spare(&args.file, "the replay", &args.output)?;
    let named = OverlayChoice::of(&args.overlays.iter().map(|about| about.overlay).collect::<Vec<_>>());
    let overlays = if args.overlays.is_empty() && (args.reasons || args.legend) { OverlayChoice::USUAL } else { named };
    let trimmings = Trimmings { caption: args.caption, reasons: args.reasons, legend: args.legend };
    let shown = SnakeOptions { from: args.from, to: args.to, trimmings, overlays };
    args.clip
        .export(&args.output, |options, meter| export::replay(replay, &catalog, shown, options, &args.output, meter))?;
    Ok(ExitCode::SUCCESS)
}
