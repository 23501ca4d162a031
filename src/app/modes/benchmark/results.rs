//! What a benchmark found: the table, the plots and the list of games.

use bevy::prelude::{InMut, Res, ResMut};
use bevy_egui::egui::{AtomLayout, Button, Frame, Grid, RichText, ScrollArea, TextWrapMode, Ui, vec2};
use tailchaser_common::words::grouped;
use tailchaser_render::scene::Palette;
use tailchaser_snake::{benchmark::Report, playthrough::Summary};

use super::{BenchmarkResults, StrategyResults, control::Review, plots};
use crate::app::{
    core::{requests::Requests, settings::Settings},
    ui::{theme::series_rgb, widgets::section_ui},
};

/// The width from which the list of games stands beside a plot.
const WIDE: f32 = 700.0;
const LEAST_WIDTH_FOR_TABLE: f32 = 920.0;

pub fn stage_ui(
    InMut(ui): InMut<Ui>,
    results: Option<Res<BenchmarkResults>>,
    settings: Res<Settings>,
    mut requests: ResMut<Requests>,
) {
    let Some(results) = results else { return };
    let height = ui.available_height();
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        Frame::new().inner_margin(vec2(14.0, 4.0)).show(ui, |ui| {
            results.failures.iter().for_each(|failure| _ = ui.colored_label(ui.visuals().error_fg_color, failure));
            if !results.strategies.is_empty() {
                requests.send_any(results_ui(ui, &results.strategies, height, &settings.palette()));
            }
        });
    });
}

/// Like each of its parts, it gives the game that was clicked.
fn results_ui(ui: &mut Ui, strategies: &[StrategyResults], room_height: f32, palette: &Palette) -> Option<Review> {
    let top = ui.cursor().top();
    let mut opened = if ui.available_width() >= LEAST_WIDTH_FOR_TABLE {
        table_ui(ui, strategies, palette)
    } else {
        paragraphs_ui(ui, strategies, palette)
    };
    let plot_height = ((room_height - (ui.cursor().top() - top) - 84.0) / 2.0).max(170.0);

    section_ui(ui, "Moves in each game: a dot is a win, a cross a loss");
    opened = opened.or(plots::spread_ui(ui, strategies, plot_height, palette));
    let costs_ui = |ui: &mut Ui| {
        section_ui(ui, "Moves per food as the board fills");
        plots::costs_ui(ui, strategies, plot_height, palette);
    };
    let listed = if ui.available_width() >= WIDE {
        ui.columns_const(|[left, right]| {
            costs_ui(left);
            games_ui(right, strategies, plot_height, palette)
        })
    } else {
        costs_ui(ui);
        games_ui(ui, strategies, plot_height, palette)
    };
    opened.or(listed)
}

fn table_ui(ui: &mut Ui, strategies: &[StrategyResults], palette: &Palette) -> Option<Review> {
    let mut opened = None;
    Grid::new("figures").striped(true).spacing([14.0, 4.0]).show(ui, |ui| {
        Report::COLUMNS.into_iter().chain(["open"]).for_each(|heading| _ = ui.weak(heading));
        ui.end_row();
        for (strategy, StrategyResults { report, ranked, .. }) in strategies.iter().enumerate() {
            let [name, figures @ ..] = report.row();
            ui.label(RichText::new(name).color(series_rgb(palette, strategy)));
            figures.into_iter().for_each(|figure| _ = ui.label(figure));
            opened = ui.horizontal(|ui| extremes_ui(ui, strategy, ranked)).inner.or(opened);
            ui.end_row();
        }
    });
    opened
}

/// The table's figures where there is no room for its columns.
fn paragraphs_ui(ui: &mut Ui, strategies: &[StrategyResults], palette: &Palette) -> Option<Review> {
    let mut opened = None;
    for (strategy, StrategyResults { report, ranked, .. }) in strategies.iter().enumerate() {
        let [name, figures @ ..] = report.row();
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(name).color(series_rgb(palette, strategy)));
            opened = extremes_ui(ui, strategy, ranked).or(opened);
        });
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (vec2(12.0, 0.0), 0.0);
            for (heading, figure) in Report::COLUMNS.into_iter().skip(1).zip(figures) {
                ui.add(AtomLayout::new((RichText::new(heading).weak(), figure)).wrap_mode(TextWrapMode::Extend));
            }
        });
    }
    opened
}

/// The buttons that open the worst game and the best.
fn extremes_ui(ui: &mut Ui, strategy: usize, ranked: &[Summary]) -> Option<Review> {
    let mut opened = None;
    for (text, game) in ["Worst", "Best"].into_iter().zip(ranked.first().into_iter().chain(ranked.last())) {
        let review = Review { strategy, seed: game.seed };
        opened = ui.button(text).on_hover_text(game.to_string()).clicked().then_some(review).or(opened);
    }
    opened
}

/// Every game of one strategy, worst first.
fn games_ui(ui: &mut Ui, strategies: &[StrategyResults], height: f32, palette: &Palette) -> Option<Review> {
    section_ui(ui, "Every game, worst first");
    let id = ui.id().with("listed strategy");
    let mut strategy =
        ui.data(|data| data.get_temp::<usize>(id)).filter(|&index| index < strategies.len()).unwrap_or(0);
    ui.horizontal_wrapped(|ui| {
        for (index, StrategyResults { report, .. }) in strategies.iter().enumerate() {
            let dot = RichText::new("⏺").color(series_rgb(palette, index));
            ui.selectable_value(&mut strategy, index, (dot, &report.strategy));
        }
    });
    ui.data_mut(|data| data.insert_temp(id, strategy));

    let (games, mut opened) = (&strategies.get(strategy)?.ranked, None);
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().max_height(height - 30.0).min_scrolled_height(height - 30.0).auto_shrink(false);
    list.show_rows(ui, ui.spacing().interact_size.y, games.len(), |ui, rows| {
        for &Summary { seed, outcome, moves, length, .. } in &games[rows] {
            let text = format!("seed {seed}: {outcome} after {} moves, length {length}", grouped(moves));
            if ui.add(Button::selectable(false, text).truncate()).on_hover_text("Open it as a replay").clicked() {
                opened = Some(Review { strategy, seed });
            }
        }
    });
    opened
}
