//! Length against moves, for each player of a race.

use bevy_egui::egui::Ui;
use egui_plot::{Line, Points};
use tailchaser_render::scene::Palette;

use crate::app::{
    board::game::Board,
    ui::{
        plots::{MAX_POINTS, fixed_plot, marker, whole},
        theme::series_rgb,
    },
};

pub fn lengths_ui(ui: &mut Ui, boards: &[&Board], palette: &Palette) {
    let plot =
        fixed_plot(ui, "lengths", tr!("moves")).y_axis_label(tr!("length")).include_y(0).include_y(10).include_x(10);
    plot.y_axis_formatter(|mark, _| whole(mark.value)).show(ui, |plot| {
        for (lane, board) in boards.iter().enumerate() {
            let game = &board.game;
            let meals = game.replay().map_or(&[][..], |replay| replay.meals());
            let grown = meals.iter().zip(3..).step_by(meals.len() / MAX_POINTS + 1);
            let now = [game.position().moves() as f64, game.position().length() as f64];
            let points = [[0.0, 2.0]].into_iter().chain(grown.map(|(&moves, length)| [moves as f64, length.into()]));
            let (name, colour) = (&super::status::name(board), series_rgb(palette, lane));
            plot.line(Line::new(name, points.chain([now]).collect::<Vec<_>>()).color(colour).width(2.0));
            plot.points(Points::new(name, vec![now]).color(colour).radius(4.0).shape(marker(game.outcome())));
        }
    });
}
