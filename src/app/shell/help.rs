//! The list of keys.

use bevy::prelude::*;
use bevy_egui::egui::{Grid, RichText, TextWrapMode, Ui};
use itertools::Itertools;

use crate::app::{
    core::{
        keys::{self, Binding, Keymap},
        mode::{Mode, Modes},
    },
    ui::widgets::section_ui,
};

const MIN_WIDTH_FOR_TWO_COLUMNS: f32 = 1060.0;
const MIN_WIDTH_FOR_WHOLE_LINES: f32 = 600.0;

/// It lists those of the mode on show, or of another that the user picks while there.
pub fn keys_ui(InMut(ui): InMut<Ui>, keymap: Res<Keymap>, modes: Res<Modes>, shown: Res<State<Mode>>) {
    let is_narrow = ui.ctx().viewport_rect().width() < MIN_WIDTH_FOR_WHOLE_LINES;
    ui.style_mut().wrap_mode = Some(if is_narrow { TextWrapMode::Wrap } else { TextWrapMode::Extend });
    let id = ui.id().with(shown.0);
    let mut listed = ui.data(|data| data.get_temp(id)).unwrap_or(*shown.get());
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        modes.iter().for_each(|&mode| _ = ui.selectable_value(&mut listed, mode, tr!(mode.0)));
    });
    ui.data_mut(|data| data.insert_temp(id, listed));

    let group = |heading| keymap.in_mode(listed).filter(|binding| binding.heading == heading).collect_vec();
    let groups = keymap.in_mode(listed).map(|binding| binding.heading).unique().map(group).collect_vec();
    let columns = if ui.ctx().viewport_rect().width() >= MIN_WIDTH_FOR_TWO_COLUMNS { 2 } else { 1 };
    ui.horizontal_top(|ui| {
        for column in groups.chunks(groups.len().div_ceil(columns).max(1)) {
            ui.vertical(|ui| column.iter().for_each(|group| group_ui(ui, group)));
            ui.add_space(14.0);
        }
    });
}

fn group_ui(ui: &mut Ui, group: &[&Binding]) {
    section_ui(ui, tr!(group[0].heading));
    let widest = (ui.ctx().viewport_rect().width() - 80.0) / 2.0;
    let grid = Grid::new(group[0].heading).max_col_width(widest).min_row_height(0.0).min_col_width(84.0);
    grid.spacing([10.0, 3.0]).show(ui, |ui| {
        for binding in group {
            let keys: Vec<&str> = binding.bound_keys().map(keys::in_words).collect();
            let keys = if keys.is_empty() { tr!(binding.keys).to_owned() } else { keys.join(tr!(" or ")) };
            ui.label(RichText::new(keys).monospace().color(ui.visuals().hyperlink_color));
            ui.label(tr!(binding.what));
            ui.end_row();
        }
    });
}
