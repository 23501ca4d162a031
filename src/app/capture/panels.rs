//! The menu that takes pictures and clips, their options, and the progress of what is being written.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Checkbox, DragValue, Grid, ProgressBar, RichText, Ui};
use tailchaser_render::export::{Annotations, Format, Options};

use super::{
    capturable::{CaptureContext, ClipChoices, SetClipChoices},
    exports::{EXPORT, ExportClip, Exporting},
    recording::{RECORD, Recording},
    screenshot::SCREENSHOT,
};
use crate::app::{
    core::{
        job::{self, JobProgress},
        notices::Notify,
        requests::{Request, Requests},
    },
    platform::{HAS_FOLDERS, HAS_VIDEO},
    ui::widgets::{button_ui, item_ui, named, shortcut_ui},
};

const USUAL_CELL_PIXELS: u32 = 16;

/// It says whether there is anything to make clips of.
pub fn items_ui(
    InMut(ui): InMut<Ui>,
    context: CaptureContext,
    recording: Res<Recording>,
    mut requests: ResMut<Requests>,
) -> bool {
    item_ui(ui, tr!("Screenshot"), SCREENSHOT, &mut requests);
    let has_target = context.target().is_ok();
    if has_target {
        item_ui(
            ui,
            if recording.length().is_some() { tr!("Stop recording") } else { tr!("Record") },
            RECORD,
            &mut requests,
        );
        item_ui(ui, &tr!("Export {name}", name = context.choices().format.name()), EXPORT, &mut requests);
    }
    has_target
}

/// Whether [`progress_ui`] has anything to show.
pub fn is_capturing(world: &mut World) -> bool {
    world.resource::<Recording>().length().is_some() || world.query::<&Exporting>().iter(world).next().is_some()
}

/// The recording and the oldest export, each with the button that ends it. It is laid out from the right.
pub fn progress_ui(
    InMut(ui): InMut<Ui>,
    recording: Res<Recording>,
    exports: Query<(Entity, &JobProgress), With<Exporting>>,
    mut requests: ResMut<Requests>,
) {
    if let Some(length) = recording.length() {
        let dot = RichText::new("⏹").color(ui.visuals().error_fg_color);
        let stop = Button::new((dot, tr!("Stop ({seconds} s)", seconds = length.as_secs())));
        named(shortcut_ui(ui, stop, RECORD, &mut requests), tr!("Stop recording"));
    }
    if let Some((job, export)) = exports.iter().next() {
        if named(ui.button("×"), tr!("Cancel the export"))
            .on_hover_text(tr!("Stop this export, and leave no file"))
            .clicked()
        {
            requests
                .send(Request::from(job::Cancel(job)).then(Notify::News(tr!("The export is cancelled.").to_owned())));
        }
        let more = if exports.count() > 1 { format!(" +{}", exports.count() - 1) } else { String::new() };
        // In a row, a status needs most of the width.
        let is_roomy = ui.layout().is_vertical() || ui.available_width() >= 420.0;
        let bar = ProgressBar::new(export.share()).fill(ui.visuals().selection.bg_fill);
        let bar = if is_roomy {
            bar.text(tr!("Exporting{more}")).desired_width(130.0)
        } else {
            bar.show_percentage().desired_width(64.0)
        };
        ui.scope(|ui| {
            ui.visuals_mut().extreme_bg_color = ui.visuals().widgets.inactive.weak_bg_fill;
            ui.add(bar);
        });
    }
}

