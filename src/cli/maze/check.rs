//! `tailchaser maze check`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::json;
use tailchaser_common::{
    progress::Progress,
    spreadsheet,
    words::{self, paragraph},
};
use tailchaser_grid::Cell;
use tailchaser_maze::{
    Coordinates, Maze,
    program::{self, Expect, Fault, Launcher, Marks, Program, RunError},
};

use crate::cli::{figures_table, interrupt, progress, python_args::PythonArgs};

/// The exit status if any program has a fault.
const FAULTY: u8 = 1;
/// A larger maze would fill the terminal.
const MAX_PRINTED_SIDE: u16 = 15;

#[derive(clap::Args)]
pub struct Args {
    /// Python files that define solve(maze, start, goal), or folders of them
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<PathBuf>,
    /// The path that is asked for: any, shortest or cheapest
    #[arg(long, value_name = "PATH", default_value_t)]
    expect: Expect,
    /// Print the marks as JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print the marks as CSV
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    python: PythonArgs,
}

struct Marked<'a> {
    name: String,
    program: &'a Program,
    marks: Marks,
}

pub fn main(args: Args) -> Result<ExitCode> {
    let (programs, python, progress) = (Program::open_all(&args.programs)?, args.python.find()?, Progress::default());
    progress.set_total(programs.len() as u64);
    let mark = |program| {
        let launcher = Launcher::new(Program::clone(program), &python, args.python.limits());
        let marks = program::check(&launcher, args.expect, &progress).inspect(|_| progress.add(1))?;
        Ok(Marked { name: name_among(program, &programs), program, marks })
    };
    let work = || programs.par_iter().with_max_len(1).map(mark).collect::<Vec<Result<_, RunError>>>();
    let results = interrupt::during(&progress, || progress::with_bar(tr!("programs"), &progress, work));
    let marked: Vec<Marked<'_>> =
        results.into_iter().filter(|one| !matches!(one, Err(RunError::Cancelled))).try_collect()?;
    let printed = match (args.json, args.csv) {
        (true, _) => write_json(&marked),
        (_, true) => write_csv(&marked),
        _ => write_text(&marked, &args),
    };
    interrupt::end_if_cancelled(&progress, tr!("programs"));
    printed.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })?;
    Ok(if marked.iter().any(|one| one.marks.fault.is_some()) { ExitCode::from(FAULTY) } else { ExitCode::SUCCESS })
}

/// With its folders, if another has the same.
fn name_among(program: &Program, all: &[Program]) -> String {
    let name = Launcher::name_of(program);
    match all.iter().filter(|other| Launcher::name_of(other).eq_ignore_ascii_case(&name)).count() {
        1 => name,
        _ => words::printable(&from_here(program).with_extension("").to_string_lossy()),
    }
}

fn from_here(program: &Program) -> &Path {
    program.path().strip_prefix(std::env::current_dir().unwrap_or_default()).unwrap_or(program.path())
}

fn write_json(marked: &[Marked<'_>]) -> io::Result<()> {
    let fault = |Fault { kind, message, line, maze, .. }: &Fault| {
        json!({"kind": kind.to_string(), "message": message, "line": line, "maze": program::matrix(maze),
            "start": maze.entrance(), "goal": program::ends(maze)[1]})
    };
    let object = |Marked { name, marks, .. }: &Marked<'_>| json!({"program": name, "mazes": marks.mazes, "passed": marks.passed, "fault": marks.fault.as_ref().map(fault)});
    writeln!(io::stdout(), "{}", json!(marked.iter().map(object).collect_vec()))
}

fn write_csv(marked: &[Marked<'_>]) -> io::Result<()> {
    let header = ["program", "mazes", "passed", "fault", "line", "message"].map(str::to_owned).to_vec();
    let row = |Marked { name, marks, .. }: &Marked<'_>| {
        let fault = marks.fault.as_ref().map_or_else(Default::default, |Fault { kind, message, line, .. }| {
            [kind.to_string(), line.map(|line| line.to_string()).unwrap_or_default(), spreadsheet::as_text(message)]
        });
        [spreadsheet::as_text(name), marks.mazes.to_string(), marks.passed.to_string()]
            .into_iter()
            .chain(fault)
            .collect()
    };
    spreadsheet::write([header].into_iter().chain(marked.iter().map(row)), io::stdout().lock())
}

fn write_text(marked: &[Marked<'_>], args: &Args) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let row = |Marked { name, marks, .. }: &Marked<'_>| {
        let fault =
            marks.fault.as_ref().map_or(tr!("none").to_owned(), |fault| tr!(&fault.kind.to_string()).to_owned());
        vec![name.clone(), fault, tr!("{passed} of {mazes}", passed = marks.passed, mazes = marks.mazes)]
    };
    writeln!(
        out,
        "{}",
        figures_table(&[msgid!("program"), msgid!("fault"), msgid!("mazes passed")], 2, marked.iter().map(row))
            .trim_fmt()
    )?;
    for Marked { name, program, marks } in marked {
        let Some(Fault { message, maze, is_in_loading, .. }) = &marks.fault else { continue };
        if *is_in_loading {
            writeln!(out, "\n{}", paragraph([&tr!("{name} cannot be tried."), message]))?;
            continue;
        }
        let goal = Coordinates(program::ends(maze)[1]);
        let (size, start) = (maze.size(), Coordinates(maze.entrance()));
        writeln!(out, "\n{}\n", tr!("{name} fails on this {size} maze, from {start} to {goal}:"))?;
        writeln!(
            out,
            "{}{message}\n{}",
            drawing(maze),
            tr!("To see it happen: {command}", command = command_to_watch(program, args))
        )?;
    }
    Ok(())
}

/// As the program got it, with the ends marked.
fn drawing(maze: &Maze) -> String {
    let is_small = maze.size().width().max(maze.size().height()) <= MAX_PRINTED_SIDE;
    let line = |(row, numbers): (u16, Vec<u8>)| {
        let ends = (0..maze.size().width()).map(|column| match Cell::new(row, column) {
            cell if cell == maze.entrance() => 'S',
            cell if maze.is_exit(cell) => 'G',
            cell if maze.grid().is_wall(cell) => '#',
            _ => '.',
        });
        format!("    {numbers:?}    {}\n", { ends }.join(" "))
    };
    (0..).zip(program::matrix(maze)).map(line).chain(["\n".to_owned()]).filter(|_| is_small).collect()
}

fn command_to_watch(program: &Program, args: &Args) -> String {
    let quoted = |path: &Path| {
        let text = words::printable(&path.to_string_lossy());
        let text = if text.starts_with('-') { format!("./{text}") } else { text };
        if cfg!(windows) {
            format!("\"{text}\"")
        } else {
            shlex::try_quote(&text).map(String::from).unwrap_or_default()
        }
    };
    let path = quoted(from_here(program));
    let python =
        args.python.python.as_deref().map(|python| format!(" --python {}", quoted(python))).unwrap_or_default();
    let command = if cfg!(feature = "gui") { "view --program" } else { "run --output fault.gif" };
    format!("tailchaser maze {command} {path} --fault {}{python}{}", args.expect, args.python.limit_flags())
}
