//! `tailchaser maze generate`

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tailchaser_common::files;
use tailchaser_grid::Size;
use tailchaser_maze::{AnimationSpec, Catalog, Format, Generator, GeneratorOptions};
use tailchaser_render::export;
use tailchaser_snake::game::Seed;

use crate::cli::{cannot_write, clip_args::MazeClipArgs, warn};

#[derive(clap::Args)]
pub struct Args {
    /// The whole grid, walls included, from 3x3 to 8192x8192: WIDTHxHEIGHT, or one number for a square
    #[arg(long, value_name = "S", default_value = "21x21", allow_hyphen_values = true)]
    size: Size,
    /// The way to carve it
    #[arg(long, value_name = "NAME", default_value = Generator::DEFAULT)]
    generator: String,
    /// The seed [default: random]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// The share of dead ends to open into loops, from 0 to 100
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = percent, allow_negative_numbers = true)]
    loops: u8,
    /// The share of the floor that costs more to enter, from 0 to 100
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = percent, allow_negative_numbers = true)]
    terrain: u8,
    /// Open the entrance and the exit in the outer wall
    #[arg(long)]
    openings: bool,
    /// Save the maze in this file in place of printing it, or a clip of its generation (.gif, .mp4, .webm)
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The form to write, even if it loses costs or ends [default: by the name of OUT, or drawn]
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(), ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    clip: MazeClipArgs,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let name_of = |&format: &Format| if format == Format::Drawn { "drawn" } else { format.extension() };
    PossibleValuesParser::new(Format::ALL.iter().map(name_of)).try_map(move |name| {
        let mut formats = Format::ALL.iter().copied();
        formats.find(|format| name_of(format).eq_ignore_ascii_case(&name)).ok_or("there is no such format")
    })
}

pub(super) fn percent(text: &str) -> Result<u8> {
    let number = text.trim().trim_end_matches('%').parse().ok().filter(|&number| number <= 100);
    number.context("a percentage is a whole number from 0 to 100")
}

pub fn main(args: Args, catalog: &Catalog) -> Result<()> {
    let generator = catalog.generator(&args.generator)?;
    let seed = args.seed.map_or_else(Seed::random, Seed);
    let (loop_percent, terrain_percent, has_openings) = (args.loops, args.terrain, args.openings);
    let options = GeneratorOptions { size: args.size, seed, loop_percent, terrain_percent, has_openings };
    let tell_seed = || args.seed.is_none().then(|| warn(format_args!("seed {seed}")));
    let is_clip = |path| args.format.is_none() && export::Format::of(path).is_ok_and(|one| one != export::Format::Png);
    match args.output.as_deref().filter(|&path| path != "-") {
        Some(path) if is_clip(path) => {
            options.check_animatable()?;
            tell_seed();
            args.clip.export(AnimationSpec::Generation(generator.clone(), options), false, path)?;
        }
        Some(path) => {
            let format = args.format.map_or_else(|| Format::for_path(path), Ok).with_context(|| cannot_write(path))?;
            let mut output = files::Output::create(path).with_context(|| cannot_write(path))?;
            let maze = generator.generate(options)?;
            if let Some(loss) = maze.lost_in(format).filter(|_| args.format.is_none()) {
                bail!(tr!(
                    "{refusal}: {loss}. To write only the walls, add --format {extension}",
                    refusal = cannot_write(path),
                    extension = format.extension()
                ));
            }
            tell_seed();
            maze.write(&mut output, format).and_then(|()| output.commit()).with_context(|| cannot_write(path))?;
        }
        None => {
            let (maze, mut out) = (generator.generate(options)?, BufWriter::new(io::stdout().lock()));
            tell_seed();
            maze.write(&mut out, args.format.unwrap_or(Format::Drawn))?;
            out.flush()?;
        }
    }
    Ok(())
}
