//! Asking the user for a file or a folder, and what comes of it.

use super::place::Place;

/// A kind of file, and the endings of its names.
#[derive(Clone, Debug)]
pub struct Kind {
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "a page's picker has no menu of kinds"))]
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

impl Wanted {
    pub fn extensions(&self) -> impl Iterator<Item = &'static str> {
        self.kinds.iter().flat_map(|kind| kind.extensions.iter().copied())
    }
}

#[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "a page always has a picker"))]
pub enum Answer {
    Chosen(Place),
    Cancelled,
    /// As on a bare X server, with no desktop portal and no zenity.
    NoDialog,
}

/// What is at a place that the user typed.
#[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "a page has no folders"))]
pub enum Finding {
    /// With what it holds: the folders first, each with a slash after its name.
    Folder(Place, Vec<String>),
    File {
        place: Place,
        exists: bool,
    },
}
