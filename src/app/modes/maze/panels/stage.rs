//! The maze, or several side by side, with the legend and the card.

use bevy::prelude::*;
use bevy_egui::egui::{Align, FontId, Frame, Id, Label, Layout, Margin, Panel, Rect, RichText, Ui, UiBuilder, vec2};
use tailchaser_common::words;
use tailchaser_maze::{Lane, Solver};
use tailchaser_render::scene::{Palette, PixelRect, best_columns, tiles};

use super::{card, legend, marks, pointer, presenter, program, status};
use crate::app::{
    core::{requests::Requests, settings::Settings},
    editor::panel::EditorPanel,
    modes::maze::{program::editing, session::MazeSession},
    ui::{
        stage,
        theme::{rgb, series_rgb},
        widgets::{Fitting, fitted_ui, text_scale},
    },
};
use crate::exercise::Subject;

/// These are in logical points, at the usual size of type.
const NUMBER_HEIGHT: f32 = 15.0;
const TITLE_HEIGHT: f32 = 24.0;
const CAPTION_HEIGHT: f32 = 74.0;
const TALL_CAPTION_HEIGHT: f32 = 92.0;
const CAPTION_WIDTH: f32 = 380.0;
const FLAT_HEIGHT: f32 = 42.0;
const FLAT_WIDTH: f32 = 480.0;
const GAP: f32 = 12.0;
/// Beside the editor, where a check's maze may have only two cells.
const MAX_CELL: f32 = 110.0;
/// A maze in less room than this many heights of a number goes without its row and column numbers.
const LEAST_LINES_FOR_NUMBERS: f32 = 10.0;
/// In a room that is lower or narrower than this many captions, a lane has only its title.
const LEAST_CAPTIONS: f32 = 5.5;

pub fn stage_ui(
    InMut(ui): InMut<Ui>,
    mut session: Single<&mut MazeSession>,
    mut panel: EditorPanel,
    settings: Res<Settings>,
    mut requests: ResMut<Requests>,
) {
    let (palette, usual_style) = (&settings.palette(), ui.style().clone());
    if session.look.presents {
        presenter::ui(ui, &session, palette, &mut requests);
    }
    let draft = panel.editor.draft_for(Subject::Maze).filter(|_| !session.look.presents);
    let run = draft.map(|draft| editing::run_state(&session, draft));
    if let Some(run) = &run {
        let mut output = |ui: &mut Ui, requests: &mut Requests| program::output_ui(ui, &session, palette, requests);
        panel.ui(ui, run, Some(&mut output), palette, &mut requests);
    } else if legend::fits_under_maze(ui) {
        let panel = Panel::bottom("legend").resizable(false).show_separator_line(false);
        panel.frame(Frame::new().inner_margin(Margin::symmetric(14, 0))).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 20.0;
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.horizontal_wrapped(|ui| legend::ui(ui, &session, palette));
        });
    }
    // The card comes before the maze, so it hears of the pointer a frame late.
    let pointed_id = Id::new("pointed cell");
    let pointed = ui.data(|data| data.get_temp(pointed_id)).flatten();
    let pointed_row = match session.shown_program() {
        _ if run.is_some() => None,
        Some(shown) => {
            program::ui(ui, &session, shown, palette, &mut requests);
            None
        }
        None => card::ui(ui, &session, pointed, palette, &mut requests),
    };

    let (room, size) = (stage::room(ui), session.maze().size());
    let most = MAX_CELL * vec2(f32::from(size.width()) + 0.5, f32::from(size.height()) + 0.5);
    let is_alone = run.is_some() && session.lane_count() == 1;
    let room = if is_alone { Rect::from_center_size(room.center(), most.min(room.size())) } else { room };
    share_room(ui, room, &mut session, palette);
    let pointed = pointer::ui(ui, room, &session, &mut requests).or(pointed_row);
    ui.data_mut(|data| data.insert_temp(pointed_id, pointed));
    pointed.into_iter().for_each(|cell| marks::pointed_ui(ui, &session, cell, palette));
    marks::guess_ui(ui, &session, palette);
    ui.set_style(usual_style);
}

