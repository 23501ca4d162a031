//! The system's own file dialog, and the look into folders that stands in for it.

use std::{
    pin::Pin,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use bevy::{
    prelude::*,
    window::{PrimaryWindow, RawHandleWrapper},
};
use tailchaser_common::files;

use super::place::Place;
use crate::app::platform::wanted::{Answer, Finding, Purpose, Wanted};

pub const MAY_BE_MISSING: bool = !cfg!(any(windows, target_os = "macos"));
/// `rfd` answers a missing dialog as it does Cancel. Nobody cancels this quickly.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);
const MOST_LISTED: usize = 20_000;

/// Sets a dialog up over the window. What it returns shows it and waits, so that is for a job.
pub fn prepare(
    world: &mut World,
    wanted: &Wanted,
    folder: Option<&Place>,
) -> impl AsyncFnOnce() -> Result<Answer> + Send + use<> {
    let mut dialog = rfd::AsyncFileDialog::new().set_title(wanted.title);
    // A file is known by what it holds, whatever its name, and macOS has no menu of filters to offer that in.
    let is_opening = matches!(wanted.purpose, Purpose::Open);
    if !(wanted.extensions.is_empty() || is_opening && cfg!(target_os = "macos")) {
        dialog = dialog.add_filter("Supported files", &wanted.extensions);
        dialog = if is_opening { dialog.add_filter("All files", &["*"]) } else { dialog };
    }
    if let Some(Place(folder)) = folder {
        dialog = dialog.set_directory(folder);
    }
    if let Ok(window) = world.query_filtered::<&RawHandleWrapper, With<PrimaryWindow>>().single(world) {
        // SAFETY: whoever has the whole world runs on the main thread.
        dialog = dialog.set_parent(&unsafe { window.get_handle() });
    }
    // macOS starts a dialog as its future is made, which must be on the main thread too.
    let shown: Pin<Box<dyn Future<Output = _> + Send>> = match wanted.purpose.clone() {
        Purpose::Open => Box::pin(dialog.pick_file()),
        Purpose::Save(name) => Box::pin(dialog.set_file_name(name).save_file()),
        Purpose::Folder => Box::pin(dialog.pick_folder()),
    };
    let (started, purpose) = (Instant::now(), wanted.purpose.clone());
    async move || {
        Ok(match (shown.await.map(|file| Place(file.path().to_owned())), purpose) {
            // The dialog has asked about replacing the name as typed, and no other.
            (Some(place), Purpose::Save(offered)) => {
                Answer::Chosen(Some(place.completed(&offered)).filter(|whole| !whole.exists()).unwrap_or(place))
            }
            (Some(place), _) => Answer::Chosen(place),
            (None, _) if MAY_BE_MISSING && started.elapsed() < QUICKEST_CANCEL => Answer::NoDialog,
            (None, _) => Answer::Cancelled,
        })
    }
}

/// What `name` means in `folder`. It may block.
pub fn look(folder: &Place, name: &str, wanted: &Wanted) -> Result<Finding> {
    let place = folder.holding(name);
    if place.is_folder() { list(&place, wanted) } else { check(&place, wanted) }.with_context(|| place.to_string())
}

fn check(file: &Place, wanted: &Wanted) -> Result<Finding> {
    let place = match &wanted.purpose {
        Purpose::Save(offered) => {
            ensure!(file.folder().is_some_and(|folder| folder.is_folder()), "there is no such folder");
            file.completed(offered)
        }
        Purpose::Open if file.exists() => file.clone(),
        Purpose::Open => bail!("there is no such file"),
        Purpose::Folder => bail!("there is no such folder"),
    };
    Ok(Finding { exists: place.exists(), place, listed: None })
}

fn list(folder: &Place, wanted: &Wanted) -> Result<Finding> {
    let folder = folder.resolved()?;
    let fits = |file: &Place| wanted.extensions.iter().any(|ending| files::has_extension(&file.0, ending));
    let mut listed: Vec<String> = (folder.contents()?.filter(|entry| !entry.file_name().starts_with('.')))
        .filter_map(|entry| {
            if entry.is_folder() { Some(entry.file_name() + "/") } else { fits(&entry).then(|| entry.file_name()) }
        })
        .take(MOST_LISTED)
        .collect();
    listed.sort_by_cached_key(|name| (!name.ends_with('/'), name.to_lowercase()));
    listed.splice(0..0, folder.folder().map(|_| "../".to_owned()));
    Ok(Finding { place: folder, exists: true, listed: Some(listed) })
}
