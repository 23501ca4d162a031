//! The version, and the licences of the program and of what it contains.

use std::sync::LazyLock;

use bevy::prelude::*;
use bevy_egui::egui::{Frame, Label, RichText, ScrollArea, TextStyle, Ui};

use crate::app::ui::widgets::section_ui;

/// Empty unless the build was given them, as those of the archives and the site are.
static NOTICES: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!(concat!(env!("OUT_DIR"), "/notices.txt")).lines().collect());

const WIDTH: f32 = 640.0;
const NOTICES_HEIGHT: f32 = 380.0;

pub fn about_ui(InMut(ui): InMut<Ui>) {
    let window = ui.ctx().viewport_rect().size();
    ui.set_width(WIDTH.min(window.x - 64.0));
    ui.heading(concat!("Tailchaser ", env!("CARGO_PKG_VERSION")));
    ui.label(tr!("Play Snake, watch an AI fill the board, and see why it makes each move."));
    ui.weak(tr!("You may use and share it under the MIT or the Apache-2.0 licence, at your choice."));
    section_ui(ui, tr!("Fonts and libraries"));
    ui.label(tr!(
        "It is built on Bevy and egui, with the fonts Ubuntu, Hack, Droid Sans Fallback and emoji-icon-font."
    ));
    if NOTICES.is_empty() {
        ui.weak(tr!(
            "This copy was built from source, so their licences are with their source. Releases show them here."
        ));
    } else {
        notices_ui(ui, &NOTICES, NOTICES_HEIGHT.min(window.y / 2.0));
    }
}

/// There are thousands of lines, so only those in sight are laid out.
fn notices_ui(ui: &mut Ui, lines: &[&str], height: f32) {
    Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(6).inner_margin(8).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let row_height = ui.text_style_height(&TextStyle::Monospace);
        let area = ScrollArea::both().auto_shrink(false).max_height(height).min_scrolled_height(height);
        area.show_rows(ui, row_height, lines.len(), |ui, rows| {
            for &line in lines.get(rows).unwrap_or_default() {
                ui.add(Label::new(RichText::new(line).monospace()).extend());
            }
        });
    });
}

#[cfg(test)]
mod tests {
    use egui_kittest::{Harness, kittest::Queryable};

    #[test]
    fn only_the_notices_in_sight_are_laid_out() {
        let lines: Vec<String> = (0..9000).map(|line| format!("line {line}")).collect();
        let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
        let mut dialog = Harness::new_ui(|ui| super::notices_ui(ui, &lines, 300.0));
        dialog.ctx.set_fonts(crate::app::ui::fonts::embedded());
        dialog.run_steps(3);
        let shows = |line| dialog.query_all_by_label(line).next().is_some();
        assert_eq!(["line 0", "line 10", "line 100"].map(shows), [true, true, false]);
    }
}
