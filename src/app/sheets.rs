//! The help, the settings, and the question that is asked before unsaved work is lost.

use bevy::prelude::Resource;

use super::{action::Action, intent::Intent};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    Save,
    Discard,
    Cancel,
}

/// In the order in which they are asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum AtStake {
    Maze,
    Export,
}

/// What is open over the board, besides the file dialog.
#[derive(Resource, Default)]
pub(super) struct Sheets {
    /// The help or the settings, by the action that opens and closes it.
    pub open: Option<Action>,
    /// What would be lost, and the intent that waits for the answer.
    pub question: Option<(AtStake, Intent)>,
    /// The intent that goes ahead once the maze is saved.
    pub after_saving: Option<Intent>,
}

impl Sheets {
    pub fn toggle(&mut self, sheet: Action) {
        self.open = (self.open != Some(sheet)).then_some(sheet);
    }
}
