//! The runner as a process of the computer's Python, with its scratch folder, its clock and the watch on its memory.

use std::{
    fs, io,
    path::PathBuf,
    process::Stdio,
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use serde_json::json;

use super::{Arrival, Limits, Purpose};
use crate::{Console, Process, Program, Python, Received, memory::MemoryWatch};

/// The runner's modules, each after those that it imports.
macro_rules! modules {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../runner/", $name, ".py")))),*] };
}

/// Makes a package of the modules that come through the pipe, and hands over to the last.
const START: &str = "import json,os,types
pipe=os.fdopen(os.dup(0),'rb');package=sys.modules['tailchaser_runner']=types.ModuleType('tailchaser_runner')
for name,source in json.loads(pipe.readline()):
 module=sys.modules['tailchaser_runner.'+name]=types.ModuleType('tailchaser_runner.'+name);setattr(package,name,module)
 module.__package__='tailchaser_runner';exec(compile(source,'<tailchaser>','exec'),vars(module))
package.piped.run(pipe,module.serve)";
/// For the last lines that it printed to arrive.
const LAST_PRINTS: Duration = Duration::from_millis(500);

pub const MORE_TIME: &str = msgid!("--timeout SECONDS gives it longer");
pub const MORE_MEMORY: &str = msgid!("--memory MB gives it more");

impl Purpose {
    fn modules(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Snake => modules!("core", "piped", "snake"),
            Self::Checking => modules!("core", "piped", "cells", "rewriting", "solving", "reading", "checking"),
            Self::Tracing => {
                modules!(
                    "core",
                    "piped",
                    "cells",
                    "rewriting",
                    "solving",
                    "watching",
                    "variables",
                    "indexing",
                    "tracing"
                )
            }
        }
    }
}

pub struct Interpreter {
    process: Process,
    limits: Limits,
    console: Console,
    scratch: PathBuf,
    memory: Option<MemoryWatch>,
    /// It disconnects once all that the process printed has been read.
    printing: Receiver<()>,
    asked: Instant,
}

impl Interpreter {
    pub fn start(
        purpose: Purpose,
        program: &Program,
        python: &Python,
        limits: Limits,
        console: &Console,
    ) -> io::Result<Self> {
        let scratch = tempfile::Builder::new().prefix("tailchaser-").tempdir()?;
        let mut command = python.running(START);
        // Sets of strings are then in the same order on each run.
        command.env("PYTHONHASHSEED", "0").stderr(Stdio::piped());
        let (mut process, printed) = Process::start_with(command, Some(scratch.path()))?;
        let ((reading, printing), shared) = (mpsc::channel(), console.clone());
        thread::Builder::new().spawn(move || {
            printed.into_iter().for_each(|printed| shared.read_from(printed));
            drop(reading);
        })?;

        let path = if program.is_typed() { &scratch.path().join(program.path()) } else { program.path() };
        let (path, folder) = (path.to_string_lossy(), scratch.path().to_string_lossy());
        let task = json!({"path": path, "bytes": program.source().len(), "scratch": folder});
        process.send(&[format!("{}\n{task}\n", json!(purpose.modules())).as_bytes(), program.source()].concat());
        let (console, scratch) = (console.clone(), scratch.keep());
        Ok(Self { process, limits, console, scratch, memory: None, printing, asked: Instant::now() })
    }

    pub fn send(&mut self, line: &[u8]) {
        self.process.send(line);
    }

    pub fn restart_clock(&mut self) {
        self.asked = Instant::now();
    }

    pub fn watch_memory(&mut self, process: u32) -> io::Result<()> {
        self.memory = Some(MemoryWatch::start(process, u64::from(self.limits.megabytes) << 20)?);
        Ok(())
    }

    /// Output is looked for before the clock is, so a paused game costs the program nothing.
    pub fn receive(&mut self, output: &mut Vec<u8>, wait: Duration, limit: Duration) -> Arrival {
        match self.process.receive(output, wait) {
            Received::Output => Arrival::Output,
            Received::Nothing if self.asked.elapsed() <= limit => Arrival::Nothing,
            Received::Nothing => Arrival::OutOfTime,
            Received::End(_) if self.memory.as_ref().is_some_and(MemoryWatch::has_killed) => Arrival::OutOfMemory,
            Received::End(cause) => Arrival::End(cause),
        }
    }

    pub fn finish(mut self) {
        if self.process.finish(self.limits.time).was_killed {
            let seconds = self.limits.time.as_secs_f64();
            self.console
                .note(|name| tr!("{name} was killed, because it had not exited {seconds} s after its last game"));
        }
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        self.memory = None;
        self.process.kill();
        let _ = self.printing.recv_timeout(LAST_PRINTS);
        // What a program saves, such as a trained model, must not be lost.
        if fs::remove_dir(&self.scratch).is_err() && self.scratch.exists() {
            self.console.note(|name| {
                tr!(
                    "{name} left files in its scratch folder, which is kept: {scratch}",
                    scratch = self.scratch.display()
                )
            });
        }
    }
}
