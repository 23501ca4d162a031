//! One-line labels on a canvas.
//!
//! There is one embedded font and no fallback, so that an export is the same on every machine. `epaint` and
//! `cosmic-text` would change every export that has text: even unhinted, each shades the edges of all 94 visible ASCII
//! glyphs differently from `ab_glyph`. `epaint` also finds no fonts by itself, and `cosmic-text` would add `swash` and
//! `fontdb` to the site's download.

use std::{collections::HashMap, sync::LazyLock};

use ab_glyph::{Font, FontRef, ScaleFont};

use super::{Canvas, Colour, PixelRect, PixelSize, Point};

/// Which part of a label lies at its anchor. It is always centred in height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    /// The height of a line, in pixels.
    pub height: u32,
    pub align: Align,
    pub colour: Colour,
}

struct Glyph {
    advance: f32,
    /// Where the glyph lies, from the start of the baseline.
    bounds: PixelRect,
    coverage: Vec<f32>,
}

/// A cache of rasterised glyphs, by line height and letter.
#[derive(Default)]
pub(super) struct Glyphs(HashMap<(u32, char), Glyph>);

/// A digit's height as a share of the line's.
const DIGIT_HEIGHT: f32 = 0.62;
/// Resizing a window meets ever more text heights, so the cache starts afresh past this.
const MAX_GLYPHS: usize = 1024;

/// The panels' monospaced font too, so that the board and the panels match.
pub static MONOSPACED: &[u8] = epaint_default_fonts::HACK_REGULAR;

static FONT: LazyLock<FontRef<'static>> =
    LazyLock::new(|| FontRef::try_from_slice(MONOSPACED).expect("the embedded font is valid"));

impl Glyphs {
    fn get(&mut self, letter: char, style: TextStyle) -> &Glyph {
        if self.0.len() > MAX_GLYPHS {
            self.0.clear();
        }
        self.0.entry((style.height, letter)).or_insert_with(|| {
            let font = FONT.as_scaled(style.height as f32);
            let advance = font.h_advance(font.glyph_id(letter));
            let Some(outline) = font.outline_glyph(font.scaled_glyph(letter)) else {
                return Glyph { advance, bounds: PixelRect::default(), coverage: Vec::new() };
            };
            let pixels = outline.px_bounds();
            let size = PixelSize::new(pixels.width() as u32, pixels.height() as u32);
            let mut coverage = vec![0.0; (size.width * size.height) as usize];
            outline.draw(|x, y, strength| coverage[(y * size.width + x) as usize] = strength);
            Glyph { advance, bounds: PixelRect::at(pixels.min.x as i32, pixels.min.y as i32, size), coverage }
        })
    }
}

/// The row and the offset in it at which each piece starts, when pieces are `gap` apart in rows of this `width`.
pub(crate) fn wrap(
    pieces: impl Iterator<Item = usize>,
    gap: usize,
    width: usize,
) -> impl Iterator<Item = (usize, usize)> {
    pieces.scan((0, 0), move |(row, offset), piece| {
        if *offset > 0 && *offset + piece > width {
            (*row, *offset) = (*row + 1, 0);
        }
        Some((*row, std::mem::replace(offset, *offset + piece + gap)))
    })
}

impl Canvas {
    pub(crate) fn text_width(&mut self, text: &str, style: TextStyle) -> f32 {
        text.chars().map(|letter| self.glyphs.get(letter, style).advance).sum()
    }

    pub(crate) fn text(&mut self, text: &str, anchor: Point, style: TextStyle) {
        let mut left = match style.align {
            Align::Left => anchor.x,
            Align::Centre => anchor.x - self.text_width(text, style) / 2.0,
            Align::Right => anchor.x - self.text_width(text, style),
        };
        let baseline = (anchor.y + DIGIT_HEIGHT * style.height as f32 / 2.0).round() as i32;
        let mut glyphs = std::mem::take(&mut self.glyphs);
        for letter in text.chars() {
            let glyph = glyphs.get(letter, style);
            let size = glyph.bounds.size();
            let rect = PixelRect::at(left.round() as i32 + glyph.bounds.left, baseline + glyph.bounds.top, size);
            self.shade(rect, |point| {
                let (x, y) = (point.x as i32 - rect.left, point.y as i32 - rect.top);
                (style.colour, glyph.coverage[(y * size.width as i32 + x) as usize])
            });
            left += glyph.advance;
        }
        self.glyphs = glyphs;
    }
}
