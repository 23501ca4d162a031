//! `tailchaser export`

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use tailchaser_render::{
    export::{self, Annotations, SnakeOptions},
    scene::{OVERLAYS, Overlay, OverlayChoice},
};
use tailchaser_snake::strategy::Catalog;

use super::{clip_args::ClipArgs, inputs};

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
    #[arg(value_parser = overlay_parser())]
    overlays: Vec<Overlay>,
}

pub(super) fn overlay_parser() -> impl TypedValueParser<Value = Overlay> {
    let names = PossibleValuesParser::new(OVERLAYS.iter().map(|info| PossibleValue::new(info.flag).help(info.summary)));
    let find =
        |name: String| OVERLAYS.iter().find(|info| info.flag.eq_ignore_ascii_case(&name)).ok_or("no such overlay");
    names.try_map(move |name| find(name).map(|info| info.overlay))
}

pub(super) fn main(args: Args, catalog: Catalog) -> Result<()> {
    let replay = inputs::replay(&args.file)?;
    inputs::refuse_overwrite(&args.file, tr!("the replay"), &args.output)?;
    let named = OverlayChoice::of(&args.overlays);
    let overlays = if args.overlays.is_empty() && (args.reasons || args.legend) { OverlayChoice::USUAL } else { named };
    let annotations = Annotations { caption: args.caption, reasons: args.reasons, legend: args.legend };
    let content = SnakeOptions { from: args.from, to: args.to, annotations, overlays };
    args.clip.export(&args.output, |options, progress| {
        export::replay(replay, &catalog, content, options, &args.output, progress)
    })
}
