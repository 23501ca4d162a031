//! Asking the user for a file or a folder, and what comes of it.

use bevy::prelude::Event;

use super::place::Place;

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
    pub extensions: Vec<&'static str>,
}

#[derive(Event, Clone)]
pub enum Answer {
    Chosen(Place),
    Cancelled,
    /// As on a bare X server, with no desktop portal and no zenity.
    NoDialog,
}

/// What is at a path that the user typed.
pub struct Finding {
    pub place: Place,
    pub exists: bool,
    /// If it is a folder, what it holds: the folders first, each with a slash after its name.
    pub listed: Option<Vec<String>>,
}
