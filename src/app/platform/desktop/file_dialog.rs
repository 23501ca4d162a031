//! The system's own file dialog, and the folder listings for the prompt that stands in for it.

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

use super::location::Location;
use crate::app::platform::file_choice::{DialogAnswer, DialogOptions, DialogPurpose, PathInfo};

pub const MAY_BE_MISSING: bool = !cfg!(any(windows, target_os = "macos"));
/// `rfd` answers a missing dialog as it does Cancel. Nobody cancels this quickly.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);
const MAX_LISTED: usize = 20_000;

/// Sets a dialog up over the window. What it returns shows it and waits, so that is for a job.
pub fn prepare(
    world: &mut World,
    options: &DialogOptions,
    folder: Option<&Location>,
) -> impl AsyncFnOnce() -> Result<DialogAnswer> + Send + use<> {
    let mut dialog = rfd::AsyncFileDialog::new().set_title(options.title);
    // A file is known by what it holds, whatever its name, and macOS has no menu of filters to offer that in.
    let is_opening = matches!(options.purpose, DialogPurpose::Open);
    if !(options.extensions.is_empty() || is_opening && cfg!(target_os = "macos")) {
        dialog = dialog.add_filter(tr!("Supported files"), &options.extensions);
        dialog = if is_opening { dialog.add_filter(tr!("All files"), &["*"]) } else { dialog };
    }
    if let Some(Location(folder)) = folder {
        dialog = dialog.set_directory(folder);
    }
    if let Ok(window) = world.query_filtered::<&RawHandleWrapper, With<PrimaryWindow>>().single(world) {
        // SAFETY: whoever has the whole world runs on the main thread.
        dialog = dialog.set_parent(&unsafe { window.get_handle() });
    }
    // macOS starts a dialog as its future is made, which must be on the main thread too.
    let shown: Pin<Box<dyn Future<Output = _> + Send>> = match options.purpose.clone() {
        DialogPurpose::Open => Box::pin(dialog.pick_file()),
        DialogPurpose::Save(name) => Box::pin(dialog.set_file_name(name).save_file()),
        DialogPurpose::Folder => Box::pin(dialog.pick_folder()),
    };
    let (started, purpose) = (Instant::now(), options.purpose.clone());
    async move || {
        Ok(match (shown.await.map(|file| Location(file.path().to_owned())), purpose) {
            // The dialog has asked about replacing the name as typed, and no other.
            (Some(location), DialogPurpose::Save(offered)) => DialogAnswer::Chosen(
                Some(location.completed(&offered)).filter(|whole| !whole.exists()).unwrap_or(location),
            ),
            (Some(location), _) => DialogAnswer::Chosen(location),
            (None, _) if MAY_BE_MISSING && started.elapsed() < QUICKEST_CANCEL => DialogAnswer::NoDialog,
            (None, _) => DialogAnswer::Cancelled,
        })
    }
}

/// What `name` means in `folder`. It may block.
pub fn inspect(folder: &Location, name: &str, options: &DialogOptions) -> Result<PathInfo> {
    let location = folder.holding(name);
    if location.is_folder() { list(&location, options) } else { check(&location, options) }
        .with_context(|| location.to_string())
}

fn check(file: &Location, options: &DialogOptions) -> Result<PathInfo> {
    let location = match &options.purpose {
        DialogPurpose::Save(offered) => {
            ensure!(file.folder().is_some_and(|folder| folder.is_folder()), tr!("there is no such folder"));
            file.completed(offered)
        }
        DialogPurpose::Open if file.exists() => file.clone(),
        DialogPurpose::Open => bail!(tr!("there is no such file")),
        DialogPurpose::Folder => bail!(tr!("there is no such folder")),
    };
    Ok(PathInfo { exists: location.exists(), location, listed: None })
}

fn list(folder: &Location, options: &DialogOptions) -> Result<PathInfo> {
    let folder = folder.resolved()?;
    let fits = |file: &Location| options.extensions.iter().any(|ending| files::has_extension(&file.0, ending));
    let mut listed: Vec<String> = (folder.contents()?.filter(|entry| !entry.file_name().starts_with('.')))
        .filter_map(|entry| {
            if entry.is_folder() { Some(entry.file_name() + "/") } else { fits(&entry).then(|| entry.file_name()) }
        })
        .take(MAX_LISTED)
        .collect();
    listed.sort_by_cached_key(|name| (!name.ends_with('/'), name.to_lowercase()));
    listed.splice(0..0, folder.folder().map(|_| "../".to_owned()));
    Ok(PathInfo { location: folder, exists: true, listed: Some(listed) })
}
