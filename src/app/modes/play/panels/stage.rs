//! The whole window: the board, with the score and the options beside it, or over and under it.

use bevy::prelude::{InMut, Res, ResMut, Single};
use bevy_egui::egui::{Align, Button, Layout, Rect, Stroke, Ui, UiBuilder, Vec2, vec2};
use tailchaser_grid::{Direction, Size};
use tailchaser_render::scene::Palette;

use super::{end_card, options, record_list, score};
use crate::app::{
    board::{controls, viewport::Viewport},
    core::{requests::Requests, settings::Settings},
    modes::play::{
        control::GO_ON,
        session::{PlayReadOnly, PlayReadOnlyItem},
    },
    platform::Platform,
    records::Records,
    sound::MUTE,
    ui::{
        slots::CORNER,
        stage,
        theme::rgb,
        widgets::{named, shortcut_ui},
    },
};

/// In logical points: a column at each side of the board, or a row over it and one under it.
const COLUMN_WIDTH: f32 = options::GROUP_WIDTH + 2.0 * GAP;
const SCORE_HEIGHTS: [f32; 2] = [CORNER, 128.0];
const OPTIONS_HEIGHT: f32 = 76.0;
const GAP: f32 = 10.0;

struct Areas {
    score: Rect,
    board: Rect,
    options: Rect,
}

/// Whichever way leaves the larger board. It depends on nothing that changes during a game.
fn areas(room: Rect, size: Size) -> Areas {
    let shape = vec2(size.width().into(), size.height().into()) + Vec2::splat(0.5);
    let fit = |taken: Vec2| shape * ((room.size() - taken) / shape).min_elem().max(0.0);
    let under = OPTIONS_HEIGHT.min(room.height() / 7.0);
    let (between_columns, between_rows) =
        (fit(vec2(2.0 * COLUMN_WIDTH, 0.0)), fit(vec2(0.0, SCORE_HEIGHTS[0] + under)));
    if between_columns.x >= between_rows.x {
        let board = Rect::from_center_size(room.center(), between_columns);
        let column = room.with_min_y(board.top().max(room.top() + CORNER));
        let options = column.with_min_x(board.right() + GAP).with_max_x(board.right() + COLUMN_WIDTH);
        return Areas { score: column.with_max_x(board.left() - 2.0 * GAP), board, options };
    }
    let spare = room.height() - between_rows.y - under - SCORE_HEIGHTS[0];
    // Given the choice, the score is lower and has the whole width, under the buttons in the corners.
    let above = SCORE_HEIGHTS[0] + spare / 2.0;
    let score_height = if above - CORNER >= SCORE_HEIGHTS[0] { above - CORNER } else { above }.min(SCORE_HEIGHTS[1]);
    let top = room.top() + above;
    let board =
        Rect::from_center_size(room.center_top() + vec2(0.0, top - room.top() + between_rows.y / 2.0), between_rows);
    // A score that reaches the top keeps clear of the buttons in the corners.
    let margin = if top - score_height < room.top() + CORNER - 1.0 { [CORNER, 2.0 * CORNER] } else { [0.0; 2] };
    let width = board.left().min(room.center().x - 200.0).max(room.left() + margin[0])
        ..=board.right().max(room.center().x + 200.0).min(room.right() - margin[1]);
    let score = Rect::from_x_y_ranges(width, top - score_height..=top);
    Areas { score, board, options: room.with_min_y(board.bottom() + GAP / 2.0) }
}

pub fn stage_ui(
    InMut(ui): InMut<Ui>,
    play: Single<(PlayReadOnly, &mut Viewport)>,
    settings: Res<Settings>,
    records: Res<Records>,
    platform: Res<Platform>,
    mut requests: ResMut<Requests>,
) {
    let ((play, mut viewport), palette, requests) = (play.into_inner(), &settings.palette(), &mut *requests);
    let (room, position) = (stage::room(ui), play.board.position());
    let Areas { score, board, options } = areas(room, position.size());
    let shows_records = play.session.shows_records;
    // A thumb must not hide the board, so a swipe steers wherever there is nothing to press.
    stage::offer_aside_room(ui, Some(if play.is_running() { room } else { score }));
    if shows_records {
        viewport.room = stage::physical_rect(ui, board);
    } else {
        controls::board_ui(ui, board, &mut viewport, requests);
    }
    let head = stage::logical_rect(ui, viewport.placement(position.size()).rect_of(position.head()));
    if play.play_state().waits_for_key && position.moves() == 0 {
        ways_ui(ui, head, palette);
    }
    score::score_ui(ui, score, &play, platform.is_handheld, &settings);
    corner_ui(ui, &play, settings.preferences.muted, requests);
    if !play.is_running() {
        options::options_ui(ui, options, &play, requests);
    }
    if shows_records {
        record_list::records_ui(ui, &records, &settings, requests);
    } else if play.shows_end_card() {
        let over = match options.top() < board.bottom() {
            // On a phone held sideways, the board alone has no room beside the crash.
            true if board.width() < 2.0 * end_card::WIDTH => room.with_min_y(room.top() + CORNER - GAP),
            true => board,
            false => board.with_min_y(room.top()),
        };
        end_card::ui(ui, over, head.center(), &play, palette, requests);
    }
}

/// An arrowhead for each way that the first move may go.
fn ways_ui(ui: &Ui, head: Rect, palette: &Palette) {
    let size = head.width().max(18.0);
    for direction in Direction::ALL {
        let (rows, columns) = direction.offset();
        let way = vec2(columns as f32, rows as f32) * size;
        // The snake lies along the row, so these are round the middle of its two cells.
        let tip = head.center() - vec2(head.width() / 2.0, 0.0) + way * if rows == 0 { 1.65 } else { 1.15 };
        let wings = [0.22, -0.22].map(|side| tip - way * 0.22 + way.rot90() * side);
        ui.painter().line(vec![wings[0], tip, wings[1]], Stroke::new(size * 0.07, rgb(palette.faint_text)));
    }
}

fn corner_ui(ui: &mut Ui, play: &PlayReadOnlyItem, is_muted: bool, requests: &mut Requests) {
    let corner = ui.available_rect_before_wrap();
    let corner = corner.with_max_y(corner.top() + CORNER).shrink(7.0);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(corner).layout(Layout::right_to_left(Align::Min)));
    let button = |symbol| Button::new(symbol).min_size(Vec2::splat(30.0));
    let (symbol, name) =
        if is_muted { ("🔈", tr!("Turn the sound on")) } else { ("🔊", tr!("Turn the sound off")) };
    named(shortcut_ui(ui, button(symbol), MUTE, requests), name);
    if play.board.is_playing() && !play.play_state().waits_for_key {
        let (symbol, name) = if play.clock.paused { ("▶", tr!("Go on")) } else { ("⏸", tr!("Pause")) };
        named(shortcut_ui(ui, button(symbol).selected(play.clock.paused), GO_ON, requests), name);
    }
}
