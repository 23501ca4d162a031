//! The questions to one bot's process, and its answers.

use std::process::Command;

use tailchaser_common::{files, words};
use tailchaser_grid::{Cell, Size};
use tailchaser_program::{Console, Fault, Process, Received};
use web_time::Instant;

use super::{BotCommand, diagnosis};
use crate::{
    game::Position,
    strategy::external::{
        Connection, GRACE, WAIT_PER_CALL,
        protocol::{self, Reply, quoted},
    },
};

/// More output than this for one move is a flood. An object may hold a path and marks on every cell.
const MAX_WORD_BYTES: usize = 1024;
const MAX_OBJECT_BYTES: usize = 4 << 20;

const SURPLUS: &str = msgid!("it gave more answers than it was asked for (does it print each twice?)");

pub(super) struct BotConnection {
    process: Process,
    command: BotCommand,
    console: Console,
    /// Those of its present game.
    walls: Option<Vec<Cell>>,
    /// When the question went out, until it is answered well.
    asked: Option<Instant>,
    /// The output since the last answer.
    received: Vec<u8>,
    has_answered: bool,
    stays: bool,
    has_left: bool,
}

impl BotConnection {
    pub fn start(command: &BotCommand, console: &Console) -> Result<Self, Fault> {
        let BotCommand { program, arguments, .. } = command;
        let mut start = Command::new(program);
        start.args(arguments);
        let process = Process::start(start).map_err(|error| {
            let why = diagnosis::failed_start(program).unwrap_or_else(|| error.to_string());
            Fault::fatal(tr!("cannot start {program}: {why}"))
        })?;
        Ok(Self {
            process,
            command: command.clone(),
            console: console.clone(),
            walls: None,
            asked: None,
            received: Vec::new(),
            has_answered: false,
            stays: false,
            has_left: false,
        })
    }

    fn reply(&mut self, position: &Position) -> Result<Option<Reply>, String> {
        let asked = match self.asked {
            Some(asked) => asked,
            None => self.ask(position, None)?,
        };
        loop {
            // The answer is looked for before the clock is, so a paused game costs the bot nothing.
            match self.process.receive(&mut self.received, WAIT_PER_CALL) {
                Received::Output => {}
                Received::End(cause) if self.received.trim_ascii().is_empty() => return Err(self.exit_message(cause)),
                Received::End(_) => self.received.push(b'\n'),
                Received::Nothing if asked.elapsed() <= self.command.time_limit => return Ok(None),
                Received::Nothing => return Err(self.too_slow()),
            }
            if let Some(reply) = read_answer(&self.received, position.size(), &self.console)? {
                self.received.clear();
                (self.asked, self.has_answered) = (None, true);
                self.stays |= reply.stays;
                return Ok(Some(reply));
            }
        }
    }

    fn ask(&mut self, position: &Position, outcome: Option<&str>) -> Result<Instant, String> {
        if self.has_answered {
            self.process.receive_ready(&mut self.received);
        }
        if !self.received.trim_ascii().is_empty() {
            return Err(extra_line(&files::text(&self.received)));
        }
        // It has answered a question that is not yet sent, which a second answer to an earlier one also looks like.
        if self.process.is_behind() {
            return Err(tr!("it answers without reading its input, or twice").to_owned());
        }
        let walls = self.walls.get_or_insert_with(|| position.grid().walls().collect());
        self.process.send(&protocol::request(position, walls, outcome));
        Ok(*self.asked.insert(Instant::now()))
    }

    fn too_slow(&self) -> String {
        let seconds = self.command.time_limit.as_secs_f64();
        let limit = tr!("it passed the time limit of {seconds} s for a move");
        let cause = match (self.received.trim_ascii().is_empty(), self.has_answered) {
            (false, _) => tr!("{limit} (does it end each answer with a newline?)"),
            (true, false) => tr!("{limit} (does it flush its output?)"),
            (true, true) => limit,
        };
        words::clauses([&cause, tr!("--bot-timeout SECONDS gives it longer")])
    }

    /// How it left, and why, if it never got going and its script shows the reason.
    fn exit_message(&self, how: String) -> String {
        let BotCommand { program, arguments, .. } = &self.command;
        match (!self.has_answered).then(|| diagnosis::early_exit(program, arguments)).flatten() {
            Some(why) => tr!("{how}: {why}"),
            None => how,
        }
    }

    /// Lets it exit, and returns what it printed after the last answer that was taken.
    fn leave(&mut self) -> Vec<u8> {
        // One that is still thinking would not notice in time.
        if std::mem::replace(&mut self.has_left, true) || self.asked.is_some() {
            return Vec::new();
        }
        let (time, cure) = match self.stays {
            true => (self.command.time_limit, tr!("--bot-timeout SECONDS gives it longer")),
            false => (GRACE, tr!("a bot that answers with \"stay\": true is told the outcome, and has longer")),
        };
        let finished = self.process.finish(time);
        if finished.was_killed {
            let seconds = time.as_secs_f64();
            self.console.note(|name| {
                tr!("{name} was killed, because it had not exited {seconds} s after its input closed; {cure}")
            });
        }
        finished.output
    }

