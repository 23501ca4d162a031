//! The markers on the cells round the head: a verdict on each move, or the answers to a lesson's question.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Align2, FontId, Id, Pos2, StrokeKind, Ui, Vec2, vec2};
use itertools::Itertools;
use tailchaser_grid::Direction;
use tailchaser_render::scene::{LegendEntry, Palette};
use tailchaser_snake::review::Verdict;

use crate::app::{
    board::viewport::Placement,
    modes::snake::{session::SnakeView, verdicts::MoveVerdicts},
    ui::{stage, theme::rgb},
};

/// In logical points. In smaller cells the markers stand off from the head, so that they can still be read.
const LEAST_SPACING: f32 = 21.0;
const LEAST_CELL_WITH_CORNERS: f32 = 52.0;
const RADII: RangeInclusive<f32> = 8.0..=12.0;
const ANSWER_SHARE: f32 = 0.2;
const LEAST_ANSWER_RADIUS: f32 = 6.0;

const SAFE: LegendEntry = LegendEntry::new("✔", msgid!("safe: has a way out"), |palette| palette.success);
const TRAP: LegendEntry = LegendEntry::new("9", msgid!("trap, and its size"), |palette| palette.route);
const CRASH: LegendEntry = LegendEntry::new("🗙", msgid!("crash"), |palette| palette.danger);
const UNKNOWN: LegendEntry = LegendEntry::new("?", msgid!("not known"), |palette| palette.faint_text);
const ANSWER: LegendEntry = LegendEntry::new("?", msgid!("choose one"), |palette| palette.route);

pub struct Marker {
    direction: Direction,
    key: LegendEntry,
    text: String,
}

pub fn markers(view: SnakeView, verdicts: &MoveVerdicts) -> Vec<Marker> {
    let marker = |direction, key: LegendEntry| Marker { direction, key, text: key.symbol.to_owned() };
    if view.open_question().is_some() {
        let ways = view.board.position().turns();
        return ways.map(|way| marker(way, ANSWER)).collect();
    }
    let verdicts = verdicts.choices.iter().map(|choice| match &choice.verdict {
        Verdict::Crash => marker(choice.direction, CRASH),
        Verdict::Trap { cells, .. } => Marker { text: cells.len().to_string(), ..marker(choice.direction, TRAP) },
        Verdict::Safe(_) => marker(choice.direction, SAFE),
        Verdict::Unknown => marker(choice.direction, UNKNOWN),
    });
    verdicts.collect()
}

/// A key for each kind of marker among these.
pub fn legend(markers: &[Marker]) -> impl Iterator<Item = LegendEntry> {
    [SAFE, TRAP, CRASH, UNKNOWN, ANSWER].into_iter().filter(|key| markers.iter().any(|marker| marker.key == *key))
}

/// Paints the markers, and gives the one at `pointer`.
pub fn markers_ui(
    ui: &Ui,
    markers: &[Marker],
    view: SnakeView,
    placement: Placement,
    pointer: Option<Pos2>,
    palette: &Palette,
) -> Option<Direction> {
    let position = view.board.position();
    let head = stage::logical_rect(ui, placement.rect_of(position.head()));
    let spacing = head.width().max(LEAST_SPACING);
    let radius = (0.27 * spacing).clamp(*RADII.start(), *RADII.end());
    let painter =
        ui.ctx().layer_painter(ui.layer_id()).with_clip_rect(stage::logical_rect(ui, placement.shown).expand(spacing));
    let is_question = view.open_question().is_some();
    // A question mark must not hide the number that it asks about.
    let radius = if is_question { radius.min(ANSWER_SHARE * spacing).max(LEAST_ANSWER_RADIUS) } else { radius };
    // It keeps to a corner where the middle has the food, or is large enough for a number.
    let aside = |cell| {
        let is_taken = is_question || head.width() >= LEAST_CELL_WITH_CORNERS || position.foods().contains(&cell);
        Vec2::splat((head.width() / 2.0 - radius).max(0.0) * f32::from(is_taken))
    };
    let mut pointed = None;
    for Marker { direction, key, text } in markers {
        let (rows, columns) = direction.offset();
        let cell = head.center() + vec2(columns as f32, rows as f32) * spacing;
        let is_pointed = pointer.is_some_and(|pointer| (pointer - cell).abs().max_elem() < spacing / 2.0);
        pointed = pointed.or(is_pointed.then_some(*direction));
        let next = placement.layout.size().neighbour(position.head(), *direction);
        let centre = next.map_or(head.center().lerp(cell, 0.58), |next| cell - aside(next));
        let colour = rgb((key.colour)(palette));
        if next.is_some() && (is_pointed || *key == ANSWER) {
            let frame = head.translate(cell - head.center()).shrink(1.0);
            painter.rect_stroke(frame, 5.0, (1.5, colour), StrokeKind::Inside);
        }
        let grown = ui.ctx().animate_bool(Id::new(("marker", direction)), is_pointed);
        if next.is_none() || *key != ANSWER {
            let fill = rgb(palette.background).gamma_multiply(0.88);
            painter.circle(centre, radius * (1.0 + 0.15 * grown), fill, (1.5, colour));
        }
        let font = FontId::proportional(radius * 1.3_f32.min(2.9 / text.chars().count() as f32));
        painter.text(centre, Align2::CENTER_CENTER, text, font, colour);
    }
    pointed
}
