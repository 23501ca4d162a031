//! Setting a benchmark up, and watching it run.

use bevy::prelude::*;
use bevy_egui::egui::{Atom, Button, ProgressBar, Ui, vec2};
use tailchaser_common::words::{counted, grouped};
use tailchaser_snake::benchmark::{BenchmarkError, MAX_GAMES};

use super::{
    Measured, Plan,
    control::{Measuring, Playing, RUN, SAVE_CSV, SaveResults, SetGames},
};
use crate::app::{
    board::{controls, setup::Start},
    core::{job::Watched, requests::Requests},
    files::links::COPY_LINK,
    ui::{
        fields::{field_ui, whole_number},
        slots::Status,
        widgets::{item_ui, named, section_ui},
    },
};

pub fn side_ui(InMut(ui): InMut<Ui>, plan: Res<Plan>, mut requests: ResMut<Requests>) {
    section_ui(ui, "Strategies to measure");
    controls::strategies_ui(ui, &plan.setup.catalog, |index, _| plan.chosen.contains(&index), &mut requests);
    controls::effort_ui(ui, plan.setup.effort, &mut requests);
    controls::start_ui(ui, &plan.setup.start, &mut requests);
    let count = |text: &str| {
        whole_number(text).ok().filter(|games| (1..=MAX_GAMES).contains(games)).ok_or(BenchmarkError::GameCount)
    };
    if let Some(games) = field_ui(ui, "Games", &plan.games, "For each strategy, each with the next seed", count) {
        requests.send(SetGames(games));
    }
}

pub fn bar_ui(
    InMut(ui): InMut<Ui>,
    running: Query<(&Watched, Has<Measuring>), With<Playing>>,
    mut requests: ResMut<Requests>,
) {
    let (symbol, name) = if running.is_empty() { ("▶", "Run") } else { ("⏹", "Cancel") };
    let button = Button::new((Atom::grow(), format!("{symbol}  {name}"), Atom::grow())).selected(true);
    // Not as a shortcut's button, which the second click of a double click would cancel.
    let button = named(ui.add(button.min_size(vec2(100.0, 28.0))), name).on_hover_text(RUN.tooltip());
    requests.send_any(button.clicked().then_some(RUN.event));
    if let Some((games, _)) = running.iter().find(|&(_, is_measuring)| is_measuring) {
        let bar = ProgressBar::new(games.share()).fill(ui.visuals().selection.bg_fill);
        ui.visuals_mut().extreme_bg_color = ui.visuals().widgets.inactive.weak_bg_fill;
        ui.add(bar.text(format!("{} of {} games", grouped(games.done()), grouped(games.total()))));
    }
}

pub fn file_ui(InMut(ui): InMut<Ui>, measured: Option<Res<Measured>>, mut requests: ResMut<Requests>) {
    ui.add_enabled_ui(measured.is_some_and(|measured| !measured.findings.is_empty()), |ui| {
        item_ui(ui, "Save CSV…", SAVE_CSV, &mut requests);
        if ui.button("Save JSON…").on_hover_text("Save each strategy's figures").clicked() {
            requests.send(SaveResults("json"));
        }
    });
    item_ui(ui, "Copy link", COPY_LINK, &mut requests);
}

pub fn status(plan: Res<Plan>, measured: Option<Res<Measured>>, running: Query<(), With<Measuring>>) -> Status {
    let status = match measured.as_deref() {
        _ if !running.is_empty() => Status::plain("Measuring…", "It goes on in the background, in any mode."),
        Some(Measured { start, games, .. }) => Status::plain(
            series(*games, start),
            "Moves are of games won. Click any game, in a plot or the list, to open it as a replay.",
        )
        .or_for_touch("Tap any game to open it as a replay."),
        None => {
            let names: Vec<&str> =
                plan.chosen.iter().map(|&index| plan.setup.catalog.entries()[index].name()).collect();
            let what = if names.is_empty() { "strategies".to_owned() } else { names.join(", ") };
            Status::plain(format!("Measure {what}"), format!("Run plays {}.", series(plan.games, &plan.setup.start)))
        }
    };
    Status { title: "benchmark".to_owned(), ..status }
}

fn series(games: u32, start: &Start) -> String {
    let place = start.level.clone().unwrap_or_else(|| start.grid.size().to_string());
    let rules = if start.rules.is_classic() { " with the classic rules".to_owned() } else { start.rules.suffix() };
    format!("{} each on {place}{rules}, from seed {}", counted(games as usize, "game"), start.seed)
}
