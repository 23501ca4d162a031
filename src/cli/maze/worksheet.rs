//! `tailchaser maze worksheet`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tailchaser_common::files;
use tailchaser_grid::Size;
use tailchaser_maze::{Catalog, Generator, GeneratorOptions, Order, SearchOptions, Solver};
use tailchaser_render::export::{ExportError, Paper, Worksheet};
use tailchaser_snake::game::Seed;

use super::generate::percent;
use crate::cli::{cannot_write, warn};

#[derive(clap::Args)]
pub struct Args {
    /// The number of mazes, up to 200
    #[arg(long, value_name = "N", default_value_t = 4, allow_negative_numbers = true)]
    count: usize,
    /// The whole grid, walls included, from 5x5 to 21x21
    #[arg(long, value_name = "S", default_value = "9x9", allow_hyphen_values = true)]
    size: Size,
    /// The search that the students carry out
    #[arg(long, value_name = "NAME", default_value = Solver::DEFAULT)]
    solver: String,
    /// The order in which they try up, down, left and right
    #[arg(long, value_name = "UDLR", default_value_t)]
    order: Order,
    /// The way to carve the mazes
    #[arg(long, value_name = "NAME", default_value = Generator::DEFAULT)]
    generator: String,
    /// The share of dead ends to open into loops, from 0 to 100
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = percent, allow_negative_numbers = true)]
    loops: u8,
    /// The share of the floor that costs more to enter, from 0 to 100
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = percent, allow_negative_numbers = true)]
    terrain: u8,
    /// The first seed to try [default: random]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// The size of the pages
    #[arg(long, value_name = "NAME", default_value = "a4", ignore_case = true)]
    paper: PaperName,
    /// The PDF to write
    #[arg(long, short, value_name = "FILE.pdf")]
    output: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

pub fn main(args: Args, catalog: &Catalog) -> Result<()> {
    let (seed, path) = (args.seed.map_or_else(Seed::random, Seed), &args.output);
    ensure!(files::may_hold(path, "pdf"), tr!("{refusal}: a worksheet is saved as .pdf", refusal = cannot_write(path)));
    let sheet = Worksheet {
        count: args.count,
        generator: catalog.generator(&args.generator)?.clone(),
        maze: GeneratorOptions {
            loop_percent: args.loops,
            terrain_percent: args.terrain,
            ..GeneratorOptions::new(args.size, seed)
        },
        solver: catalog.solver(&args.solver)?.clone(),
        search: SearchOptions { order: args.order, ..SearchOptions::default() },
        paper: [Paper::A4, Paper::Letter][args.paper as usize],
    };
    let mut output = files::Output::create(path).with_context(|| cannot_write(path))?;
    match sheet.write(&mut output) {
        Err(bad_option @ ExportError::OutOfRange(_)) => return Err(bad_option.into()),
        written => written.and_then(|()| Ok(output.commit()?)).with_context(|| cannot_write(path))?,
    }
    if args.seed.is_none() {
        warn(format_args!("seed {seed}"));
    }
    Ok(())
}
