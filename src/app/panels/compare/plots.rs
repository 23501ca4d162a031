//! The plots of a race and of a benchmark.

use bevy_egui::egui::{Ui, Vec2b};
use egui_plot::{
    BoxElem, BoxPlot, BoxSpread, Corner, GridInput, GridMark, Legend, Line, MarkerShape, Plot, PlotPoint, Points,
};

use crate::{
    app::{
        arena::Seat,
        compare::Findings,
        panels::{theme::series_ink, widgets::grouped},
    },
    game::{Outcome, Seed},
    playthrough::Summary,
    scene::Palette,
};

/// More points than this in one series cannot be told apart.
const MOST_POINTS: usize = 500;
/// How near a dot the pointer must be to pick it, in logical points.
const PICK_REACH: f32 = 8.0;

fn fixed_plot<'a>(ui: &Ui, id: &str, x_name: &str) -> Plot<'a> {
    let plot = Plot::new(id).allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    let plot = plot.allow_axis_zoom_drag(false).show_background(false).show_crosshair(false);
    let plot = plot.grid_color(ui.visuals().widgets.open.bg_fill).grid_spacing(1.0..=2.0);
    let plot = plot.x_grid_spacer(round_marks(85.0)).y_grid_spacer(round_marks(32.0));
    plot.x_axis_label(x_name).x_axis_formatter(|mark, _| whole(mark.value))
}

/// Marks every 1, 2, 5, 10, 20 and so on, at least this many logical points apart.
fn round_marks(points: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    egui_plot::uniform_grid_spacer(move |input| {
        let mut steps = (0..18).map(|power| 10_f64.powi(power)).flat_map(|ten| [ten, 2.0 * ten, 5.0 * ten]);
        [steps.find(|&step| step >= input.base_step_size * points).unwrap_or(f64::MAX); 3]
    })
}

fn whole(value: f64) -> String {
    if value >= 0.0 && value.fract() == 0.0 { grouped(value as u64) } else { String::new() }
}

/// Length against moves, for each player of a race.
pub(super) fn lengths_ui(ui: &mut Ui, seats: &[Seat], palette: &Palette) {
    let plot = fixed_plot(ui, "lengths", "moves").y_axis_label("length").include_y(0).include_y(10).include_x(10);
    plot.y_axis_formatter(|mark, _| whole(mark.value)).show(ui, |plot| {
        for (lane, game) in seats.iter().map(|seat| &seat.playthrough).enumerate() {
            let meals = game.replay().map_or(&[][..], |replay| replay.meals());
            let grown = meals.iter().zip(3..).step_by(meals.len() / MOST_POINTS + 1);
            let now = [game.position().moves() as f64, game.position().length() as f64];
            let points = [[0.0, 2.0]].into_iter().chain(grown.map(|(&moves, length)| [moves as f64, length.into()]));
            let (name, colour) = (game.player().name(), series_ink(palette, lane));
            plot.line(Line::new(name, points.chain([now]).collect::<Vec<_>>()).color(colour).width(2.0));
            plot.points(Points::new(name, vec![now]).color(colour).radius(4.0).shape(marker(game.outcome())));
        }
    });
}

fn marker(outcome: Outcome) -> MarkerShape {
    if matches!(outcome, Outcome::Died | Outcome::Stalled) { MarkerShape::Cross } else { MarkerShape::Circle }
}

