//! Every piece of work that may take long. In a browser each runs in a worker, so none knows Bevy or the window.

pub mod reading;
pub mod writing;

use std::sync::Arc;

use anyhow::Result;
use tailchaser_grid::{Grid, Size};
use tailchaser_maze::{
    Animation, AnimationSpec, Generator, GeneratorOptions, Maze, SearchOptions, Solver, SolverStats, SymbolGrid,
    editor,
    program::{Input, Launcher, Program, Trace},
};
use tailchaser_render::export::Options;
use tailchaser_snake::{
    benchmark::{Benchmark, GameResult},
    game::{Game, Outcome, Rules, Seed},
    playthrough::Playthrough,
    replay::Replay,
    review::{self, Choice, Diagnosis, Milestone, SearchBudget},
    strategy::{self, Catalog, Entry},
};

use self::{
    reading::{ImportedMaze, OpenedFile, ReadAs},
    writing::{ClipSpec, Contents},
};
use super::platform::{
    FoundFont, fonts,
    location::Location,
    work::{self, Task},
};
use crate::{
    exercise::{Goal, Verdict},
    level::{self, Guarantee},
};

/// Declares each task and lists it for the workers, so that none can be left out.
macro_rules! tasks {
    ($($name:ident: $input:ty => $output:ty = $function:expr;)*) => {
        $(pub const $name: Task<$input, $output> = Task { name: stringify!($name), function: $function, needs_python: false };)*

        #[cfg(target_arch = "wasm32")]
        pub fn run_by_name(name: &str, input: Vec<u8>) -> Result<Vec<u8>> {
            match name {
                $(stringify!($name) => $name.call_packed(input),)*
                _ => anyhow::bail!(tr!("there is no task named {name}")),
            }
        }
    };
}

tasks! {
    READ_FILE: (Location, ReadAs) => OpenedFile = |(location, purpose), _| OpenedFile::open(&location, purpose);
    READ_TEXT: String => OpenedFile = |text, _| OpenedFile::read(text.as_bytes(), ReadAs::Maze);
    READ_PROGRAMS: Location => Vec<Program> = |location, _| reading::programs(&location);
    FIND_FONT: u32 => Option<FoundFont> = |letter, _| Ok(char::from_u32(letter).and_then(fonts::with_letter));
    IMPORT_MAZE: (SymbolGrid, ReadAs) => ImportedMaze = |(symbols, purpose), _| ImportedMaze::of(&symbols, purpose);

    FIND_LOSS: (Arc<Contents>, String) => Option<String> = |(contents, file_name), _| Ok(contents.loss(&file_name));
    WRITE_FILE: (Arc<Contents>, Location) => () = |(contents, location), _| contents.write(&location);
    WRITE_CLIP: (ClipSpec, Options, Location) => () =
        |(clip, options, location), progress| clip.write(&options, &location, progress);

    FIND_GUARANTEE: (Grid, Rules) => Guarantee = |(grid, rules), _| Ok(level::guarantee(&grid, rules));
    DIAGNOSE: Replay => Option<Diagnosis> = |replay, _| Ok(Diagnosis::of(&replay));
    FIND_MILESTONES: (Replay, Catalog, u64) => Vec<(u64, Milestone)> =
        |(replay, catalog, since), _| Ok(review::milestones(&replay, &catalog, since));
    JUDGE_FIRST_MOVES: Replay => Vec<Choice> =
        |replay, _| Ok(review::choices(&replay.position_at(0), SearchBudget::THOROUGH));
    MATCH_GAME: (Replay, Catalog) => Option<u64> = |(game, catalog), _| moves_to_match(&game, &catalog);
    PLAY_GAMES: (Arc<Benchmark>, Entry, Vec<Seed>, Option<Location>) => Vec<GameResult> =
        |(benchmark, entry, seeds, losses), progress| {
            seeds.into_iter().map(|seed| writing::keep_if_lost(benchmark.play(&entry, seed, progress)?, &losses)).collect()
        };
    RECORD_GAME: (Benchmark, Entry, Seed) => GameResult =
        |(benchmark, entry, seed), progress| Ok(benchmark.recorded(true).play(&entry, seed, progress)?);

    TRACE: (Launcher, Maze, Input) => Trace =
        |(launcher, maze, input), progress| Ok(Trace::run(&launcher, &maze, input, progress)?);
    DESCRIBE_GOAL: Goal => String = |goal, progress| goal.describe(progress);
    CHECK: (Goal, Launcher) => Verdict = |(goal, launcher), progress| goal.check(&launcher, progress);

    GENERATE_MAZE: (Generator, GeneratorOptions) => Maze = |(generator, options), _| Ok(generator.generate(options)?);
    RESIZE_MAZE: (Maze, Size) => Maze = |(maze, size), _| Ok(editor::resized(&maze, size));
    ANIMATE: Arc<AnimationSpec> => Animation = |spec, _| Ok(spec.run());
    COMPARE_SOLVERS: (Maze, Vec<Solver>, SearchOptions) => Vec<Option<SolverStats>> = |(maze, solvers, options), _| {
        Ok(solvers.iter().map(|solver| work::guarded(|| SolverStats::of(solver, &maze, options)).ok()).collect())
    };
}

/// The moves that the default strategy needs for as many foods as `game` ate, from the same start.
fn moves_to_match(game: &Replay, catalog: &Catalog) -> Result<Option<u64>> {
    let start = game.position_at(0);
    let length = start.length() + game.meals().len();
    let mut rival = Playthrough::new(Game::resume(start, game.seed()), catalog.find(strategy::DEFAULT)?.clone());
    while rival.position().length() < length && rival.outcome() == Outcome::Unfinished {
        rival.play_until(rival.position().moves() + 1)?;
    }
    Ok((rival.position().length() == length).then(|| rival.position().moves()))
}
