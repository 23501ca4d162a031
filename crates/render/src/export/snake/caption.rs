//! The strip under the board: who plays, the snake's length and the moves made.

use tailchaser_common::words::{grouped, plain_line};
use tailchaser_snake::game::{Outcome, Position};

use crate::scene::{Align, Canvas, Colour, Palette, PixelRect, PixelSize, Point, TextStyle};

/// More letters of a name than any strip has room for.
const MAX_NAME_LETTERS: usize = 40;

/// What a caption says that the position does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    pub player: String,
    pub outcome: Outcome,
    /// Whether the game ends here because its strategy gave up.
    pub has_failed: bool,
}

impl Caption {
    /// The narrowest picture in which the figures leave room for a name.
    pub(super) const MIN_WIDTH: u32 = 400;

    /// The height of the strip in a picture of this width.
    pub(super) fn height(width: u32) -> u32 {
        (width / 14).max(30)
    }

    pub(super) fn paint(&self, canvas: &mut Canvas, strip: PixelRect, position: &Position, palette: &Palette) {
        let height = strip.size().height;
        let bar =
            PixelRect::at(strip.left, strip.top + height as i32 / 5, PixelSize::new(strip.size().width, height / 9));
        paint_length_bar(canvas, bar, position.length() as f32 / position.floor_cells() as f32, palette);

        let middle = strip.top as f32 + height as f32 * 0.74;
        let style = |colour| TextStyle { height: height * 4 / 9, align: Align::Right, colour };
        let (bright, faint) = (style(palette.text), style(palette.faint_text));
        let (moves, cells) = (grouped(position.moves()), position.floor_cells().to_string());
        // Padded, so that the words stand still while the numbers grow.
        let figures = [
            (format!("{} ", tr!("length")), faint),
            (format!("{:>1$}", position.length(), cells.len()), bright),
            (format!("/{cells}  {} ", tr!("before a count of moves" => "move")), faint),
            (format!("{moves:>0$}", cells.len() * 2 + 1), bright),
        ];
        let mut right = strip.right as f32;
        for (text, style) in figures.iter().rev() {
            canvas.text(text, Point::new(right, middle), *style);
            right -= canvas.text_width(text, *style);
        }

        let (ending, colour) = match self.outcome {
            _ if self.has_failed => (format!(" {}", tr!("failed")), palette.danger),
            Outcome::Unfinished => (String::new(), palette.text),
            Outcome::Won => (format!(" {}", self.outcome.in_words()), palette.success),
            lost => (format!(" {}", lost.in_words()), palette.danger),
        };
        let room = right - strip.left as f32 - canvas.text_width(&format!("{ending} "), bright);
        let name = canvas.shortened(&plain_line(&self.player, MAX_NAME_LETTERS), bright, room);
        let mut left = strip.left as f32;
        for (text, colour) in [(name, palette.text), (ending, colour)] {
            canvas.text(&text, Point::new(left, middle), TextStyle { align: Align::Left, ..style(colour) });
            left += canvas.text_width(&text, bright);
        }
    }
}

/// A bar in the snake's colours, as long as its share of the board.
fn paint_length_bar(canvas: &mut Canvas, bar: PixelRect, share: f32, palette: &Palette) {
    let width = bar.size().width as f32;
    canvas.fill(bar, palette.edge);
    let filled = PixelRect { right: bar.left + (width * share).round() as i32, ..bar };
    canvas.shade(filled, |point| (Colour::along(&palette.snake, (bar.right as f32 - point.x) / width), 1.0));
}
