//! The text under the board: the legend, and the reason for a move.

use tailchaser_common::words::grouped;
use tailchaser_snake::review::Reason;

use crate::scene::{
    Align, Canvas, LegendEntry, Overlay, OverlayChoice, Overlays, Palette, PixelRect, Point, TextStyle,
};

/// The letters grow with the picture, so that a line always holds this many.
const COLUMNS: usize = 58;
/// A line is this many times as wide as its letters are high.
const ASPECT: u32 = 30;
const SUBTITLE_ROWS: usize = 3;

/// A reason that names its move, since it stays while the snake goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subtitle {
    pub text: String,
    /// Whether the picture has gone on from that move.
    pub is_faint: bool,
}

impl Subtitle {
    pub const NONE: Self = Self { text: String::new(), is_faint: false };

    pub fn new(moves: u64, reason: &Reason) -> Self {
        Self { text: format!("After move {}: {}.", grouped(moves), reason.headline), is_faint: false }
    }
}

pub(super) struct Notes<'a> {
    pub subtitle: Option<&'a Subtitle>,
    pub legend: OverlayChoice,
}

/// The row and column at which each piece of this many letters starts, when pieces are `gap` apart.
fn flow(lengths: impl Iterator<Item = usize>, gap: usize) -> impl Iterator<Item = (usize, usize)> {
    lengths.scan((0, 0), move |(row, column), length| {
        if *column > 0 && *column + length > COLUMNS {
            (*row, *column) = (*row + 1, 0);
        }
        Some((*row, std::mem::replace(column, *column + length + gap)))
    })
}

fn places(keys: &[LegendEntry]) -> impl Iterator<Item = (usize, usize)> {
    flow(keys.iter().map(|key| key.symbol.chars().count() + 1 + key.meaning.len()), 3)
}

fn row_height(width: u32) -> u32 {
    width / ASPECT * 5 / 4
}

impl Notes<'_> {
    /// The height for text of this width.
    pub fn height(&self, width: u32) -> u32 {
        let rows = self.legend_rows() + self.subtitle.map_or(0, |_| SUBTITLE_ROWS);
        (2 * rows + usize::from(rows > 0)) as u32 * row_height(width) / 2
    }

    /// With a row for the marks that a reason adds.
    fn legend_rows(&self) -> usize {
        let rows = places(&Vec::from_iter(self.legend.legend())).last().map_or(0, |(row, _)| row + 1);
        rows + usize::from(self.legend.has(Overlay::Why) && self.subtitle.is_some())
    }

    pub fn paint(&self, canvas: &mut Canvas, strip: PixelRect, overlays: &Overlays, palette: &Palette) {
        let width = strip.size().width;
        let style = TextStyle { height: width / ASPECT, align: Align::Left, colour: palette.faint_text };
        let advance = canvas.text_width("0", style);
        let mut write = |text: &str, row: usize, column: usize, colour| {
            let place = Point::new(column as f32 * advance, (row + 1) as f32 * row_height(width) as f32);
            canvas.text(text, strip.corners()[0] + place, TextStyle { colour, ..style });
        };

        // The keys of just what is drawn would flicker, so they are for a picture that stands still to be read.
        let drawn =
            self.subtitle.filter(|subtitle| !subtitle.is_faint && !subtitle.text.is_empty()).map(|_| overlays.legend());
        let keys: Vec<LegendEntry> = drawn.map_or_else(|| self.legend.legend().collect(), Iterator::collect);
        for (key, (row, column)) in keys.iter().zip(places(&keys)).filter(|(_, (row, _))| *row < self.legend_rows()) {
            write(key.symbol, row, column, (key.colour)(palette));
            write(key.meaning, row, column + key.symbol.chars().count() + 1, palette.faint_text);
        }
        if let Some(Subtitle { text, is_faint }) = self.subtitle {
            let colour = if *is_faint { palette.faint_text } else { palette.text };
            let places = flow(text.split_whitespace().map(|word| word.chars().count()), 1);
            for (word, (row, column)) in
                text.split_whitespace().zip(places).filter(|(_, (row, _))| *row < SUBTITLE_ROWS)
            {
                write(word, self.legend_rows() + row, column, colour);
            }
        }
    }
}
