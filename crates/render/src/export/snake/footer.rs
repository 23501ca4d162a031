//! The text under the board: the legend, and the reason for a move.

use tailchaser_common::words::{grouped, sentence};
use tailchaser_snake::review::Reason;
use unicode_width::UnicodeWidthStr;

use crate::scene::{
    Align, Canvas, LegendEntry, Overlay, OverlayChoice, Overlays, Palette, PixelRect, Point, TextStyle, wrap,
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
        Self {
            text: tr!("After move {moves}: {reason}", moves = grouped(moves), reason = sentence(&reason.headline)),
            is_faint: false,
        }
    }
}

pub(super) struct Footer<'a> {
    pub subtitle: Option<&'a Subtitle>,
    pub legend: OverlayChoice,
}

fn entry_starts(entries: &[LegendEntry]) -> impl Iterator<Item = (usize, usize)> {
    wrap(entries.iter().map(|entry| entry.symbol.chars().count() + 1 + tr!(entry.meaning).width()), 3, COLUMNS)
}

fn row_height(width: u32) -> u32 {
    width / ASPECT * 5 / 4
}

impl Footer<'_> {
    /// The height for text of this width.
    pub fn height(&self, width: u32) -> u32 {
        let rows = self.legend_rows() + self.subtitle.map_or(0, |_| SUBTITLE_ROWS);
        (2 * rows + usize::from(rows > 0)) as u32 * row_height(width) / 2
    }

    /// With a row for the marks that a reason adds.
    fn legend_rows(&self) -> usize {
        let rows = entry_starts(&Vec::from_iter(self.legend.legend())).last().map_or(0, |(row, _)| row + 1);
        rows + usize::from(self.legend.has(Overlay::Why) && self.subtitle.is_some())
    }

    pub fn paint(&self, canvas: &mut Canvas, strip: PixelRect, overlays: &Overlays, palette: &Palette) {
        let width = strip.size().width;
        let style = TextStyle { height: width / ASPECT, align: Align::Left, colour: palette.faint_text };
        let advance = canvas.text_width("0", style);
        let room = COLUMNS as f32 * advance;
        let lines = self.subtitle.map(|subtitle| canvas.lines(&subtitle.text, style, room, SUBTITLE_ROWS));
        let mut write = |text: &str, row: usize, column: usize, colour| {
            let offset = Point::new(column as f32 * advance, (row + 1) as f32 * row_height(width) as f32);
            canvas.text(text, strip.corners()[0] + offset, TextStyle { colour, ..style });
        };

        // A legend of just what is drawn would flicker, so that is only for a picture that stands still to be read.
        let drawn =
            self.subtitle.filter(|subtitle| !subtitle.is_faint && !subtitle.text.is_empty()).map(|_| overlays.legend());
        let entries: Vec<LegendEntry> = drawn.map_or_else(|| self.legend.legend().collect(), Iterator::collect);
        let starts = entry_starts(&entries).take_while(|(row, _)| *row < self.legend_rows());
        for (entry, (row, column)) in entries.iter().zip(starts) {
            write(entry.symbol, row, column, (entry.colour)(palette));
            write(tr!(entry.meaning), row, column + entry.symbol.chars().count() + 1, palette.faint_text);
        }
        let is_faint = self.subtitle.is_some_and(|subtitle| subtitle.is_faint);
        for (row, line) in lines.iter().flatten().enumerate() {
            write(line, self.legend_rows() + row, 0, if is_faint { palette.faint_text } else { palette.text });
        }
    }
}
