//! The processes of one program or bot. Each plays one game at a time, and then waits for the next.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::Poll,
    time::Duration,
};

use tailchaser_program::{Console, Fault, Limits, Program, Python};

use super::{farewell::Farewell, protocol::Reply, resting::Resting};
use crate::{
    game::{Outcome, Position},
    strategy::{Answer, Decision, Entry, Explanation, Note, Strategy},
};

/// How long one call waits for the answer, before it lets the window draw a frame.
pub const WAIT_PER_CALL: Duration = Duration::from_millis(1);
/// How long a process that has been promised no more time gets to finish what it is doing.
pub const GRACE: Duration = Duration::from_millis(500);

/// The conversation with one process.
pub trait Connection: Send {
    /// Asks for the move if it has not yet, and waits a moment for it. `None` means that it is still thinking.
    fn answer(&mut self, position: &Position) -> Result<Option<Reply>, Fault>;

    /// As [`Strategy::conclude`].
    fn conclude(&mut self) -> Result<(), String> {
        Ok(())
    }

    /// Whether a question is open.
    fn is_thinking(&self) -> bool;

    /// Tells it how its game ended, and waits until it has taken that in. It says whether it can play another.
    fn end_game(&mut self, position: &Position, outcome: &str) -> bool;

    /// As [`end_game`](Self::end_game), but it may give up waiting after a moment, and is then called again.
    fn poll_end_game(&mut self, position: &Position, outcome: &str) -> Poll<bool> {
        Poll::Ready(self.end_game(position, outcome))
    }

    /// Lets it exit.
    fn close(self: Box<Self>);
}

type Connect = dyn Fn() -> Result<Box<dyn Connection>, Fault> + Send + Sync;

/// Keeps the processes of a program or a bot between games. Clones share them, and the last to go closes them.
#[derive(Clone)]
pub struct Host(Arc<Shared>);

struct Shared {
    connect: Box<Connect>,
    console: Console,
    program: Option<(Program, Python, Limits)>,
    resting: Mutex<Vec<Resting>>,
}

impl Host {
    pub(in crate::strategy) fn entry(
        name: &str,
        summary: &str,
        (console, program): (Console, Option<(Program, Python, Limits)>),
        connect: impl Fn() -> Result<Box<dyn Connection>, Fault> + Send + Sync + 'static,
    ) -> Entry {
        let host = Self(Arc::new(Shared { connect: Box::new(connect), console, program, resting: Mutex::default() }));
        let shared = host.clone();
        let build = move |_| Guest { host: shared.clone(), seat: Mutex::new(Seat::Empty), note: Note::default() };
        Entry::new(name, summary, build).hosted_by(host)
    }

    /// What it has printed, and our notes on it.
    pub fn console(&self) -> &Console {
        &self.0.console
    }

    /// Its Python file. A bot has none.
    pub fn program(&self) -> Option<&Program> {
        self.recipe().map(|(program, ..)| program)
    }

    /// All that it takes to host the same program elsewhere.
    pub(in crate::strategy) fn recipe(&self) -> Option<&(Program, Python, Limits)> {
        self.0.program.as_ref()
    }

    /// Lets each process that is not in a game exit, and waits for that. A later game starts a new one.
    ///
    /// In a browser it ends them without waiting.
    pub fn close(&self) {
        self.0.close();
    }

    /// Ends each process that is not in a game, even one in an endless loop, and does not wait.
    pub fn kill(&self) {
        Resting::kill_all(self.0.take_resting());
    }

    fn rest(&self, connection: Box<dyn Connection>, position: &Position, outcome: String) {
        let resting = Resting::new(Farewell { connection, position: position.clone(), outcome });
        self.0.resting().extend(resting);
    }
}

impl Shared {
    fn resting(&self) -> MutexGuard<'_, Vec<Resting>> {
        self.resting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_resting(&self) -> Vec<Resting> {
        std::mem::take(&mut self.resting())
    }

    fn close(&self) {
        Resting::close_all(self.take_resting());
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        self.close();
    }
}

/// A program or a bot in one game.
struct Guest {
    host: Host,
    /// Never locked: the mutex only makes its channels `Sync`.
    seat: Mutex<Seat>,
    note: Note,
}

enum Seat {
    Empty,
    Promised(Resting),
    Taken(Box<dyn Connection>),
}

impl Seat {
    /// A process from an earlier game once it is ready, or else a new one.
    fn connection(&mut self, host: &Shared) -> Result<Option<&mut dyn Connection>, Fault> {
        loop {
            *self = match self {
                Self::Taken(connection) => return Ok(Some(&mut **connection)),
                Self::Promised(resting) => match resting.poll() {
                    Poll::Ready(connection) => connection.map_or(Self::Empty, Self::Taken),
                    Poll::Pending => return Ok(None),
                },
                Self::Empty => {
                    let resting = host.resting().pop();
                    resting.map_or_else(|| (host.connect)().map(Self::Taken), |resting| Ok(Self::Promised(resting)))?
                }
            };
        }
    }
}

impl Guest {
    fn seat(&mut self) -> &mut Seat {
        self.seat.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn leave(&mut self, position: &Position, outcome: String) {
        match std::mem::replace(self.seat(), Seat::Empty) {
            Seat::Taken(connection) => self.host.rest(connection, position, outcome),
            Seat::Promised(resting) => self.host.0.resting().push(resting),
            Seat::Empty => {}
        }
    }
}

impl Strategy for Guest {
    fn decide(&mut self, position: &Position) -> Answer {
        let seat = self.seat.get_mut().unwrap_or_else(PoisonError::into_inner);
        match seat.connection(&self.host.0).and_then(|taken| taken.map_or(Ok(None), |taken| taken.answer(position))) {
            Ok(None) => Answer::Thinking,
            Ok(Some(Reply { direction, note, .. })) => {
                self.note = note;
                let is_back = direction == position.heading().opposite();
                let reason = if is_back { msgid!("it cannot reverse, so it goes straight on") } else { "" };
                Decision::new(position.without_reversal(direction), reason).into()
            }
            Err(Fault { cause, details, is_fatal }) => {
                if is_fatal {
                    *seat = Seat::Empty;
                }
                self.leave(position, "failed".to_owned());
                Answer::Failed([vec![cause], details].concat().join("\n  "))
            }
        }
    }

    fn explain(&self, position: &Position) -> Explanation {
        self.note.explanation(position.head())
    }

    fn conclude(&mut self) -> Result<(), String> {
        if let Seat::Taken(connection) = self.seat() { connection.conclude() } else { Ok(()) }
    }

    fn end(&mut self, position: &Position, outcome: Outcome) {
        self.leave(position, outcome.to_string());
    }
}
