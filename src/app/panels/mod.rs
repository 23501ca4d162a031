//! The egui panels. They are plain functions of the state, and only ever record intent.

mod frame;
mod notices;
mod snake;
mod theme;
mod widgets;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

use super::{dialog::Dialog, input::KeyOwner, intent::Intents, notices::Notices, screens::Screens, snake::SnakeMode};
use crate::scene::Palette;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default()).add_systems(EguiPrimaryContextPass, show_panels);
}

/// Everything that the panels show.
#[derive(SystemParam)]
struct Shown<'w> {
    snake: Res<'w, SnakeMode>,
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
    let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let ui = &mut egui::Ui::new(context.clone(), "window".into(), builder);

    screens.rooms = snake::ui(ui, &shown.snake, &palette, &mut intents);
    notices::ui(ui, &shown.notices, &palette, &mut intents);
    dialog.ui(context, &mut intents);
    *key_owner = if dialog.is_open() { KeyOwner::Panel } else { settle_focus(context) };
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
