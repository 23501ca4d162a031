//! The score, the best, and a word on what to do next. None of it ever covers the board.

use bevy_egui::egui::{Align, Align2, FontId, Pos2, Rect, Sense, Ui, WidgetInfo, WidgetType, text::LayoutJob, vec2};
use itertools::Itertools;

use crate::app::{
    core::settings::Settings,
    modes::play::session::PlayReadOnlyItem,
    ui::{theme::rgb, widgets::text_size},
};

/// The height of the score's digits in a column, as a share of its height, and its bounds.
const COLUMN_SHARE: f32 = 0.15;
const SIZES: [f32; 2] = [26.0, 132.0];
/// In a row, their most height as a share of its width, which leaves the prompt room between the figures.
const ROW_SHARE: f32 = 0.18;
const LEAST_PROMPT_SIZE: f32 = 10.0;
/// A meal lights the score for this long.
const GLOW_SECONDS: f32 = 0.45;

/// A line of text, which is also there for a screen reader.
fn line_ui(ui: &Ui, at: Pos2, anchor: Align2, mut job: LayoutJob, name: &str) -> Rect {
    job.halign = anchor.x();
    let lines = ui.painter().layout_job(job);
    let rect = anchor.anchor_size(at, lines.size());
    ui.painter().galley(rect.min - lines.rect.min.to_vec2(), lines, ui.visuals().text_color());
    if !name.is_empty() {
        ui.interact(rect, ui.id().with(name), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, name));
    }
    rect
}

fn prompt(play: &PlayReadOnlyItem, is_handheld: bool) -> String {
    let (start, go_on) = if is_handheld {
        (tr!("Swipe to start"), tr!("Paused"))
    } else {
        (tr!("Press any arrow key"), tr!("Paused: Space goes on"))
    };
    let step = match play.clock.countdown() {
        Some(count) => Some(tr!("Ready… {count}")),
        None if play.play_state().waits_for_key => Some(start.to_owned()),
        None => (play.clock.paused && play.board.is_playing()).then(|| go_on.to_owned()),
    };
    let terms = match play.session.day {
        _ if play.attempt.had_hints => Some(tr!("With hints: no record").to_owned()),
        day => day.filter(|_| play.play_state().waits_for_key).map(|day| tr!("The board of {day}")),
    };
    terms.into_iter().chain(step).join("\n")
}

pub fn score_ui(ui: &Ui, area: Rect, play: &PlayReadOnlyItem, is_handheld: bool, settings: &Settings) {
    let (palette, length) = (&settings.palette(), play.board.position().length());
    // A first game has nothing to beat, so it is celebrated only at its end.
    let is_best =
        play.attempt.is_new_best(play.board) && (play.attempt.best_before().is_some() || !play.board.is_playing());
    let best = play.attempt.best_before().max(Some(length).filter(|_| play.attempt.is_new_best(play.board)));
    let (best, best_name) =
        (best.map_or("-".to_owned(), |best| best.to_string()), play.attempt.name_of_best(play.board, is_best));
    let behind = length as f32 - ui.ctx().animate_value_with_time(ui.id().with("score"), length as f32, GLOW_SECONDS);
    let glow = if settings.preferences.is_calm() { 0.0 } else { behind.clamp(0.0, 1.0) };
    let figures = [
        (length.to_string(), tr!("length"), palette.text.mix(palette.success, glow), 1.0),
        (best, best_name, if is_best { palette.route } else { palette.faint_text }, 0.5),
    ];
    let prompt = prompt(play, is_handheld);
    let text = |text, size, colour, width| LayoutJob::simple(text, FontId::proportional(size), rgb(colour), width);

    let is_column = area.height() > area.width();
    let size = match is_column {
        true => (area.height() * COLUMN_SHARE).min(area.width() / 2.0),
        false => (area.height() * 0.6).min(area.width() * ROW_SHARE),
    };
    let size = size.clamp(SIZES[0], SIZES[1]).round();
    let name_size = (size / 7.0).clamp(9.5, 15.0).round();
    let (mut below, mut between) = (area.top(), area.x_range());
    for ((figure, name, colour, share), side) in figures.into_iter().zip([Align::Min, Align::Max]) {
        let (figure_size, label) = ((size * share).max(SIZES[0] - 4.0), format!("{name} {figure}"));
        let (at, anchor) = if is_column {
            let baseline = below - area.top() + 1.1 * figure_size + 1.2 * name_size;
            (area.right_top() + vec2(0.0, baseline), Align2::RIGHT_BOTTOM)
        } else {
            let anchor = Align2([side, Align::Max]);
            (anchor.pos_in_rect(&area.shrink2(vec2(6.0, 0.0))), anchor)
        };
        let digits = line_ui(ui, at, anchor, text(figure, figure_size, colour, f32::INFINITY), &label);
        let name_colour = if side == Align::Min { palette.faint_text } else { colour };
        let over = at - vec2(0.0, figure_size * 1.05);
        let whole =
            digits | line_ui(ui, over, anchor, text(name.to_uppercase(), name_size, name_colour, f32::INFINITY), "");
        if side == Align::Min {
            between.min = whole.right()
        } else {
            between.max = whole.left()
        }
        below = digits.bottom() + size / 5.0;
    }
    let (at, anchor, width) = if is_column {
        (area.right_top() + vec2(0.0, below - area.top() + size / 5.0), Align2::RIGHT_TOP, area.width())
    } else {
        (Pos2::new(between.center(), area.bottom() - 6.0), Align2::CENTER_BOTTOM, between.span() - 12.0)
    };
    let prompt_size =
        if play.clock.countdown().is_some() { (size / 3.0).max(22.0) } else { (size / 4.0).clamp(15.0, 20.0) };
    // It is set smaller before any word is broken.
    let widths = prompt.split_whitespace().map(|word| text_size(ui, word, FontId::proportional(prompt_size)).x);
    let prompt_size = (prompt_size * (width / widths.fold(1.0, f32::max)).min(1.0)).floor().max(LEAST_PROMPT_SIZE);
    line_ui(ui, at, anchor, text(prompt.clone(), prompt_size, palette.accent, width), &prompt);
}
