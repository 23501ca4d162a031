//! What opens over the stage: the keys, the settings, the history, the options of clips, and About.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, ScrollArea, Ui};

use super::{
    about,
    fold::{Fold, SidePanel},
    help, history, preferences,
};
use crate::app::{
    board::history::BringBack,
    capture,
    core::{
        keys::{Dismiss, Shortcut},
        notices::Notices,
        question::{Interrupt, Uncover},
        requests::Requests,
    },
    ui::{focus, slots},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sheet {
    Keys,
    Settings,
    History,
    ExportOptions,
    About,
}

#[derive(Event, Clone, Copy)]
pub struct ToggleSheet(Sheet);

/// Closes the topmost thing that is open.
#[derive(Event, Clone, Copy)]
pub struct Escape;

pub const KEYS: Shortcut<ToggleSheet> = Shortcut::new("F1 ?", "List every key", ToggleSheet(Sheet::Keys));
pub const SETTINGS: Shortcut<ToggleSheet> = Shortcut::new("F2", "Settings", ToggleSheet(Sheet::Settings));
pub const HISTORY: Shortcut<ToggleSheet> =
    Shortcut::new("F4", "List the games that you have left", ToggleSheet(Sheet::History));
pub const EXPORT_OPTIONS: Shortcut<ToggleSheet> =
    Shortcut::new("Ctrl+E", "Options for clips and exports", ToggleSheet(Sheet::ExportOptions));
pub const ESCAPE: Shortcut<Escape> = Shortcut::new("Escape", "Close whatever is open", Escape);

pub fn plugin(app: &mut App) {
    app.init_resource::<OpenSheet>().add_observer(toggle).add_observer(escape);
    app.add_observer(|_: On<BringBack>, mut open: ResMut<OpenSheet>, mut commands: Commands| {
        open.0 = None;
        commands.trigger(Uncover);
    });
}

#[derive(Resource, Default)]
struct OpenSheet(Option<Sheet>);

fn toggle(toggled: On<ToggleSheet>, mut open: ResMut<OpenSheet>, mut commands: Commands) {
    open.0 = Some(toggled.0).filter(|&sheet| open.0 != Some(sheet));
    commands.trigger(Interrupt);
}

fn escape(
    _: On<Escape>,
    mut open: ResMut<OpenSheet>,
    panel: Res<SidePanel>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    if open.0.take().is_some() {
        return;
    }
    if panel.covers_board() {
        commands.trigger(Fold);
    } else if notices.failures().is_empty() {
        commands.trigger(Dismiss);
    }
    notices.clear();
}

pub fn sheet_ui(ui: &Ui, world: &mut World) {
    let Some(sheet) = world.resource::<OpenSheet>().0 else { return };
    let title = match sheet {
        Sheet::Keys => "Keys",
        Sheet::Settings => "Settings",
        Sheet::History => "History",
        Sheet::ExportOptions => "Export",
        Sheet::About => "About",
    };
    let (mut stays_open, room) = (true, ui.ctx().viewport_rect().size() - egui::vec2(48.0, 84.0));
    let window = egui::Window::new(title).collapsible(false).resizable(false).order(egui::Order::Foreground);
    window.anchor(Align2::CENTER_CENTER, egui::Vec2::ZERO).open(&mut stays_open).show(ui.ctx(), |ui| {
        let area = ScrollArea::both().max_width(room.x).max_height(room.y);
        area.min_scrolled_width(room.x).min_scrolled_height(room.y).show(ui, |ui| {
            match sheet {
                Sheet::Keys => slots::run(ui, world, help::keys_ui),
                Sheet::Settings => slots::run(ui, world, preferences::settings_ui),
                Sheet::History => slots::run(ui, world, history::history_ui),
                Sheet::About => slots::run(ui, world, about::about_ui),
                Sheet::ExportOptions => slots::run(ui, world, capture::panels::options_ui),
            };
            if sheet == Sheet::Settings {
                ui.add_space(8.0);
                let about = ui.button("About Tailchaser").clicked().then_some(ToggleSheet(Sheet::About));
                world.resource_mut::<Requests>().send_any(about);
            }
            focus::follow(ui);
        });
    });
    if !stays_open {
        world.resource_mut::<Requests>().send(ToggleSheet(sheet));
    }
}