/// A dot for each game, and a box over the quartiles of the wins. It returns the game that was clicked.
pub(super) fn spread_ui(ui: &mut Ui, findings: &[Findings], height: f32, palette: &Palette) -> Option<(usize, Seed)> {
    let row_of = |strategy: usize| -(strategy as f64);
    let dots = || {
        findings.iter().enumerate().flat_map(move |(strategy, findings)| {
            let games = findings.ranked.iter().step_by(findings.ranked.len().div_ceil(MOST_POINTS).max(1));
            // Spread by the golden ratio, so that games of one length do not hide each other.
            let offset = |game: &Summary| ((game.seed.0 % 1000) as f64 * 0.618_034).fract() * 0.5 - 0.25;
            games.map(move |game| (strategy, game, [game.moves as f64, row_of(strategy) + offset(game)]))
        })
    };
    let name_of = |row: f64| findings.get(-row as usize).filter(|_| row <= 0.0 && row.fract() == 0.0);
    let plot = fixed_plot(ui, "spread", "moves").height(height).show_grid(Vec2b::new(true, false));
    let plot = plot.include_y(0.5).include_y(row_of(findings.len()) + 0.5).show_x(false).show_y(false);
    let plot = plot.y_grid_spacer(egui_plot::uniform_grid_spacer(|_| [1.0, 1.0, 1.0]));
    let shown = plot
        .y_axis_formatter(|mark, _| name_of(mark.value).map(|row| row.report.strategy.clone()).unwrap_or_default())
        .show(ui, |plot| {
            for (strategy, findings) in findings.iter().enumerate() {
                let colour = series_ink(palette, strategy);
                if let Some(spread) = quartiles(&findings.ranked) {
                    let element = BoxElem::new(row_of(strategy), spread).box_width(0.7).whisker_width(0.3);
                    plot.box_plot(BoxPlot::new("", vec![element]).horizontal().color(colour).allow_hover(false));
                }
                for outcome in [Outcome::Won, Outcome::Died, Outcome::Stalled] {
                    let own = dots().filter(|&(row, game, _)| row == strategy && game.outcome == outcome);
                    let points = Points::new("", own.map(|(.., point)| point).collect::<Vec<_>>());
                    let radius = if outcome == Outcome::Won { 2.0 } else { 4.0 };
                    plot.points(points.color(colour).shape(marker(outcome)).radius(radius).allow_hover(false));
                }
            }
        });

    let pointer = shown.response.hover_pos()?;
    let reach = |[x, y]: [f64; 2]| shown.transform.position_from_point(&PlotPoint::new(x, y)).distance(pointer);
    let nearest = dots().min_by(|one, other| reach(one.2).total_cmp(&reach(other.2)));
    let (strategy, game, _) = nearest.filter(|&(.., point)| reach(point) <= PICK_REACH)?;
    let response = shown.response.on_hover_text_at_pointer(format!("{game}\nClick to open it"));
    response.clicked().then_some((strategy, game.seed))
}

/// The wins come last in `ranked`, with the most moves first.
fn quartiles(ranked: &[Summary]) -> Option<BoxSpread> {
    let wins = &ranked[ranked.partition_point(|game| game.outcome != Outcome::Won)..];
    let last = wins.len().checked_sub(1)?;
    let [least, lower, middle, upper, most] = [4, 3, 2, 1, 0].map(|quarters| wins[last * quarters / 4].moves as f64);
    Some(BoxSpread::new(least, lower, middle, upper, most))
}

/// The mean moves for one food, against how full the board was.
pub(super) fn costs_ui(ui: &mut Ui, findings: &[Findings], height: f32, palette: &Palette) {
    let plot = fixed_plot(ui, "costs", "percent of the board filled").y_axis_label("moves per food").height(height);
    plot.include_x(0).include_x(100).include_y(0).legend(Legend::default().position(Corner::LeftTop)).show(
        ui,
        |plot| {
            for (strategy, Findings { report, .. }) in findings.iter().enumerate() {
                let share = 100.0 / report.moves_per_food.len() as f64;
                let costs = report.moves_per_food.iter().zip(0..);
                let points: Vec<_> =
                    costs.filter_map(|(&cost, part)| Some([share * (f64::from(part) + 0.5), cost?])).collect();
                let colour = series_ink(palette, strategy);
                plot.line(Line::new(&report.strategy, points.clone()).color(colour).width(2.0));
                plot.points(Points::new(&report.strategy, points).color(colour).radius(3.0));
            }
        },
    );
}
