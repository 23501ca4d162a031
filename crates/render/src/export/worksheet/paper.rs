//! Lines, boxes and text in shades of grey, on the pages of a PDF. Lengths are in points, from the top left.

use std::collections::BTreeSet;

use borsh::{BorshDeserialize, BorshSerialize};
use itertools::Itertools;
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str, TextStr, types::LineJoinStyle};

use super::drawn_font;
use crate::scene::{Align, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

/// Every reader has these, so none is embedded. They hold only Latin letters.
#[derive(Clone, Copy)]
pub(super) enum Font {
    Plain,
    Bold,
    Monospaced,
}

const FONTS: [Name<'_>; 3] = [Name(b"Helvetica"), Name(b"Helvetica-Bold"), Name(b"Courier")];
/// As shares of the size of type: a digit of Helvetica, and any letter of Courier.
const DIGIT_WIDTH: f32 = 0.556;
pub(super) const MONOSPACED_WIDTH: f32 = 0.6;

pub(super) const BLACK: f32 = 0.0;
pub(super) const WHITE: f32 = 1.0;

impl Paper {
    pub(super) fn size(self) -> Point {
        match self {
            Self::A4 => Point::new(595.0, 842.0),
            Self::Letter => Point::new(612.0, 792.0),
        }
    }

    pub(super) fn page(self) -> Page {
        Page { content: Content::new(), height: self.size().y, drawn: BTreeSet::new() }
    }

    pub(super) fn document(self, pages: Vec<Page>) -> Vec<u8> {
        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        let (catalog, tree, fonts) = (next.bump(), next.bump(), FONTS.map(|name| (name, next.bump())));
        pdf.catalog(catalog).pages(tree);
        pdf.document_info(next.bump()).title(TextStr(tr!("Maze worksheet"))).creator(TextStr("Tailchaser"));
        for (name, font) in fonts {
            pdf.type1_font(font).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
        }
        let drawn = pages.iter().flat_map(|page| &page.drawn).copied().collect();
        let drawn = drawn_font::embed(&drawn, &mut pdf, &mut next);
        let fonts = fonts.into_iter().chain(drawn.iter().map(|(name, font)| (Name(name.as_bytes()), *font)));
        let mut kids = Vec::new();
        for Page { content, .. } in pages {
            let (page, stream) = (next.bump(), next.bump());
            pdf.stream(stream, &content.finish());
            let area = Rect::new(0.0, 0.0, self.size().x, self.size().y);
            pdf.page(page).parent(tree).media_box(area).contents(stream).resources().fonts().pairs(fonts.clone());
            kids.push(page);
        }
        pdf.pages(tree).count(kids.len() as i32).kids(kids);
        pdf.finish()
    }
}

pub(super) struct Page {
    content: Content,
    height: f32,
    /// The letters on it that the standard fonts lack.
    drawn: BTreeSet<char>,
}

impl Page {
    pub fn fill(&mut self, corner: Point, size: Point, grey: f32) {
        self.content.set_fill_gray(grey).rect(corner.x, self.height - corner.y - size.y, size.x, size.y).fill_nonzero();
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, width: f32, grey: f32) {
        self.content.set_stroke_gray(grey).set_line_width(width).set_line_join(LineJoinStyle::RoundJoin);
        for (index, Point { x, y }) in points.into_iter().enumerate() {
            (if index == 0 { Content::move_to } else { Content::line_to })(&mut self.content, x, self.height - y);
        }
        self.content.stroke();
    }

    /// It is centred in height. Only digits, or monospaced text, can be aligned other than to the left.
    pub fn text(&mut self, text: &str, anchor: Point, (font, size): (Font, f32), align: Align) {
        let width =
            text.len() as f32 * size * if matches!(font, Font::Monospaced) { MONOSPACED_WIDTH } else { DIGIT_WIDTH };
        let left = anchor.x - width * [0.0, 0.5, 1.0][align as usize];
        self.content.set_fill_gray(BLACK).begin_text().next_line(left, self.height - anchor.y - 0.36 * size);
        let is_latin = |letter: char| u8::try_from(letter).is_ok();
        self.drawn.extend(text.chars().filter(|&letter| !is_latin(letter)));
        for (other, letters) in
            &text.chars().chunk_by(|&letter| (!is_latin(letter)).then(|| drawn_font::place_of(letter).0))
        {
            let name = other.as_ref().map_or(FONTS[font as usize], |name| Name(name.as_bytes()));
            self.content
                .set_font(name, size)
                .show(Str(&letters.map(|letter| drawn_font::place_of(letter).1).collect_vec()));
        }
        self.content.end_text();
    }
}
