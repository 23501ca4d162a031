//! The one system that applies intents, by handing each to whoever it concerns.

mod files;
mod question;

use anyhow::{Context, Result};
use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiClipboard;

use super::{
    FrameSystems,
    action::Action,
    capture::{Clips, Screenshots, gif_offer},
    compare::RaceIntent,
    dialog::Dialog,
    intent::{Intent, Intents},
    maze::MazeIntent,
    mode::Mode,
    modes::Modes,
    notices::Notices,
    settings::Settings,
    sheets::Sheets,
};
use crate::{level, replay::Replay};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Intents>()
        .init_resource::<Dialog>()
        .init_resource::<Sheets>()
        .init_resource::<Clips>()
        .init_resource::<Screenshots>()
        .add_systems(Update, apply_intents.in_set(FrameSystems::Apply));
}

#[derive(SystemParam)]
struct Targets<'w> {
    modes: Modes<'w>,
    settings: ResMut<'w, Settings>,
    sheets: ResMut<'w, Sheets>,
    dialog: ResMut<'w, Dialog>,
    clips: ResMut<'w, Clips>,
    screenshots: ResMut<'w, Screenshots>,
    notices: ResMut<'w, Notices>,
    clipboard: Option<ResMut<'w, EguiClipboard>>,
    exit: MessageWriter<'w, AppExit>,
}

fn apply_intents(mut intents: ResMut<Intents>, mut targets: Targets) {
    for intent in intents.take() {
        let live = intent == Intent::Act(Action::Record);
        let game = targets.modes.snake.games_begun;
        if let Err(error) = targets.apply_or_ask(intent, None) {
            targets.notices.failure_with_offer(&error, gif_offer(&error, live));
        }
        if targets.modes.snake.games_begun != game {
            targets.clips.choices.range = None;
        }
    }
}

impl Targets<'_> {
    fn apply(&mut self, intent: Intent) -> Result<()> {
        let palette = self.settings.preferences.palette.palette();
        match intent {
            Intent::SetMode(mode) => self.modes.show(mode)?,
            Intent::Act(Action::NextMode) => self.modes.show(self.modes.mode.next())?,
            Intent::OpenGame(replay) => self.open_game(*replay)?,
            Intent::Race(RaceIntent::Review { lane }) => {
                let seat = self.modes.race.arena.seats.get(lane);
                if let Some(replay) = seat.and_then(|seat| seat.playthrough.replay()).cloned() {
                    self.open_game(replay)?;
                }
            }
            Intent::Maze(MazeIntent::PlaySnake) => self.play_snake_in_maze()?,
            Intent::Act(Action::Paste) if *self.modes.mode == Mode::Maze => {
                let text = self.clipboard.as_mut().and_then(|clipboard| clipboard.get_text());
                self.modes.maze.paste(text.context("Cannot paste a maze: the clipboard holds no text")?);
            }

            Intent::Act(Action::Open) => self.ask_to_open()?,
            Intent::Act(Action::Save) => self.ask_to_save()?,
            Intent::Ask(file_use) => self.ask_for_file(file_use)?,
            Intent::File(file_use, path) => self.use_file(file_use, &path)?,

            Intent::Act(Action::Screenshot) => self.screenshots.request(),
            Intent::Act(Action::Record) => self.clips.toggle_recording(&self.modes)?,
            Intent::Act(Action::Export) => self.clips.export(&self.modes, palette, None)?,
            Intent::Act(Action::ExportOptions) => self.clips.shows_options ^= true,
            Intent::Capture(intent) => self.clips.apply(intent, &self.modes, palette)?,

            Intent::Act(action @ (Action::Help | Action::Settings)) => {
                self.sheets.toggle(action);
                self.modes.apply(Intent::FocusLost)?;
            }
            Intent::Act(Action::Dismiss) if self.has_open_sheet() => {
                (self.sheets.open, self.clips.shows_options) = (None, false);
                self.notices.clear();
            }
            Intent::DismissNotices => self.notices.clear(),
            Intent::Prefer(preferences) => self.settings.preferences = preferences,
            Intent::Act(Action::FullScreen) => self.settings.preferences.full_screen ^= true,
            Intent::Reply(reply) => self.take_reply(reply)?,
            Intent::Act(Action::Quit) => _ = self.exit.write(AppExit::Success),

            other if *self.modes.mode == Mode::Snake => {
                self.modes.apply(other.clone())?;
                self.modes.snake.note_choice(&other, &mut self.settings);
            }
            other => self.modes.apply(other)?,
        }
        Ok(())
    }

    fn has_open_sheet(&self) -> bool {
        self.sheets.open.is_some() || self.clips.shows_options || !self.notices.shown().is_empty()
    }

    fn open_game(&mut self, replay: Replay) -> Result<()> {
        self.modes.show(Mode::Snake)?;
        self.modes.snake.open(replay);
        Ok(())
    }

    fn play_snake_in_maze(&mut self) -> Result<()> {
        let maze = &self.modes.maze;
        let grid = level::widen(maze.editor.maze().grid()).context("Cannot play Snake in this maze")?;
        self.modes.snake.apply(Intent::SetLevel(maze.name.clone(), grid))?;
        self.modes.snake.arena.clock.paused = false;
        self.modes.show(Mode::Snake)
    }
}
