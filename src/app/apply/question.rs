//! Asking before work is lost.

use anyhow::Result;

use super::Targets;
use crate::app::{
    action::Action,
    intent::{FileUse, Intent},
    maze::MazeIntent,
    mode::Mode,
    sheets::{AtStake, Reply},
};

impl Targets<'_> {
    /// Applies an intent, unless it would lose something beyond what the user has `given_up`.
    pub(super) fn apply_or_ask(&mut self, intent: Intent, given_up: Option<AtStake>) -> Result<()> {
        let lost = [AtStake::Maze, AtStake::Export].into_iter().filter(|&stake| self.would_lose(stake, &intent));
        match lost.filter(|&stake| Some(stake) > given_up).min() {
            Some(stake) => {
                self.sheets.question = Some((stake, intent));
                self.modes.apply(Intent::FocusLost)
            }
            None => self.apply(intent),
        }
    }

    fn would_lose(&self, stake: AtStake, intent: &Intent) -> bool {
        let quits = *intent == Intent::Act(Action::Quit);
        let replaces_maze = match intent {
            Intent::Act(Action::Paste | Action::Generate | Action::NewSeed) => *self.modes.mode == Mode::Maze,
            Intent::Maze(MazeIntent::Blank | MazeIntent::Classroom) | Intent::File(FileUse::OpenMaze, _) => true,
            _ => false,
        };
        match stake {
            AtStake::Maze => (quits || replaces_maze) && self.modes.maze.editor.has_unsaved_changes(),
            AtStake::Export => quits && self.clips.is_busy(),
        }
    }

    pub(super) fn take_reply(&mut self, reply: Reply) -> Result<()> {
        let Some((stake, intent)) = self.sheets.question.take() else { return Ok(()) };
        match reply {
            Reply::Save => {
                self.ask_for_file(FileUse::SaveMaze)?;
                self.sheets.after_saving = Some(intent);
                Ok(())
            }
            Reply::Discard => self.apply_or_ask(intent, Some(stake)),
            Reply::Cancel => Ok(()),
        }
    }
}
