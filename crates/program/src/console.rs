//! What a program prints, and what we have to say about it. Both go to standard error, and are kept for the window.

use std::{
    collections::{HashSet, VecDeque},
    io::{self, BufRead, BufReader, Read, Write},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tailchaser_common::{files, words};

/// As much of one program's printing as is passed on.
const MAX_MEGABYTES: usize = 4;
/// A longer line is taken in pieces.
const MAX_LINE_BYTES: u64 = 1 << 16;
const RECENT_LINES: usize = 50;
const MAX_NOTES: usize = 10;

/// The console of one program or bot, which all its processes share.
#[derive(Clone, Debug)]
pub struct Console {
    name: Arc<str>,
    state: Arc<Mutex<State>>,
}

#[derive(Debug, Default)]
struct State {
    printed_bytes: usize,
    recent_lines: VecDeque<String>,
    notes: HashSet<String>,
    new_notes: Vec<String>,
}

impl Console {
    /// For the program of this name.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), state: Arc::default() }
    }

    /// Tells the user something of the program, unless that has been said already. `say` is given its name.
    pub fn note(&self, say: impl FnOnce(&str) -> String) {
        let (note, mut state) = (say(&self.name), self.state());
        if state.notes.len() < MAX_NOTES && state.notes.insert(note.clone()) {
            state.new_notes.push(note.clone());
            drop(state);
            let _ = writeln!(io::stderr(), "{}", tr!("note: {note}"));
        }
    }

    /// The notes since the last call.
    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut self.state().new_notes)
    }

    /// The lines that it printed last, oldest first.
    pub fn recent_lines(&self) -> Vec<String> {
        self.state().recent_lines.iter().cloned().collect()
    }

    /// Takes in all that a process prints, until it ends.
    pub(crate) fn read_from(&self, output: impl Read) {
        let (mut output, mut line) = (BufReader::new(output), Vec::new());
        while let Ok(1..) = output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
            self.print(words::terminal_line(files::text(&line).trim_end_matches('\n')));
            line.clear();
        }
    }

    fn print(&self, line: String) {
        let mut state = self.state();
        let has_room = state.printed_bytes < MAX_MEGABYTES << 20;
        state.printed_bytes = state.printed_bytes.saturating_add(line.len() + 1);
        if state.recent_lines.len() == RECENT_LINES {
            state.recent_lines.pop_front();
        }
        state.recent_lines.push_back(words::plain_line(&line, 200));
        let is_full = state.printed_bytes >= MAX_MEGABYTES << 20;
        // Standard error may block, and the window must not wait for the lock meanwhile.
        drop(state);
        if has_room {
            let _ = io::stderr().write_all((line + "\n").as_bytes());
            if is_full {
                self.note(|name| {
                    tr!("{name} has printed {most} MB, and the rest is left out of the terminal", most = MAX_MEGABYTES)
                });
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
