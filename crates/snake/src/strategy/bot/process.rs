//! A bot's process, which can neither block us nor outlive us.
//!
//! Each of its pipes is served by a thread, so that we only ever wait with a time limit.

use std::{
    io::{self, Read, Write},
    process::{ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError},
    thread,
    time::{Duration, Instant},
};

/// The time that a bot has to leave by itself once its input is closed, and for its last words to arrive.
const GRACE: Duration = Duration::from_millis(500);
const POLL: Duration = Duration::from_micros(500);
const CHUNK_BYTES: usize = 4096;
/// As much as is kept of what a bot prints once its input is closed.
const MAX_LAST_BYTES: usize = 1 << 16;

pub(super) enum Received {
    Output(Vec<u8>),
    Nothing,
    /// There will be no more, for this reason.
    End(String),
}

pub(super) struct Process {
    group: ProcessGroup,
    input: Option<SyncSender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
}

impl Process {
    pub fn start(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let (group, pipes) = ProcessGroup::spawn(command)?;
        let ((input, lines), (chunks, output)) = (mpsc::sync_channel::<Vec<u8>>(1), mpsc::sync_channel(1));
        let (mut stdin, mut stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        thread::Builder::new().spawn(move || lines.iter().try_for_each(|line| stdin.write_all(&line)))?;
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; CHUNK_BYTES];
            while let Ok(length @ 1..) = stdout.read(&mut chunk)
                && chunks.send(chunk[..length].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { group, input: Some(input), output })
    }

    /// Sends a line, unless earlier ones are still waiting to be read. A closed input is no fault in itself.
    pub fn send(&self, line: Vec<u8>) -> bool {
        !matches!(self.input.as_ref().map(|input| input.try_send(line)), Some(Err(TrySendError::Full(_))))
    }

    pub fn unread_output(&self) -> Option<Vec<u8>> {
        self.output.try_recv().ok()
    }

    pub fn receive(&mut self, timeout: Duration) -> Received {
        let received = match self.output.recv_timeout(timeout) {
            // Its children may be holding the pipe open, and its last answer may be on the way.
            Err(RecvTimeoutError::Timeout) if self.exit_within(Duration::ZERO).is_some() => {
                self.group.kill();
                self.output.recv_timeout(GRACE)
            }
            Err(RecvTimeoutError::Timeout) => return Received::Nothing,
            received => received,
        };
        received.map(Received::Output).unwrap_or_else(|_| {
            Received::End(match self.exit_within(GRACE) {
                Some(status) => format!("it exited ({status})"),
                None => "it closed its output".to_owned(),
            })
        })
    }

    /// Closes its input, gives it a moment to finish, and ends it. Returns the output that was not yet received.
    pub fn let_finish(&mut self) -> Vec<u8> {
        if self.input.take().is_none() {
            return Vec::new();
        }
        let (started, mut last_output) = (Instant::now(), Vec::new());
        while started.elapsed() < GRACE {
            match self.output.recv_timeout(POLL) {
                Ok(bytes) => last_output.extend(bytes.into_iter().take(MAX_LAST_BYTES - last_output.len())),
                // Its children may be holding the pipe open.
                Err(RecvTimeoutError::Timeout) if self.exit_within(Duration::ZERO).is_some() => self.group.kill(),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.exit_within(GRACE.saturating_sub(started.elapsed()));
        self.group.kill();
        last_output
    }

    fn exit_within(&mut self, time: Duration) -> Option<ExitStatus> {
        poll_exit(|| self.group.try_wait(), time)
    }
}

fn poll_exit(mut try_wait: impl FnMut() -> io::Result<Option<ExitStatus>>, time: Duration) -> Option<ExitStatus> {
    let started = Instant::now();
    loop {
        match try_wait() {
            Ok(None) if started.elapsed() < time => thread::sleep(POLL),
            status => return status.ok().flatten(),
        }
    }
}

type Pipes = Option<(ChildStdin, ChildStdout)>;

/// A bot and its children, in a job object, which Windows ends when its handle closes, however we end.
#[cfg(windows)]
struct ProcessGroup(Box<dyn process_wrap::std::ChildWrapper>);

#[cfg(windows)]
impl ProcessGroup {
    fn spawn(command: Command) -> io::Result<(Self, Pipes)> {
        use process_wrap::std::{CommandWrap, CreationFlags, JobObject, KillOnDrop};

        // Ctrl-C is to stop the game, and must not pass for a fault of the bot.
        const NEW_PROCESS_GROUP: CreationFlags = CreationFlags(0x200);
        let mut job = CommandWrap::from(command).wrap(NEW_PROCESS_GROUP).wrap(KillOnDrop).wrap(JobObject).spawn()?;
        let pipes = job.stdin().take().zip(job.stdout().take());
        Ok((Self(job), pipes))
    }

    /// It asks after the bot alone. The job's own answer would wait for the bot's children too.
    fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }

    fn kill(&mut self) {
        let _ = self.0.start_kill().and_then(|()| self.0.inner_mut().wait());
    }
}

/// A bot and its children, in a process group with a watchdog, which kills them all when its input closes.
///
/// The system closes that input however we end. `process-wrap` would leave the group running after a SIGKILL.
#[cfg(not(windows))]
struct ProcessGroup {
    bot: std::process::Child,
    watchdog: Option<std::process::Child>,
}

#[cfg(not(windows))]
impl ProcessGroup {
    fn spawn(mut command: Command) -> io::Result<(Self, Pipes)> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut group = Self { bot: command.spawn()?, watchdog: None };

        let mut watchdog = Command::new("/bin/sh");
        // It ignores what a bot may send to its own group, and what stops a group that touches the terminal.
        watchdog.args(["-c", "trap '' HUP INT TERM TSTP TTIN TTOU; read -r line; kill -s KILL 0"]);
        watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut watchdog, group.bot.id().cast_signed());
        group.watchdog = match watchdog.spawn() {
            // Some systems let nothing join the group of a bot that has already exited.
            Err(_) if group.try_wait()?.is_some() => None,
            watchdog => Some(watchdog?),
        };
        let pipes = group.bot.stdin.take().zip(group.bot.stdout.take());
        Ok((group, pipes))
    }

    fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.bot.try_wait()
    }

    fn kill(&mut self) {
        if let Some(mut watchdog) = self.watchdog.take() {
            watchdog.stdin = None;
            poll_exit(|| watchdog.try_wait(), GRACE);
            let _ = watchdog.kill().and_then(|()| watchdog.wait());
        }
        let _ = self.bot.kill().and_then(|()| self.bot.wait());
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
    }
}