/// Gives each lane its part of the room, under a caption if there are several.
fn share_room(ui: &mut Ui, room: Rect, session: &mut MazeSession, palette: &Palette) {
    // Captions grow less than the rest, since the mazes need the room.
    let (count, scale) = (session.lane_count(), text_scale(ui).powf(0.7));
    let pixels_per_point = ui.pixels_per_point();
    let pixels = |points: f32| (points * scale * pixels_per_point) as i32;
    let is_roomy = room.size().min_elem() >= LEAST_CAPTIONS * CAPTION_HEIGHT * scale;
    let caption = if count == 1 { 0 } else { pixels(if is_roomy { CAPTION_HEIGHT } else { TITLE_HEIGHT }) };
    session.room = stage::physical_rect(ui, room);
    let (size, whole) = (session.maze().size(), PixelRect::at(0, 0, session.room.size()));
    let columns = best_columns(count, size, whole.size(), caption as u32);
    let tiles = tiles(count, columns, whole, pixels(GAP));
    // In a lane that is low and wide, the note shares the title's line and the sentence needs only one.
    let is_flat = tiles[0].size().width as i32 >= pixels(FLAT_WIDTH) && (tiles[0].size().height as i32) < 4 * caption;
    let (caption, width) =
        if is_flat { (caption.min(pixels(FLAT_HEIGHT)), FLAT_WIDTH) } else { (caption, CAPTION_WIDTH) };
    // Height that the mazes cannot use lets each sentence be read whole.
    let needed = tiles[0].size().width * u32::from(size.height() + 1) / u32::from(size.width() + 1);
    let spare = tiles[0].size().height as i32 - needed as i32;
    let caption = if count > 1 && !is_flat { caption.max(spare.min(pixels(TALL_CAPTION_HEIGHT))) } else { caption };
    let least = tiles[0].size().width.min(tiles[0].size().height) as f32;
    let has_numbers = least >= LEAST_LINES_FOR_NUMBERS * pixels(NUMBER_HEIGHT) as f32;
    session.number_height = if has_numbers { pixels(NUMBER_HEIGHT) as u32 } else { 0 };
    session.lane_rooms = tiles.iter().map(|&tile| PixelRect { top: tile.top + caption, ..tile }).collect();

    let lanes = session.searches.animation().map_or(&[][..], |animation| &animation.lanes);
    let solvers = session.running_program().map(|_| None).into_iter().chain(session.solvers().map(Some));
    for (index, (solver, layout)) in solvers.zip(session.layouts()).enumerate().filter(|_| count > 1) {
        // It keeps close to a maze that does not fill its room.
        let bottom = (layout.board().top - session.number_height as i32 * 3 / 2).max(tiles[index].top + caption);
        let left = layout.board().left.min(tiles[index].right - pixels(width)).max(tiles[index].left);
        let rect = stage::logical_rect(ui, PixelRect { left, top: bottom - caption, bottom, ..tiles[index] });
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.translate(room.min.to_vec2())));
        caption_ui(ui, session, (index, solver, lanes.get(index)), (scale, is_flat), palette);
    }
}

/// A lane with no solver is the user's program's.
fn caption_ui(
    ui: &mut Ui,
    session: &MazeSession,
    (index, solver, lane): (usize, Option<&Solver>, Option<&Lane>),
    (scale, is_flat): (f32, bool),
    palette: &Palette,
) {
    ui.set_clip_rect(ui.max_rect());
    ui.spacing_mut().item_spacing.y = 1.0;
    let colour = lane.and_then(Lane::search).and_then(|search| status::ending(search, palette)).unwrap_or(palette.text);
    let caveat =
        solver.map(|solver| words::clauses(solver.caveats(session.maze(), session.options))).unwrap_or_default();
    let shows_numbers = !session.look.hides_numbers && session.layout().has_room_for_numbers();
    let note = match solver.and_then(Solver::measure).filter(|_| shows_numbers && caveat.is_empty()) {
        Some(measure) => (tr!("Each number is {meaning}", meaning = measure.meaning()), palette.faint_text),
        None => (caveat, palette.route),
    };
    ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
        let name = solver.map(Solver::name).or(session.running_program().map(|program| &*program.name));
        ui.label(RichText::new(name.unwrap_or_default()).size(17.0 * scale).color(series_rgb(palette, index)));
        ui.add_space(6.0);
        // A figure that is cut off would read as another, so the type shrinks to fit.
        let (status, size) = (lane.map(Lane::status).unwrap_or_default(), 14.0 * scale);
        let width = ui.painter().layout_no_wrap(status.clone(), FontId::proportional(size), rgb(colour)).size().x;
        let status = RichText::new(status).size((size * (ui.available_width() / width).clamp(0.5, 1.0)).floor());
        ui.add(Label::new(status.line_height(Some(21.0 * scale)).color(rgb(colour))).truncate());
        if is_flat {
            let note = RichText::new(&note.0).size(12.5 * scale).line_height(Some(21.0 * scale)).color(rgb(note.1));
            ui.add(Label::new(note).truncate());
        }
    });
    let sentence = lane.map(Lane::sentence).unwrap_or_default();
    let fitting = |text, colour| Fitting { text, sizes: 9.0 * scale..=12.5 * scale, colour: rgb(colour) };
    let lines = [fitting(&note.0, note.1), fitting(&sentence, palette.text)];
    fitted_ui(ui, &lines[usize::from(is_flat)..]);
}
