//! The bar that scrubs through a recording, with who played over it and the moments that matter under it.

use bevy_egui::egui::{FontId, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};
use tailchaser_common::words::{capitalised, grouped};
use tailchaser_render::scene::Colour;

use super::theme::rgb;
use crate::app::core::{
    clock::Transport,
    requests::{Request, Requests},
};

/// A pointer under the rail is on a marker within this many logical points of it.
const MARKER_REACH: f32 = 7.0;

/// A moment that a click goes to.
pub struct TimelineMarker {
    pub step: u64,
    pub name: &'static str,
    pub colour: Colour,
    /// There may be many such, so it is small, and is named only when it is pointed at.
    pub is_minor: bool,
    /// What a click does besides.
    pub then: Option<fn() -> Request>,
}

/// A bar to scrub through `last` steps, with the players over it and markers under it.
///
/// Of markers in one place, the last is on top.
pub fn timeline_ui(
    ui: &mut Ui,
    at: u64,
    last: u64,
    players: &[(u64, &str)],
    markers: &[TimelineMarker],
    requests: &mut Requests,
) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width().max(24.0), 40.0), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, at as f64, tr!("Timeline")));
    let (visuals, painter) = (ui.visuals(), ui.painter_at(rect));
    let rail = Rect::from_x_y_ranges(rect.x_range().shrink(8.0), rect.center().y - 2.5..=rect.center().y + 2.5);
    let x_of = |step: u64| rail.left() + rail.width() * (step.min(last) as f32 / last.max(1) as f32);
    painter.rect_filled(rail, 3.0, visuals.widgets.inactive.weak_bg_fill);
    painter.rect_filled(rail.with_max_x(x_of(at)), 3.0, visuals.selection.bg_fill);

    // Of players that crowd together, the last is named, as it went on from there.
    let (mut last_x, mut named_from) = (f32::MAX, rect.right());
    for (index, &(step, name)) in players.iter().enumerate().rev() {
        let x = x_of(step);
        if last_x - x < 2.0 {
            continue;
        }
        last_x = x;
        painter.vline(x, rail.top() - 4.0..=rail.bottom() + 2.0, (1.5, visuals.weak_text_color()));
        let label = painter.layout_no_wrap(name.to_owned(), FontId::proportional(11.0), visuals.weak_text_color());
        let left = (x - 2.0).min(rect.right() - label.size().x);
        if index + 1 == players.len() || left + label.size().x + 6.0 < named_from {
            named_from = left;
            painter.galley(pos2(left, rect.top() - 1.0), label, visuals.weak_text_color());
        }
    }
    painter.circle_filled(pos2(x_of(at), rail.center().y), 7.0, visuals.text_color());

    for marker in markers {
        let (tip, size) = (pos2(x_of(marker.step), rail.bottom() + 3.0), if marker.is_minor { 2.5 } else { 4.5 });
        let corners = vec![tip, tip + vec2(size, 1.8 * size), tip + vec2(-size, 1.8 * size)];
        painter.add(Shape::convex_polygon(corners, rgb(marker.colour), Stroke::NONE));
    }
    let mut named = Vec::new();
    for marker in markers.iter().rev().filter(|marker| !marker.is_minor) {
        let label = painter.layout_no_wrap(marker.name.to_owned(), FontId::proportional(11.0), rgb(marker.colour));
        let (x, width) = (x_of(marker.step), label.size().x);
        let left = if x + MARKER_REACH + width <= rect.right() { x + MARKER_REACH } else { x - MARKER_REACH - width };
        let tag = Rect::from_min_size(pos2(left, rect.bottom() - 14.0), label.size());
        if left >= rect.left() && !named.iter().any(|other: &Rect| other.expand(MARKER_REACH).intersects(tag)) {
            named.push(tag);
            painter.rect_filled(tag.expand2(vec2(2.0, -1.0)), 2.0, visuals.window_fill.gamma_multiply(0.9));
            painter.galley(tag.min, label, rgb(marker.colour));
        }
    }

    let pointer = response.interact_pointer_pos();
    let under_rail =
        pointer.or(response.hover_pos()).filter(|pointer| pointer.y > rail.bottom() + 2.0 && !response.dragged());
    let marker = under_rail.and_then(|pointer| {
        let gap = |marker: &&TimelineMarker| (x_of(marker.step) - pointer.x).abs();
        let near = markers.iter().rev().filter(|marker| gap(marker) <= MARKER_REACH);
        near.min_by_key(|marker| (marker.is_minor, gap(marker) as u32))
    });
    if let Some(&TimelineMarker { step, name, then, .. }) = marker {
        if response
            .on_hover_text_at_pointer(tr!(
                "{moment}, after move {moves}",
                moment = capitalised(name),
                moves = grouped(step)
            ))
            .clicked()
        {
            requests.send(Request::from(Transport::Seek(step)).then(then.map_or(Request::NOTHING, |then| then())));
        }
        return;
    }
    response.on_hover_text(tr!("Drag to any moment  [ , ]  [ . ]  [ Home ]  [ End ]"));
    let share = pointer.map(|pointer| f64::from((pointer.x - rail.left()) / rail.width().max(1.0)).clamp(0.0, 1.0));
    let step = share.map(|share| (share * last as f64).round() as u64);
    requests.send_any(step.filter(|&step| step != at).map(Transport::Seek));
}
