use bevy_egui::egui::{Align2, Area, Frame, Label, Order, Sense, Stroke, Ui, vec2};

use super::{capture, theme::ink};
use crate::{
    app::{
        intent::{Intent, Intents},
        notices::Notices,
    },
    export::Export,
    scene::Palette,
};

/// The notices and the progress of exports, in the lower right corner of the board's room.
pub(super) fn ui(ui: &Ui, notices: &Notices, exports: &[Export], palette: &Palette, intents: &mut Intents) {
    if notices.shown().is_empty() && exports.is_empty() {
        return;
    }
    let corner = ui.available_rect_before_wrap().right_bottom() - vec2(12.0, 8.0);
    let width = (ui.ctx().viewport_rect().width() - 60.0).clamp(40.0, 440.0);
    let area = Area::new("notices".into()).order(Order::Foreground).pivot(Align2::RIGHT_BOTTOM).fixed_pos(corner);
    let card = |rim| Frame::popup(ui.style()).stroke(Stroke::new(1.0, ink(rim))).inner_margin(10);
    area.show(ui.ctx(), |ui| {
        for export in exports {
            card(palette.accent).show(ui, |ui| {
                ui.set_width(width);
                capture::progress_ui(ui, export, intents);
            });
        }
        for notice in notices.shown() {
            card(if notice.is_failure { palette.danger } else { palette.accent }).show(ui, |ui| {
                ui.set_width(width);
                let label = ui.add(Label::new(&notice.text).wrap().sense(Sense::click()));
                if label.on_hover_text("Click to dismiss").clicked() {
                    intents.push(Intent::DismissNotices);
                }
                if let Some((text, intent)) = &notice.offer
                    && ui.button(*text).clicked()
                {
                    intents.push(Intent::DismissNotices);
                    intents.push(intent.clone());
                }
            });
        }
    });
}
