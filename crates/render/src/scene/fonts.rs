//! The fonts of pictures and clips. None comes from the system, so an export is the same on every machine.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef};

/// The panels' monospaced font too, so that the board and the panels match.
pub static MONOSPACED: &[u8] = epaint_default_fonts::HACK_REGULAR;

pub(super) static MAIN: LazyLock<FontRef<'static>> =
    LazyLock::new(|| FontRef::try_from_slice(MONOSPACED).expect("the embedded font is valid"));

/// Whether it is a letter or a mark of Chinese, Japanese or Korean.
pub fn is_cjk(letter: char) -> bool {
    matches!(letter, '\u{2e80}'..='\u{d7af}' | '\u{f900}'..='\u{ffef}')
}

/// The font for Chinese, Japanese and Korean, if it has this letter.
pub fn cjk_font_with(letter: char) -> Option<&'static [u8]> {
    // No other letter is worth a download.
    let bytes = is_cjk(letter).then(cjk_font)??;
    FontRef::try_from_slice(bytes).is_ok_and(|font| font.glyph_id(letter).0 != 0).then_some(bytes)
}

/// That font, which on the site may first have to be fetched.
pub fn cjk_font() -> Option<&'static [u8]> {
    cjk::bytes()
}

#[cfg(not(target_arch = "wasm32"))]
mod cjk {
    pub fn bytes() -> Option<&'static [u8]> {
        Some(mupdf_fonts_droid::cjk_font(0, false)?.data)
    }
}

/// The site fetches that font only when a letter needs it.
#[cfg(target_arch = "wasm32")]
pub mod cjk {
    use std::sync::OnceLock;

    /// The page may not wait for a file, so if that gives nothing it is handed [`FONT`] later.
    pub static FETCH: OnceLock<fn() -> Option<Vec<u8>>> = OnceLock::new();
    pub static FONT: OnceLock<Vec<u8>> = OnceLock::new();

    pub(super) fn bytes() -> Option<&'static [u8]> {
        let fetched = || FETCH.get()?().map(|bytes| FONT.get_or_init(|| bytes));
        FONT.get().or_else(fetched).map(Vec::as_slice)
    }
}
