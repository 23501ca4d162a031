//! What a benchmark found: the table, the plots and the list of games.

use bevy::prelude::{InMut, Res, ResMut};
use bevy_egui::egui::{AtomLayout, Button, Color32, Frame, Grid, RichText, ScrollArea, TextWrapMode, Ui, vec2};
use tailchaser_common::words::grouped;
use tailchaser_render::scene::Palette;
use tailchaser_snake::{
    benchmark::{Difference, RANKING, Report},
    playthrough::Summary,
};

use super::{
    BenchmarkResults,
    control::{Review, SetBaseline},
    plots,
};
use crate::app::{
    core::{requests::Requests, settings::Settings},
    ui::{
        fields::menu_ui,
        theme::{rgb, series_rgb},
        widgets::section_ui,
    },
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
            if !results.reports.is_empty() {
                results_ui(ui, &results, height, &settings.palette(), &mut requests);
            }
        });
    });
}

fn results_ui(ui: &mut Ui, results: &BenchmarkResults, room_height: f32, palette: &Palette, requests: &mut Requests) {
    let top = ui.cursor().top();
    ranking_ui(ui, results, palette, requests);
    for note in results.reports.iter().filter_map(Report::failure_note) {
        ui.colored_label(ui.visuals().error_fg_color, note);
    }
    if results.reports.len() > 1 {
        differences_ui(ui, results, palette, requests);
    }
    let plot_height = ((room_height - (ui.cursor().top() - top) - 84.0) / 2.0).max(170.0);

    section_ui(ui, tr!("Moves in each game: a dot is a win, a cross a loss"));
    requests.send_any(plots::spread_ui(ui, results, plot_height, palette));
    let costs_ui = |ui: &mut Ui| {
        section_ui(ui, tr!("Moves per food as the board fills"));
        plots::costs_ui(ui, &results.reports, plot_height, palette);
    };
    requests.send_any(if ui.available_width() >= WIDE {
        ui.columns_const(|[left, right]| {
            costs_ui(left);
            games_ui(right, results, plot_height, palette)
        })
    } else {
        costs_ui(ui);
        games_ui(ui, results, plot_height, palette)
    });
}

/// One row of a table.
struct Row {
    name: String,
    colour: Color32,
    figures: Vec<RichText>,
}

fn ranking_ui(ui: &mut Ui, results: &BenchmarkResults, palette: &Palette, requests: &mut Requests) {
    let rows = results.leaderboard.with_reports(&results.reports).map(|(standing, report)| {
        let [name, figures @ ..] = report.row();
        let (name, colour) = (format!("{}.  {name}", standing.rank), series_rgb(palette, standing.index));
        Row { name, colour, figures: figures.map(RichText::new).into() }
    });
    table_ui(ui, &Report::COLUMNS.map(|name| tr!(name)), rows, |ui, strategy| {
        requests.send_any(results.strategies.get(strategy).and_then(|games| extremes_ui(ui, strategy, &games.ranked)));
    });
    if results.reports.len() > 1 {
        ui.label(RichText::new(tr!(RANKING)).small().weak());
    }
}

fn differences_ui(ui: &mut Ui, results: &BenchmarkResults, palette: &Palette, requests: &mut Requests) {
    let BenchmarkResults { reports, leaderboard, .. } = results;
    section_ui(ui, tr!("Differences on the same seeds, with 95% intervals"));
    ui.horizontal(|ui| {
        ui.weak(tr!("Compare each with"));
        let name = |index: Option<usize>| {
            index.and_then(|index| reports.get(index)).map_or(tr!("the next in rank"), |one| &one.strategy)
        };
        menu_ui(ui, tr!("Baseline"), name(leaderboard.baseline()), 150.0, |ui| {
            for index in [None].into_iter().chain((0..reports.len()).map(Some)) {
                let entry = ui.selectable_label(index == leaderboard.baseline(), name(index));
                requests.send_if(entry.clicked(), SetBaseline(index));
            }
        });
    });
    let rows = leaderboard.with_reports(reports).filter_map(|(standing, report)| {
        let (rival, difference) = standing.comparison.as_ref()?;
        let [figures @ .., verdict] = difference.row();
        let colour = if difference.real.is_empty() { palette.faint_text } else { palette.success };
        let figures = [reports.get(*rival)?.strategy.clone()].into_iter().chain(figures).map(RichText::new);
        let figures = figures.chain([RichText::new(verdict).color(rgb(colour))]).collect();
        Some(Row { name: report.strategy.clone(), colour: series_rgb(palette, standing.index), figures })
    });
    table_ui(
        ui,
        &[&[tr!("strategy"), tr!("against")], &Difference::COLUMNS.map(|name| tr!(name))[..]].concat(),
        rows,
        |_, _| {},
    );
}

