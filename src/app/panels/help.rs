//! The list of keys, and the settings.

use bevy_egui::egui::{Align2, Button, Context, Grid, RichText, ScrollArea, Ui, Vec2, Window};

use super::widgets::section_ui;
use crate::{
    app::{
        action::{Action, KEYS, OTHER_INPUTS},
        intent::{Intent, Intents},
        settings::Preferences,
    },
    scene::Theme,
};

const SCALE_STEP: u16 = 25;

/// A window in the middle of the screen, which `closer` closes.
fn sheet_ui(
    context: &Context,
    title: &str,
    closer: Action,
    intents: &mut Intents,
    contents: impl FnOnce(&mut Ui, &mut Intents),
) {
    let (mut open, room) = (true, context.viewport_rect().size() - Vec2::new(40.0, 80.0));
    let window = Window::new(title).collapsible(false).resizable(false).anchor(Align2::CENTER_CENTER, Vec2::ZERO);
    window.open(&mut open).show(context, |ui| {
        let area = ScrollArea::both().max_width(room.x).max_height(room.y);
        area.min_scrolled_width(room.x).min_scrolled_height(room.y).show(ui, |ui| contents(ui, intents));
    });
    if !open {
        intents.push(closer);
    }
}

pub(super) fn keys_ui(context: &Context, intents: &mut Intents) {
    sheet_ui(context, "Keys", Action::Help, intents, |ui, _| {
        ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Extend);
        let keys = KEYS.iter().map(|(group, rows)| (*group, rows.iter().map(|&(_, key, what)| (key, what)).collect()));
        let groups: Vec<(&str, Vec<_>)> = keys.chain([("Steering and the mouse", OTHER_INPUTS.to_vec())]).collect();
        ui.horizontal_top(|ui| {
            for column in groups.chunks(groups.len().div_ceil(2)) {
                ui.vertical(|ui| column.iter().for_each(|(group, rows)| group_ui(ui, group, rows)));
                ui.add_space(14.0);
            }
        });
    });
}

fn group_ui(ui: &mut Ui, group: &str, rows: &[(&str, &str)]) {
    section_ui(ui, group);
    Grid::new(group).min_row_height(0.0).min_col_width(60.0).spacing([10.0, 3.0]).show(ui, |ui| {
        for &(key, what) in rows {
            ui.label(RichText::new(key).monospace().color(ui.visuals().hyperlink_color));
            ui.label(what);
            ui.end_row();
        }
    });
}

pub(super) fn settings_ui(context: &Context, preferences: Preferences, intents: &mut Intents) {
    sheet_ui(context, "Settings", Action::Settings, intents, |ui, intents| {
        let mut new = preferences;
        section_ui(ui, "Look");
        ui.horizontal(|ui| {
            for (theme, name) in
                [(Theme::Dark, "Dark"), (Theme::Light, "Light"), (Theme::ColourBlind, "Colour-blind safe")]
            {
                ui.selectable_value(&mut new.palette, theme, name);
            }
        });
        ui.horizontal(|ui| {
            let percent = (100.0 * preferences.ui_scale()).round() as u16;
            for (text, scaled) in [("Smaller", percent - SCALE_STEP), ("Larger", percent + SCALE_STEP)] {
                if ui.add_enabled(Preferences::UI_SCALES.contains(&scaled), Button::new(text)).clicked() {
                    new.ui_scale_percent = scaled;
                }
            }
            ui.weak(format!("Panels at {percent}%"));
        });
        ui.checkbox(&mut new.full_screen, "Full screen").on_hover_text(Action::FullScreen.tooltip());
        section_ui(ui, "Playing by hand");
        ui.checkbox(&mut new.speed_rises_with_length, "Speed rises with length")
            .on_hover_text("By 2% for each food, up to two and a half times the chosen speed");
        ui.checkbox(&mut new.countdown, "Count down after a pause");
        if new != preferences {
            intents.push(Intent::Prefer(new));
        }
    });
}
