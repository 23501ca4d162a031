//! The system's own file dialog.

use std::time::{Duration, Instant};

use bevy::{
    prelude::*,
    tasks::block_on,
    window::{PrimaryWindow, RawHandleWrapper},
};

use super::place::Place;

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
    for kind in &wanted.kinds {
        dialog = dialog.add_filter(kind.name, &kind.extensions);
    }
    // A file is known by what it holds, whatever its name. macOS has no menu of filters to offer this in.
    if matches!(wanted.purpose, Purpose::Open) && !cfg!(target_os = "macos") {
        dialog = dialog.add_filter("All files", &["*"]);
    }
    if let Some(Place(folder)) = folder {
        dialog = dialog.set_directory(folder);
    }
    if let Ok(window) = world.query_filtered::<&RawHandleWrapper, With<PrimaryWindow>>().single(world) {
        // SAFETY: whoever has the whole world runs on the main thread.
        dialog = dialog.set_parent(&unsafe { window.get_handle() });
    }
    let purpose = wanted.purpose.clone();
    move || {
        let started = Instant::now();
        let file = match purpose {
            Purpose::Open => block_on(dialog.pick_file()),
            Purpose::Save(name) => block_on(dialog.set_file_name(name).save_file()),
            Purpose::Folder => block_on(dialog.pick_folder()),
        };
        match file {
            Some(file) => Answer::Chosen(Place(file.path().to_owned())),
            None if started.elapsed() < QUICKEST_CANCEL => Answer::NoDialog,
            None => Answer::Cancelled,
        }
    }
}
