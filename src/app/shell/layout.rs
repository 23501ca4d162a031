//! The whole window, from the outside in: side panel, status bar, bar, and the stage that is left.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy_egui::egui::{self, Frame, Panel, Rect, Ui};
use tailchaser_render::scene::Palette;

use super::{
    bar, dialogs, question,
    side_panel::{self, SidePanel},
    status_bar,
};
use crate::app::{
    core::{keys::KeyOwner, settings::Settings},
    editor,
    files::{preview, prompt},
    platform::{HAS_FOLDERS, Platform, window_info::WindowInfo},
    ui::{
        alerts,
        double_click::DoubleClickGuard,
        fields, focus, fonts, line_breaks,
        slots::{self, Slot},
        stage, theme,
    },
};

/// In a lower window, such as a phone held sideways, a single board takes the whole height.
const MIN_HEIGHT_FOR_ROWS: f32 = 480.0;
/// That is, if it leaves this much beside it for the status bar and the bar.
const COLUMN_WIDTHS: RangeInclusive<f32> = 290.0..=420.0;

/// egui may run this twice for one frame, which is why panels change no game.
pub fn window_ui(context: &egui::Context, world: &mut World) {
    let palette = world.resource::<Settings>().palette();
    let themed =
        context.data_mut(|data| data.get_temp_mut_or_default::<Option<Palette>>(egui::Id::NULL).replace(palette));
    if themed.is_none() {
        // They count from the next pass on.
        context.set_fonts(fonts::embedded());
        context.request_discard("fonts");
        context.add_plugin(DoubleClickGuard::default());
    }
    if themed != Some(palette) {
        theme::install(context, &palette, world.resource::<Platform>().is_handheld);
    }
    let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let ui = &mut Ui::new(context.clone(), "window".into(), builder);

    side_panel::side_ui(ui, world);
    let spare = if world.resource::<SidePanel>().stage_fills_window() {
        status_bar::floating_ui(ui, world);
        None
    } else {
        status_bar_and_bar_ui(ui, world)
    };
    stage::offer_aside_room(ui, spare);
    slots::show(ui, world, Slot::Stage);
    dialogs::dialog_ui(ui, world);
    let is_editing = editor::dialogs::ui(ui, world);
    // A page has no folders to look in, for a file or for a font.
    let is_asking = if HAS_FOLDERS { slots::run(ui, world, prompt::prompt_ui) } else { None };
    let is_asking = is_asking.or(slots::run(ui, world, question::question_ui).flatten());
    let is_asking = is_asking.or_else(|| slots::run(ui, world, preview::preview_ui)).or(is_editing);
    world.insert_resource(if is_asking.is_some() { KeyOwner::Panel } else { focus::settle(context) });
    world.resource_mut::<WindowInfo>().alert = alerts::take(context);
    fields::note_faults(context, world);
    fonts::find_missing(context, world);
    line_breaks::mend(context);
}

/// If they stand beside the stage, it gives the room between them.
fn status_bar_and_bar_ui(ui: &mut Ui, world: &mut World) -> Option<Rect> {
    let (free, has_one_board) = (ui.available_size(), slots::has_one_board(world));
    let mut both_ui = |ui: &mut Ui| {
        status_bar::status_bar_ui(ui, world);
        bar::bar_ui(ui, world);
        ui.available_rect_before_wrap()
    };
    if !has_one_board || free.y >= MIN_HEIGHT_FOR_ROWS || free.x - free.y < *COLUMN_WIDTHS.start() {
        both_ui(ui);
        return None;
    }
    let column = Panel::left("column").resizable(false).exact_size((free.x - free.y).min(*COLUMN_WIDTHS.end()).floor());
    Some(column.show_separator_line(false).frame(Frame::new()).show(ui, both_ui).inner)
}