    /// Waits for the line with which it acknowledges the outcome. It may exit instead.
    fn tell_outcome(&mut self, position: &Position, outcome: &str) -> Result<bool, String> {
        let asked = self.ask(position, Some(outcome))?;
        while !self.received.contains(&b'\n') {
            match self.process.receive(&mut self.received, WAIT_PER_CALL) {
                Received::End(_) => return Ok(false),
                _ if self.received.len() > MAX_WORD_BYTES => return Err(extra_line(&files::text(&self.received))),
                Received::Nothing if asked.elapsed() > self.command.time_limit => {
                    let seconds = self.command.time_limit.as_secs_f64();
                    return Err(tr!("it did not answer the outcome with a line within {seconds} s"));
                }
                _ => {}
            }
        }
        self.received.clear();
        (self.asked, self.walls) = (None, None);
        Ok(true)
    }
}

impl Connection for BotConnection {
    fn answer(&mut self, position: &Position) -> Result<Option<Reply>, Fault> {
        self.reply(position).map_err(Fault::fatal)
    }

    fn conclude(&mut self) -> Result<(), String> {
        // One more is no fault: a loop such as C's `while (!feof(stdin))` answers the end of its input.
        if !self.stays && answers_in(&self.leave()) > 1 { Err(tr!(SURPLUS).to_owned()) } else { Ok(()) }
    }

    fn is_thinking(&self) -> bool {
        self.stays && self.asked.is_some()
    }

    fn end_game(&mut self, position: &Position, outcome: &str) -> bool {
        if !self.stays {
            self.leave();
            return false;
        }
        self.tell_outcome(position, outcome).unwrap_or_else(|cause| {
            self.console.note(|name| tr!("{name} was killed at the end of a game, because {cause}"));
            false
        })
    }

    fn close(mut self: Box<Self>) {
        self.leave();
    }
}

/// The answer in one move's output, or `None` if its line is not yet whole. Blank lines do not count.
fn read_answer(output: &[u8], size: Size, console: &Console) -> Result<Option<Reply>, String> {
    let text = files::text(output);
    let is_object = text.trim_start().starts_with('{');
    let most = if is_object { MAX_OBJECT_BYTES } else { MAX_WORD_BYTES };
    if output.len() > most {
        return Err(tr!("it flooded its output, with more than {most} bytes for one move"));
    }
    let Some((line, rest)) = text.trim_start().split_once('\n') else { return Ok(None) };
    let reply = if is_object {
        let not_json = |error| tr!("it answered {line}, which is not one line of JSON ({error})", line = quoted(line));
        Reply::of_object(&serde_json::from_str(line).map_err(not_json)?, size, console)?
    } else {
        Reply::of_word(line).map_err(|cause| tr!("{cause}; anything else belongs on standard error"))?
    };
    if rest.trim().is_empty() { Ok(Some(reply)) } else { Err(extra_line(rest)) }
}

/// Any other line is a farewell, which does no harm.
fn answers_in(output: &[u8]) -> usize {
    let is_answer = |line: &str| match serde_json::from_str::<serde_json::Value>(line) {
        Ok(object) => object["move"].is_string(),
        Err(_) => Reply::of_word(line).is_ok(),
    };
    files::text(output).split_inclusive('\n').filter(|line| line.ends_with('\n') && is_answer(line)).count()
}

fn extra_line(output: &str) -> String {
    tr!(
        "it flooded its output, with {output} after its one answer to a move; anything else belongs on standard error",
        output = quoted(output)
    )
}

#[cfg(test)]
mod tests {
    use tailchaser_grid::Direction;

    use super::*;

    fn read(output: &str) -> Result<Option<Reply>, String> {
        read_answer(output.as_bytes(), Size::clamped(4, 4), &Console::new("bot"))
    }

    #[test]
    fn answers_are_read_as_programs_print_them() {
        let object = "\u{feff} {\"move\": \"L\", \"say\": null}\r\n";
        for output in ["left\n", "L\n", "l\r\n", "  Left \n", "\n\nLEFT\n\n", "\u{feff}left\n", object] {
            assert_eq!(read(output).unwrap().unwrap().direction, Direction::Left, "{output:?}");
        }
        for unfinished in ["", "\n", "le", "left", "{\"move\":"] {
            assert_eq!(read(unfinished), Ok(None), "{unfinished:?}");
        }
        for (output, cause) in [
            ("lefty\n", "\"lefty\""),
            ("\x1b[2J\n", "\\u{1b}"),
            ("up\nup\n", "flooded"),
            ("{\n\"move\": \"up\"}\n", "not one line of JSON"),
            ("{\"say\": \"up\"}\n", "has no \"move\""),
            ("{\"move\": 2}\n", "not up, down"),
            ("{\"move\": \"up\", \"path\": [\"up\"]}\n", "\"up\" is no such pair"),
            ("{\"move\": \"up\", \"marks\": [[1.5, 2]]}\n", "[1.5,2] is no such pair"),
        ] {
            assert!(read(output).unwrap_err().contains(cause), "{output:?}");
        }
    }

    #[test]
    fn only_what_can_be_shown_is_kept_of_a_note() {
        let line = r#"{"move":"up","say":"a\nb\u001b","path":[[1,1],[1.0,0],[1,-1],[0,0]],"marks":[[3,3],[4,0],[0,1],[3,3],[1e9,0]]}"#;
        let note = read(&format!("{line}\n")).unwrap().unwrap().note;
        assert_eq!(note.say, "a b\u{fffd}");
        assert_eq!([note.path, note.marks], [[[1, 1], [1, 0]], [[0, 1], [3, 3]]].map(|cells| cells.map(Cell::from)));
    }
}
