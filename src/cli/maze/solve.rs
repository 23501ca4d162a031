//! `tailchaser maze solve`

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use tailchaser_common::{files, words};
use tailchaser_grid::Cell;
use tailchaser_maze::{
    AnimationSpec, Catalog, Cost, Format, Frontier, Maze, ParsedMaze, Playback, SearchOptions, Solution, Solver,
};
use tailchaser_render::export;

use super::{
    search_args::SearchArgs,
    trace::{self, Trace},
};
use crate::cli::{cannot_write, clip_args::MazeClipArgs, inputs, is_closed_pipe, warn};

/// The exit status for a maze with no path.
const NO_PATH: u8 = 1;

#[derive(clap::Args)]
pub struct Args {
    /// A matrix, a drawing, a Moving AI map, a micromouse file, a workbook or a picture; - for standard input
    #[arg(group = "source")]
    file: PathBuf,
    #[command(flatten)]
    search: SearchArgs,
    /// Print each step first
    #[arg(long, value_name = "FORM", num_args = 0..=1, require_equals = true, default_missing_value = "lines")]
    trace: Option<Trace>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Also save the result (.png), the search (.gif, .mp4, .webm) or the marked matrix (.txt, .csv, .tsv)
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    clip: MazeClipArgs,
    /// Add the search tree and the number of each cell to a picture or a clip
    #[arg(long)]
    numbers: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    solver: &'a str,
    start: Cell,
    goals: &'a [Cell],
    found: bool,
    path: &'a [Cell],
    path_length: Option<usize>,
    path_cost: Option<serde_json::Value>,
    visited: usize,
    largest_frontier: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    read_as: &'a str,
    /// With `--trace`, so that the output is still one JSON value.
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<trace::JsonSteps<'a>>,
}

pub fn main(args: Args, catalog: &Catalog) -> Result<ExitCode> {
    let (solvers, options) = (args.search.solvers(catalog)?, args.search.options());
    ensure!(!args.json || args.trace.is_none_or(|form| form == Trace::Lines), tr!("--json takes only a plain --trace"));
    ensure!(solvers.len() == 1 || args.trace != Some(Trace::Csv), tr!("--trace=csv takes one solver"));
    if files::has_extension(&args.file, "py") {
        warn(tr!("note: this only reads the maze in that file. To run the file itself, use `tailchaser maze run`"));
    }
    let parsed = args.search.parse(&args.file)?;
    let maze = &parsed.maze;
    // Standard output stays a maze that reads back, and a script hears nothing of a plain one.
    if !args.json && (!parsed.is_plain || io::stderr().is_terminal()) {
        warn(tr!("read as {description}", description = parsed.description));
    }
    // The file comes first, so that a reader who closes the pipe early does not cost it.
    if let Some(path) = args.output.as_deref().filter(|&path| path != "-") {
        inputs::refuse_overwrite(&args.file, tr!("the maze"), path)?;
        if export::Format::of(path).is_ok() {
            let spec = AnimationSpec::Search { maze: maze.clone(), solvers: solvers.clone(), options };
            args.clip.export(spec, args.numbers, path)?;
        } else {
            save(maze, &solvers, options, path).with_context(|| cannot_write(path))?;
        }
    }

    let is_solved = match print(&args, &parsed, &solvers) {
        // The reader may have left before the search had ended.
        Err(error) if is_closed_pipe(&error) => {
            solvers.iter().any(|solver| !solver.solve(maze, options).path().is_empty())
        }
        printed => printed?,
    };
    Ok(if is_solved { ExitCode::SUCCESS } else { ExitCode::from(NO_PATH) })
}

