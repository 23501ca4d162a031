use bevy_egui::egui::{Align2, Area, Frame, Label, Order, Sense, Stroke, Ui, vec2};

use super::theme::ink;
use crate::{
    app::{
        intent::{Intent, Intents},
        notices::Notices,
    },
    scene::Palette,
};

/// The notices, in the lower right corner of the board's room.
pub(super) fn ui(ui: &Ui, notices: &Notices, palette: &Palette, intents: &mut Intents) {
    if notices.shown().is_empty() {
        return;
    }
    let corner = ui.available_rect_before_wrap().right_bottom() - vec2(12.0, 8.0);
    let width = (ui.ctx().viewport_rect().width() - 60.0).clamp(40.0, 440.0);
    let area = Area::new("notices".into()).order(Order::Foreground).pivot(Align2::RIGHT_BOTTOM).fixed_pos(corner);
    area.show(ui.ctx(), |ui| {
        for notice in notices.shown() {
            let rim = ink(if notice.is_failure { palette.danger } else { palette.accent });
            Frame::popup(ui.style()).stroke(Stroke::new(1.0, rim)).inner_margin(10).show(ui, |ui| {
                ui.set_width(width);
                let label = ui.add(Label::new(&notice.text).wrap().sense(Sense::click()));
                if label.on_hover_text("Click to dismiss").clicked() {
                    intents.push(Intent::DismissNotices);
                }
            });
        }
    });
}
