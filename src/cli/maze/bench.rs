//! `tailchaser maze bench`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use tailchaser_common::{progress::Progress, words::grouped};
use tailchaser_maze::{Catalog, Maze, Moves, ReadOptions, SearchOptions, Solver};

use super::scenarios::{self, Scenario};
use crate::cli::{figures_table, interrupt, progress, warn};

/// A cost matches the published one within this.
const TOLERANCE: f64 = 0.001;
/// Some files give only two decimals, which may be this far out.
const ROUNDING: f64 = 0.005;

#[derive(clap::Args)]
pub struct Args {
    /// A Moving AI .scen file. Its map is where it says, or beside it
    file: PathBuf,
    /// The solvers to measure
    #[arg(long, value_name = "NAME,NAME...", default_value = "dijkstra,a-star,jump-point")]
    solver: String,
    /// Print an object for each solver
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Report<'a> {
    solver: &'a str,
    scenarios: usize,
    matched: usize,
    /// Of the others, those that match once it is allowed for that a cost was published with two decimals.
    matched_when_rounded: usize,
    visited: u64,
    seconds: f64,
}

pub fn main(args: Args, catalog: &Catalog) -> Result<()> {
    let solvers = catalog.solvers_named(&args.solver)?;
    let progress = Progress::default();
    let work = || progress::with_bar("scenarios", &progress, || measure(&args.file, &solvers, &progress));
    let reports = interrupt::during(&progress, work).with_context(|| args.file.display().to_string())?;
    let printed = print(&reports, args.json);
    interrupt::end_if_cancelled(&progress, "scenarios");
    printed
}

fn print(reports: &[Report], as_json: bool) -> Result<()> {
    let mut out = io::stdout().lock();
    if as_json {
        serde_json::to_writer(&mut out, reports).map_err(io::Error::from)?;
        writeln!(out)?;
    } else {
        let row = |&Report { solver, scenarios, matched, matched_when_rounded, visited, seconds }| {
            let [scenarios, matched, rounded] =
                [scenarios, matched, matched_when_rounded].map(|count| count.to_string());
            vec![solver.to_owned(), scenarios, matched, rounded, grouped(visited), format!("{seconds:.3}")]
        };
        let headings = [
            msgid!("solver"),
            msgid!("scenarios"),
            msgid!("matched"),
            msgid!("when rounded"),
            msgid!("visited"),
            msgid!("seconds"),
        ];
        writeln!(out, "{}", figures_table(&headings, 1, reports.iter().map(row)))?;
    }
    Ok(())
}

fn measure<'a>(file: &Path, solvers: &'a [Solver], progress: &Progress) -> Result<Vec<Report<'a>>> {
    let scenarios = scenarios::read(file)?;
    progress.set_total(scenarios.len() as u64);
    let mut reports: Vec<_> = solvers.iter().map(|one| Report { solver: one.name(), ..Report::default() }).collect();
    for on_one_map in scenarios.chunk_by(|one, other| one.map == other.map) {
        let map = scenarios::find_map(&on_one_map[0].map, file)?;
        let mut maze = Maze::open(&map, &ReadOptions::default()).with_context(|| map.display().to_string())?;
        // A slip in the last line is found before the first is solved.
        on_one_map.iter().try_for_each(|scenario| check(&maze, scenario))?;
        for scenario in on_one_map {
            if progress.is_cancelled() {
                return Ok(reports);
            }
            progress.add(1);
            // A few published scenarios lie in water or among trees.
            if let Err(error) = maze.set_ends(scenario.entrance, [scenario.exit]) {
                warn(tr!("warning: line {line} is not matched: {error}", line = scenario.line));
                reports.iter_mut().for_each(|report| report.scenarios += 1);
                continue;
            }
            solvers.iter().zip(&mut reports).for_each(|(solver, report)| report.add(solver, &maze, scenario.cost));
        }
    }
    Ok(reports)
}

fn check(maze: &Maze, &Scenario { line, size, entrance, exit, .. }: &Scenario) -> Result<()> {
    ensure!(
        size == maze.size(),
        tr!("line {line}: it is for a map of {size}, but the map is {own}", own = maze.size())
    );
    ensure!(size.contains(entrance) && size.contains(exit), tr!("line {line}: its start or its goal is off the map"));
    Ok(())
}

impl Report<'_> {
    fn add(&mut self, solver: &Solver, maze: &Maze, published: f64) {
        let started = Instant::now();
        let solution = solver.solve(maze, SearchOptions { moves: Moves::Octile, ..SearchOptions::default() });
        self.seconds += started.elapsed().as_secs_f64();
        let error = solution.path_cost().map_or(f64::INFINITY, |cost| (cost.to_f64() - published).abs());
        let has_two_decimals = (published * 100.0).round() / 100.0 == published;
        self.scenarios += 1;
        self.matched += usize::from(error <= TOLERANCE);
        self.matched_when_rounded +=
            usize::from(error > TOLERANCE && error <= TOLERANCE + ROUNDING && has_two_decimals);
        self.visited += solution.visited() as u64;
    }
}
