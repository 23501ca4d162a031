//! A process that we talk to through its standard input and output, and only ever wait for with a time limit.

mod group;
#[cfg_attr(unix, path = "polled_pipes.rs")]
#[cfg_attr(not(unix), path = "threaded_pipes.rs")]
mod pipes;

use std::{
    io,
    path::Path,
    process::{ChildStderr, Command, ExitStatus, Stdio},
    time::{Duration, Instant},
};

use self::{
    group::{ProcessGroup, poll_exit},
    pipes::Pipes,
};

/// The time for a process that is ending to be gone, and for its last words to arrive.
const GRACE: Duration = Duration::from_millis(500);
const POLL: Duration = Duration::from_micros(500);
const CHUNK_BYTES: usize = 1 << 16;

/// What came of waiting for output.
#[derive(Debug, PartialEq, Eq)]
pub enum Received {
    /// Some has arrived.
    Output,
    /// None came in time.
    Nothing,
    /// There will be no more, for this reason.
    End(String),
}

/// How a process took the closing of its input.
#[derive(Debug, Default)]
pub struct Finished {
    /// The start of what it printed that had not been received.
    pub output: Vec<u8>,
    /// Whether it was still running when its time was up.
    pub was_killed: bool,
}

/// Dropping it ends the process and its children.
pub struct Process {
    group: ProcessGroup,
    pipes: Pipes,
}

impl Process {
    /// Starts `command`, which shares our standard error.
    pub fn start(command: Command) -> io::Result<Self> {
        Self::start_with(command, None).map(|(process, _)| process)
    }

    /// It also gives the standard error, if `command` makes that a pipe.
    pub(crate) fn start_with(mut command: Command, scratch: Option<&Path>) -> io::Result<(Self, Option<ChildStderr>)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let (group, (stdin, stdout, stderr)) = ProcessGroup::spawn(command, scratch)?;
        let (stdin, stdout) = stdin.zip(stdout).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok((Self { group, pipes: Pipes::new(stdin, stdout)? }, stderr))
    }

    /// Sends these bytes as fast as it reads them. A closed input is no fault in itself.
    pub fn send(&mut self, bytes: &[u8]) {
        self.pipes.send(bytes);
    }

    /// Whether it has left so much unread that its input is full.
    pub fn is_behind(&self) -> bool {
        self.pipes.is_behind()
    }

    /// Adds to `output` what has arrived already.
    pub fn receive_ready(&mut self, output: &mut Vec<u8>) {
        self.pipes.receive(output, Duration::ZERO);
    }

    /// Waits for more output, and adds it to `output`.
    pub fn receive(&mut self, output: &mut Vec<u8>, timeout: Duration) -> Received {
        let received = match self.pipes.receive(output, timeout) {
            // Its children may be holding the pipe open, and its last answer may be on the way.
            Some(0) if self.exit_within(Duration::ZERO).is_some() => {
                self.group.kill();
                self.pipes.receive(output, GRACE)
            }
            Some(0) => return Received::Nothing,
            received => received,
        };
        match received {
            Some(1..) => Received::Output,
            _ => Received::End(match self.exit_within(GRACE) {
                Some(status) => tr!("it exited ({status})"),
                None => tr!("it closed its output").to_owned(),
            }),
        }
    }

    /// Closes its input, gives it this long to exit, and ends it.
    pub fn finish(&mut self, time: Duration) -> Finished {
        self.pipes.close_input();
        let (started, mut output) = (Instant::now(), Vec::new());
        while started.elapsed() < time {
            match self.pipes.receive(&mut output, POLL) {
                // Its children may be holding the pipe open.
                Some(0) if self.exit_within(Duration::ZERO).is_some() => break,
                Some(_) => output.truncate(CHUNK_BYTES),
                None => break,
            }
        }
        let was_killed = self.exit_within(time.saturating_sub(started.elapsed())).is_none();
        self.group.kill();
        self.pipes.receive(&mut output, POLL);
        Finished { output, was_killed }
    }

    /// Ends it at once.
    pub fn kill(&mut self) {
        self.group.kill();
    }

    fn exit_within(&mut self, time: Duration) -> Option<ExitStatus> {
        poll_exit(|| self.group.try_wait(), time)
    }
}
