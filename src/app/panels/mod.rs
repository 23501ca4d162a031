//! The egui panels. They are plain functions of the state, and only ever record intent.

mod capture;
mod compare;
mod frame;
mod frontier;
mod game;
mod help;
mod maze;
mod notices;
mod question;
mod snake;
mod theme;
mod widgets;

use bevy::{asset::AssetEventSystems, ecs::system::SystemParam, prelude::*};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, egui};

use super::{
    action::Action, capture::Clips, dialog::Dialog, input::KeyOwner, intent::Intents, mode::Mode, modes::Modes,
    notices::Notices, screens::Screens, settings::Settings, sheets::Sheets,
};
use crate::scene::{Palette, PixelRect};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default()).add_systems(EguiPrimaryContextPass, show_panels);
    // Otherwise a new glyph can reach the font texture a frame after the text that uses it.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

/// Everything that the panels show.
#[derive(SystemParam)]
struct Shown<'w> {
    modes: Modes<'w>,
    settings: Res<'w, Settings>,
    clips: Res<'w, Clips>,
    sheets: Res<'w, Sheets>,
    notices: Res<'w, Notices>,
}

fn show_panels(
    mut contexts: EguiContexts,
    shown: Shown,
    mut intents: ResMut<Intents>,
    mut screens: ResMut<Screens>,
    mut dialog: ResMut<Dialog>,
    mut key_owner: ResMut<KeyOwner>,
    mut themed: Local<Option<Palette>>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let palette = screens.palette;
    if themed.replace(palette) != Some(palette) {
        theme::install(context, &palette);
    }
    context.set_zoom_factor(shown.settings.preferences.ui_scale());
    let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let ui = &mut egui::Ui::new(context.clone(), "window".into(), builder);

    screens.pixels_per_point = context.pixels_per_point();
    screens.rooms = mode_ui(ui, &shown, &palette, &mut intents);
    sheets_ui(ui, &shown, &palette, &mut intents);
    if dialog.is_open() {
        theme::for_file_dialog(context, || dialog.ui(context, &mut intents));
    }
    let is_asking = dialog.is_open() || shown.sheets.question.is_some();
    *key_owner = if is_asking { KeyOwner::Panel } else { settle_focus(context) };
}

/// Shows the panels of the mode on show, and returns the room for each of its boards.
fn mode_ui(ui: &mut egui::Ui, shown: &Shown, palette: &Palette, intents: &mut Intents) -> Vec<PixelRect> {
    let Shown { modes, settings, clips, .. } = shown;
    match *modes.mode {
        Mode::Snake => vec![snake::ui(ui, &modes.snake, settings, clips, palette, intents)],
        Mode::Maze => vec![maze::ui(ui, &modes.maze, clips, palette, intents)],
        Mode::Race => compare::race::ui(ui, &modes.race, palette, intents),
        Mode::Benchmark => {
            compare::benchmark::ui(ui, &modes.benchmark, palette, intents);
            Vec::new()
        }
    }
}

/// Whatever floats over the boards.
fn sheets_ui(ui: &egui::Ui, shown: &Shown, palette: &Palette, intents: &mut Intents) {
    let Shown { modes, settings, clips, sheets, notices } = shown;
    if clips.shows_options && !modes.mode.compares() {
        let moves = (*modes.mode == Mode::Snake).then(|| modes.snake.replay().move_count());
        capture::options_ui(ui, clips, moves, intents);
    }
    match sheets.open {
        Some(Action::Help) => help::keys_ui(ui.ctx(), intents),
        Some(_) => help::settings_ui(ui.ctx(), settings.preferences, intents),
        None => {}
    }
    notices::ui(ui, notices, &clips.exports, palette, intents);
    if let Some((stake, _)) = sheets.question {
        question::ui(ui.ctx(), stake, intents);
    }
}

/// Only Tab leaves the focus on a control. After a click the keys go back to the game.
fn settle_focus(context: &egui::Context) -> KeyOwner {
    if context.text_edit_focused() {
        return KeyOwner::Panel;
    }
    let Some(focused) = context.memory(|memory| memory.focused()) else { return KeyOwner::Game };
    if context.input(|input| input.pointer.any_down() || input.pointer.any_released()) {
        context.memory_mut(|memory| memory.surrender_focus(focused));
        return KeyOwner::Game;
    }
    KeyOwner::Control
}