/// Columns where there is room for them, and otherwise a paragraph for each row. `buttons_ui` adds to a row.
fn table_ui(
    ui: &mut Ui,
    headings: &[&str],
    rows: impl Iterator<Item = Row>,
    mut buttons_ui: impl FnMut(&mut Ui, usize),
) {
    if ui.available_width() >= LEAST_WIDTH_FOR_TABLE {
        let grid = Grid::new(headings).striped(true).min_col_width(24.0).spacing([14.0, 4.0]);
        let grid_ui = |ui: &mut Ui| {
            headings.iter().for_each(|&heading| _ = ui.weak(heading));
            ui.end_row();
            for (index, Row { name, colour, figures }) in rows.enumerate() {
                ui.label(RichText::new(name).color(colour));
                figures.into_iter().for_each(|figure| _ = ui.label(figure));
                ui.horizontal(|ui| buttons_ui(ui, index));
                ui.end_row();
            }
        };
        // For long names.
        ScrollArea::horizontal().id_salt(headings).show(ui, |ui| grid.show(ui, grid_ui));
        return;
    }
    for (index, Row { name, colour, figures }) in rows.enumerate() {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(name).color(colour));
            buttons_ui(ui, index);
        });
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (vec2(12.0, 0.0), 0.0);
            for (&heading, figure) in headings.iter().skip(1).zip(figures) {
                ui.add(AtomLayout::new((RichText::new(heading).weak(), figure)).wrap_mode(TextWrapMode::Extend));
            }
        });
    }
}

/// The buttons that open the worst game and the best.
fn extremes_ui(ui: &mut Ui, strategy: usize, ranked: &[Summary]) -> Option<Review> {
    let mut opened = None;
    for (text, game) in [tr!("Worst"), tr!("Best")].into_iter().zip(ranked.first().into_iter().chain(ranked.last())) {
        let review = Review { strategy, seed: game.seed };
        opened = ui.button(text).on_hover_text(game.to_string()).clicked().then_some(review).or(opened);
    }
    opened
}

/// Every game of one strategy, worst first.
fn games_ui(ui: &mut Ui, results: &BenchmarkResults, height: f32, palette: &Palette) -> Option<Review> {
    let BenchmarkResults { strategies, reports, .. } = results;
    section_ui(ui, tr!("Every game, worst first"));
    let id = ui.id().with("listed strategy");
    let mut strategy =
        ui.data(|data| data.get_temp::<usize>(id)).filter(|&index| index < strategies.len()).unwrap_or(0);
    ui.horizontal_wrapped(|ui| {
        for (index, report) in reports.iter().enumerate() {
            let dot = RichText::new("⏺").color(series_rgb(palette, index));
            ui.selectable_value(&mut strategy, index, (dot, &report.strategy));
        }
    });
    ui.data_mut(|data| data.insert_temp(id, strategy));

    let (games, mut opened) = (&strategies.get(strategy)?.ranked, None);
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().max_height(height - 30.0).min_scrolled_height(height - 30.0).auto_shrink(false);
    list.show_rows(ui, ui.spacing().interact_size.y, games.len(), |ui, rows| {
        for game @ &Summary { seed, moves, length, .. } in &games[rows] {
            let text = tr!(
                "seed {seed}: {ending} after {moves} moves, length {length}",
                ending = game.ending_in_words(),
                moves = grouped(moves)
            );
            if ui.add(Button::selectable(false, text).truncate()).on_hover_text(tr!("Open it as a replay")).clicked() {
                opened = Some(Review { strategy, seed });
            }
        }
    });
    opened
}
