//! `tailchaser maze solve`

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::search_args::SearchArgs;
use crate::{
    cli::{cannot_write, clip_args::ClipArgs},
    export::{self, MazeSearch},
    files,
    grid::Cell,
    maze::{Catalog, Format, Maze, Order, Solution, Solver},
};

/// The exit status for a maze with no path.
const NO_PATH: u8 = 1;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A 0/1 matrix, drawn text, a Moving AI map, micromouse text or a PNG; - for standard input
    file: PathBuf,
    #[command(flatten)]
    search: SearchArgs,
    /// Print a line for each step first
    #[arg(long)]
    trace: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Also save the result (.png), the search (.gif, .mp4, .webm) or the marked matrix (.txt, .csv, .tsv)
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    clip: ClipArgs,
}

#[derive(Serialize)]
struct Report<'a> {
    solver: &'a str,
    start: Cell,
    goals: &'a [Cell],
    found: bool,
    path: &'a [Cell],
    path_length: usize,
    visited: usize,
    largest_frontier: usize,
    /// With `--trace`, so that the output is still one JSON value.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    trace: Vec<String>,
}

pub(super) fn main(args: Args, catalog: &Catalog) -> Result<ExitCode> {
    let (solver, order) = (catalog.solver(&args.search.solver)?, args.search.order);
    let maze = args.search.read(&args.file)?;
    // The file comes first, so that a reader who closes the pipe early does not cost it.
    if let Some(path) = args.output.as_deref().filter(|&path| path != "-") {
        let is_input = path.canonicalize().is_ok_and(|path| args.file.canonicalize().is_ok_and(|file| file == path));
        ensure!(!is_input, "{}: it holds the maze, which would be lost", cannot_write(path));
        if export::Format::of(path).is_ok() {
            let search = Arc::new(MazeSearch { maze: maze.clone(), solver: solver.clone(), order });
            args.clip.export(path, |options, meter| export::search(search, options, path, meter))?;
        } else {
            save(&maze, solver, order, path).with_context(|| cannot_write(path))?;
        }
    }

    let mut out = BufWriter::new(io::stdout().lock());
    let mut trace = Vec::new();
    let solution = match (args.trace, args.json) {
        (false, _) => solver.solve(&maze, order),
        (true, true) => solver.watch(&maze, order, |event| trace.push(event.to_string())),
        (true, false) => solve_aloud(&maze, solver, order, &mut out)?,
    };
    if args.json {
        let report = Report {
            solver: solver.name(),
            start: maze.entrance(),
            goals: maze.exits(),
            found: solution.path_length().is_some(),
            path: solution.path(),
            path_length: solution.path_length().unwrap_or(0),
            visited: solution.visited(),
            largest_frontier: solution.largest_frontier(),
            trace,
        };
        serde_json::to_writer(&mut out, &report).map_err(io::Error::from)?;
        writeln!(out)?;
    } else {
        solution.write_matrix(&mut out, ' ')?;
        writeln!(out, "{}", figures(&maze, solver, &solution))?;
    }
    out.flush()?;
    Ok(if solution.path().is_empty() { ExitCode::from(NO_PATH) } else { ExitCode::SUCCESS })
}

/// Writes a numbered line for each step, and one more for how the search ends.
fn solve_aloud(maze: &Maze, solver: &Solver, order: Order, out: &mut impl Write) -> io::Result<Solution> {
    let (mut step, mut written) = (0, Ok(()));
    let solution = solver.watch(maze, order, |event| {
        step += 1;
        if written.is_ok() {
            written = if event.is_step() { writeln!(out, "{step} {event}") } else { writeln!(out, "{event}") };
        }
    });
    written.map(|()| solution)
}

fn figures(maze: &Maze, solver: &Solver, solution: &Solution) -> String {
    let entrance = maze.entrance();
    let result = match (solution.path(), maze.exits()) {
        ([before @ .., exit], _) => format!("path length {} from {entrance} to {exit}", before.len()),
        ([], [exit]) => format!("no path from {entrance} to {exit}"),
        ([], exits) => format!("no path from {entrance} to any of the {} exits", exits.len()),
    };
    let (visited, largest) = (solution.visited(), solution.largest_frontier());
    format!("{}: {result}; cells visited {visited}; largest {} {largest}", solver.name(), solver.frontier())
}

fn save(maze: &Maze, solver: &Solver, order: Order, path: &Path) -> Result<()> {
    let separator = match Format::for_path(path) {
        Ok(Format::Drawn) => Some(' '),
        format => format.ok().and_then(Format::separator),
    };
    let separator = separator.context("the name must end in .png, .gif, .mp4, .webm, .txt, .csv or .tsv")?;
    let mut output = files::Output::create(path)?;
    solver.solve(maze, order).write_matrix(&mut output, separator)?;
    Ok(output.commit()?)
}