pub fn options_ui(InMut(ui): InMut<Ui>, context: CaptureContext, mut requests: ResMut<Requests>) {
    let target = context.target().ok();
    let moves = target.as_ref().and_then(|(target, capturable)| capturable.source.moves(target));
    let has_pace = target.as_ref().is_some_and(|(_, capturable)| capturable.source.has_pace());
    let before = (context.choices(), target.and_then(|(_, capturable)| capturable.range));
    let (mut choices, mut range) = before.clone();
    Grid::new("export options").num_columns(2).show(ui, |ui| {
        choices_ui(ui, &mut choices);
        if has_pace {
            pace_ui(ui, &mut choices.options.step_seconds);
        }
        if let Some(last) = moves {
            game_choices_ui(ui, &mut choices, &mut range, last);
        }
    });
    requests.send_if((&choices, range) != (&before.0, before.1), SetClipChoices { choices, range });
    ui.horizontal(|ui| {
        button_ui(ui, tr!("Export"), EXPORT, &mut requests);
        if HAS_FOLDERS && ui.button(tr!("Export as…")).on_hover_text(tr!("Choose the file's name and folder")).clicked()
        {
            requests.send(ExportClip::Named);
        }
    });
}

fn row_ui(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.weak(name);
    ui.horizontal(contents);
    ui.end_row();
}

fn choices_ui(ui: &mut Ui, ClipChoices { format, options, .. }: &mut ClipChoices) {
    let formats = Format::ALL.into_iter().filter(|format| HAS_VIDEO || !format.is_video());
    row_ui(ui, tr!("Format"), |ui| formats.for_each(|one| _ = ui.selectable_value(format, one, one.name())));
    row_ui(ui, tr!("of a clip" => "Length"), |ui| {
        let seconds = DragValue::new(&mut options.seconds).range(Options::SECONDS).max_decimals(1).suffix(tr!(" s"));
        ui.add(seconds).on_hover_text(tr!("How long the whole run takes to play"));
        let steady = ui.checkbox(&mut options.steady, tr!("Steady speed"));
        steady.on_hover_text(tr!("Otherwise a long run starts and ends slowly enough to follow"));
    });
    row_ui(ui, tr!("Frame rate"), |ui| {
        ui.add(DragValue::new(&mut options.frame_rate).range(1..=format.max_frame_rate()).suffix(tr!(" / s")));
    });
    row_ui(ui, tr!("Cell size"), |ui| {
        if let Some(pixels) = optional_ui(ui, tr!("Automatic"), &mut options.cell_pixels, USUAL_CELL_PIXELS) {
            ui.add(DragValue::new(pixels).range(Options::CELL_PIXELS).suffix(tr!(" px")));
        }
    });
}

fn pace_ui(ui: &mut Ui, pace: &mut Option<f64>) {
    row_ui(ui, tr!("Pace"), |ui| {
        if let Some(seconds) = optional_ui(ui, tr!("To fit the length"), pace, Options::READABLE_STEP_SECONDS) {
            ui.add(DragValue::new(seconds).range(Options::STEP_SECONDS).speed(0.05).suffix(tr!(" s a step")));
        }
    });
}

fn game_choices_ui(ui: &mut Ui, choices: &mut ClipChoices, range: &mut Option<(u64, u64)>, last: u64) {
    row_ui(ui, tr!("Moves"), |ui| {
        if let Some((from, to)) = optional_ui(ui, tr!("All"), range, (0, last)) {
            ui.add(DragValue::new(from).range(0..=last.min(*to)));
            ui.label(tr!("to"));
            ui.add(DragValue::new(to).range(*from..=last));
        }
    });
    let Annotations { caption, reasons, legend } = &mut choices.annotations;
    row_ui(ui, tr!("Add"), |ui| {
        ui.checkbox(caption, tr!("Caption")).on_hover_text(tr!("The strategy, the length and the moves"));
        ui.checkbox(reasons, tr!("Reasons"))
            .on_hover_text(tr!("Why a move is made. An export stops for each to be read"));
        ui.checkbox(legend, tr!("Legend")).on_hover_text(tr!("What the overlays mean"));
    });
}

/// A box that is ticked while `value` is left to the program.
fn optional_ui<'a, T>(ui: &mut Ui, text: &str, value: &'a mut Option<T>, usual: T) -> Option<&'a mut T> {
    let mut automatic = value.is_none();
    if ui.add(Checkbox::new(&mut automatic, text)).changed() {
        *value = (!automatic).then_some(usual);
    }
    value.as_mut()
}
