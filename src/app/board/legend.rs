//! The legend under a board.

use bevy_egui::egui::{Align, FontId, Rect, Sense, TextFormat, Ui, WidgetInfo, WidgetType, pos2, text::LayoutJob};

use crate::{
    app::ui::theme::ink,
    scene::{Key, Palette},
};

const ROW_HEIGHT: f32 = 18.0;
/// In a narrower room the legend has two rows.
const LEAST_WIDTH_FOR_ONE_ROW: f32 = 640.0;

fn rows(room: Rect) -> usize {
    if room.width() < LEAST_WIDTH_FOR_ONE_ROW { 2 } else { 1 }
}

/// What is left of `room` for boards. It does not depend on the keys, so a board stays put.
pub fn leave_room(room: Rect) -> Rect {
    room.with_max_y((room.bottom() - rows(room) as f32 * ROW_HEIGHT).max(room.top()))
}

/// It starts at the left of the `board`, or further left if it needs to. `room` is what [`leave_room`] gave.
pub fn legend_ui(ui: &Ui, room: Rect, board: Rect, keys: impl Iterator<Item = Key>, palette: &Palette) {
    let mut job = LayoutJob::default();
    for key in keys {
        let format = |font, colour| TextFormat { valign: Align::Center, ..TextFormat::simple(font, ink(colour)) };
        job.append(key.symbol, 0.0, format(FontId::monospace(13.0), (key.colour)(palette)));
        // A line breaks only between keys.
        let meaning = format!(" {}", key.meaning).replace(' ', "\u{a0}");
        job.append(&format!("{meaning}     "), 0.0, format(FontId::proportional(12.5), palette.faint_text));
    }
    (job.wrap.max_width, job.wrap.max_rows) = (room.width(), rows(room));
    let text = ui.painter().layout_job(job);
    let corner = pos2(board.left().min(room.right() - text.size().x).max(room.left()), board.bottom() + 4.0);
    let response = ui.interact(Rect::from_min_size(corner, text.size()), ui.id().with("legend"), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Label, true, format!("Legend: {}", text.text().replace('\u{a0}', " ")))
    });
    ui.painter().galley(corner, text, ink(palette.faint_text));
}
