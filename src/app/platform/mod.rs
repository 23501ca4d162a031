//! Whatever belongs to the system underneath: the display, files, the clipboard, sound and threads.
//!
//! `desktop` and `browser` offer the same names. The rest of the window reads and writes bytes at a [`Location`],
//! and never sees a path or a page.

#[cfg(target_arch = "wasm32")]
mod browser;
mod day;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
pub mod file_choice;
pub mod window_info;
pub mod work;

use bevy::prelude::{Event, Message, Resource};
use borsh::{BorshDeserialize, BorshSerialize};

#[cfg(target_arch = "wasm32")]
use self::browser as system;
#[cfg(target_arch = "wasm32")]
pub use self::browser::{is_page, worker};
#[cfg(not(target_arch = "wasm32"))]
use self::desktop as system;
use self::location::Location;
pub use self::{
    day::Day,
    system::{
        CONFIRMS_SAVING, HAS_FOLDERS, HAS_SANDBOX, HAS_VIDEO, arrivals, captures, clipboard, declare_language, display,
        file_dialog, fonts, keys, location, prefers_calm, python, speaker,
    },
};

use crate::language::Language;

#[derive(Resource, Clone, Default)]
pub struct Platform {
    /// `None` where nothing can be kept.
    pub settings: Option<Location>,
    /// Whether to try the system's file dialog.
    pub has_dialogs: bool,
    pub has_full_screen: bool,
    /// Whether a finger is the usual pointer, and there may be no keys.
    pub is_handheld: bool,
    /// What a link begins with, if the site's address is known.
    pub site: String,
    /// The system's or the browser's, as far as we speak it.
    pub language: Language,
}

/// A font for letters that the embedded ones lack.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct FoundFont {
    pub name: String,
    pub bytes: Vec<u8>,
    /// Which face of the file it is.
    pub index: u32,
}

impl Location {
    pub fn is_python(&self) -> bool {
        tailchaser_common::files::has_extension(self.file_name().as_ref(), "py")
    }
}

/// Something that the user handed to the window.
#[derive(Message, Event, Clone)]
pub enum Arrival {
    File(Location),
    Pasted(String),
    /// The page's own address, or a link from the command line.
    Link(String),
}
