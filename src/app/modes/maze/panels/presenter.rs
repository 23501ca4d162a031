//! The presenter view: no controls, and type that grows with the screen.

use bevy_egui::egui::{Align, Button, FontId, Frame, Label, Layout, Margin, Panel, RichText, Sense, Ui, vec2};
use tailchaser_render::scene::Palette;

use super::status;
use crate::app::{
    core::{clock, requests::Requests},
    modes::maze::{control::PRESENT, session::MazeSession},
    ui::{
        slots::{CORNER, Status},
        theme::rgb,
        widgets::{named, shortcut_ui, shrinking_label_ui, text_scale},
    },
};

/// A screen of this size has type of the usual size, and a larger one has it in proportion.
const USUAL_SCREEN: [f32; 2] = [680.0, 480.0];
const SENTENCE_SIZE: f32 = 18.0;

/// Enlarges the type of `ui`, and heads it with the sentence.
pub fn ui(ui: &mut Ui, session: &MazeSession, palette: &Palette, requests: &mut Requests) {
    let screen = ui.ctx().viewport_rect().size();
    let scale = (screen.x / USUAL_SCREEN[0]).min(screen.y / USUAL_SCREEN[1]).max(1.0);
    ui.style_mut().text_styles.values_mut().for_each(|font| font.size *= scale);
    ui.spacing_mut().button_padding *= scale;

    let Status { headline, detail, colour, .. } = status::of(session, palette);
    let fill = rgb(colour.map_or(palette.background, |colour| palette.background.mix(colour, 0.2)));
    let frame = Frame::new().fill(fill).inner_margin(Margin::symmetric(8, 5));
    let frame = frame.outer_margin(Margin { left: CORNER as i8, ..Margin::ZERO });
    let height = (SENTENCE_SIZE * 2.4 + 18.0) * scale + 12.0;
    Panel::top("sentence").resizable(false).exact_size(height).show_separator_line(false).frame(frame).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            controls_ui(ui, requests);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                sentence_ui(ui, &headline);
                ui.visuals_mut().override_text_color = Some(ui.visuals().weak_text_color());
                shrinking_label_ui(ui, &detail, 12.0 * scale, 10.0);
            });
        });
    });
    progress_ui(ui, session);
}

/// For a screen that is touched, and has no keys.
fn controls_ui(ui: &mut Ui, requests: &mut Requests) {
    let button = |symbol| Button::new(RichText::new(symbol).size(15.0).weak()).frame(false).min_size(vec2(28.0, 34.0));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding = vec2(7.0, 0.0);
        named(shortcut_ui(ui, button("🗙"), PRESENT, requests), tr!("Leave the presenter view"));
        for (symbol, shortcut) in [("⏵", clock::STEP), ("⏴", clock::STEP_BACK)] {
            named(shortcut_ui(ui, button(symbol), shortcut, requests), shortcut.what());
        }
    });
}

/// In the height of two lines, whatever its length, so that the maze stays put.
fn sentence_ui(ui: &mut Ui, sentence: &str) {
    let (largest, width) = (SENTENCE_SIZE * text_scale(ui), ui.available_width());
    let room = vec2(width, largest * 2.4);
    let laid_out =
        |size| ui.painter().layout(sentence.to_owned(), FontId::proportional(size), ui.visuals().text_color(), width);
    let sizes = [1.0, 0.85, 0.75, 0.62].map(|share| (largest * share).floor());
    let text =
        sizes.into_iter().map(laid_out).find(|text| text.size().y <= room.y).unwrap_or_else(|| laid_out(sizes[3]));
    ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(room);
        ui.add(Label::new(text));
    });
}

/// A line along the foot, unless it would tell how soon the search ends.
fn progress_ui(ui: &mut Ui, session: &MazeSession) {
    let animation = session.searches.animation().filter(|_| !session.is_asking());
    let share = animation.map_or(0.0, |animation| animation.step() as f32 / animation.step_count().max(1) as f32);
    let panel = Panel::bottom("progress").resizable(false).exact_size(8.0).show_separator_line(false);
    panel.frame(Frame::new()).show(ui, |ui| {
        let (rect, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        let done = rect.with_min_y(rect.bottom() - 4.0).with_max_x(rect.left() + rect.width() * share);
        ui.painter().rect_filled(done, 0.0, ui.visuals().hyperlink_color);
    });
}
