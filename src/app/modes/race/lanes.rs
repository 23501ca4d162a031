//! The boards side by side, each under its player's name, and the plot in the room that they cannot use.

use bevy::prelude::{InMut, Query, Res, ResMut};
use bevy_egui::egui::{Align, Button, FontId, Layout, Rect, RichText, TextWrapMode, Ui, UiBuilder, Vec2, vec2};
use tailchaser_render::scene::OverlayChoice;
use tailchaser_snake::race::Placing;

use super::{
    Race, RaceView,
    control::{RESULTS_DELAY_SECONDS, Review},
    plot, results, status,
};
use crate::app::{
    board::{controls, game::Board, legend, overlays::OverlayData, viewport::Viewport},
    core::{requests::Requests, settings::Settings},
    ui::{
        stage,
        theme::series_rgb,
        widgets::{shrinking_label_ui, text_size},
    },
};

/// The height of the name over each board.
const LABEL_HEIGHT: f32 = 40.0;
/// A label is this wide even over a narrower board, if its lane is.
const LABEL_WIDTH: f32 = 240.0;
/// In a narrower label, only the length stands beside Review.
const LEAST_WIDTH_FOR_FIGURES: f32 = 190.0;
/// Beside a human's board, the others take at most this share of the room, and keep this far from it.
const OTHERS_SHARE: f32 = 0.22;
/// The column of the others is this wide even for narrower boards, for their names.
const LEAST_SMALL_WIDTH: f32 = 140.0;
const GAP: f32 = 12.0;
const LEAST_PLOT: Vec2 = vec2(300.0, 130.0);
const MAX_PLOT_HEIGHT: f32 = 360.0;
/// The boards give up at most this share of their size for the plot.
const MAX_GIVEN_UP: f32 = 0.25;

pub fn stage_ui(
    InMut(ui): InMut<Ui>,
    view: RaceView,
    mut viewports: Query<&mut Viewport>,
    overlays: Query<&OverlayData>,
    settings: Res<Settings>,
    mut requests: ResMut<Requests>,
) {
    let (boards, palette, size) = (view.boards(), settings.palette(), view.race().setup.start.grid.size());
    let drawn = overlays.iter_many(&view.race().lanes).flat_map(|overlays| overlays.legend());
    let (room, legend) =
        (stage::room(ui), legend::steadied(ui, drawn, view.play_state().runs(view.clock())).into_iter());
    let for_lanes = if view.race().overlays == OverlayChoice::default() { room } else { legend::leave_rows(room) };
    legend::legend_ui(ui, room, for_lanes, legend, &palette);
    let aspect = f32::from(size.width()) / f32::from(size.height());
    let (lanes, plot) = match view.human_lane() {
        Some(own) => (arrange_around_human(for_lanes, own, boards.len(), aspect), None),
        None => arrange(for_lanes, boards.len(), aspect),
    };
    let placed = boards.iter().zip(view.placings()).zip(&view.race().lanes).zip(&lanes);
    for (lane, (((board, placing), &entity), rect)) in placed.enumerate() {
        let Ok(mut viewport) = viewports.get_mut(entity) else { continue };
        let under_label = rect.with_min_y((rect.top() + LABEL_HEIGHT).min(rect.bottom()));
        controls::board_ui(ui, under_label, &mut viewport, &mut requests);
        let shown = stage::logical_rect(ui, viewport.placement(size).shown);
        let label = vec2(shown.width().max(LABEL_WIDTH).min(rect.width()), LABEL_HEIGHT);
        let label = Rect::from_center_size(shown.center_top() - vec2(0.0, LABEL_HEIGHT / 2.0), label);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(label.shrink2(vec2(3.0, 0.0))).id_salt(lane));
        let name = RichText::new(title(board, placing)).color(series_rgb(&palette, lane));
        if label_ui(ui, name, board, label.width() >= LEAST_WIDTH_FOR_FIGURES, !view.play_state().is_steered) {
            requests.send(Review(lane));
        }
    }
    if let Some(rect) = plot {
        plot::lengths_ui(&mut ui.new_child(UiBuilder::new().max_rect(rect)), &boards, &palette);
    }
    let Race { seconds_since_end, are_results_closed, .. } = *view.race();
    let shows_results =
        seconds_since_end >= RESULTS_DELAY_SECONDS && !are_results_closed && !view.play_state().is_playing;
    if let Some(own) = view.human_lane().filter(|_| shows_results) {
        // Where it can, the card leaves the human's board in sight.
        let beside = room.with_min_x(lanes[own].right());
        results::results_ui(
            ui,
            if beside.width() >= results::WIDTH { beside } else { lanes[own] },
            &view,
            &palette,
            &mut requests,
        );
    }
}

