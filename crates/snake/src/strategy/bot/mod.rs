//! Another program as a strategy: it reads a line of JSON for each move, and answers with a direction.

mod diagnosis;
mod process;
mod split;

use std::{
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use serde::Serialize;
use tailchaser_common::files;
use tailchaser_grid::{Cell, Direction};

use self::process::{Process, Received};
pub use self::split::split_command;
use super::{Answer, Decision, Entry, Strategy};
use crate::game::Position;

/// The name that a bot has among the strategies.
pub const NAME: &str = "bot";

/// How long one call waits for the answer, before it lets the window draw a frame.
const WAIT_PER_CALL: Duration = Duration::from_millis(1);
/// More output than this for one move is a flood.
const MAX_ANSWER_BYTES: usize = 1024;
/// As much of a bad answer as a message quotes.
const QUOTED_LETTERS: usize = 40;
const LOG_HINT: &str = "anything else belongs on standard error";
const SURPLUS: &str = "it gave more answers than it was asked for (does it print each twice?)";

/// The program to start for each game, and the time that it has for each move.
#[derive(Clone, Debug)]
pub struct BotCommand {
    /// Its name on the PATH, or its path.
    pub program: String,
    /// The words after the program.
    pub arguments: Vec<String>,
    /// For each move.
    pub time_limit: Duration,
}

impl BotCommand {
    /// The bot as a strategy named [`NAME`].
    pub fn entry(self) -> Entry {
        let build = move |_| Bot { command: self.clone(), session: Mutex::new(None) };
        Entry::new(NAME, "Your own program, asked for every move", build).external()
    }
}

struct Bot {
    command: BotCommand,
    /// Begun at the first move. Never locked: the mutex only makes its channels `Sync`.
    session: Mutex<Option<Session>>,
}

impl Strategy for Bot {
    fn decide(&mut self, position: &Position) -> Answer {
        let session = self.session.get_mut().unwrap_or_else(PoisonError::into_inner);
        let answer = match session {
            Some(session) => session.answer(position),
            None => Session::begin(&self.command, position).and_then(|begun| session.insert(begun).answer(position)),
        };
        match answer {
            Ok(None) => Answer::Thinking,
            Ok(Some(back)) if back == position.heading().opposite() => {
                Decision::new(position.heading(), "the bot cannot reverse: straight on").into()
            }
            Ok(Some(direction)) => Decision::new(direction, "the bot's answer").into(),
            Err(cause) => Answer::Failed(cause),
        }
    }

    fn conclude(&mut self) -> Result<(), String> {
        let session = self.session.get_mut().unwrap_or_else(PoisonError::into_inner).take();
        // One more is no fault: a loop such as C's `while (!feof(stdin))` answers the end of its input.
        if session.is_some_and(|mut session| answers_in(&session.end()) > 1) { Err(SURPLUS.to_owned()) } else { Ok(()) }
    }
}

#[derive(Serialize)]
struct MoveRequest<'a> {
    width: u16,
    height: u16,
    walls: &'a [Cell],
    snake: Vec<Cell>,
    food: Option<Cell>,
    foods: Vec<Cell>,
    wrap: bool,
    #[serde(rename = "move")]
    moves: u64,
}

/// One game's questions and answers. An error is the cause for which the bot is stopped.
struct Session {
    process: Process,
    command: BotCommand,
    walls: Vec<Cell>,
    /// When the question went out, until it is answered well.
    asked: Option<Instant>,
    /// The output since the last answer.
    received: Vec<u8>,
    has_answered: bool,
}

impl Session {
    fn begin(command: &BotCommand, position: &Position) -> Result<Self, String> {
        let BotCommand { program, arguments, .. } = command;
        let process = Process::start(program, arguments).map_err(|error| {
            format!("cannot start {program}: {}", diagnosis::failed_start(program).unwrap_or_else(|| error.to_string()))
        })?;
        let walls = position.grid().walls().collect();
        let mut session =
            Self { process, command: command.clone(), walls, asked: None, received: Vec::new(), has_answered: false };
        session.ask(position).map(|_| session)
    }

    fn answer(&mut self, position: &Position) -> Result<Option<Direction>, String> {
        let asked = match self.asked {
            Some(asked) => asked,
            None => match self.process.unread_output().filter(|bytes| !bytes.trim_ascii().is_empty()) {
                Some(unasked) => return Err(extra_line(&files::text(&unasked))),
                None => self.ask(position)?,
            },
        };
        loop {
            // The answer is looked for before the clock is, so a paused game costs the bot nothing.
            match self.process.receive(WAIT_PER_CALL) {
                Received::Output(bytes) => self.received.extend(bytes),
                Received::End(cause) if self.received.trim_ascii().is_empty() => return Err(self.exit_message(cause)),
                Received::End(_) => self.received.push(b'\n'),
                Received::Nothing if asked.elapsed() <= self.command.time_limit => return Ok(None),
                Received::Nothing => return Err(self.too_slow()),
            }
            if let Some(direction) = read_answer(&self.received)? {
                self.received.clear();
                self.asked = None;
                self.has_answered = true;
                return Ok(Some(direction));
            }
        }
    }

