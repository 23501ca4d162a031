//! The room for boards, in egui's logical points and in the physical pixels that boards are drawn in.

use bevy_egui::egui::{Frame, Margin, Panel, Pos2, Rect, Response, Ui, pos2};

use crate::scene::{PixelRect, Point};

/// The wheel's travel, in logical points, that doubles the zoom.
const WHEEL_PER_DOUBLING: f32 = 120.0;
/// The most of the stage's width that a card takes.
const ASIDE_SHARE: f32 = 0.42;

/// A card to the right of the board. It narrows with the window, but never goes.
pub fn aside_ui(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    let card = Frame::new().fill(ui.visuals().panel_fill).corner_radius(10).inner_margin(Margin::symmetric(8, 4));
    let card = card.outer_margin(Margin { left: 0, right: 10, top: 6, bottom: 4 });
    let panel =
        Panel::right("aside").resizable(false).exact_size(width.min(ui.available_width() * ASIDE_SHARE).floor());
    panel.show_separator_line(false).frame(card).show(ui, contents);
}

/// What the panels leave, less a margin.
pub fn room(ui: &Ui) -> Rect {
    let free = ui.available_rect_before_wrap();
    free.shrink((free.size().min_elem() / 100.0).clamp(0.0, 8.0))
}

/// The factor by which the wheel or a pinch zooms what the pointer is over.
pub fn zoom_factor(over: &Response) -> Option<f32> {
    let factor = over.ctx.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / WHEEL_PER_DOUBLING).exp2());
    (over.hovered() && factor != 1.0).then_some(factor)
}

/// The whole physical pixels inside `rect`.
pub fn physical_rect(ui: &Ui, rect: Rect) -> PixelRect {
    let (min, max) = (physical_point(ui, rect.min), physical_point(ui, rect.max));
    PixelRect { left: min.x.ceil() as i32, top: min.y.ceil() as i32, right: max.x as i32, bottom: max.y as i32 }
}

pub fn logical_rect(ui: &Ui, rect: PixelRect) -> Rect {
    let corner = |x: i32, y: i32| pos2(x as f32, y as f32);
    Rect::from_min_max(corner(rect.left, rect.top), corner(rect.right, rect.bottom)) / ui.pixels_per_point()
}

pub fn physical_point(ui: &Ui, point: Pos2) -> Point {
    Point::new(point.x, point.y) * ui.pixels_per_point()
}