/// The lanes, with the human's as large as it can be and the others in a column beside it or a row over it.
fn arrange_around_human(room: Rect, own: usize, count: usize, aspect: f32) -> Vec<Rect> {
    let others = (count - 1) as f32;
    let fit = |space: Vec2| (space.x / aspect).min(space.y - LABEL_HEIGHT).max(0.0);
    let small_beside = fit(vec2(room.width() * OTHERS_SHARE, room.height() / others));
    let small_over = fit(vec2(room.width() / others, room.height() * OTHERS_SHARE + LABEL_HEIGHT / 2.0));
    let column = vec2((small_beside * aspect).max(LEAST_SMALL_WIDTH.min(room.width() * OTHERS_SHARE)) + GAP, 0.0);
    let row = vec2(0.0, small_over + LABEL_HEIGHT + GAP);
    let is_beside = fit(room.size() - column) >= fit(room.size() - row);
    let taken = if is_beside { column } else { row };
    let height = fit(room.size() - taken);
    let large = vec2(height * aspect, height + LABEL_HEIGHT);
    // In a low room, the others come out larger side by side than in a column.
    let spare = room.with_min_x(room.left() + large.x + GAP);
    if is_beside && best_grid(spare.size(), count - 1, aspect).1 > 1.2 * small_beside {
        let mut lanes = grid(spare, count - 1, best_grid(spare.size(), count - 1, aspect).0);
        lanes.insert(own, room.with_max_x(room.left() + large.x));
        return lanes;
    }
    let size = if is_beside { vec2(large.x + taken.x, room.height()) } else { vec2(room.width(), large.y + taken.y) };
    let all = Rect::from_center_size(room.center(), size);
    let small = |index: usize| {
        let (size, step) = if is_beside {
            (vec2(column.x - GAP, all.height() / others), Vec2::Y)
        } else {
            (vec2(all.width() / others, row.y - GAP), Vec2::X)
        };
        let first = if is_beside { all.right_top() - vec2(size.x, 0.0) } else { all.min };
        Rect::from_min_size(first + step * size * index as f32, size).shrink2(step * 2.0)
    };
    let mut lanes: Vec<Rect> = (0..count - 1).map(small).collect();
    let rest = if is_beside { all.with_max_x(all.right() - taken.x) } else { all.with_min_y(all.top() + taken.y) };
    lanes.insert(own, rest);
    lanes
}

/// A grid of equal lanes, by its columns, and the height of a board in it.
fn best_grid(room: Vec2, count: usize, aspect: f32) -> (usize, f32) {
    let height = |columns: usize| {
        let lane = room / vec2(columns as f32, count.div_ceil(columns) as f32);
        (columns, (lane.x / aspect).min(lane.y - LABEL_HEIGHT).max(0.0))
    };
    (1..=count).map(height).max_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or((1, 0.0))
}

