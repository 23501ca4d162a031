//! The legend of a board: under it, or beside it, wherever there is room.

use bevy_egui::egui::{
    Align, Align2, FontId, Rect, Sense, TextFormat, Ui, WidgetInfo, WidgetType, text::LayoutJob, vec2,
};
use tailchaser_grid::Size;
use tailchaser_render::scene::{LegendEntry, Palette};

use crate::app::ui::{stage, theme::rgb};

const ROW_HEIGHT: f32 = 18.0;
const GAP: f32 = 6.0;
const LINGER_SECONDS: f64 = 1.5;
/// The least room beside a board in which the entries stand in a column.
const COLUMN_WIDTH: f32 = 175.0;
/// In a lower room the board gives nothing up for its legend.
const MIN_HEIGHT: f32 = 480.0;

/// What is left of `room` for a board of this size. It does not depend on the entries, so the board stays put.
pub fn leave_room(room: Rect, size: Size) -> Rect {
    let shape = vec2(size.width().into(), size.height().into());
    let spare = room.size() - shape * (room.size() / shape).min_elem();
    if spare.x >= 2.0 * COLUMN_WIDTH {
        room
    } else if spare.y >= 2.0 * ROW_HEIGHT {
        room.with_max_y(room.bottom() - 2.0 * ROW_HEIGHT)
    } else {
        leave_rows(room)
    }
}

/// What is left of `room` above the legend's rows.
pub fn leave_rows(room: Rect) -> Rect {
    room.with_max_y(room.bottom() - if room.height() >= MIN_HEIGHT { 2.0 * ROW_HEIGHT } else { 0.0 })
}

/// The entries for what is `drawn`. In a running game one stays for a moment after its mark, so that it can be read.
pub fn steadied(ui: &Ui, drawn: impl Iterator<Item = LegendEntry>, is_running: bool) -> Vec<LegendEntry> {
    let now = ui.input(|input| input.time);
    ui.data_mut(|data| {
        let shown: &mut Vec<(LegendEntry, f64)> = data.get_temp_mut_or_default(ui.id().with("drawn"));
        shown.retain(|&(_, seen)| is_running && now - seen < LINGER_SECONDS);
        for entry in drawn {
            match shown.iter_mut().find(|(other, _)| *other == entry) {
                Some((_, seen)) => *seen = now,
                None => shown.push((entry, now)),
            }
        }
        shown.iter().map(|&(entry, _)| entry).collect()
    })
}

pub fn legend_ui(ui: &Ui, room: Rect, board: Rect, entries: impl Iterator<Item = LegendEntry>, palette: &Palette) {
    let beside = Rect::from_x_y_ranges(board.right() + 2.0 * GAP..=room.right(), board.y_range());
    let under = Rect::from_x_y_ranges(
        board.left().min(room.center().x - 300.0).max(room.left())..=room.right(),
        board.bottom() + GAP..=room.bottom() + GAP,
    );
    let (area, anchor, separator) = match stage::spare_room(ui) {
        _ if beside.width() + 2.0 * GAP >= COLUMN_WIDTH => (beside, Align2::LEFT_BOTTOM, "\n"),
        _ if under.height() >= ROW_HEIGHT => (under, Align2::LEFT_TOP, "     "),
        Some(spare) => (spare.shrink(2.0 * GAP), Align2::LEFT_BOTTOM, "\n"),
        None => return,
    };
    let mut job = LayoutJob::default();
    let format = |font, colour| TextFormat {
        valign: Align::Center,
        line_height: Some(ROW_HEIGHT),
        ..TextFormat::simple(font, rgb(colour))
    };
    for (index, entry) in entries.enumerate() {
        let words = format(FontId::proportional(12.5), palette.faint_text);
        job.append(if index > 0 { separator } else { "" }, 0.0, words.clone());
        // A line breaks only between entries.
        let unbroken = |text: String| text.replace(' ', "\u{a0}");
        let symbol = format(FontId::monospace(13.0), (entry.colour)(palette));
        job.append(&unbroken(format!("{:>2}", entry.symbol)), 0.0, symbol);
        job.append(&unbroken(format!("  {}", tr!(entry.meaning))), 0.0, words);
    }
    (job.wrap.max_width, job.wrap.max_rows) = (area.width(), (area.height() / ROW_HEIGHT) as usize);
    let text = ui.painter().layout_job(job);
    let rect = anchor.align_size_within_rect(text.size(), area);
    let label = || tr!("Legend: {entries}", entries = text.text().replace('\u{a0}', " "));
    ui.interact(rect, ui.id().with("legend"), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, label()));
    ui.ctx().layer_painter(ui.layer_id()).galley(rect.min, text, rgb(palette.faint_text));
}
