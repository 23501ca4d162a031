//! What the user asked for, waiting to be applied.

use std::path::PathBuf;

use bevy::prelude::Resource;

use super::{
    action::Action,
    capture::CaptureIntent,
    compare::{BenchmarkIntent, RaceIntent},
    maze::MazeIntent,
    mode::Mode,
    settings::Preferences,
    sheets::Reply,
};
use crate::{
    export::Format,
    game::Seed,
    grid::{Cell, Direction, Grid, Size},
    playthrough::Speed,
    replay::Replay,
    strategy::Effort,
};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Intent {
    Act(Action),
    /// WASD.
    Steer(Direction),
    /// An arrow key, which steers a human's snake and otherwise steps.
    Arrow(Direction),
    /// The strategy or solver with this place in the list.
    Choose(usize),
    SetSpeed(Speed),
    SetEffort(Effort),
    SetSize(Size),
    SetSeed(Seed),
    /// The moment on the timeline after this many steps.
    Seek(u64),
    MoveFood(Cell),
    FocusLost,
    /// Walls to play among, and their name.
    SetLevel(String, Grid),
    /// The lesson with this place in the list.
    Lesson(usize),
    /// Hands the lesson's position to the strategy that cures its fault.
    Cure,
    OpenGame(Box<Replay>),
    SetMode(Mode),
    Maze(MazeIntent),
    Race(RaceIntent),
    Benchmark(BenchmarkIntent),
    Capture(CaptureIntent),
    Prefer(Preferences),
    /// Opens the file dialog.
    Ask(FileUse),
    File(FileUse, PathBuf),
    Reply(Reply),
    DismissNotices,
}

/// What a chosen file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileUse {
    Dropped,
    OpenReplay,
    SaveReplay,
    OpenMaze,
    SaveMaze,
    OpenLevel {
        widen: bool,
    },
    /// With the extension to offer.
    SaveResults(&'static str),
    Export(Format),
}

impl From<Action> for Intent {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

#[derive(Resource, Default)]
pub(super) struct Intents {
    waiting: Vec<Intent>,
    taken: u64,
}

impl Intents {
    pub fn push(&mut self, intent: impl Into<Intent>) {
        self.waiting.push(intent.into());
    }

    /// Has the boards painted again, after a change that no intent made.
    pub fn touch(&mut self) {
        self.taken += 1;
    }

    pub fn take(&mut self) -> Vec<Intent> {
        self.taken += self.waiting.len() as u64;
        std::mem::take(&mut self.waiting)
    }

    /// Grows with every intent. Only an intent or a tick can change what a board looks like.
    pub fn revision(&self) -> u64 {
        self.taken
    }
}
