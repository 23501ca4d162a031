//! The controls of time: play, step, speed and the timeline.

use bevy_egui::egui::{Atom, Button, FontId, Rect, Sense, Slider, Ui, WidgetInfo, pos2, vec2};

use super::{
    fields::slider_row_ui,
    widgets::{named, shortcut_ui},
};
use crate::{
    app::core::{
        clock::{self, ChangeSpeed, Transport},
        keys::Shortcut,
        requests::Requests,
    },
    playthrough::Speed,
};

/// In a narrower bar the buttons close up, and Play goes without its word.
const LEAST_ROOMY_WIDTH: f32 = 420.0;

/// Start, back, play or pause, forward and end.
pub fn transport_ui(ui: &mut Ui, is_running: bool, requests: &mut Requests) {
    let buttons =
        [("⏮", clock::TO_START), ("⏴", clock::STEP_BACK), ("", clock::PAUSE), ("⏵", clock::STEP), ("⏭", clock::TO_END)];
    buttons_ui(ui, &buttons, is_running, requests);
}

/// For what only goes forwards.
pub fn forward_transport_ui(ui: &mut Ui, is_running: bool, requests: &mut Requests) {
    buttons_ui(ui, &[("", clock::PAUSE), ("⏵", clock::STEP)], is_running, requests);
}

fn buttons_ui(ui: &mut Ui, buttons: &[(&str, Shortcut<Transport>)], is_running: bool, requests: &mut Requests) {
    let is_roomy = ui.available_width() >= LEAST_ROOMY_WIDTH;
    let least = ui.spacing().interact_size.y;
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (if is_roomy { 4.0 } else { 2.0 }, 2.0);
        for &(symbol, shortcut) in buttons {
            let is_main = shortcut.event == Transport::TogglePause;
            let (symbol, name) = match (is_main, is_running) {
                (false, _) => (symbol, shortcut.what),
                (true, true) => ("⏸", "Pause"),
                (true, false) => ("▶", "Play"),
            };
            let (text, width) = match (is_main, is_roomy) {
                (true, true) => (format!("{symbol}  {name}"), 84.0),
                (false, false) => (symbol.to_owned(), least),
                _ => (symbol.to_owned(), least + 8.0),
            };
            let button =
                Button::new((Atom::grow(), text, Atom::grow())).gap(0.0).selected(is_main).min_size(vec2(width, 28.0));
            named(shortcut_ui(ui, button, shortcut, requests), name);
        }
    });
}

pub fn speed_ui(ui: &mut Ui, speed: Speed, requests: &mut Requests) {
    let mut stop = speed.stop();
    let slider = Slider::new(&mut stop, 0..=Speed::TOP_STOP);
    if slider_row_ui(ui, "Speed", slider, &speed.to_string()).on_hover_text("Steps a second  [ - ]  [ + ]").changed() {
        requests.send(ChangeSpeed::To(Speed::at_stop(stop)));
    }
}

/// A bar to scrub through `last` steps, with marks on it.
pub fn timeline_ui(ui: &mut Ui, at: u64, last: u64, marks: &[(u64, &str)], requests: &mut Requests) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width().max(24.0), 40.0), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, at as f64, "Timeline"));
    let (visuals, painter) = (ui.visuals(), ui.painter_at(rect));
    let rail = Rect::from_x_y_ranges(rect.x_range().shrink(8.0), rect.center().y - 2.5..=rect.center().y + 2.5);
    let x_of = |step: u64| rail.left() + rail.width() * (step.min(last) as f32 / last.max(1) as f32);
    painter.rect_filled(rail, 3.0, visuals.widgets.inactive.weak_bg_fill);
    painter.rect_filled(rail.with_max_x(x_of(at)), 3.0, visuals.selection.bg_fill);

    // Of marks that crowd together, the last is named: its player went on from there.
    let (mut last_x, mut named_from) = (f32::MAX, rect.right());
    for (index, &(step, name)) in marks.iter().enumerate().rev() {
        let x = x_of(step);
        if last_x - x < 2.0 {
            continue;
        }
        last_x = x;
        painter.vline(x, rail.top() - 4.0..=rail.bottom() + 2.0, (1.5, visuals.weak_text_color()));
        let label = painter.layout_no_wrap(name.to_owned(), FontId::proportional(11.0), visuals.weak_text_color());
        let left = (x - 2.0).min(rect.right() - label.size().x);
        if index + 1 == marks.len() || left + label.size().x + 6.0 < named_from {
            named_from = left;
            painter.galley(pos2(left, rect.top() - 1.0), label, visuals.weak_text_color());
        }
    }
    painter.circle_filled(pos2(x_of(at), rail.center().y), 7.0, visuals.text_color());

    let pointer = response.interact_pointer_pos();
    response.on_hover_text("Drag to any moment  [ , ]  [ . ]  [ Home ]  [ End ]");
    let share = pointer.map(|pointer| f64::from((pointer.x - rail.left()) / rail.width().max(1.0)).clamp(0.0, 1.0));
    if let Some(step) = share.map(|share| (share * last as f64).round() as u64).filter(|&step| step != at) {
        requests.send(Transport::Seek(step));
    }
}
