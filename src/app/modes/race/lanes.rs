//! The boards side by side, each under its player's name, and the plot in the room that they cannot use.

use bevy::prelude::{InMut, Query, Res, ResMut};
use bevy_egui::egui::{Align, Align2, FontId, Layout, Rect, RichText, TextWrapMode, Ui, UiBuilder, Vec2, vec2};

use super::{Track, control::Review, plot};
use crate::{
    app::{
        board::{controls, legend, viewport::Viewport},
        core::{requests::Requests, settings::Settings},
        ui::{stage, theme::series_ink},
    },
    game::Outcome,
    playthrough::Playthrough,
    scene::Palette,
    words::grouped,
};

/// The height of the name over each board.
const LABEL_HEIGHT: f32 = 40.0;
/// A label is this wide even over a narrower board, if its lane is.
const LABEL_WIDTH: f32 = 240.0;
/// In a narrower label, only the length stands beside Review.
const LEAST_WIDTH_FOR_FIGURES: f32 = 190.0;
const LEAST_PLOT: Vec2 = vec2(300.0, 130.0);
const MOST_PLOT_HEIGHT: f32 = 360.0;
/// The boards give up at most this share of their size for the plot.
const MOST_GIVEN_UP: f32 = 0.25;

pub fn stage_ui(
    InMut(ui): InMut<Ui>,
    track: Track,
    mut viewports: Query<&mut Viewport>,
    settings: Res<Settings>,
    mut requests: ResMut<Requests>,
) {
    let (games, palette, size) = (track.games(), settings.palette(), track.race().setup.start.grid.size());
    let (room, for_lanes) = (stage::room(ui), legend::leave_rows(stage::room(ui)));
    legend::legend_ui(ui, room, for_lanes, track.race().overlays.legend(), &palette);
    let (lanes, plot) = arrange(for_lanes, games.len(), f32::from(size.width()) / f32::from(size.height()));
    for (lane, ((game, &entity), rect)) in games.iter().zip(&track.race().lanes).zip(lanes).enumerate() {
        let Ok(mut viewport) = viewports.get_mut(entity) else { continue };
        controls::board_ui(
            ui,
            rect.with_min_y((rect.top() + LABEL_HEIGHT).min(rect.bottom())),
            &mut viewport,
            &mut requests,
        );
        let board = stage::logical_rect(ui, viewport.placement(size).shown);
        let label = vec2(board.width().max(LABEL_WIDTH).min(rect.width()), LABEL_HEIGHT);
        let label = Rect::from_center_size(board.center_top() - vec2(0.0, LABEL_HEIGHT / 2.0), label);
        if label_ui(ui, label, lane, game, &palette) {
            requests.send(Review(lane));
        }
    }
    if let Some(rect) = plot {
        plot::lengths_ui(&mut ui.new_child(UiBuilder::new().max_rect(rect)), &games, &palette);
    }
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
    let grid = |taken: Vec2| best_grid(room.size() - taken, count, aspect);
    let (alone, above, beside) = (grid(Vec2::ZERO), grid(LEAST_PLOT * Vec2::Y), grid(LEAST_PLOT * Vec2::X));
    let is_under = above.1 >= beside.1;
    let shared = if is_under { above } else { beside };
    let has_plot = shared.1 >= (1.0 - MOST_GIVEN_UP) * alone.1 && shared.1 >= 100.0;
    let (columns, height) = if has_plot { shared } else { alone };

    let shape = vec2(columns as f32, count.div_ceil(columns) as f32);
    let needed = vec2(height * aspect, height + LABEL_HEIGHT) * shape;
    let (boards, plot) = match (has_plot, is_under) {
        (false, _) => (room, None),
        (true, true) => {
            let split = (room.top() + needed.y).max(room.bottom() - MOST_PLOT_HEIGHT);
            (room.with_max_y(split), Some(room.with_min_y(split + 8.0)))
        }
        (true, false) => (room.with_max_x(room.left() + needed.x), Some(room.with_min_x(room.left() + needed.x + 8.0))),
    };
    let size = boards.size() / shape;
    let lane = |lane: usize| {
        Rect::from_min_size(boards.min + size * vec2((lane % columns) as f32, (lane / columns) as f32), size)
    };
    ((0..count).map(|index| lane(index).shrink2(vec2((size.x / 50.0).clamp(0.0, 5.0), 0.0))).collect(), plot)
}

/// The name and figures over a board. It says whether Review was clicked.
fn label_ui(ui: &mut Ui, rect: Rect, lane: usize, game: &Playthrough, palette: &Palette) -> bool {
    let ending = if game.outcome() == Outcome::Unfinished { String::new() } else { format!(": {}", game.outcome()) };
    let name = RichText::new(format!("{}{ending}", game.player().name())).color(series_ink(palette, lane));
    let has_figures = rect.width() >= LEAST_WIDTH_FOR_FIGURES;
    let layout = if has_figures { Layout::right_to_left(Align::Center) } else { Layout::top_down(Align::Center) };
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).id_salt(lane).layout(layout));
    (ui.style_mut().wrap_mode, ui.spacing_mut().item_spacing.y) = (Some(TextWrapMode::Truncate), 1.0);
    let tooltip = "Open this game in Snake mode, to rewind it";
    if !has_figures {
        ui.label(name.size(13.0));
        let review = ui.small_button("Review").on_hover_text(tooltip);
        let (place, font) = (review.rect.left_center() - vec2(6.0, 0.0), FontId::proportional(13.0));
        ui.painter().text(place, Align2::RIGHT_CENTER, game.position().length(), font, ui.visuals().weak_text_color());
        return review.clicked();
    }
    // Clear of the next lane's name.
    ui.add_space(8.0);
    let review = ui.button("Review").on_hover_text(tooltip);
    ui.vertical(|ui| {
        let position = game.position();
        ui.label(name.size(16.0));
        ui.label(
            RichText::new(format!("length {}, {} moves", position.length(), grouped(position.moves())))
                .size(13.0)
                .weak(),
        );
    });
    review.clicked()
}
