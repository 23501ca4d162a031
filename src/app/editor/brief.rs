//! An exercise's task, goal and hints. They take the side panel while that is open.

use bevy_egui::egui::{Button, FontId, Frame, Id, Label, RichText, Ui};
use itertools::Itertools;
use tailchaser_render::scene::Palette;

use super::{Draft, control::EditorAction, highlight};
use crate::{
    app::{
        core::requests::Requests,
        ui::{
            theme::rgb,
            widgets::{prose, section_ui},
        },
    },
    exercise::COURSE,
};

const SHOWN_IN_PASS: &str = "brief";
const CODE_INDENT: &str = "    ";

pub fn side_ui(ui: &mut Ui, draft: &Draft, palette: &Palette, requests: &mut Requests) {
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data_mut(|data| data.insert_temp(Id::new(SHOWN_IN_PASS), pass));
    task_ui(ui, draft, palette, requests);
}

pub(super) fn is_in_side_panel(ui: &Ui) -> bool {
    ui.data(|data| data.get_temp(Id::new(SHOWN_IN_PASS))) == Some(ui.ctx().cumulative_pass_nr())
}

pub(super) fn task_ui(ui: &mut Ui, draft: &Draft, palette: &Palette, requests: &mut Requests) {
    let Some(exercise) = &draft.exercise else { return };
    let number = exercise
        .in_course
        .map(|entry| tr!("Exercise {number} of {count}", number = entry.number(), count = COURSE.len()));
    section_ui(ui, number.as_deref().unwrap_or(tr!("Exercise")));
    ui.label(RichText::new(exercise.title()).size(17.0).color(rgb(palette.accent)));
    let parts = exercise.parts();
    let Some((task, hints)) = parts.split_first() else { return };
    text_ui(ui, task, palette);
    if let Some(goal) = &draft.goal {
        section_ui(ui, tr!("Goal"));
        ui.label(prose(ui, goal, 13.5).color(rgb(palette.success)));
    }
    for (number, hint) in (1..).zip(hints).take(draft.hints_shown) {
        section_ui(ui, &tr!("Hint {number} of {count}", count = hints.len()));
        text_ui(ui, hint, palette);
    }
    ui.add_space(2.0);
    if draft.hints_shown < hints.len() {
        let button = ui.add(Button::new(if draft.hints_shown == 0 { tr!("Hint") } else { tr!("Another hint") }));
        requests.send_if(button.clicked(), EditorAction::NextHint);
    }
    let id = ui.id().with(&draft.key);
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), draft.hints_shown)) != draft.hints_shown {
        ui.scroll_to_cursor(None);
    }
}

/// Indented lines are code.
fn text_ui(ui: &mut Ui, text: &str, palette: &Palette) {
    for (is_code, lines) in &text.lines().chunk_by(|line| line.starts_with(CODE_INDENT)) {
        if !is_code {
            lines.filter(|line| !line.trim().is_empty()).for_each(|line| _ = ui.label(prose(ui, line, 13.5)));
            continue;
        }
        let code = lines.filter_map(|line| line.strip_prefix(CODE_INDENT)).join("\n");
        Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(6).inner_margin(6).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.add(Label::new(highlight::layout(&code, &FontId::monospace(11.5), palette)).wrap().selectable(true));
        });
    }
}
