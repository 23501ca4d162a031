//! What opens over the stage: the keys, the settings, the history, the options of clips, and About.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, ScrollArea, Ui};

use super::{
    about, help, history, preferences,
    side_panel::{SidePanel, ToggleSidePanel},
};
use crate::app::{
    board::history::BringBack,
    capture,
    core::{
        keys::{Dismiss, Shortcut},
        notices::Notices,
        question::{CloseDrawer, Interrupt},
        requests::Requests,
    },
    ui::{focus, slots},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialog {
    Keys,
    Settings,
    History,
    ExportOptions,
    About,
}

#[derive(Event, Clone, Copy)]
pub struct ToggleDialog(pub Dialog);

/// Closes the topmost thing that is open.
#[derive(Event, Clone, Copy)]
pub struct Escape;

pub const KEYS: Shortcut<ToggleDialog> = Shortcut::new("F1 ?", msgid!("List every key"), ToggleDialog(Dialog::Keys));
pub const SETTINGS: Shortcut<ToggleDialog> = Shortcut::new("F2", msgid!("Settings"), ToggleDialog(Dialog::Settings));
pub const HISTORY: Shortcut<ToggleDialog> =
    Shortcut::new("F4", msgid!("List the games that you have left"), ToggleDialog(Dialog::History));
pub const EXPORT_OPTIONS: Shortcut<ToggleDialog> =
    Shortcut::new("Ctrl+E", msgid!("Options for clips and exports"), ToggleDialog(Dialog::ExportOptions));
pub const ESCAPE: Shortcut<Escape> = Shortcut::new("Escape", msgid!("Close whatever is open"), Escape);

pub fn plugin(app: &mut App) {
    app.init_resource::<OpenDialog>().add_observer(toggle).add_observer(escape);
    app.add_observer(|_: On<BringBack>, mut open: ResMut<OpenDialog>, mut commands: Commands| {
        open.0 = None;
        commands.trigger(CloseDrawer);
    });
}

#[derive(Resource, Default)]
struct OpenDialog(Option<Dialog>);

fn toggle(toggled: On<ToggleDialog>, mut open: ResMut<OpenDialog>, mut commands: Commands) {
    open.0 = Some(toggled.0).filter(|&dialog| open.0 != Some(dialog));
    commands.trigger(Interrupt);
}

fn escape(
    _: On<Escape>,
    mut open: ResMut<OpenDialog>,
    panel: Res<SidePanel>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    if open.0.take().is_some() {
        return;
    }
    if panel.covers_board() {
        commands.trigger(ToggleSidePanel);
    } else if notices.failures().is_empty() {
        commands.trigger(Dismiss);
    }
    notices.clear();
}

pub fn dialog_ui(ui: &Ui, world: &mut World) {
    let Some(dialog) = world.resource::<OpenDialog>().0 else { return };
    let title = match dialog {
        Dialog::Keys => tr!("Keys"),
        Dialog::Settings => tr!("Settings"),
        Dialog::History => tr!("History"),
        Dialog::ExportOptions => tr!("Export"),
        Dialog::About => tr!("About"),
    };
    let (mut stays_open, room) = (true, ui.ctx().viewport_rect().size() - egui::vec2(48.0, 84.0));
    let window = egui::Window::new(title).collapsible(false).resizable(false).order(egui::Order::Foreground);
    window.anchor(Align2::CENTER_CENTER, egui::Vec2::ZERO).open(&mut stays_open).show(ui.ctx(), |ui| {
        let area = ScrollArea::both().max_width(room.x).max_height(room.y);
        area.min_scrolled_width(room.x).min_scrolled_height(room.y).show(ui, |ui| {
            match dialog {
                Dialog::Keys => slots::run(ui, world, help::keys_ui),
                Dialog::Settings => slots::run(ui, world, preferences::settings_ui),
                Dialog::History => slots::run(ui, world, history::history_ui),
                Dialog::About => slots::run(ui, world, about::about_ui),
                Dialog::ExportOptions => slots::run(ui, world, capture::panels::options_ui),
            };
            focus::follow(ui);
        });
    });
    world.resource_mut::<Requests>().send_if(!stays_open, ToggleDialog(dialog));
}
