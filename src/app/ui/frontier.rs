//! A search's stack, queue or heap, with the cell that comes out next on top.

use bevy_egui::egui::{Align2, FontId, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use tailchaser_common::words::{self, grouped};
use tailchaser_grid::Cell;
use tailchaser_maze::{Coordinates, Frontier, Playback};

use super::widgets::{section_ui, text_scale, text_size};

const ROW_HEIGHT: f32 = 23.0;
/// Nobody scrolls further, and a list of millions would outrun the precision of its scroll bar.
const MAX_ROWS: usize = 10_000;

#[derive(Clone, Copy, Default)]
pub struct Listing {
    /// Marks no cell as the next, and mixes up the first few of a heap.
    pub hides_next: bool,
    pub pointed: Option<Cell>,
}

/// It gives the cell whose row the pointer is over.
pub fn ui(ui: &mut Ui, playback: &Playback, listing: Listing) -> Option<Cell> {
    let (frontier, length) = (playback.solver().frontier(), playback.frontier_len());
    if frontier == Frontier::Nothing {
        section_ui(ui, tr!("No stack, queue or heap"));
        return None;
    }
    let count = if length == 0 { tr!("empty").to_owned() } else { grouped(length as u64) };
    let order = match frontier {
        _ if !listing.hides_next => "",
        Frontier::Queue => tr!("oldest first"),
        Frontier::Stack => tr!("newest first"),
        _ => tr!("unsorted"),
    };
    section_ui(ui, &words::phrases([&tr!("{frontier}: {count}", frontier = frontier.in_words()), order]));
    ui.spacing_mut().item_spacing.y = 3.0;
    let (height, mut pointed) = (ROW_HEIGHT * text_scale(ui), None);
    let in_sight = ((ui.available_height() / (height + 3.0)) as usize).max(2);
    let list = ScrollArea::vertical().id_salt("frontier").min_scrolled_height(height).auto_shrink(false);
    list.show_rows(ui, height, length.min(MAX_ROWS + 1), |ui, rows| {
        let mut cells = playback.frontier(0..rows.end.max(in_sight));
        let mixed = if listing.hides_next && frontier == Frontier::Heap { in_sight.min(cells.len()) } else { 0 };
        cells[..mixed].sort();
        for (index, cell) in cells.into_iter().enumerate().take(rows.end).skip(rows.start) {
            let mark = (index == 0 && !listing.hides_next).then_some(tr!(frontier.first_label()));
            if index == MAX_ROWS {
                ui.weak(tr!("{count} more", count = grouped((length - MAX_ROWS) as u64)));
            } else if entry_ui(ui, playback, cell, mark, listing.pointed == Some(cell)) {
                pointed = Some(cell);
            }
        }
    });
    pointed
}

/// It says whether the pointer is over it.
fn entry_ui(ui: &mut Ui, playback: &Playback, cell: Cell, mark: Option<&str>, is_pointed: bool) -> bool {
    let scale = text_scale(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT * scale), Sense::hover());
    let (name, font) = (Coordinates(cell).to_string(), FontId::monospace(13.5 * scale));
    let score = playback.score(cell).filter(|_| playback.solver().frontier() == Frontier::Heap);
    let inside = rect.shrink2(vec2(9.0 * scale, 0.0));
    let fits = |sum: &String| text_size(ui, &format!("{name} {sum}"), font.clone()).x <= inside.width();
    let note = score.map(|score| Some(score.sum()).filter(fits).unwrap_or_else(|| score.value.to_string()));
    let note = note.unwrap_or_default();
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, format!("{name} {note}").trim_end()));

    let (visuals, painter) = (ui.visuals(), ui.painter_at(rect));
    let fill = if mark.is_some() { visuals.selection.bg_fill } else { visuals.widgets.noninteractive.bg_fill };
    let rim = if is_pointed { Stroke::new(1.5 * scale, visuals.text_color()) } else { Stroke::NONE };
    painter.rect(rect, 5.0, fill, rim, StrokeKind::Inside);
    let colour = visuals.text_color();
    let left = painter.text(inside.left_center(), Align2::LEFT_CENTER, name, font.clone(), colour).right();
    let right = painter.text(inside.right_center(), Align2::RIGHT_CENTER, &note, font, colour).left();
    let mark = painter.layout_no_wrap(mark.unwrap_or_default().to_owned(), FontId::proportional(12.5 * scale), colour);
    let gap = 9.0 * scale;
    if left + mark.size().x + 2.0 * gap <= right {
        let x = if note.is_empty() { right - mark.size().x } else { left + gap };
        painter.galley([x, rect.center().y - mark.size().y / 2.0].into(), mark, colour);
    }
    response.hovered()
}
