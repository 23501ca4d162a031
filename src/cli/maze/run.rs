//! `tailchaser maze run`

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    sync::Arc,
};

use anyhow::{Context, Result};
use tailchaser_common::{
    count,
    progress::Progress,
    words::{self, capitalised, sentence},
};
use tailchaser_maze::{
    AnimationSpec, Catalog, Maze,
    program::{Input, Launcher, Program, Stepping, Trace, TracePlayback},
};
use tailchaser_render::export;

use super::{program_args::ProgramArgs, search_args::SearchArgs};
use crate::cli::{cannot_write, clip_args::MazeClipArgs, figures_table, inputs, warn};

/// The exit status for a program that was stopped by an error or a limit.
const STOPPED: u8 = 1;

#[derive(clap::Args)]
#[command(mut_arg("solver", |solver| solver.help("Up to three of our solvers, to show beside it in a picture or a clip")))]
pub struct Args {
    /// A Python script with a maze of its own, or a file that defines solve(maze, start, goal)
    program: PathBuf,
    /// Call its solve on this maze, in any form that `maze solve` reads [default: its own, or the classroom maze]
    #[arg(id = "file", long = "maze", value_name = "FILE", group = "source")]
    maze: Option<PathBuf>,
    /// Print what was seen as JSON
    #[arg(long)]
    json: bool,
    /// Also save its end (.png) or the whole run (.gif, .mp4, .webm)
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    clip: MazeClipArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    watch: ProgramArgs,
}

pub fn main(args: Args, catalog: &Catalog) -> Result<ExitCode> {
    let (solvers, view) = (args.search.solvers_beside_program(catalog)?, args.watch.view(Stepping::Change));
    if let Some(path) = &args.output {
        export::Format::of(path).with_context(|| cannot_write(path))?;
        args.maze.iter().try_for_each(|maze| inputs::refuse_overwrite(maze, tr!("the maze"), path))?;
    }
    let maze = args.maze.as_deref().map(|file| args.search.parse(file)).transpose()?.map(|parsed| parsed.maze);
    let launcher = Launcher::new(Program::open(&args.program)?, &args.watch.python.find()?, args.watch.python.limits());
    let maze = args.watch.failing_maze(&launcher)?.or(maze);
    let input = if maze.is_some() { Input::Ours } else { Input::Own };
    let trace = Trace::run(&launcher, &maze.unwrap_or_else(Maze::classroom), input, &Progress::default())?;
    let mut end = TracePlayback::new(Arc::new(trace), view.clone());
    end.check_names(&view)?;
    // The file comes first, so that a reader who closes the pipe early does not cost it.
    if let Some(path) = &args.output {
        let spec = AnimationSpec::Program { start: Arc::new(end.clone()), solvers, options: args.search.options() };
        args.clip.export(spec, false, path)?;
    }
    end.seek(usize::MAX);
    if args.json {
        serde_json::to_writer(io::stdout().lock(), &end.summary()).map_err(io::Error::from)?;
        writeln!(io::stdout())?;
    } else {
        print(&end)?;
    }
    Ok(if end.trace().answer().error.is_some() { ExitCode::from(STOPPED) } else { ExitCode::SUCCESS })
}

/// What the program printed, and then what was seen of it.
fn print(end: &TracePlayback) -> Result<()> {
    let (mut out, summary) = (io::stdout().lock(), end.summary());
    summary.printed.lines().try_for_each(|line| writeln!(out, "{}", words::terminal_line(line)))?;
    let (program, steps) = (summary.program, count::steps(summary.steps));
    let ran = match (summary.maze.unwrap_or(tr!("its maze")), summary.width.zip(summary.height)) {
        (maze, Some((width, height))) => tr!("{program} ran {steps} on {maze}, which is {width}x{height}."),
        _ => tr!("{program} ran {steps}."),
    };
    let gap = if summary.printed.is_empty() { "" } else { "\n" };
    writeln!(out, "{gap}{ran}")?;
    let cells = summary.variables.iter().map(|one| {
        vec![
            one.name.to_owned(),
            if one.column_first { tr!("cells as (x, y)") } else { tr!("cells") }.to_owned(),
            one.largest.to_string(),
        ]
    });
    let is_drawn = |name: &&str| !summary.not_drawn.contains(name);
    let grids = summary
        .grids
        .iter()
        .map(|one| one.name)
        .filter(is_drawn)
        .map(|name| vec![name.to_owned(), tr!("a grid").to_owned()]);
    let others = summary.not_drawn.iter().map(|&name| vec![name.to_owned(), tr!("not drawn").to_owned()]);
    let rows: Vec<Vec<String>> = grids.chain(cells).chain(others).collect();
    if !rows.is_empty() {
        writeln!(
            out,
            "\n{}\n",
            figures_table(&[msgid!("variable"), msgid!("holds"), msgid!("most at once")], 2, rows).trim_fmt()
        )?;
    }
    match summary.error {
        Some(error) if error.line.is_some() => warn(tr!("{program} was stopped at {error}")),
        Some(error) => warn(tr!("{program} was stopped: {error}")),

        None => writeln!(out, "{}", sentence(&capitalised(end.ending())))?,
    }
    Ok(())
}
