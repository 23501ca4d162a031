//! The code itself, with its line numbers, and the lines that are lit.

use bevy_egui::egui::{
    Align, Align2, Event, FontId, Frame, Id, Key, Margin, Modifiers, Rect, ScrollArea, Shape, StrokeKind, TextBuffer,
    TextEdit, Ui, pos2,
    text::{CCursor, CCursorRange},
    vec2,
};
use tailchaser_render::scene::Palette;

use super::{
    Draft,
    control::{CHECK, RUN},
    draft::MAX_CODE_BYTES,
    highlight,
    indenting::{self, Indenting},
};
use crate::app::{
    core::{notices::Notify, requests::Requests},
    ui::{theme::rgb, widgets::text_size},
};

/// Starters are at most this many letters wide, and the type shrinks a little so that they need not wrap.
const USUAL_COLUMNS: f32 = 62.0;

/// Lines to mark, by index.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Lit {
    pub step: Option<usize>,
    pub error: Option<usize>,
}

pub fn ui(ui: &mut Ui, draft: &mut Draft, lit: Lit, palette: &Palette, requests: &mut Requests) {
    let id = Id::new(("code", &draft.key));
    // The very first pass has no fonts, and so no letters to put a cursor among.
    let goes_to_gap = !ui.ctx().will_discard() && std::mem::take(&mut draft.wants_cursor);
    if goes_to_gap {
        put_cursor_in_gap(ui, id, draft.code());
    }
    // A click on a button takes the focus, and what was typed next would count as shortcuts.
    if !ui.input(|input| input.pointer.any_down() || input.pointer.any_released())
        && std::mem::take(&mut draft.wants_focus)
    {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    if ui.memory(|memory| memory.has_focus(id)) {
        take_keys(ui, id, &mut draft.contents.code, requests);
    }
    let letter = text_size(ui, "0", FontId::monospace(100.0)).x / 100.0;
    let font = FontId::monospace(
        ((ui.available_width() - 24.0) / letter / USUAL_COLUMNS * 2.0).floor().clamp(22.0, 28.0) / 2.0,
    );
    let digits = draft.code().split('\n').count().max(10).ilog10() + 1;
    let gutter = (digits as f32 + 1.5) * letter * font.size;

    let well = Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(6).inner_margin(vec2(2.0, 4.0));
    let shown = well.show(ui, |ui| {
        let height = ui.available_height();
        ScrollArea::vertical().id_salt(id).auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            let under = ui.painter().add(Shape::Noop);
            let mut layouter = |ui: &Ui, code: &dyn TextBuffer, width: f32| {
                let mut job = highlight::layout(code.as_str(), &font, palette);
                // As egui's own layout for a field has it, which is how `line_breaks` knows to leave one alone.
                (job.wrap.max_width, job.keep_trailing_whitespace) = (width, true);
                ui.painter().layout_job(job)
            };
            let margin = Margin { left: gutter as i8, ..Margin::ZERO };
            let mut code = Indenting(&mut draft.contents.code);
            let area = TextEdit::multiline(&mut code).id(id).font(font.clone()).lock_focus(true);
            let area = area.frame(Frame::new().inner_margin(margin)).desired_width(f32::INFINITY).desired_rows(1);
            let output = area.min_size(vec2(0.0, height - 2.0)).layouter(&mut layouter).show(ui);
            ui.ctx().accesskit_node_builder(id, |node| node.set_label(tr!("Code")));

            let (whole, mut lines) = (output.response.rect, Vec::<Rect>::new());
            let mut is_new_line = true;
            for row in &output.galley.rows {
                let rect =
                    Rect::from_x_y_ranges(whole.x_range(), row.rect().translate(output.galley_pos.to_vec2()).y_range());
                match lines.last_mut() {
                    Some(line) if !is_new_line => *line = line.union(rect),
                    _ => lines.push(rect),
                }
                is_new_line = row.ends_with_newline;
            }
            let marks = [(lit.step, palette.accent), (lit.error, palette.danger)].map(|(line, colour)| {
                let fill = rgb(palette.background.mix(colour, 0.3));
                line.and_then(|line| lines.get(line)).map_or(Shape::Noop, |&rect| Shape::rect_filled(rect, 4.0, fill))
            });
            ui.painter().set(under, Shape::Vec(marks.into()));
            for (index, line) in lines.iter().enumerate().filter(|(_, line)| ui.is_rect_visible(**line)) {
                let is_lit = [lit.step, lit.error].contains(&Some(index));
                let colour = if is_lit { palette.text } else { palette.faint_text.mix(palette.background, 0.35) };
                let corner = pos2(whole.left() + gutter - letter * font.size, line.top());
                ui.painter().text(corner, Align2::RIGHT_TOP, index + 1, font.clone(), rgb(colour));
            }

            let cursor = output.state.cursor.char_range().map(|range| output.galley.pos_from_cursor(range.primary));
            let has_moved = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), lit)) != lit;
            // A step must not pull the view from someone who is typing.
            let followed = lit.error.or(lit.step.filter(|_| !output.response.has_focus()));
            if let Some(cursor) = cursor.filter(|_| goes_to_gap) {
                ui.scroll_to_rect(cursor.translate(output.galley_pos.to_vec2()), Some(Align::Center));
            } else if let Some(line) = followed.filter(|_| has_moved).and_then(|line| lines.get(line)) {
                ui.scroll_to_rect(line.expand2(vec2(0.0, font.size)), None);
            }
        });
    });
    if ui.memory(|memory| memory.has_focus(id)) {
        let ring = (1.0, rgb(palette.surface.mix(palette.accent, 0.6)));
        ui.painter().rect_stroke(shown.response.rect, 6.0, ring, StrokeKind::Inside);
    }
}

