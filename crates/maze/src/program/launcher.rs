//! Starting a maze program, and waiting for its answer.

use std::{io, time::Duration};

use borsh::{BorshDeserialize, BorshSerialize};
use serde_json::{Value, json};
use tailchaser_common::{files, progress::Progress, words};
use tailchaser_program::{Console, Limits, Program, Purpose, Python, Reply, Runner};

use super::{Answer, Raised, ends, matrix};
use crate::Maze;

const MAX_NAME_LETTERS: usize = 60;
/// How often a wait looks whether it has been cancelled.
const WAIT: Duration = Duration::from_millis(20);

/// A program, with all that it takes to run it.
#[derive(Clone, Debug)]
pub struct Launcher {
    /// Its file.
    pub program: Program,
    /// What runs it.
    pub python: Python,
    /// What it may take.
    pub limits: Limits,
    /// Where its standard error goes.
    pub console: Console,
}

/// Why there is no result. A program's own errors are results.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// Its [`Progress`] was cancelled.
    #[error("{}", tr!("it was cancelled"))]
    Cancelled,
    /// Python did not start, or cannot be understood.
    #[error("{0}")]
    Runner(String),
}

impl Launcher {
    /// Nothing is started yet.
    pub fn new(program: Program, python: &Python, limits: Limits) -> Self {
        Self { console: Console::new(&Self::name_of(&program)), program, python: python.clone(), limits }
    }

    /// A program is named after its file.
    pub fn name_of(program: &Program) -> String {
        words::plain_line(&files::stem(program.path()), MAX_NAME_LETTERS)
    }

    pub(super) fn start(&self, purpose: Purpose) -> Result<Runner, RunError> {
        Runner::start(purpose, &self.program, &self.python, self.limits, &self.console)
            .map_err(|fault| RunError::Runner(fault.cause))
    }
}

/// A browser's worker gets a console of its own.
impl BorshSerialize for Launcher {
    fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
        (&self.program, &self.python, self.limits).serialize(writer)
    }
}

impl BorshDeserialize for Launcher {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        let (program, python, limits) = BorshDeserialize::deserialize_reader(reader)?;
        Ok(Self::new(program, &python, limits))
    }
}

/// Sends `request` with the maze added, and hands each part of the answer to `take_part`.
pub(super) fn ask(
    runner: &mut Runner,
    maze: &Maze,
    mut request: Value,
    progress: &Progress,
    mut take_part: impl FnMut(Value) -> Result<(), RunError>,
) -> Result<Answer, RunError> {
    let [start, goal] = ends(maze);
    (request["maze"], request["start"], request["goal"]) = (json!(matrix(maze)), json!(start), json!(goal));
    runner.ask(format!("{request}\n").as_bytes());
    while !progress.is_cancelled() {
        match runner.reply(WAIT) {
            Ok(None | Some(Reply::Word(_))) => {}
            Ok(Some(Reply::Part(part))) => take_part(part)?,
            Ok(Some(Reply::Json(answer))) => {
                return serde_json::from_value(answer).map_err(|error| RunError::Runner(error.to_string()));
            }
            Err(fault) => {
                let (is_slow, is_in_loading) = (runner.has_passed_limit(), !runner.is_loaded());
                let error =
                    Raised { message: fault.cause, is_slow, is_in_loading, is_fatal: true, ..Raised::default() };
                return Ok(Answer { error: Some(error), ..Answer::default() });
            }
        }
    }
    Err(RunError::Cancelled)
}
