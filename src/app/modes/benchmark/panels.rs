//! Setting a benchmark up, and watching it run.

use bevy::prelude::*;
use bevy_egui::egui::{Atom, Button, ProgressBar, Ui, vec2};
use tailchaser_common::{
    count,
    words::{self, grouped},
};
use tailchaser_snake::{
    benchmark::{BenchmarkError, MAX_GAMES},
    strategy::Entry,
};

use super::{
    BenchmarkOptions, BenchmarkResults,
    control::{PartialResults, PlaysGames, RUN, SetGames},
    saving::{self, KeepLosses, SAVE_CSV, SaveResults},
};
use crate::app::{
    board::{controls, setup::Start},
    core::{
        job::JobProgress,
        requests::{Request, Requests},
    },
    files::{links::COPY_LINK, programs},
    platform::{HAS_FOLDERS, file_choice::DialogPurpose},
    ui::{
        fields::{field_ui, whole_number},
        slots::Status,
        widgets::{item_ui, named, section_ui},
    },
};

pub fn side_ui(InMut(ui): InMut<Ui>, options: Res<BenchmarkOptions>, mut requests: ResMut<Requests>) {
    section_ui(ui, tr!("Strategies to measure"));
    controls::strategies_ui(ui, &options.setup.catalog, |index, _| options.chosen.contains(&index), &mut requests);
    controls::effort_ui(ui, options.setup.effort, &mut requests);
    controls::start_ui(ui, &options.setup.start, &mut requests);
    let count = |text: &str| {
        whole_number(text).ok().filter(|games| (1..=MAX_GAMES).contains(games)).ok_or(BenchmarkError::GameCount)
    };
    if let Some(games) =
        field_ui(ui, msgid!("Games"), &options.games, tr!("For each strategy, each with the next seed"), count)
    {
        requests.send(SetGames(games));
    }
}

pub fn bar_ui(
    InMut(ui): InMut<Ui>,
    running: Query<(&JobProgress, Has<PartialResults>), With<PlaysGames>>,
    mut requests: ResMut<Requests>,
) {
    let (symbol, name) = if running.is_empty() { ("▶", tr!("Run")) } else { ("⏹", tr!("Cancel")) };
    let button = Button::new((Atom::grow(), format!("{symbol}  {name}"), Atom::grow())).selected(true);
    // Not as a shortcut's button, which the second click of a double click would cancel.
    let button = named(ui.add(button.min_size(vec2(100.0, 28.0))), name).on_hover_text(RUN.tooltip());
    requests.send_any(button.clicked().then_some(RUN.event));
    if let Some((games, _)) = running.iter().find(|&(_, is_measuring)| is_measuring) {
        let bar = ProgressBar::new(games.share()).fill(ui.visuals().selection.bg_fill);
        ui.visuals_mut().extreme_bg_color = ui.visuals().widgets.inactive.weak_bg_fill;
        ui.add(bar.text(tr!("{done} of {total} games", done = grouped(games.done()), total = grouped(games.total()))));
    }
}

pub fn file_ui(
    InMut(ui): InMut<Ui>,
    options: Res<BenchmarkOptions>,
    results: Option<Res<BenchmarkResults>>,
    mut requests: ResMut<Requests>,
) {
    if HAS_FOLDERS {
        let item =
            ui.button(tr!("Open a folder of snakes…")).on_hover_text(tr!("Each .py file in it becomes a strategy"));
        requests.send_if(item.clicked(), programs::choose(DialogPurpose::Folder));
        let item = ui.add(Button::new(tr!("Keep lost games…")).selected(options.losses.is_some()));
        let toggle = if options.losses.is_some() {
            KeepLosses(None).into()
        } else {
            Request::from(saving::choose_folder_for_losses())
        };
        requests.send_if(item.on_hover_text(tr!("Save each game that is not won in a folder")).clicked(), toggle);
    }
    ui.add_enabled_ui(results.is_some_and(|results| !results.reports.is_empty()), |ui| {
        item_ui(ui, tr!("Save CSV…"), SAVE_CSV, &mut requests);
        for (text, tooltip, request) in [
            (tr!("Save JSON…"), tr!("Save each strategy's figures"), SaveResults::Figures("json")),
            (tr!("Save leaderboard…"), tr!("Save a row for each strategy as CSV"), SaveResults::Leaderboard),
            (tr!("Save chart…"), tr!("Save a picture of the results"), SaveResults::Chart),
        ] {
            requests.send_if(ui.button(text).on_hover_text(tooltip).clicked(), request);
        }
    });
    item_ui(ui, tr!("Copy link"), COPY_LINK, &mut requests);
}

pub fn status(
    options: Res<BenchmarkOptions>,
    results: Option<Res<BenchmarkResults>>,
    running: Query<(), With<PartialResults>>,
) -> Status {
    let status = match results.as_deref() {
        _ if !running.is_empty() => Status::plain(tr!("Measuring…"), tr!("It goes on in the background, in any mode.")),
        Some(BenchmarkResults { start, games, .. }) => Status::plain(
            series(*games, start),
            tr!("Moves are of games won. Click any game, in a plot or the list, to open it as a replay."),
        )
        .or_for_touch(tr!("Tap any game to open it as a replay.")),
        None => {
            let names = words::list(options.entries().map(Entry::name));
            let what = match options.chosen.len() {
                0 => tr!("strategies").to_owned(),
                1..=8 => names,
                many => tr!("{many} strategies"),
            };
            let games = series(options.games, &options.setup.start);
            Status::plain(tr!("Measure {what}"), tr!("Run plays {games}."))
        }
    };
    Status { title: tr!("benchmark").to_owned(), ..status }
}

fn series(games: u32, start: &Start) -> String {
    let board = start.level.clone().unwrap_or_else(|| start.grid.size().to_string());
    let board =
        if start.rules.is_classic() { tr!("{board} with the classic rules") } else { start.rules.on_board(board) };
    tr!("{games} each on {board}, from seed {seed}", games = count::games(games), seed = start.seed)
}