    fn ask(&mut self, position: &Position) -> Result<Instant, String> {
        let asked = *self.asked.insert(Instant::now());
        let question = MoveRequest {
            width: position.size().width(),
            height: position.size().height(),
            walls: &self.walls,
            snake: position.snake().collect(),
            food: position.food(),
            foods: position.foods().collect(),
            wrap: position.rules().wraps(),
            moves: position.moves(),
        };
        let mut line = serde_json::to_vec(&question).map_err(|error| error.to_string())?;
        line.push(b'\n');
        // It has answered a question that is not yet sent, which a second answer to an earlier one also looks like.
        if self.process.send(line) {
            Ok(asked)
        } else {
            Err("it answers without reading its input, or twice".to_owned())
        }
    }

    fn too_slow(&self) -> String {
        let doubt = match (self.received.trim_ascii().is_empty(), self.has_answered) {
            (false, _) => " (does it end each answer with a newline?)",
            (true, false) => " (does it flush its output?)",
            (true, true) => "",
        };
        let seconds = self.command.time_limit.as_secs_f64();
        format!("it passed the time limit of {seconds} s for a move{doubt}; --bot-timeout SECONDS gives it longer")
    }

    /// How it left, and why, if it never got going and its script shows the reason.
    fn exit_message(&self, how: String) -> String {
        let BotCommand { program, arguments, .. } = &self.command;
        match (!self.has_answered).then(|| diagnosis::early_exit(program, arguments)).flatten() {
            Some(why) => format!("{how}: {why}"),
            None => how,
        }
    }

    /// Lets it leave, and returns what it printed after the last answer that was taken.
    fn end(&mut self) -> Vec<u8> {
        // One that is still thinking would not notice in time.
        if self.asked.is_none() { self.process.let_finish() } else { Vec::new() }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.end();
    }
}

/// The direction in one move's output, or `None` if its line is not yet whole. Blank lines do not count.
fn read_answer(output: &[u8]) -> Result<Option<Direction>, String> {
    if output.len() > MAX_ANSWER_BYTES {
        return Err(format!("it flooded its output, with more than {MAX_ANSWER_BYTES} bytes for one move"));
    }
    let text = files::text(output);
    let Some((line, rest)) = text.trim_start().split_once('\n') else { return Ok(None) };
    match direction_in(line) {
        None => Err(format!("it answered {}, which is not up, down, left or right; {LOG_HINT}", quoted(line))),
        Some(_) if !rest.trim().is_empty() => Err(extra_line(rest)),
        direction => Ok(direction),
    }
}

/// Any other line is a farewell, which does no harm.
fn answers_in(output: &[u8]) -> usize {
    files::text(output)
        .split_inclusive('\n')
        .filter(|line| line.ends_with('\n') && direction_in(line).is_some())
        .count()
}

fn direction_in(line: &str) -> Option<Direction> {
    Direction::ALL.into_iter().find(|direction| {
        [direction.to_string(), direction.letter().to_string()]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(line.trim()))
    })
}

fn extra_line(output: &str) -> String {
    format!("it flooded its output, with {} after its one answer to a move; {LOG_HINT}", quoted(output))
}

/// The start of the first line, escaped so that it cannot drive the terminal.
fn quoted(output: &str) -> String {
    let line = output.trim().lines().next().unwrap_or_default();
    format!("{:?}", line.chars().take(QUOTED_LETTERS).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_read_as_programs_print_them() {
        for output in ["left\n", "L\n", "l\r\n", "  Left \n", "\n\nLEFT\n\n", "\u{feff}left\n"] {
            assert_eq!(read_answer(output.as_bytes()), Ok(Some(Direction::Left)), "{output:?}");
        }
        for unfinished in ["", "\n", "le", "left"] {
            assert_eq!(read_answer(unfinished.as_bytes()), Ok(None), "{unfinished:?}");
        }
        for (output, cause) in [("lefty\n", "\"lefty\""), ("\x1b[2J\n", "\\u{1b}"), ("up\nup\n", "flooded")] {
            assert!(read_answer(output.as_bytes()).unwrap_err().contains(cause), "{output:?}");
        }
    }
}
