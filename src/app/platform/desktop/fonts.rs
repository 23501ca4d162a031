//! Fonts for names in scripts that the window's usual ones lack.

use ab_glyph::{Font, FontRef};

use crate::app::platform::FoundFont;

/// Hands the font back, for the window to add. Only the site keeps one to itself.
pub fn receive(font: FoundFont) -> Option<FoundFont> {
    Some(font)
}

/// One of the system's that can draw `letter`: plain and without serifs, if there is such. It reads them all.
pub fn with_letter(letter: char) -> Option<FoundFont> {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    let mut faces: Vec<_> = fonts.faces().collect();
    faces.sort_by_key(|face| {
        let is_plain = face.weight == fontdb::Weight::NORMAL && face.style == fontdb::Style::Normal;
        (!is_plain, face.monospaced, face.post_script_name.contains("Serif"))
    });
    faces.into_iter().find_map(|face| {
        fonts.with_face_data(face.id, |bytes, index| {
            let font = FontRef::try_from_slice_and_index(bytes, index).ok()?;
            Some(font.glyph_id(letter)).filter(|glyph| glyph.0 != 0).and_then(|glyph| font.outline(glyph))?;
            Some(FoundFont { name: face.post_script_name.clone(), bytes: bytes.to_vec(), index })
        })?
    })
}
