//! `tailchaser` with no subcommand.

use std::process::ExitCode;

use anyhow::{Result, bail};

use super::game_args::GameArgs;
use crate::strategy::Catalog;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
}

pub(super) fn main(_: Args, _: Catalog) -> Result<ExitCode> {
    bail!("this build has no window: build it with the default features, or use a subcommand")
}