fn select(ui: &Ui, id: Id, range: CCursorRange) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(range));
    state.store(ui.ctx(), id);
}

/// At the end of the comment that marks the first gap, or else of the code.
fn put_cursor_in_gap(ui: &Ui, id: Id, code: &str) {
    let start = code.find(highlight::GAP).unwrap_or(code.len());
    let mut breaks = code[start..].match_indices('\n').map(|(at, _)| start + at);
    let is_comment = |at: usize| code[at + 1..].trim_start_matches(' ').starts_with('#');
    let end = breaks.find(|&at| !is_comment(at)).unwrap_or(code.len());
    select(ui, id, CCursorRange::one(CCursor::new(code[..end].chars().count())));
    ui.memory_mut(|memory| memory.request_focus(id));
}

/// Those that egui would pass over, or would replace a selection with.
fn take_keys(ui: &Ui, id: Id, code: &mut String, requests: &mut Requests) {
    let is_pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
    requests.send_if(is_pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Enter), CHECK.event);
    requests.send_if(is_pressed(Modifiers::COMMAND, Key::Enter), RUN.event);
    let is_too_long = |event: &Event| matches!(event, Event::Paste(text) if code.len() + text.len() > MAX_CODE_BYTES);
    if ui.input(|input| input.events.iter().any(is_too_long)) {
        ui.input_mut(|input| input.events.retain(|event| !is_too_long(event)));
        let refusal =
            tr!("Cannot paste that: the editor takes at most {most} kB of code", most = MAX_CODE_BYTES / 1000);
        requests.send(Notify::Failure(refusal, None));
    }
    let Some(range) = TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range()) else { return };
    let is_outwards = is_pressed(Modifiers::SHIFT, Key::Tab);
    if is_outwards || (!range.is_empty() && is_pressed(Modifiers::NONE, Key::Tab)) {
        let chosen = range.as_sorted_char_range();
        let moved = indenting::shift(code, chosen.start.0..chosen.end.0, !is_outwards);
        select(ui, id, CCursorRange::two(CCursor::new(moved.start), CCursor::new(moved.end)));
    }
}
