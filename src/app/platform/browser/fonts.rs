//! The font for Chinese, which the site has beside the program. A page may not read the system's fonts.

use std::io::Read;

use lzma_rust2::LzmaReader;
use tailchaser_render::scene::{cjk, cjk_font_with};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::app::platform::FoundFont;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = fetchFont)]
    fn fetch_font() -> Option<Vec<u8>>;
}

/// A worker waits for the download. The page gets only what it fetched before it started.
pub(super) fn fetch_when_needed() {
    cjk::FETCH.get_or_init(|| {
        || {
            let (packed, mut font) = (fetch_font()?, Vec::new());
            // The page's own unpacker cannot be waited for.
            LzmaReader::new_mem_limit(&packed[..], u32::MAX, None).ok()?.read_to_end(&mut font).ok().map(|_| font)
        }
    });
}

/// A font that can draw `letter`. It is for a worker.
pub fn with_letter(letter: char) -> Option<FoundFont> {
    cjk_font_with(letter).map(|bytes| FoundFont { name: "cjk".to_owned(), bytes: bytes.to_vec(), index: 0 })
}

/// Keeps the font where the window and its recordings look for Chinese, so there is nothing for the window to add.
pub fn receive(font: FoundFont) -> Option<FoundFont> {
    cjk::FONT.get_or_init(|| font.bytes);
    None
}
