//! `tailchaser maze`

mod bench;
mod clip;
mod generate;
mod scenarios;
mod search_args;
mod solve;
mod trace;
mod view;

use std::process::ExitCode;

use anyhow::Result;
use tailchaser_maze::Catalog;

use crate::launch::Launch;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Open the window in maze mode
    View(view::Args),
    /// Search a maze, and print it with the path marked
    Solve(solve::Args),
    /// Make a maze from a seed
    Generate(generate::Args),
    /// Check and time solvers on Moving AI scenarios
    Bench(bench::Args),
}

pub(super) fn main(command: Command, launch: Launch) -> Result<ExitCode> {
    match command {
        Command::View(args) => view::main(args, launch),
        Command::Solve(args) => solve::main(args, &launch.mazes),
        Command::Bench(args) => bench::main(args, &launch.mazes),
        Command::Generate(args) => generate::main(args, &launch.mazes),
    }
}

/// Lists the solvers and generators in the help of `command`.
pub(super) fn describe(command: clap::Command, catalog: &Catalog) -> clap::Command {
    let line = |name: &str, summary: &str| format!("\n  {name:<15}{summary}");
    let solvers: String = catalog.solvers().iter().map(|one| line(one.name(), one.summary())).collect();
    let generators: String = catalog.generators().iter().map(|one| line(one.name(), one.summary())).collect();
    command
        .mut_subcommand("view", |view| view.after_help(format!("Solvers:{solvers}")))
        .mut_subcommand("solve", |solve| solve.after_help(format!("Solvers:{solvers}")))
        .mut_subcommand("bench", |bench| bench.after_help(format!("Solvers:{solvers}")))
        .mut_subcommand("generate", |generate| generate.after_help(format!("Generators:{generators}")))
}