/// Says whether any solver found a path.
fn print(args: &Args, parsed: &ParsedMaze, solvers: &[Solver]) -> Result<bool> {
    let (maze, options) = (&parsed.maze, args.search.options());
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut is_solved, is_list) = (false, args.json && solvers.len() > 1);
    for (index, solver) in solvers.iter().enumerate() {
        let solution = if args.json {
            write!(out, "{}", if is_list { ["[", ","][index.min(1)] } else { "" })?;
            write_json(parsed, solver, options, args.trace.is_some(), &mut out)?
        } else {
            write!(out, "{}", if index > 0 { "\n" } else { "" })?;
            write_text(maze, solver, options, args.trace, &mut out)?
        };
        is_solved |= !solution.path().is_empty();
    }
    if args.json {
        writeln!(out, "{}", if is_list { "]" } else { "" })?;
    }
    out.flush()?;
    Ok(is_solved)
}

fn write_json(
    parsed: &ParsedMaze,
    solver: &Solver,
    options: SearchOptions,
    traces: bool,
    out: impl Write,
) -> Result<Solution> {
    let maze = &parsed.maze;
    let solution = solver.solve(maze, options);
    let number = |cost: Cost| cost.to_whole().map_or_else(|| ((cost.to_f64() * 1e8).round() / 1e8).into(), Into::into);
    let report = Report {
        solver: solver.name(),
        start: maze.entrance(),
        goals: maze.exits(),
        found: solution.path_length().is_some(),
        path: solution.path(),
        path_length: solution.path_length(),
        path_cost: solution.path_cost().map(number),
        visited: solution.visited(),
        largest_frontier: solution.largest_frontier(),
        notes: solver.caveats(maze, options),
        read_as: &parsed.description,
        trace: traces.then_some(trace::JsonSteps { maze, solver, options }),
    };
    serde_json::to_writer(out, &report).map_err(io::Error::from)?;
    Ok(solution)
}

fn write_text(
    maze: &Maze,
    solver: &Solver,
    options: SearchOptions,
    trace: Option<Trace>,
    out: &mut impl Write,
) -> Result<Solution> {
    let solution = match trace {
        None => solver.solve(maze, options),
        Some(Trace::Lines) => trace::lines(maze, solver, options, out)?,
        Some(form) => trace::table(Playback::new(maze, solver, options), form, out)?,
    };
    if trace != Some(Trace::Csv) {
        solution.write_matrix(&mut *out, ' ')?;
        writeln!(out, "{}", figures(maze, solver, &solution))?;
        solver.caveats(maze, options).iter().try_for_each(|caveat| writeln!(out, "{}", tr!("note: {caveat}")))?;
    }
    Ok(solution)
}

fn figures(maze: &Maze, solver: &Solver, solution: &Solution) -> String {
    let (entrance, moves) = (maze.entrance(), solution.path_length().unwrap_or(0));
    let cost = solution.path_cost().filter(|&cost| maze.has_costs() || cost != Cost::from(moves as u32));
    let cost = cost.map(|cost| tr!("path cost {cost}")).unwrap_or_default();
    let result = match (solution.path(), maze.exits()) {
        ([.., exit], _) => words::clauses([tr!("path length {moves} from {entrance} to {exit}"), cost]),
        ([], [exit]) => tr!("no path from {entrance} to {exit}"),
        ([], exits) => tr!("no path from {entrance} to any of the {count} exits", count = exits.len()),
    };
    let largest = match solver.frontier() {
        Frontier::Nothing => String::new(),
        frontier => {
            tr!("largest {frontier} {count}", frontier = frontier.in_words(), count = solution.largest_frontier())
        }
    };
    let visited = tr!("cells visited {count}", count = solution.visited());
    tr!("{name}: {summary}", name = solver.name(), summary = words::clauses([result, visited, largest]))
}

fn save(maze: &Maze, solvers: &[Solver], options: SearchOptions, path: &Path) -> Result<()> {
    let separator = match Format::for_path(path) {
        Ok(Format::Drawn) => Some(' '),
        format => format.ok().and_then(Format::separator),
    };
    let separator = separator.context(tr!("the name must end in .png, .gif, .mp4, .webm, .txt, .csv or .tsv"))?;
    let [solver] = solvers else { bail!(tr!("a marked matrix holds the search of one solver")) };
    let mut output = files::Output::create(path)?;
    solver.solve(maze, options).write_matrix(&mut output, separator)?;
    Ok(output.commit()?)
}
