//! The system's own file dialog.

use std::{
    pin::Pin,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    tasks::block_on,
    window::{PrimaryWindow, RawHandleWrapper},
};

use super::place::Place;

pub const MAY_BE_MISSING: bool = !cfg!(any(windows, target_os = "macos"));
/// `rfd` answers a missing dialog as it does Cancel. Nobody cancels this quickly.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

/// A kind of file, and the endings of its names.
#[derive(Clone, Debug)]
pub struct Kind {
    pub name: &'static str,
    pub extensions: Vec<&'static str>,
}

#[derive(Clone, Debug)]
pub enum Purpose {
    Open,
    /// With the name to offer.
    Save(String),
    Folder,
}

/// What the user is asked for.
#[derive(Clone, Debug)]
pub struct Wanted {
    pub title: &'static str,
    pub purpose: Purpose,
    pub kinds: Vec<Kind>,
}

pub enum Answer {
    Chosen(Place),
    Cancelled,
    /// As on a bare X server, with no desktop portal and no zenity.
    NoDialog,
}

/// Sets a dialog up over the window. What it returns shows it and waits, so that is for a job.
pub fn prepare(world: &mut World, wanted: &Wanted, folder: Option<&Place>) -> impl FnOnce() -> Answer + Send + use<> {
    let mut dialog = rfd::AsyncFileDialog::new().set_title(wanted.title);
    // A file is known by what it holds, whatever its name, and macOS has no menu of filters to offer that in.
    let is_opening = matches!(wanted.purpose, Purpose::Open);
    if !(is_opening && cfg!(target_os = "macos")) {
        let all = is_opening.then(|| Kind { name: "All files", extensions: vec!["*"] });
        dialog =
            wanted.kinds.iter().chain(&all).fold(dialog, |dialog, kind| dialog.add_filter(kind.name, &kind.extensions));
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
    let started = Instant::now();
    move || match block_on(shown) {
        Some(file) => Answer::Chosen(Place(file.path().to_owned())),
        None if MAY_BE_MISSING && started.elapsed() < QUICKEST_CANCEL => Answer::NoDialog,
        None => Answer::Cancelled,
    }
}
