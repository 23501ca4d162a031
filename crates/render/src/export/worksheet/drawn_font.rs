//! Letters that a PDF's standard fonts lack, such as Chinese, as Type 3 fonts of just the outlines that are used.

use std::collections::BTreeSet;

use ab_glyph::{Font, FontRef, OutlineCurve, Point};
use itertools::Itertools;
use pdf_writer::{
    Content, Name, Pdf, Rect, Ref, Str,
    types::{SystemInfo, UnicodeCmap},
};

use crate::scene::{MONOSPACED, cjk_font_with};

/// The units of an outline in the size of type.
const EM: f32 = 1000.0;

/// The name of the font that draws this letter, and its code there. Such a font holds at most 256.
pub(super) fn place_of(letter: char) -> (String, u8) {
    (format!("Block{:x}", u32::from(letter) >> 8), letter as u8)
}

/// Writes the fonts for these letters, and gives their names and objects.
pub(super) fn embed(letters: &BTreeSet<char>, pdf: &mut Pdf, next: &mut Ref) -> Vec<(String, Ref)> {
    let blocks = letters.iter().copied().chunk_by(|&letter| place_of(letter).0);
    blocks.into_iter().map(|(name, letters)| (name, embed_block(&letters.collect_vec(), pdf, next))).collect()
}

fn embed_block(letters: &[char], pdf: &mut Pdf, next: &mut Ref) -> Ref {
    let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"UCS"), supplement: 0 };
    // So that the text can be searched and copied.
    let mut meanings = UnicodeCmap::<u8>::new(Name(b"Custom"), system);
    let (mut widths, mut glyphs) = ([0.0; 256], Vec::new());
    for &letter in letters {
        let ((width, drawing), code, stream) = (draw(letter).unwrap_or_default(), place_of(letter).1, next.bump());
        pdf.stream(stream, &drawing);
        meanings.pair(code, letter);
        widths[usize::from(code)] = width;
        glyphs.push((code, format!("uni{:04X}", u32::from(letter)), stream));
    }
    let (id, meanings_id) = (next.bump(), next.bump());
    pdf.cmap(meanings_id, &meanings.finish());
    let mut font = pdf.type3_font(id);
    font.bbox(Rect::new(0.0, 0.0, 0.0, 0.0)).matrix([1.0 / EM, 0.0, 0.0, 1.0 / EM, 0.0, 0.0]);
    font.first_char(0).last_char(u8::MAX).widths(widths).to_unicode(meanings_id);
    font.char_procs().pairs(glyphs.iter().map(|(_, name, stream)| (Name(name.as_bytes()), *stream)));
    let mut encoding = font.encoding_custom();
    let mut differences = encoding.differences();
    for (code, name, _) in &glyphs {
        differences.consecutive(*code, [Name(name.as_bytes())]);
    }
    id
}

/// Its width, and the commands that fill its outline.
fn draw(letter: char) -> Option<(f32, Vec<u8>)> {
    let font = FontRef::try_from_slice(cjk_font_with(letter).unwrap_or(MONOSPACED)).ok()?;
    let (glyph, scale) = (font.glyph_id(letter), EM / font.units_per_em()?);
    let width = (font.h_advance_unscaled(glyph) * scale).round();
    let at = |point: Point| ((point.x * scale).round(), (point.y * scale).round());
    let towards = |from: Point, to: Point| Point { x: (from.x + 2.0 * to.x) / 3.0, y: (from.y + 2.0 * to.y) / 3.0 };
    let (mut content, mut pen) = (Content::new(), None);
    content.start_color_glyph(width);
    for curve in font.outline(glyph).into_iter().flat_map(|outline| outline.curves) {
        let [from, first, second, to] = match curve {
            OutlineCurve::Line(from, to) => [from, from, to, to],
            OutlineCurve::Quad(from, control, to) => [from, towards(from, control), towards(to, control), to],
            OutlineCurve::Cubic(from, first, second, to) => [from, first, second, to],
        }
        .map(at);
        if pen.replace(to) != Some(from) {
            content.move_to(from.0, from.1);
        }
        content.cubic_to(first.0, first.1, second.0, second.1, to.0, to.1);
    }
    if pen.is_some() {
        content.fill_nonzero();
    }
    Some((width, content.finish().into_vec()))
}
