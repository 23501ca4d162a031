//! Whatever belongs to the system underneath: the display, files, the clipboard and threads.
//!
//! The rest of the window reads and writes bytes at a [`Place`], and never sees a path.

pub mod captures;
pub mod clipboard;
pub mod dialog;
pub mod display;
pub mod fonts;
mod gpu;
mod memory;
pub mod place;

use std::{io, thread};

use bevy::prelude::Resource;

use self::place::Place;

#[derive(Resource, Clone, Default)]
pub struct Platform {
    /// `None` where nothing can be kept.
    pub settings: Option<Place>,
    /// Whether to try the system's file dialog.
    pub has_dialogs: bool,
}

impl Platform {
    pub fn desktop() -> Self {
        Self { settings: Place::of_settings(), has_dialogs: true }
    }
}

/// Starts `work`, and does not wait for it.
pub fn in_background(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name("job".to_owned()).spawn(work).map(drop)
}
