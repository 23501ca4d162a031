//! Watching a program that was not written to be watched.
//!
//! The runner reports what each line changed, which makes a `Record`. An `Analysis` of the whole record finds the maze and
//! the variables that hold cells, and a [`TracePlayback`] shows them at any step.

mod analysis;
mod describe;
mod ends;
mod maze_grid;
mod picture;
mod playback;
mod record;
mod recorder;
mod roles;
mod sample;
mod summary;
mod survey;

use borsh::{BorshDeserialize, BorshSerialize};
use serde_json::json;
use tailchaser_common::{files, progress::Progress, words};
use tailchaser_program::{Program, Purpose};

pub use self::{
    describe::{RETURNED, Row, label},
    picture::{Ground, Layer},
    playback::{MazeChoice, Stepping, TracePlayback, TraceView},
    roles::Glyph,
    summary::Summary,
};
use self::{record::Record, recorder::Recorder};
use super::{Answer, Launcher, RunError, launcher};
use crate::Maze;

/// Enough for a breadth-first search of 500x500.
const MAX_STEPS: usize = 2_000_000;
/// On a maze of known size, an endless loop can be stopped sooner.
const STEPS_TO_SOLVE: (usize, usize) = (50_000, 2_000);
const MAX_SOURCE_LETTERS: usize = 300;

/// Which maze a program searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Input {
    /// It runs as a script. If it defines `solve` and does not call it, that is called on ours.
    Own,
    /// It is loaded, and its `solve` is called on ours.
    Ours,
}

/// One run of a program, line by line.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Trace {
    name: String,
    source: Vec<String>,
    record: Record,
    given: Option<Maze>,
    answer: Answer,
}

impl Trace {
    /// Runs the program to its end, or to an error or a limit. `progress` counts its steps.
    pub fn run(launcher: &Launcher, maze: &Maze, input: Input, progress: &Progress) -> Result<Self, RunError> {
        let mut maze = maze.clone();
        // `solve` takes one goal.
        let _ = maze.set_ends(maze.entrance(), maze.exits().first().copied());
        let max_steps = [MAX_STEPS, STEPS_TO_SOLVE.0 + STEPS_TO_SOLVE.1 * maze.size().area().min(MAX_STEPS / 2)];
        let (mut runner, mut recorder) = (launcher.start(Purpose::Tracing)?, Recorder::new());
        let request = json!({"as_script": input == Input::Own, "max_steps": max_steps});
        let mut answer = launcher::ask(&mut runner, &maze, request, progress, |events| {
            let events = events.as_array().map_or(&[][..], Vec::as_slice);
            progress.add(events.iter().filter(|event| event.is_number()).count() as u64);
            let added = events.iter().try_for_each(|event| recorder.add(event));
            added.ok_or_else(|| RunError::Runner(tr!("its trace cannot be read").to_owned()))
        })?;
        match &mut answer.error {
            Some(error) if error.is_fatal => error.line = recorder.last_line(),
            Some(error) if error.is_slow => {}
            // It may have files to close.
            _ => runner.finish(),
        }
        let record = recorder.finish(answer.error.as_ref().and_then(|error| error.line));
        let (name, source) = (Launcher::name_of(&launcher.program), Self::source_of(&launcher.program));
        Ok(Self { name, source, given: record.given.map(|_| maze), record, answer })
    }

    /// The lines of a program, as they are safe to show.
    pub fn source_of(program: &Program) -> Vec<String> {
        let text = files::text(program.source()).replace("\r\n", "\n").replace('\r', "\n");
        let shown = |line: &str| words::printable(&String::from_iter(line.trim_end().chars().take(MAX_SOURCE_LETTERS)));
        text.lines().map(|line| shown(line).replace('\t', "    ")).collect()
    }

    /// Its file's.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A string for each line.
    pub fn source(&self) -> &[String] {
        &self.source
    }

    /// How it ended.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// The maze that its `solve` was called with, unless it searched its own.
    pub fn given(&self) -> Option<&Maze> {
        self.given.as_ref()
    }

    /// All that it wrote to standard output.
    pub fn printed(&self) -> &str {
        &self.record.printed
    }
}
