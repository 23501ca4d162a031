//! The commands that open the window: `tailchaser` alone, and `tailchaser replay`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};

use super::game_args::{GameArgs, names_human};
use crate::{
    game::Seed,
    playthrough::{Player, Speed},
    replay::Replay,
    strategy::Catalog,
};

#[derive(clap::Parser)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Who plays first
    #[arg(long, value_name = "NAME")]
    strategy: Option<String>,
    /// The seed of the food [default: random]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// From 1 up, or max [default: 20, and 8 for a human]
    #[arg(long, value_name = "MOVES_PER_SECOND", allow_negative_numbers = true)]
    speed: Option<Speed>,
}

#[derive(clap::Args)]
pub(super) struct ReplayArgs {
    /// The replay
    file: PathBuf,
    /// From 1 up, or max [default: 20]
    #[arg(long, value_name = "MOVES_PER_SECOND", allow_negative_numbers = true)]
    speed: Option<Speed>,
}

impl Args {
    fn defaults() -> Self {
        clap::Parser::parse_from(["tailchaser"])
    }
}

pub(super) fn main(args: Args, catalog: Catalog) -> Result<ExitCode> {
    open(args, catalog, None)
}

pub(super) fn replay(args: ReplayArgs, catalog: Catalog) -> Result<ExitCode> {
    let replay = Replay::open(&args.file).with_context(|| format!("cannot open {}", args.file.display()))?;
    open(Args { speed: args.speed, ..Args::defaults() }, catalog, Some(replay))
}

#[cfg_attr(not(feature = "gui"), allow(unused_variables))]
fn open(args: Args, catalog: Catalog, replay: Option<Replay>) -> Result<ExitCode> {
    let catalog = args.game.catalog(catalog);
    let player = match args.strategy.as_deref() {
        Some(name) if names_human(name) => Player::Human,
        name => args.game.strategy(&catalog, name).map_err(|error| anyhow::anyhow!("{error}, human"))?.into(),
    };
    let (grid, seed) = (args.game.grid()?, args.seed.map_or_else(Seed::random, Seed));

    #[cfg(not(feature = "gui"))]
    anyhow::bail!("this build has no window: build it with the default features, or use another subcommand");

    #[cfg(feature = "gui")]
    {
        use crate::app::{self, Launch, Setup};
        let setup = Setup { catalog, grid, seed, player, effort: args.game.effort };
        app::run(Launch { setup, speed: args.speed, replay }).map(|()| ExitCode::SUCCESS)
    }
}