/// The lanes in which boards of this shape come out largest, and the plot's room if it costs them little.
fn arrange(room: Rect, count: usize, aspect: f32) -> (Vec<Rect>, Option<Rect>) {
    let best = |taken: Vec2| best_grid(room.size() - taken, count, aspect);
    let (alone, above, beside) = (best(Vec2::ZERO), best(LEAST_PLOT * Vec2::Y), best(LEAST_PLOT * Vec2::X));
    let is_under = above.1 >= beside.1;
    let shared = if is_under { above } else { beside };
    let has_plot = shared.1 >= (1.0 - MAX_GIVEN_UP) * alone.1 && shared.1 >= 100.0;
    let (columns, height) = if has_plot { shared } else { alone };

    let shape = vec2(columns as f32, count.div_ceil(columns) as f32);
    let needed = vec2(height * aspect, height + LABEL_HEIGHT) * shape;
    let (boards, plot) = match (has_plot, is_under) {
        (false, _) => (room, None),
        (true, true) => {
            let split = (room.top() + needed.y).max(room.bottom() - MAX_PLOT_HEIGHT);
            (room.with_max_y(split), Some(room.with_min_y(split + 8.0)))
        }
        (true, false) => (room.with_max_x(room.left() + needed.x), Some(room.with_min_x(room.left() + needed.x + 8.0))),
    };
    (grid(boards, count, columns), plot)
}

fn grid(room: Rect, count: usize, columns: usize) -> Vec<Rect> {
    let size = room.size() / vec2(columns as f32, count.div_ceil(columns) as f32);
    let lane = |lane: usize| {
        Rect::from_min_size(room.min + size * vec2((lane % columns) as f32, (lane / columns) as f32), size)
    };
    (0..count).map(|index| lane(index).shrink2(vec2((size.x / 50.0).clamp(0.0, 5.0), 0.0))).collect()
}

/// The placing, the name, and how a lost game ended.
fn title(board: &Board, placing: Placing) -> String {
    let placing = if board.position().moves() > 0 { format!("{placing}  ") } else { String::new() };
    let ending =
        if board.is_playing() || board.has_won() { String::new() } else { format!(": {}", status::loss(board)) };
    format!("{placing}{}{ending}", status::name(board))
}

/// The title and the figures over a board. It says whether Review was clicked.
fn label_ui(ui: &mut Ui, name: RichText, board: &Board, is_roomy: bool, may_review: bool) -> bool {
    let (length, goal) = (board.position().length(), board.lane.and_then(|lane| lane.goal.food_count()));
    let score = goal.map_or(length.to_string(), |goal| format!("{} / {goal}", length - 2));
    (ui.style_mut().wrap_mode, ui.spacing_mut().item_spacing.y) = (Some(TextWrapMode::Truncate), 1.0);
    let review_ui = |ui: &mut Ui, button: Button| {
        may_review && ui.add(button).on_hover_text(tr!("Open this game in Watch mode, to rewind it")).clicked()
    };
    let from_right = Layout::right_to_left(Align::Center);
    if !is_roomy {
        ui.label(name.size(13.0));
        let row = ui.with_layout(from_right, |ui| {
            let is_clicked = review_ui(ui, Button::new(tr!("Review")).small());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let fits = text_size(ui, &score, FontId::proportional(13.0)).x <= ui.available_width();
                shrinking_label_ui(
                    ui,
                    if fits { &score } else { score.split(' ').next().unwrap_or_default() },
                    13.0,
                    9.0,
                )
            });
            is_clicked
        });
        return row.inner;
    }
    let row = ui.with_layout(from_right, |ui| {
        let is_clicked = review_ui(ui, Button::new(tr!("Review")));
        if !may_review {
            ui.label(RichText::new(score).size(if board.game.player().is_human() { 32.0 } else { 18.0 }));
        }
        ui.vertical(|ui| {
            ui.label(name.size(16.0));
            ui.visuals_mut().override_text_color = Some(ui.visuals().weak_text_color());
            shrinking_label_ui(ui, &status::figures(board), 13.0, 10.0);
        });
        is_clicked
    });
    row.inner
}
