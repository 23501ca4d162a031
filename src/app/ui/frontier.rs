//! A search's stack, queue or heap, with the cell that comes out next on top.

use bevy_egui::egui::{Align2, FontId, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::widgets::section_ui;
use crate::{
    maze::{Playback, Waiting},
    words::grouped,
};

const ROW_HEIGHT: f32 = 23.0;
/// Nobody scrolls further, and a list of millions would outrun the precision of its scroll bar.
const MOST_ROWS: usize = 10_000;

pub fn ui(ui: &mut Ui, playback: &Playback) {
    let (frontier, length) = (playback.solver().frontier(), playback.frontier_len());
    section_ui(ui, &format!("{frontier}: {}", if length == 0 { "empty".to_owned() } else { grouped(length as u64) }));
    ui.spacing_mut().item_spacing.y = 3.0;
    let list = ScrollArea::vertical().id_salt("frontier").min_scrolled_height(ROW_HEIGHT).auto_shrink(false);
    list.show_rows(ui, ROW_HEIGHT, length.min(MOST_ROWS + 1), |ui, rows| {
        for (place, waiting) in rows.clone().zip(playback.frontier(rows)) {
            if place == MOST_ROWS {
                ui.weak(format!("{} more", grouped((length - MOST_ROWS) as u64)));
            } else {
                entry_ui(ui, waiting, (place == 0).then_some(frontier.first_label()));
            }
        }
    });
}

fn entry_ui(ui: &mut Ui, waiting: Waiting, mark: Option<&str>) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let cell = format!("({}, {})", waiting.cell.row, waiting.cell.column);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &cell));
    let (visuals, painter) = (ui.visuals(), ui.painter_at(rect));
    let fill = if mark.is_some() { visuals.selection.bg_fill } else { visuals.widgets.noninteractive.bg_fill };
    painter.rect_filled(rect, 5.0, fill);
    let (inside, colour) = (rect.shrink2(vec2(9.0, 0.0)), visuals.text_color());
    painter.text(inside.left_center(), Align2::LEFT_CENTER, cell, FontId::monospace(13.5), colour);
    let notes = mark.map(str::to_owned).into_iter().chain(waiting.priority.map(|priority| priority.to_string()));
    let note = notes.collect::<Vec<_>>().join("   ");
    painter.text(inside.right_center(), Align2::RIGHT_CENTER, note, FontId::proportional(12.5), colour);
}
