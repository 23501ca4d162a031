//! A bot's process, which can neither block us nor outlive us.
//!
//! Each of its pipes is served by a thread, so that we only ever wait with a time limit.

use std::{
    io::{self, Read, Write},
    process::{Child, Command, ExitStatus, Stdio},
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

pub(super) enum Heard {
    Output(Vec<u8>),
    Nothing,
    /// There will be no more, for this reason.
    End(String),
}

pub(super) struct Process {
    child: Child,
    guard: Option<Child>,
    input: Option<SyncSender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
}

impl Process {
    pub fn start(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        // Ctrl-C is to stop the game, and must not pass for a fault of the bot.
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NEW_PROCESS_GROUP);
        }
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let ((input, lines), (chunks, output)) = (mpsc::sync_channel::<Vec<u8>>(1), mpsc::sync_channel(1));
        let mut process = Self { child, guard: None, input: Some(input), output };
        process.guard = match guard(&process.child) {
            // Some systems let nothing join the group of a bot that has already exited.
            Err(_) if process.child.try_wait()?.is_some() => None,
            guard => guard?,
        };

        let (mut stdin, mut stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        thread::Builder::new().spawn(move || lines.iter().try_for_each(|line| stdin.write_all(&line)))?;
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; CHUNK_BYTES];
            while let Ok(length @ 1..) = stdout.read(&mut chunk)
                && chunks.send(chunk[..length].to_vec()).is_ok()
            {}
        })?;
        Ok(process)
    }

    /// Sends a line, unless earlier ones are still waiting to be read. A closed input is no fault in itself.
    pub fn tell(&self, line: Vec<u8>) -> bool {
        !matches!(self.input.as_ref().map(|input| input.try_send(line)), Some(Err(TrySendError::Full(_))))
    }

    pub fn unread_output(&self) -> Option<Vec<u8>> {
        self.output.try_recv().ok()
    }

    pub fn listen(&mut self, patience: Duration) -> Heard {
        let heard = match self.output.recv_timeout(patience) {
            // Its children may be holding the pipe open, and its last answer may be on the way.
            Err(RecvTimeoutError::Timeout) if exit_within(&mut self.child, Duration::ZERO).is_some() => {
                self.kill();
                self.output.recv_timeout(GRACE)
            }
            Err(RecvTimeoutError::Timeout) => return Heard::Nothing,
            heard => heard,
        };
        heard.map(Heard::Output).unwrap_or_else(|_| {
            Heard::End(match exit_within(&mut self.child, GRACE) {
                Some(status) => format!("it exited ({status})"),
                None => "it closed its output".to_owned(),
            })
        })
    }

    /// Closes its input, gives it a moment to finish, and ends it. Returns the output that was not yet heard.
    pub fn let_finish(&mut self) -> Vec<u8> {
        if self.input.take().is_none() {
            return Vec::new();
        }
        let (started, mut last_words) = (Instant::now(), Vec::new());
        while started.elapsed() < GRACE {
            match self.output.recv_timeout(POLL) {
                Ok(bytes) => last_words.extend(bytes.into_iter().take(MAX_LAST_BYTES - last_words.len())),
                // Its children may be holding the pipe open.
                Err(RecvTimeoutError::Timeout) if exit_within(&mut self.child, Duration::ZERO).is_some() => self.kill(),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        exit_within(&mut self.child, GRACE.saturating_sub(started.elapsed()));
        self.kill();
        last_words
    }

    fn kill(&mut self) {
        if let Some(mut guard) = self.guard.take() {
            guard.stdin = None;
            exit_within(&mut guard, GRACE);
            let _ = guard.kill().and_then(|()| guard.wait());
        }
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn exit_within(child: &mut Child, time: Duration) -> Option<ExitStatus> {
    let started = Instant::now();
    loop {
        match child.try_wait() {
            Ok(None) if started.elapsed() < time => thread::sleep(POLL),
            status => return status.ok().flatten(),
        }
    }
}

/// Starts a process that kills the bot's whole group, itself included, when its input closes.
///
/// The system closes that input however we end, which no signal handler of ours could promise.
#[cfg(unix)]
fn guard(bot: &Child) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;

    let mut command = Command::new("/bin/sh");
    // It ignores what a bot may send to its own group, and what stops a group that touches the terminal.
    command.args(["-c", "trap '' HUP INT TERM TSTP TTIN TTOU; read -r line; kill -s KILL 0"]);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    command.process_group(bot.id().cast_signed()).spawn().map(Some)
}

#[cfg(not(unix))]
fn guard(_: &Child) -> io::Result<Option<Child>> {
    Ok(None)
}
