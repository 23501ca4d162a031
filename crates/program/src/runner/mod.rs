//! Our end of the runner, which loads a program and calls it. Its files describe what the two say to each other.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod interpreter;
mod speech;

use std::{io, path::PathBuf, time::Duration};

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Deserialize;
use serde_json::Value;
use tailchaser_common::words;

use self::interpreter::{Interpreter, MORE_MEMORY, MORE_TIME};
pub use self::speech::Words;
use crate::{Console, Program, Python};

/// Enough for a path and marks on every cell of the largest board.
const MAX_REPLY_BYTES: usize = 4 << 20;
const MAX_MESSAGE_LETTERS: usize = 300;
/// Imports can take far longer than a move does.
const LOADING_FACTOR: u32 = 4;
const LEAST_LOADING_TIME: Duration = Duration::from_secs(5);

/// What a program may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// For each call.
    pub time: Duration,
    /// For each of its processes.
    pub megabytes: u32,
}

impl Limits {
    /// What it has unless the user says otherwise.
    pub const USUAL: Self = Self { time: Duration::from_secs(5), megabytes: 1024 };

    fn loading_time(self) -> Duration {
        (self.time * LOADING_FACTOR).max(LEAST_LOADING_TIME)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::USUAL
    }
}

impl BorshSerialize for Limits {
    fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
        (u64::try_from(self.time.as_nanos()).unwrap_or(u64::MAX), self.megabytes).serialize(writer)
    }
}

impl BorshDeserialize for Limits {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        let (nanoseconds, megabytes) = BorshDeserialize::deserialize_reader(reader)?;
        Ok(Self { time: Duration::from_nanos(nanoseconds), megabytes })
    }
}

/// What a program is run for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Its `move` is called.
    Snake,
    /// Its `solve` is called, and its work is counted.
    Checking,
    /// Each line is reported, with what it changed.
    Tracing,
}

/// What a call gave.
#[derive(Debug, PartialEq)]
pub enum Reply<'a> {
    /// One of a few short words, which need no JSON.
    Word(&'a [u8]),
    /// Anything else.
    Json(Value),
    /// A part of the answer. The call goes on, with its time anew.
    Part(Value),
}

/// Why a call gave nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// One line, with the user's own line in it where that is known.
    pub cause: String,
    /// Further lines, such as the calls in the user's code that led there.
    pub details: Vec<String>,
    /// Whether the process is of no more use.
    pub is_fatal: bool,
}

