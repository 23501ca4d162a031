//! A Python file with `def move(game)` as a strategy.

use std::{
    io::Write,
    sync::{Arc, Mutex, PoisonError},
    task::Poll,
    time::Duration,
};

use tailchaser_common::{files, words};
use tailchaser_grid::Cell;
use tailchaser_program::{Console, Fault, Limits, Program, Purpose, Python, Reply as RunnerReply, Runner};
use web_time::Instant;

use super::{
    Connection, Host, WAIT_PER_CALL,
    protocol::{self, Reply},
};
use crate::{game::Position, strategy::Entry};

/// The program as a strategy of this name. It starts when it is first asked for a move.
pub fn program_entry(name: &str, program: Program, python: &Python, limits: Limits) -> Entry {
    let file = program.path().file_name().unwrap_or_default().to_string_lossy();
    let summary = tr!("Your program {file}", file = words::plain_line(&file, 60));
    let (console, python, failed_loads) = (Console::new(name), python.clone(), FailedLoads::default());
    Host::entry(name, &summary, (console.clone(), Some((program.clone(), python.clone(), limits))), move || {
        failed_loads.check()?;
        let runner = Runner::start(Purpose::Snake, &program, &python, limits, &console)?;
        let (console, failed_loads) = (console.clone(), failed_loads.clone());
        Ok(Box::new(ProgramConnection {
            runner,
            console,
            failed_loads,
            game: None,
            is_thinking: false,
            is_ending: false,
            line: vec![],
        }))
    })
}

/// Spares a benchmark from loading, for every game, a program that never loads. Someone who tries again by hand, as
/// after installing a package, is slow enough to get a real try.
#[derive(Clone, Default)]
struct FailedLoads(Arc<Mutex<Option<Streak>>>);

struct Streak {
    count: u32,
    last: Instant,
    fault: Fault,
}

impl FailedLoads {
    const ENOUGH: u32 = 2;
    const REMEMBERED: Duration = Duration::from_millis(500);

    fn check(&self) -> Result<(), Fault> {
        match &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(streak) if streak.count >= Self::ENOUGH && streak.last.elapsed() < Self::REMEMBERED => {
                streak.last = Instant::now();
                Err(streak.fault.clone())
            }
            _ => Ok(()),
        }
    }

    fn add(&self, fault: &Fault) {
        let mut streak = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let count = streak.as_ref().filter(|streak| streak.fault == *fault).map_or(1, |streak| streak.count + 1);
        *streak = Some(Streak { count, last: Instant::now(), fault: fault.clone() });
    }
}

struct ProgramConnection {
    runner: Runner,
    console: Console,
    failed_loads: FailedLoads,
    game: Option<KnownGame>,
    is_thinking: bool,
    /// Whether it has been told the outcome, and has not yet answered.
    is_ending: bool,
    line: Vec<u8>,
}

/// What the runner has been told.
struct KnownGame {
    walls: Vec<Cell>,
    moves: u64,
    length: usize,
}

impl ProgramConnection {
    /// After a move that ate nothing it sends only the change, so that a long snake costs no more than a short one.
    fn ask(&mut self, position: &Position) {
        let (moves, length) = (position.moves(), position.length());
        let known =
            self.game.get_or_insert_with(|| KnownGame { walls: position.grid().walls().collect(), moves, length });
        match position.food().filter(|_| (known.moves + 1, known.length) == (moves, length)) {
            Some(food) => {
                self.line.clear();
                let _ = writeln!(self.line, "[{},{food}]", position.head());
            }
            None => self.line = protocol::request(position, &known.walls, None),
        }
        (known.moves, known.length, self.is_thinking) = (moves, length, true);
        self.runner.ask(&self.line);
    }

    fn reply(&mut self, position: &Position) -> Result<Option<Reply>, Fault> {
        let reply = match self.runner.reply(WAIT_PER_CALL)? {
            None | Some(RunnerReply::Part(_)) => return Ok(None),
            Some(RunnerReply::Word(word)) => Reply::of_word(&files::text(word)),
            Some(RunnerReply::Json(answer)) => Reply::of_object(&answer, position.size(), &self.console),
        };
        reply.map(Some).map_err(|cause| Fault { cause, details: Vec::new(), is_fatal: false })
    }
}

impl Connection for ProgramConnection {
    fn answer(&mut self, position: &Position) -> Result<Option<Reply>, Fault> {
        if !self.is_thinking {
            self.ask(position);
        }
        let reply = self.reply(position);
        self.is_thinking = matches!(reply, Ok(None));
        reply.map_err(|mut fault| {
            if self.runner.is_loaded() {
                fault.details.push(describe(position));
            } else {
                self.failed_loads.add(&fault);
            }
            fault
        })
    }

    fn is_thinking(&self) -> bool {
        self.is_thinking
    }

    fn end_game(&mut self, position: &Position, outcome: &str) -> bool {
        loop {
            if let Poll::Ready(can_play) = self.poll_end_game(position, outcome) {
                return can_play;
            }
        }
    }

    fn poll_end_game(&mut self, position: &Position, outcome: &str) -> Poll<bool> {
        if !std::mem::replace(&mut self.is_ending, true) {
            let walls = self.game.take().map(|game| game.walls).unwrap_or_default();
            self.runner.ask(&protocol::request(position, &walls, Some(outcome)));
        }
        let can_play = match self.runner.reply(WAIT_PER_CALL) {
            Ok(None) => return Poll::Pending,
            Ok(Some(_)) => true,
            Err(Fault { cause, is_fatal, .. }) => {
                self.console.note(|name| match is_fatal {
                    true => tr!("{name} was stopped in end(game, outcome): {cause}"),
                    false => tr!("{name} failed in end(game, outcome): {cause}"),
                });
                !is_fatal
            }
        };
        self.is_ending = false;
        Poll::Ready(can_play)
    }

    fn close(self: Box<Self>) {
        self.runner.finish();
    }
}

/// With cells as Python writes them.
fn describe(position: &Position) -> String {
    let tuple = |cell: Cell| format!("({}, {})", cell.row, cell.column);
    let (length, head) = (position.length(), tuple(position.head()));
    match position.food().map(tuple) {
        Some(food) => tr!("the snake was {length} long, with its head at {head}, and the food at {food}"),
        None => tr!("the snake was {length} long, with its head at {head}"),
    }
}
