//! The command line: arguments, one file for each subcommand, and exit codes.

mod bench;
mod clip_args;
mod completions;
#[doc(hidden)]
pub mod embedding;
mod entrant_args;
mod export;
mod game_args;
mod inputs;
mod interrupt;
mod maze;
mod progress;
mod python_args;
mod race;
mod review;
mod run;
#[cfg(feature = "gui")]
mod window;

use std::{
    env,
    ffi::OsString,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use comfy_table::{CellAlignment, Table, presets};
use tailchaser_snake::strategy::Catalog;

use crate::language::Language;
#[cfg(feature = "gui")]
use crate::launch::Launch;

/// The exit status for bad arguments or input, or a failed write.
const FAILURE: u8 = 2;

/// Play Snake, watch an AI fill the board, and see why it makes each move.
///
/// With no subcommand, the window opens.
#[derive(Parser)]
#[command(name = "tailchaser", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The language of sentences, such as en or zh [default: English, and in the window the system's]
    #[arg(long, global = true, value_name = "CODE")]
    language: Option<Language>,
    #[cfg(feature = "gui")]
    #[command(flatten)]
    window: window::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Play one game without a window
    Run(run::Args),
    /// Measure strategies over many seeded games
    Bench(bench::Args),
    /// Make a clip of up to four strategies side by side
    Race(race::Args),
    /// Turn a replay into a picture, a GIF or a video
    Export(export::Args),
    /// Find why a game was lost, or why a move was made
    Review(review::Args),
    #[cfg(feature = "gui")]
    #[command(flatten)]
    Window(window::Command),
    /// View, solve or generate a maze, or watch and check your own solver
    #[command(subcommand)]
    Maze(maze::Command),
    /// Print the script that completes commands and flags in a shell
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// Runs the whole program, window included, with these strategies on offer.
///
/// A program that [adds](Catalog::add) its own strategy gets it in the panel, in `--help` and in
/// every subcommand.
pub fn main(catalog: Catalog) -> ExitCode {
    main_with_mazes(catalog, tailchaser_maze::Catalog::default())
}

/// Like [`main`], with these maze solvers and generators on offer.
pub fn main_with_mazes(catalog: Catalog, mazes: tailchaser_maze::Catalog) -> ExitCode {
    // A page has no arguments, and this leaves every subcommand out of its download.
    let result = match cfg!(target_arch = "wasm32") {
        #[cfg(feature = "gui")]
        true => crate::app::run(Launch::new(catalog, mazes)).map(|()| ExitCode::SUCCESS),
        _ => follow_arguments(env::args_os().collect(), catalog, mazes),
    };
    exit_code(result)
}

fn exit_code(result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        warn(tr!("error: {error:#}"));
        ExitCode::from(FAILURE)
    })
}

fn follow_arguments(
    words: Vec<OsString>,
    catalog: Catalog,
    mazes: tailchaser_maze::Catalog,
) -> anyhow::Result<ExitCode> {
    let matches =
        command(&catalog).mut_subcommand("maze", |command| maze::describe(command, &mazes)).get_matches_from(words);
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    arguments.language.unwrap_or_default().speak();
    #[cfg(feature = "gui")]
    let launch = |catalog, mazes| Launch { language: arguments.language, ..Launch::new(catalog, mazes) };
    match arguments.command {
        #[cfg(not(feature = "gui"))]
        None => anyhow::bail!(tr!("this build has no window: build it with the default features, or use a subcommand")),
        #[cfg(feature = "gui")]
        None => window::main(arguments.window, launch(catalog, mazes)),
        #[cfg(feature = "gui")]
        Some(Command::Window(command)) => window::subcommand(command, launch(catalog, mazes)),
        #[cfg(feature = "gui")]
        Some(Command::Maze(maze::Command::View(args))) => maze::view::main(args, launch(catalog, mazes)),
        Some(Command::Maze(maze::Command::Solve(args))) => return maze::solve::main(args, &mazes),
        Some(Command::Maze(maze::Command::Run(args))) => return maze::run::main(args, &mazes),
        Some(Command::Maze(maze::Command::Check(args))) => return maze::check::main(args),
        Some(Command::Maze(maze::Command::Worksheet(args))) => maze::worksheet::main(args, &mazes),
        Some(Command::Maze(maze::Command::Generate(args))) => maze::generate::main(args, &mazes),
        Some(Command::Maze(maze::Command::Bench(args))) => maze::bench::main(args, &mazes),
        Some(Command::Run(args)) => run::main(args, catalog),
        Some(Command::Bench(args)) => bench::main(args, catalog),
        Some(Command::Race(args)) => race::main(args, catalog),
        Some(Command::Export(args)) => export::main(args, catalog),
        Some(Command::Review(args)) => review::main(args, catalog),
        Some(Command::Completions { shell }) => completions::main(shell, &catalog, &mazes),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn command(catalog: &Catalog) -> clap::Command {
    let lines = catalog.entries().iter().map(|entry| format!("\n  {:<12}{}", entry.name(), entry.summary()));
    let strategies = format!("Strategies:{}", lines.collect::<String>());
    Arguments::command()
        .after_help(format!("{strategies}\n  {:<12}You, with the arrow keys or WASD (window only)", "human"))
        .mut_subcommand("run", |run| run.after_help(&strategies))
        .mut_subcommand("race", |race| race.after_help(&strategies))
        .mut_subcommand("bench", |bench| bench.after_help(&strategies))
}

/// Whether the reader of standard output went away. A failed write to a file comes with context.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let bare = error.chain().next().and_then(|outermost| outermost.downcast_ref::<io::Error>());
    bare.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// A table with this many columns of names at the start of each row, and figures after them.
fn figures_table(headings: &[&str], names: usize, rows: impl IntoIterator<Item = Vec<String>>) -> Table {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(headings.iter().map(|heading| tr!(heading))).add_rows(rows);
    for column in table.column_iter_mut().skip(names) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table
}

fn cannot_write(path: &Path) -> String {
    tr!("cannot write {path}", path = path.display())
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if nobody is listening.
fn warn(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
