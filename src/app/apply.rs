//! The one system that applies intents, by handing each to whoever it concerns.

use std::path::Path;

use anyhow::{Context, Result};
use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    FrameSystems,
    action::Action,
    dialog::Dialog,
    intent::{FileUse, Intent, Intents},
    notices::Notices,
    screenshot::Screenshots,
    snake::SnakeMode,
};
use crate::replay::Replay;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Intents>()
        .init_resource::<Dialog>()
        .init_resource::<Screenshots>()
        .add_systems(Update, apply_intents.in_set(FrameSystems::Apply));
}

#[derive(SystemParam)]
struct Targets<'w> {
    snake: ResMut<'w, SnakeMode>,
    dialog: ResMut<'w, Dialog>,
    screenshots: ResMut<'w, Screenshots>,
    notices: ResMut<'w, Notices>,
}

fn apply_intents(mut intents: ResMut<Intents>, mut targets: Targets) {
    for intent in intents.take() {
        if let Err(error) = targets.apply(intent) {
            targets.notices.failure(&error);
        }
    }
}

impl Targets<'_> {
    fn apply(&mut self, intent: Intent) -> Result<()> {
        match intent {
            Intent::DismissNotices => self.notices.clear(),
            Intent::Act(Action::Screenshot) => self.screenshots.request(),
            Intent::Act(Action::Open) => self.dialog.ask(FileUse::OpenReplay, ""),
            Intent::Act(Action::Save) => self.dialog.ask(FileUse::SaveReplay, &self.snake.file_stem()),
            Intent::File(file_use, path) => self.use_file(file_use, &path)?,
            other => self.snake.apply(other)?,
        }
        Ok(())
    }

    fn use_file(&mut self, file_use: FileUse, path: &Path) -> Result<()> {
        match file_use {
            FileUse::Dropped | FileUse::OpenReplay => {
                let replay = Replay::open(path).with_context(|| format!("Cannot open {}", path.display()))?;
                self.snake.open(replay);
            }
            FileUse::SaveReplay => {
                self.snake.replay().save(path).with_context(|| format!("Cannot write {}", path.display()))?;
                self.notices.saved("the replay", path);
            }
        }
        Ok(())
    }
}
