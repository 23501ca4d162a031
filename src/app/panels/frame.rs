//! The regions that every mode shares: side panel, status strip, bottom bar and the room between.

use bevy_egui::egui::{
    self, Align, Color32, FontId, Frame, Layout, Margin, Panel, Pos2, Rect, RichText, ScrollArea, Ui, pos2,
};

use super::widgets::{button_ui, tabs_ui};
use crate::{
    app::{
        action::Action,
        intent::{Intent, Intents},
        mode::Mode,
    },
    scene::{Colour, Palette, PixelRect, Point},
};

const SIDE_WIDTH: f32 = 304.0;
const SIDE_MARGIN: i8 = 14;
/// In a lower window the strips would leave the board no room.
const LEAST_HEIGHT_FOR_BAR: f32 = 380.0;
const LEAST_WIDTH_FOR_WRAPPING: f32 = 480.0;

/// The side panel. In a narrow window it scrolls, so that the board keeps half the width.
pub(super) fn side_ui(ui: &mut Ui, mode: Mode, intents: &mut Intents, contents: impl FnOnce(&mut Ui, &mut Intents)) {
    let width = SIDE_WIDTH.min((ui.available_width() / 2.0).floor());
    let frame = Frame::new().fill(ui.visuals().panel_fill);
    Panel::left("side").resizable(false).exact_size(width).frame(frame).show(ui, |ui| {
        ScrollArea::new([width < SIDE_WIDTH, true]).id_salt(mode as u8).auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(Margin::symmetric(SIDE_MARGIN, 10)).show(ui, |ui| {
                ui.set_width(SIDE_WIDTH - 2.0 * f32::from(SIDE_MARGIN) - 4.0);
                header_ui(ui, mode, intents);
                contents(ui, intents);
            });
        });
    });
}

fn header_ui(ui: &mut Ui, mode: Mode, intents: &mut Intents) {
    ui.horizontal(|ui| {
        ui.heading("Tailchaser");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button_ui(ui, "Settings", Action::Settings, intents);
            button_ui(ui, "Keys", Action::Help, intents);
        });
    });
    let compare = ui.data_mut(|data| {
        let last_page = data.get_temp_mut_or("compare page".into(), Mode::Race);
        *last_page = if mode.compares() { mode } else { *last_page };
        *last_page
    });
    let tabs = [("Snake", Mode::Snake), ("Maze", Mode::Maze), ("Compare", compare)];
    if let Some(index) = tabs_ui(ui, &tabs.map(|(name, tab)| (name, tab == mode))) {
        intents.push(Intent::SetMode(tabs[index].1));
    }
}

/// A card to the right of the board. It gives way to the board in a narrow window.
pub(super) fn aside_ui(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    if ui.available_width() >= 2.0 * width && ui.available_height() >= 120.0 {
        let card = Frame::new().fill(ui.visuals().panel_fill).corner_radius(10).inner_margin(Margin::symmetric(8, 6));
        let card = card.outer_margin(Margin { left: 0, right: 12, top: 10, bottom: 6 });
        Panel::right("aside")
            .resizable(false)
            .exact_size(width)
            .show_separator_line(false)
            .frame(card)
            .show(ui, contents);
    }
}

/// The colour of the status strip, which is a banner if it is given one.
pub(super) fn tint(palette: &Palette, banner: Option<Colour>) -> Colour {
    banner.map_or(palette.background, |colour| palette.background.mix(colour, 0.2))
}

/// The two lines of the status strip. A long headline is set smaller before it is cut.
pub(super) fn headline_ui(ui: &mut Ui, headline: impl Into<String>, detail: impl Into<String>) {
    const SIZE: f32 = 18.0;
    let headline = headline.into();
    ui.vertical(|ui| {
        let whole = ui.painter().layout_no_wrap(headline.clone(), FontId::proportional(SIZE), Color32::PLACEHOLDER);
        let size = (SIZE * ui.available_width() / whole.size().x.max(1.0) - 0.3).floor().clamp(12.0, SIZE);
        ui.label(RichText::new(headline).size(size).line_height(Some(whole.size().y)));
        ui.weak(detail.into());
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

/// A row of buttons that wraps where it does not fit, or scrolls where that would take too many lines.
pub(super) fn button_row_ui(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    if ui.available_width() >= LEAST_WIDTH_FOR_WRAPPING {
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            contents(ui);
        });
    } else {
        ScrollArea::horizontal().id_salt(name).auto_shrink([false, true]).show(ui, |ui| ui.horizontal(contents));
    }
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

pub(super) fn logical_rect(ui: &Ui, rect: PixelRect) -> Rect {
    let corner = |x: i32, y: i32| pos2(x as f32, y as f32);
    Rect::from_min_max(corner(rect.left, rect.top), corner(rect.right, rect.bottom)) / ui.pixels_per_point()
}

pub(super) fn physical_point(ui: &Ui, point: Pos2) -> Point {
    Point::new(point.x, point.y) * ui.pixels_per_point()
}
