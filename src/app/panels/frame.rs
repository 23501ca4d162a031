//! The regions that every mode shares: side panel, status strip, bottom bar and the room between.

use bevy_egui::egui::{self, Color32, Frame, Margin, Panel, Pos2, Rect, ScrollArea, Ui};

use crate::{
    app::intent::Intents,
    scene::{PixelRect, Point},
};

const SIDE_WIDTH: f32 = 304.0;
const SIDE_MARGIN: i8 = 14;
/// In a lower window the strips would leave the board no room.
const LEAST_HEIGHT_FOR_BAR: f32 = 380.0;

/// The side panel. In a narrow window it scrolls, so that the board keeps half the width.
pub(super) fn side_ui(ui: &mut Ui, intents: &mut Intents, contents: impl FnOnce(&mut Ui, &mut Intents)) {
    let width = SIDE_WIDTH.min((ui.available_width() / 2.0).floor());
    let frame = Frame::new().fill(ui.visuals().panel_fill);
    Panel::left("side").resizable(false).exact_size(width).frame(frame).show(ui, |ui| {
        ScrollArea::new([width < SIDE_WIDTH, true]).auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(Margin::symmetric(SIDE_MARGIN, 10)).show(ui, |ui| {
                ui.set_width(SIDE_WIDTH - 2.0 * f32::from(SIDE_MARGIN) - 4.0);
                ui.heading("Tailchaser");
                contents(ui, intents);
            });
        });
    });
}

/// The strip over the board. Its height never depends on what it says, so the board stays put.
pub(super) fn status_ui(ui: &mut Ui, tint: Color32, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(tint).inner_margin(Margin::symmetric(16, 7));
    let height = 58.0_f32.min(ui.available_height() / 4.0);
    let panel = Panel::top("status").resizable(false).exact_size(height).show_separator_line(false);
    panel.frame(frame).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::neither().auto_shrink(false).min_scrolled_height(0.0).show(ui, contents);
    });
}

/// The bar under the board.
pub(super) fn bar_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    if ui.ctx().viewport_rect().height() >= LEAST_HEIGHT_FOR_BAR {
        let frame = Frame::new().inner_margin(Margin { left: 16, right: 16, top: 2, bottom: 10 });
        Panel::bottom("bar").resizable(false).show_separator_line(false).frame(frame).show(ui, contents);
    }
}

/// A row of buttons that scrolls where it does not fit.
pub(super) fn button_row_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| ui.horizontal(contents));
}

/// What the panels leave, less a margin.
pub(super) fn room(ui: &Ui) -> Rect {
    let free = ui.available_rect_before_wrap();
    free.shrink((free.size().min_elem() / 40.0).clamp(0.0, 10.0))
}

/// From egui's logical points to the whole physical pixels inside.
pub(super) fn physical_rect(ui: &Ui, rect: Rect) -> PixelRect {
    let (min, max) = (physical_point(ui, rect.min), physical_point(ui, rect.max));
    PixelRect { left: min.x.ceil() as i32, top: min.y.ceil() as i32, right: max.x as i32, bottom: max.y as i32 }
}

pub(super) fn physical_point(ui: &Ui, point: Pos2) -> Point {
    Point::new(point.x, point.y) * ui.pixels_per_point()
}
