//! The plots of a benchmark.

use bevy_egui::egui::{Ui, Vec2b};
use egui_plot::{BoxElem, BoxPlot, BoxSpread, Corner, Legend, Line, MarkerShape, PlotPoint, Points};
use tailchaser_render::scene::Palette;
use tailchaser_snake::{benchmark::Report, game::Outcome, playthrough::Summary};

use super::{BenchmarkResults, StrategyGames, control::Review};
use crate::app::ui::{
    plots::{MAX_POINTS, fixed_plot},
    theme::series_rgb,
};

/// How near a dot the pointer must be to pick it, as a share of a control's height.
const PICK_REACH: f32 = 0.4;
/// The least room for a strategy's name on an axis.
const ROW_HEIGHT: f32 = 24.0;

/// A dot for each game, and a box over the quartiles of the wins. It gives the game that was clicked.
pub fn spread_ui(ui: &mut Ui, results: &BenchmarkResults, height: f32, palette: &Palette) -> Option<Review> {
    let BenchmarkResults { strategies, reports, .. } = results;
    let row_of = |strategy: usize| -(strategy as f64);
    let dots = || {
        strategies.iter().enumerate().flat_map(move |(strategy, StrategyGames { ranked, .. })| {
            let games = ranked.iter().step_by(ranked.len().div_ceil(MAX_POINTS).max(1));
            // Spread by the golden ratio, so that games of one length do not hide each other.
            let offset = |game: &Summary| ((game.seed.0 % 1000) as f64 * 0.618_034).fract() * 0.5 - 0.25;
            games.map(move |game| (strategy, game, [game.moves as f64, row_of(strategy) + offset(game)]))
        })
    };
    let name_of = |row: f64| reports.get(-row as usize).filter(|_| row <= 0.0 && row.fract() == 0.0);
    let plot = fixed_plot(ui, "spread", tr!("moves"))
        .height(height.max(ROW_HEIGHT * reports.len() as f32))
        .show_grid(Vec2b::new(true, false));
    let plot = plot.include_y(0.5).include_y(row_of(strategies.len()) + 0.5).show_x(false).show_y(false);
    let plot = plot.y_grid_spacer(egui_plot::uniform_grid_spacer(|_| [1.0, 1.0, 1.0]));
    let shown = plot
        .y_axis_formatter(|mark, _| name_of(mark.value).map(|row| row.strategy.clone()).unwrap_or_default())
        .show(ui, |plot| {
            for (strategy, StrategyGames { ranked, .. }) in strategies.iter().enumerate() {
                let colour = series_rgb(palette, strategy);
                if let Some(spread) = quartiles(ranked) {
                    let element = BoxElem::new(row_of(strategy), spread).box_width(0.7).whisker_width(0.3);
                    plot.box_plot(BoxPlot::new("", vec![element]).horizontal().color(colour).allow_hover(false));
                }
                for is_won in [true, false] {
                    let own =
                        dots().filter(|&(row, game, _)| row == strategy && (game.outcome == Outcome::Won) == is_won);
                    let points = Points::new("", own.map(|(.., point)| point).collect::<Vec<_>>());
                    let (shape, radius) = if is_won { (MarkerShape::Circle, 2.0) } else { (MarkerShape::Cross, 4.0) };
                    plot.points(points.color(colour).shape(shape).radius(radius).allow_hover(false));
                }
            }
        });

    // A finger that has tapped is gone, and so hovers nowhere.
    let pointer = shown.response.interact_pointer_pos().or(shown.response.hover_pos())?;
    let reach = |[x, y]: [f64; 2]| shown.transform.position_from_point(&PlotPoint::new(x, y)).distance(pointer);
    let nearest = dots().min_by(|one, other| reach(one.2).total_cmp(&reach(other.2)));
    let (strategy, game, _) =
        nearest.filter(|&(.., point)| reach(point) <= PICK_REACH * ui.spacing().interact_size.y)?;
    let response = shown.response.on_hover_text_at_pointer(tr!("{game}\nClick to open it"));
    response.clicked().then_some(Review { strategy, seed: game.seed })
}

/// The wins come last in `ranked`, with the most moves first.
fn quartiles(ranked: &[Summary]) -> Option<BoxSpread> {
    let wins = &ranked[ranked.partition_point(|game| game.outcome != Outcome::Won)..];
    let last = wins.len().checked_sub(1)?;
    let [least, lower, middle, upper, most] = [4, 3, 2, 1, 0].map(|quarters| wins[last * quarters / 4].moves as f64);
    Some(BoxSpread::new(least, lower, middle, upper, most))
}

/// The mean moves for one food, against how full the board was, for as many strategies as there are colours.
pub fn costs_ui(ui: &mut Ui, reports: &[Report], height: f32, palette: &Palette) {
    let plot =
        fixed_plot(ui, "costs", tr!("percent of the board filled")).y_axis_label(tr!("moves per food")).height(height);
    let legend = Legend::default().position(Corner::LeftTop);
    plot.include_x(0).include_x(100).include_y(0).legend(legend).show(ui, |plot| {
        for (strategy, report) in reports.iter().enumerate().take(palette.series.len()) {
            let share = 100.0 / report.moves_per_food.len() as f64;
            let costs = report.moves_per_food.iter().zip(0..);
            let points: Vec<_> =
                costs.filter_map(|(&cost, part)| Some([share * (f64::from(part) + 0.5), cost?])).collect();
            let colour = series_rgb(palette, strategy);
            plot.line(Line::new(&report.strategy, points.clone()).color(colour).width(2.0));
            plot.points(Points::new(&report.strategy, points).color(colour).radius(3.0));
        }
    });
}