impl Fault {
    /// One after which the process is of no more use.
    pub fn fatal(cause: String) -> Self {
        Self { cause, details: Vec::new(), is_fatal: true }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Message {
    Started(u32),
    Imported(PathBuf),
    Loaded(()),
    Busy(Words),
    Part(Value),
    Returned(Value),
    Raised { cause: Words, calls: Vec<Words> },
}

/// What came of waiting for an interpreter. After any but the first two it is of no more use.
enum Arrival {
    Output,
    Nothing,
    OutOfTime,
    OutOfMemory,
    End(String),
}

/// A Python process with a program in it. Dropping it kills that, and [`finish`](Self::finish) lets it exit.
pub struct Runner {
    interpreter: Interpreter,
    program: Program,
    limits: Limits,
    received: Vec<u8>,
    /// The bytes of `received` that the last reply borrows.
    taken: usize,
    is_loaded: bool,
    has_passed_limit: bool,
    /// Where the program was last seen in a long call.
    place: Option<String>,
}

impl Runner {
    /// Starts to load `program`. It can be asked at once.
    pub fn start(
        purpose: Purpose,
        program: &Program,
        python: &Python,
        limits: Limits,
        console: &Console,
    ) -> Result<Self, Fault> {
        let interpreter = Interpreter::start(purpose, program, python, limits, console)
            .map_err(|error| Fault::fatal(tr!("cannot start Python: {error}")))?;
        Ok(Self {
            interpreter,
            program: program.clone(),
            limits,
            received: Vec::new(),
            taken: 0,
            is_loaded: false,
            has_passed_limit: false,
            place: None,
        })
    }

    /// Whether the program's top level has run to its end.
    pub fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    /// Whether its last fault was that it took too long, or too much memory.
    pub fn has_passed_limit(&self) -> bool {
        self.has_passed_limit
    }

    /// Sends a line that asks for a call, and starts its clock.
    pub fn ask(&mut self, line: &[u8]) {
        self.interpreter.send(line);
        if self.is_loaded {
            self.interpreter.restart_clock();
            self.place = None;
        }
    }

    /// Waits about this long for the reply to the last request.
    ///
    /// A web page never waits. In the sandbox's own worker, the whole call is made before this returns.
    pub fn reply(&mut self, wait: Duration) -> Result<Option<Reply<'_>>, Fault> {
        loop {
            self.received.drain(..std::mem::take(&mut self.taken));
            let Some(end) = self.received.iter().position(|&byte| byte == b'\n') else {
                if self.receive(wait)? {
                    continue;
                }
                return Ok(None);
            };
            self.taken = end + 1;
            if self.received[0] != b'{' {
                return Ok(Some(Reply::Word(&self.received[..end])));
            }
            let message = serde_json::from_slice(&self.received[..end]);
            match message.map_err(|error| Fault::fatal(tr!("its answer cannot be read ({error})")))? {
                Message::Started(process) => {
                    let watching = self.interpreter.watch_memory(process);
                    watching.map_err(|error| Fault::fatal(tr!("cannot watch its memory: {error}")))?;
                }
                Message::Imported(file) => self.program.add_imported(file),
                Message::Loaded(()) => {
                    (self.is_loaded, self.place) = (true, None);
                    self.interpreter.restart_clock();
                }
                Message::Busy(place) => self.place = Some(plain(&place.to_string())),
                Message::Part(value) => {
                    self.interpreter.restart_clock();
                    return Ok(Some(Reply::Part(value)));
                }
                Message::Returned(value) => return Ok(Some(Reply::Json(value))),
                Message::Raised { cause, calls } => {
                    let details = calls.iter().map(|call| plain(&call.to_string())).collect();
                    return Err(Fault { cause: plain(&cause.to_string()), details, is_fatal: !self.is_loaded });
                }
            }
        }
    }

    /// Lets it exit, with the time of one call for whatever it does then.
    pub fn finish(self) {
        self.interpreter.finish();
    }

    /// Whether more has arrived.
    fn receive(&mut self, wait: Duration) -> Result<bool, Fault> {
        let limit = if self.is_loaded { self.limits.time } else { self.limits.loading_time() };
        let seconds = limit.as_secs_f64();
        let arrival = self.interpreter.receive(&mut self.received, wait, limit);
        self.has_passed_limit = matches!(arrival, Arrival::OutOfTime | Arrival::OutOfMemory);
        let (cause, cure) = match arrival {
            Arrival::Output if self.received.len() <= MAX_REPLY_BYTES => return Ok(true),
            Arrival::Nothing => return Ok(false),
            Arrival::Output => (tr!("its answer has more than {megabytes} MB", megabytes = MAX_REPLY_BYTES >> 20), ""),
            Arrival::OutOfTime if self.is_loaded => {
                (tr!("it passed the time limit of {seconds} s for a call"), MORE_TIME)
            }
            Arrival::OutOfTime => (tr!("it passed the time limit of {seconds} s for loading"), MORE_TIME),
            Arrival::OutOfMemory => {
                (tr!("it passed the memory limit of {megabytes} MB", megabytes = self.limits.megabytes), MORE_MEMORY)
            }
            Arrival::End(cause) => (cause, ""),
        };

        let cause = self.place.as_ref().map_or(cause.clone(), |place| tr!("{cause}, at {place}"));
        Err(Fault::fatal(words::clauses([&cause, tr!(cure)])))
    }
}

fn plain(text: &str) -> String {
    words::plain_line(text, MAX_MESSAGE_LETTERS)
}
