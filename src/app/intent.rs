//! What the user asked for, waiting to be applied.

use std::path::PathBuf;

use bevy::prelude::Resource;

use super::action::Action;
use crate::{
    game::Seed,
    grid::{Cell, Direction, Size},
    playthrough::Speed,
    strategy::Effort,
};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Intent {
    Act(Action),
    /// WASD.
    Steer(Direction),
    /// An arrow key, which steers a human's snake and otherwise steps.
    Arrow(Direction),
    /// The strategy with this place in the list.
    Choose(usize),
    SetSpeed(Speed),
    SetEffort(Effort),
    SetSize(Size),
    SetSeed(Seed),
    /// The moment on the timeline after this many steps.
    Seek(u64),
    MoveFood(Cell),
    FocusLost,
    File(FileUse, PathBuf),
    DismissNotices,
}

/// What a chosen file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileUse {
    Dropped,
    OpenReplay,
    SaveReplay,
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

    pub fn take(&mut self) -> Vec<Intent> {
        self.taken += self.waiting.len() as u64;
        std::mem::take(&mut self.waiting)
    }

    /// Grows with every intent. Only an intent or a tick can change what a board looks like.
    pub fn revision(&self) -> u64 {
        self.taken
    }
}
