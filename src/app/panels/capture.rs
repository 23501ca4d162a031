//! The buttons that take pictures and clips, their options, and the progress of exports.

use bevy_egui::egui::{Align2, Button, Checkbox, DragValue, Grid, ProgressBar, RichText, Ui, Window, vec2};

use super::widgets::{action_ui, button_ui};
use crate::{
    app::{
        action::Action,
        capture::{CaptureIntent, ClipChoices, Clips},
        intent::{FileUse, Intent, Intents},
    },
    export::{Format, Options},
};

const USUAL_CELL_PIXELS: u32 = 16;

pub(super) fn buttons_ui(ui: &mut Ui, clips: &Clips, intents: &mut Intents) {
    button_ui(ui, "Screenshot", Action::Screenshot, intents);
    let dot = RichText::new(if clips.recorded().is_some() { "⏹" } else { "⏺" }).color(ui.visuals().error_fg_color);
    let text = clips.recorded().map_or("Record".to_owned(), |length| format!("Stop ({} s)", length.as_secs()));
    action_ui(ui, Button::new((dot, text)).selected(clips.recorded().is_some()), Action::Record, intents);
    button_ui(ui, format!("Export {}", name(clips.choices.format)), Action::Export, intents);
    action_ui(ui, Button::new("Options").selected(clips.shows_options), Action::ExportOptions, intents);
}

fn name(format: Format) -> &'static str {
    match format {
        Format::Png => "PNG",
        Format::Gif => "GIF",
        Format::Mp4 => "MP4",
        Format::WebM => "WebM",
    }
}

pub(super) fn progress_ui(ui: &mut Ui, export: &crate::export::Export, intents: &mut Intents) {
    ui.horizontal(|ui| {
        let text = format!("Writing {}", export.path().file_name().unwrap_or_default().display());
        let width = (ui.available_width() - 72.0).max(20.0);
        ui.add(ProgressBar::new(export.progress().share()).text(text).desired_width(width));
        if ui.button("Cancel").on_hover_text("Stop this export, and leave no file").clicked() {
            intents.push(Intent::Capture(CaptureIntent::Cancel(export.path().to_owned())));
        }
    });
}

/// `moves` is the length of the game on show, if a game is.
pub(super) fn options_ui(ui: &Ui, clips: &Clips, moves: Option<u64>, intents: &mut Intents) {
    let (mut open, mut choices) = (true, clips.choices.clone());
    let corner = ui.available_rect_before_wrap().left_bottom() + vec2(16.0, -4.0);
    let window = Window::new("Export").collapsible(false).resizable(false).pivot(Align2::LEFT_BOTTOM);
    window.fixed_pos(corner).open(&mut open).show(ui.ctx(), |ui| {
        Grid::new("export options").num_columns(2).show(ui, |ui| choices_ui(ui, &mut choices, moves));
        ui.horizontal(|ui| {
            button_ui(ui, "Export", Action::Export, intents);
            if ui.button("Export as…").on_hover_text("Choose the file's name and folder").clicked() {
                intents.push(Intent::Ask(FileUse::Export(choices.format)));
            }
        });
    });
    if choices != clips.choices {
        intents.push(Intent::Capture(CaptureIntent::Choose(choices)));
    }
    if !open {
        intents.push(Action::ExportOptions);
    }
}

fn choices_ui(ui: &mut Ui, choices: &mut ClipChoices, moves: Option<u64>) {
    let ClipChoices { format, options, caption, range } = choices;
    let mut row = |name: &str, contents: &mut dyn FnMut(&mut Ui)| {
        ui.weak(name);
        ui.horizontal(contents);
        ui.end_row();
    };
    row("Format", &mut |ui| Format::ALL.into_iter().for_each(|one| _ = ui.selectable_value(format, one, name(one))));
    row("Length", &mut |ui| {
        let seconds = DragValue::new(&mut options.seconds).range(Options::SECONDS).max_decimals(1).suffix(" s");
        ui.add(seconds).on_hover_text("How long the whole run takes to play");
        let steady = ui.checkbox(&mut options.steady, "One speed");
        steady.on_hover_text("Otherwise a long run starts and ends slowly enough to follow");
    });
    row("Frame rate", &mut |ui| {
        ui.add(DragValue::new(&mut options.frame_rate).range(1..=format.max_frame_rate()).suffix(" / s"));
    });
    row("Cell size", &mut |ui| {
        if let Some(pixels) = optional_ui(ui, "Automatic", &mut options.cell_pixels, USUAL_CELL_PIXELS) {
            ui.add(DragValue::new(pixels).range(Options::CELL_PIXELS).suffix(" px"));
        }
    });
    let Some(last) = moves else { return };
    row("Moves", &mut |ui| {
        if let Some((from, to)) = optional_ui(ui, "All", range, (0, last)) {
            ui.add(DragValue::new(from).range(0..=last.min(*to)));
            ui.label("to");
            ui.add(DragValue::new(to).range(*from..=last));
        }
    });
    row("Caption", &mut |ui| _ = ui.checkbox(caption, "Strategy, length and moves"));
}

/// A box that is ticked while `value` is left to the program.
fn optional_ui<'a, T>(ui: &mut Ui, text: &str, value: &'a mut Option<T>, usual: T) -> Option<&'a mut T> {
    let mut automatic = value.is_none();
    if ui.add(Checkbox::new(&mut automatic, text)).changed() {
        *value = (!automatic).then_some(usual);
    }
    value.as_mut()
}
