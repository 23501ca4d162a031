//! Asking the user for a file or a folder, and what comes of it.

use bevy::prelude::Event;

use super::location::Location;

#[derive(Clone, Debug)]
pub enum DialogPurpose {
    Open,
    /// With the name to offer.
    Save(String),
    Folder,
}

/// What the user is asked for.
#[derive(Clone, Debug)]
pub struct DialogOptions {
    pub title: &'static str,
    pub purpose: DialogPurpose,
    pub extensions: Vec<&'static str>,
}

#[derive(Event, Clone)]
pub enum DialogAnswer {
    Chosen(Location),
    Cancelled,
    /// As on a bare X server, with no desktop portal and no zenity.
    NoDialog,
}

/// What is at a path that the user typed.
pub struct PathInfo {
    pub location: Location,
    pub exists: bool,
    /// If it is a folder, what it holds: the folders first, each with a slash after its name.
    pub listed: Option<Vec<String>>,
}
