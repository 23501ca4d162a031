//! Another program as a strategy: it reads a line of JSON for each move, and answers with a direction.

mod process;

use std::{
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use serde::Serialize;

use self::process::{Heard, Process};
use super::{Answer, Decision, Entry, Strategy};
use crate::{
    files,
    game::Position,
    grid::{Cell, Direction},
};

/// The name that a bot has among the strategies.
pub(crate) const NAME: &str = "bot";

/// How long one call waits for the answer, before it lets the window draw a frame.
const PATIENCE: Duration = Duration::from_millis(1);
/// More output than this for one move is a flood.
const MAX_ANSWER_BYTES: usize = 1024;
/// As much of a bad answer as a message quotes.
const QUOTED_LETTERS: usize = 40;
const LOG_HINT: &str = "anything else belongs on standard error";

/// The program to start for each game, and the time that it has for each move.
#[derive(Clone, Debug)]
pub(crate) struct BotCommand {
    pub program: String,
    pub arguments: Vec<String>,
    pub time_limit: Duration,
}

impl BotCommand {
    pub fn entry(self) -> Entry {
        let build = move |_| Bot { command: self.clone(), talk: Mutex::new(None) };
        Entry::new(NAME, "Your own program, asked for every move", build).external()
    }
}

struct Bot {
    command: BotCommand,
    /// Begun at the first move. Never locked: the mutex only makes its channels `Sync`.
    talk: Mutex<Option<Talk>>,
}

impl Strategy for Bot {
    fn decide(&mut self, position: &Position) -> Answer {
        let talk = self.talk.get_mut().unwrap_or_else(PoisonError::into_inner);
        let answer = match talk {
            Some(talk) => talk.answer(position),
            None => Talk::begin(&self.command, position).and_then(|begun| talk.insert(begun).answer(position)),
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
}

#[derive(Serialize)]
struct Question<'a> {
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
struct Talk {
    process: Process,
    time_limit: Duration,
    walls: Vec<Cell>,
    /// When the question went out, until it is answered well.
    asked: Option<Instant>,
    /// The output since the last answer.
    heard: Vec<u8>,
}

impl Talk {
    fn begin(command: &BotCommand, position: &Position) -> Result<Self, String> {
        let BotCommand { program, arguments, time_limit } = command;
        let process = Process::start(program, arguments).map_err(|error| format!("cannot start {program}: {error}"))?;
        let walls = position.grid().walls().collect();
        let mut talk = Self { process, time_limit: *time_limit, walls, asked: None, heard: Vec::new() };
        talk.ask(position).map(|_| talk)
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
            match self.process.listen(PATIENCE) {
                Heard::Output(bytes) => self.heard.extend(bytes),
                Heard::End(cause) if self.heard.trim_ascii().is_empty() => return Err(cause),
                Heard::End(_) => self.heard.push(b'\n'),
                Heard::Nothing if asked.elapsed() <= self.time_limit => return Ok(None),
                Heard::Nothing => return Err(self.too_slow()),
            }
            if let Some(direction) = read_answer(&self.heard)? {
                self.heard.clear();
                self.asked = None;
                return Ok(Some(direction));
            }
        }
    }

    fn ask(&mut self, position: &Position) -> Result<Instant, String> {
        let asked = *self.asked.insert(Instant::now());
        let question = Question {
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
        if self.process.tell(line) { Ok(asked) } else { Err("it answers without reading its input".to_owned()) }
    }

    fn too_slow(&self) -> String {
        let hint =
            if self.heard.trim_ascii().is_empty() { "flush its output" } else { "end each answer with a newline" };
        format!("it passed the time limit of {} s for a move (does it {hint}?)", self.time_limit.as_secs_f64())
    }
}

impl Drop for Talk {
    fn drop(&mut self) {
        // One that is still thinking would not notice in time.
        if self.asked.is_none() {
            self.process.let_finish();
        }
    }
}

/// The direction in one move's output, or `None` if its line is not yet whole. Blank lines do not count.
fn read_answer(output: &[u8]) -> Result<Option<Direction>, String> {
    if output.len() > MAX_ANSWER_BYTES {
        return Err(format!("it flooded its output, with more than {MAX_ANSWER_BYTES} bytes for one move"));
    }
    let text = files::text(output);
    let Some((line, rest)) = text.trim_start().split_once('\n') else { return Ok(None) };
    let spells = |direction: &Direction| {
        [direction.to_string(), direction.letter().to_string()]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(line.trim()))
    };
    match Direction::ALL.into_iter().find(spells) {
        None => Err(format!("it answered {}, which is not up, down, left or right; {LOG_HINT}", quoted(line))),
        Some(_) if !rest.trim().is_empty() => Err(extra_line(rest)),
        direction => Ok(direction),
    }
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
