//! Linux, macOS and Windows.

pub mod arrivals;
pub mod captures;
pub mod clipboard;
mod console;
pub mod display;
pub mod file_dialog;
pub mod fonts;
mod frame;
mod gpu;
pub mod location;
mod no_window;
pub mod speaker;
pub(super) mod threads;

use self::location::Location;
use super::Platform;
use crate::language::Language;

/// Whether a write that succeeds means that the user has the file.
pub const CONFIRMS_SAVING: bool = true;
pub const HAS_FOLDERS: bool = true;
/// Whether users' code is kept from their files and the network.
pub const HAS_SANDBOX: bool = false;
pub const HAS_VIDEO: bool = true;

impl Platform {
    pub fn for_window() -> Self {
        Self {
            settings: Location::of_settings(),
            has_dialogs: true,
            has_full_screen: true,
            is_handheld: false,
            site: option_env!("TAILCHASER_SITE").unwrap_or_default().to_owned(),
            language: Language::first_of(sys_locale::get_locales()),
        }
    }
}

/// Whether the system asks for less motion. Only a browser says so.
pub fn prefers_calm() -> bool {
    false
}

/// Only a page has words of its own.
pub fn declare_language(_: &str) {}

pub(super) fn today() -> [u32; 3] {
    let date = jiff::ZonedDateTime::now().date();
    [date.year(), date.month().into(), date.day().into()].map(|part| part.unsigned_abs().into())
}

/// The computer's Python is there at once, or not at all.
pub mod python {
    pub fn loading_share() -> Option<f32> {
        None
    }

    pub fn is_ready() -> bool {
        true
    }
}

pub mod keys {
    /// The key that stands for `key` here. A window has them all to itself.
    pub fn remap(key: &'static str) -> Option<&'static str> {
        Some(key)
    }
}
