//! Setting up a benchmark, and watching it run.

use bevy_egui::egui::{Button, Frame, ProgressBar, ScrollArea, Ui, vec2};

use super::{pages_ui, results};
use crate::{
    app::{
        action::Action,
        compare::{BenchmarkIntent, BenchmarkMode},
        intent::{FileUse, Intent, Intents},
        mode::Mode,
        panels::{
            frame, game,
            theme::ink,
            widgets::{button_ui, field_ui, grouped, section_ui, whole_number},
        },
    },
    benchmark::{BenchmarkError, MAX_GAMES},
    scene::Palette,
};

pub(in crate::app::panels) fn ui(ui: &mut Ui, mode: &BenchmarkMode, palette: &Palette, intents: &mut Intents) {
    frame::side_ui(ui, Mode::Benchmark, intents, |ui, intents| side_ui(ui, mode, intents));
    frame::status_ui(ui, ink(palette.background), |ui| status_ui(ui, mode));
    if let Some((_, findings)) = &mode.finished {
        let (width, height) = (ui.available_width() - 36.0, ui.available_height());
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(vec2(16.0, 4.0)).show(ui, |ui| {
                ui.set_width(width.max(300.0));
                results::ui(ui, findings, height, palette, intents);
            });
        });
    }
}

fn side_ui(ui: &mut Ui, mode: &BenchmarkMode, intents: &mut Intents) {
    pages_ui(ui, Mode::Benchmark, intents);
    section_ui(ui, "Strategies to measure");
    game::strategies_ui(ui, &mode.setup.catalog, |index, _| mode.chosen.contains(&index), intents);
    game::effort_ui(ui, mode.setup.effort, intents);
    game::board_ui(ui, &mode.setup.board, intents);
    let count = |text: &str| {
        whole_number(text).ok().filter(|games| (1..=MAX_GAMES).contains(games)).ok_or(BenchmarkError::GameCount)
    };
    if let Some(games) = field_ui(ui, "Games", &mode.games, "For each strategy, each with the next seed", count) {
        intents.push(Intent::Benchmark(BenchmarkIntent::SetGames(games)));
    }

    ui.add_space(6.0);
    let run = Button::new(if mode.is_busy() { "Cancel" } else { "▶  Run" }).selected(true);
    let run = ui.vertical_centered_justified(|ui| ui.add(run.min_size(vec2(0.0, 30.0)))).inner;
    if run.on_hover_text("Run the benchmark in the background, or cancel it  [ Space ]").clicked() {
        intents.push(Action::TogglePause);
    }
    ui.horizontal(|ui| {
        let saves =
            [("Save CSV", "csv", "A row for each game  [ Ctrl+S ]"), ("Save JSON", "json", "Each strategy's figures")];
        for (text, extension, tooltip) in saves {
            if ui.add_enabled(mode.finished.is_some(), Button::new(text)).on_hover_text(tooltip).clicked() {
                intents.push(Intent::Ask(FileUse::SaveResults(extension)));
            }
        }
        button_ui(ui, "Screenshot", Action::Screenshot, intents);
    });
}

fn status_ui(ui: &mut Ui, mode: &BenchmarkMode) {
    if let Some((done, total)) = mode.progress() {
        ui.add_space(10.0);
        ui.add(ProgressBar::new(done as f32 / total as f32).text(format!(
            "{} of {} games",
            grouped(done),
            grouped(total)
        )));
    } else if mode.is_busy() {
        frame::headline_ui(ui, "Playing that game again…", "It opens in Snake mode.");
    } else if let Some((board, findings)) = &mode.finished {
        let games = grouped(findings.first().map_or(0, |findings| findings.report.games as u64));
        let place = board.level.clone().unwrap_or_else(|| board.grid.size().to_string());
        let detail = "Moves are of games won. Click any game, in a plot or the list, to open it as a replay.";
        frame::headline_ui(ui, format!("{games} games each on {place}, from seed {}", board.seed), detail);
    } else {
        frame::headline_ui(ui, "Measure strategies over many games", "Choose strategies and a board, then press Run.");
    }
}
