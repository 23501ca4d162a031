//! A page, and its workers. The other half is the JavaScript in `web/site`, a file for each `extern` block here.

pub mod arrivals;
pub mod captures;
pub mod clipboard;
pub mod display;
pub mod file_dialog;
pub mod fonts;
pub mod keys;
pub mod location;
pub mod python;
pub mod speaker;
pub(super) mod threads;
mod typing;
pub mod worker;

use wasm_bindgen::prelude::wasm_bindgen;

use self::location::Location;
use super::Platform;
use crate::language::Language;

/// A page is not told whether the user cancels a download.
pub const CONFIRMS_SAVING: bool = false;
pub const HAS_FOLDERS: bool = false;
pub const HAS_SANDBOX: bool = true;
pub const HAS_VIDEO: bool = false;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = isPage)]
    pub fn is_page() -> bool;
    #[wasm_bindgen(js_name = isHandheld)]
    fn is_handheld() -> bool;
    #[wasm_bindgen(js_name = hasFullScreen)]
    fn has_full_screen() -> bool;
    #[wasm_bindgen(js_name = prefersCalm)]
    pub fn prefers_calm() -> bool;
    fn address() -> String;
    #[wasm_bindgen(js_name = preferredLanguages)]
    fn preferred_languages() -> Vec<String>;
    /// Tells the page, for its own words and for screen readers.
    #[wasm_bindgen(js_name = declareLanguage)]
    pub fn declare_language(code: &str);
}

impl Platform {
    pub fn for_window() -> Self {
        fonts::fetch_when_needed();
        Self {
            settings: Location::of_settings(),
            has_dialogs: true,
            has_full_screen: has_full_screen(),
            is_handheld: is_handheld(),
            site: address(),
            language: Language::first_of(preferred_languages()),
        }
    }
}

pub(super) fn today() -> [u32; 3] {
    let now = js_sys::Date::new_0();
    [now.get_full_year(), now.get_month() + 1, now.get_date()]
}

/// What JavaScript threw, in its own words.
fn io_error(thrown: wasm_bindgen::JsValue) -> std::io::Error {
    let message = js_sys::Reflect::get(&thrown, &"message".into()).ok().and_then(|message| message.as_string());
    // A worker's script does not translate.
    std::io::Error::other(tr!(message.as_deref().unwrap_or(msgid!("the browser refused"))))
}
