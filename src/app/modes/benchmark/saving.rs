//! Saving what a benchmark found, and keeping its lost games.

use bevy::prelude::*;

use super::{BenchmarkOptions, BenchmarkResults, MODE};
use crate::app::{
    core::{
        keys::{self, Shortcut},
        notices::Notices,
        requests::Request,
        settings::Settings,
    },
    files::{choose::ChooseFile, save},
    platform::{
        file_choice::{DialogOptions, DialogPurpose},
        location::Location,
    },
    tasks::writing::{Contents, ResultsFile},
};

#[derive(Event, Clone, Copy)]
pub enum SaveResults {
    /// With the extension to offer. The name that is chosen settles the format.
    Figures(&'static str),
    Leaderboard,
    Chart,
}

/// The folder in which later benchmarks save each game that is not won.
#[derive(Event, Clone)]
pub struct KeepLosses(pub Option<Location>);

pub const SAVE_CSV: Shortcut<SaveResults> =
    Shortcut::new("Ctrl+S", msgid!("Save a row for each game"), SaveResults::Figures("csv"));

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, msgid!("Files")).key(SAVE_CSV);
    app.add_observer(save_results).add_observer(keep_losses);
}

pub fn choose_folder_for_losses() -> ChooseFile {
    let options =
        DialogOptions { title: tr!("Keep lost games in"), purpose: DialogPurpose::Folder, extensions: Vec::new() };
    ChooseFile::new(options, |folder| KeepLosses(Some(folder)))
}

fn keep_losses(asked: On<KeepLosses>, mut options: ResMut<BenchmarkOptions>, mut notices: ResMut<Notices>) {
    options.losses.clone_from(&asked.0);
    notices.tell(match &asked.0 {
        Some(folder) => tr!("From the next run on, lost games are saved in {folder}."),
        None => tr!("Lost games are no longer saved.").to_owned(),
    });
}

fn save_results(
    asked: On<SaveResults>,
    results: Option<Res<BenchmarkResults>>,
    options: Res<BenchmarkOptions>,
    settings: Res<Settings>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let Some(results) = results.filter(|results| !results.reports.is_empty()) else {
        return notices.tell(tr!("There are no results to save yet.").to_owned());
    };
    let (file, title, stem, extensions) = match *asked {
        SaveResults::Figures(ending) => {
            (ResultsFile::Figures, tr!("Save the results as .csv or .json"), "benchmark", vec![ending])
        }
        SaveResults::Leaderboard => {
            (ResultsFile::Leaderboard, tr!("Save the leaderboard as .csv"), "leaderboard", vec!["csv"])
        }
        SaveResults::Chart => (
            ResultsFile::Chart(settings.preferences.palette),
            tr!("Save the chart as .png or .svg"),
            "benchmark",
            vec!["png", "svg"],
        ),
    };
    let dialog = DialogOptions { title, purpose: DialogPurpose::Save(format!("{stem}.{}", extensions[0])), extensions };
    // The window keeps them best first, and a file has them in the order of the list, as `bench` does.
    let (mut reports, entries) = (results.reports.clone(), options.setup.catalog.entries());
    reports.sort_by_key(|report| entries.iter().position(|entry| entry.name() == report.strategy));
    let baseline = results.leaderboard.baseline().and_then(|index| results.reports.get(index));
    let baseline = baseline.and_then(|baseline| reports.iter().position(|report| report.strategy == baseline.strategy));
    let contents = Contents::Results(reports, baseline, file);
    commands.queue(save::save(dialog, contents, |_| Request::NOTHING));
}
