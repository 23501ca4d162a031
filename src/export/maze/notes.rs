//! What stands round the maze: the solver, its stack, the legend, and the step in words.

use indicatif::HumanCount;

use super::sheet::Sheet;
use crate::{
    maze::{Frontier, Playback},
    scene::{Align, Canvas, Colour, Palette, PixelRect, Point, Symbol, TextStyle},
};

pub(super) fn paint(canvas: &mut Canvas, sheet: &Sheet, playback: &Playback, palette: &Palette) {
    canvas.fill(sheet.panel, palette.surface);
    canvas.fill(sheet.footer, palette.surface);
    canvas.fill(PixelRect { bottom: sheet.footer.top + 1, ..sheet.footer }, palette.edge);

    let text = sheet.text_height as i32;
    let mut pen = Pen { canvas, palette, text, room: sheet.panel.shrunk(text) };
    pen.heading(playback);
    pen.legend(playback.solver().frontier());
    pen.frontier(playback);
    pen.room = PixelRect { left: text, right: sheet.footer.right - text, ..sheet.footer };
    pen.sentence(&playback.sentence());
}

/// Writes rows into a room, which shrinks by each.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    palette: &'a Palette,
    /// The height of a line of text.
    text: i32,
    room: PixelRect,
}

impl Pen<'_> {
    fn row_height(&self) -> i32 {
        self.text * 3 / 2
    }

    fn next_row(&mut self) -> PixelRect {
        let row = PixelRect { bottom: self.room.top + self.row_height(), ..self.room };
        self.room.top = row.bottom;
        row
    }

    fn style(&self, align: Align, colour: Colour) -> TextStyle {
        TextStyle { height: self.text as u32, align, colour }
    }

    fn write(&mut self, row: PixelRect, align: Align, words: &str, colour: Colour) {
        let x = if align == Align::Left { row.left } else { row.right };
        self.canvas.text(words, Point::new(x as f32, row.centre().y), self.style(align, colour));
    }

    /// A row with a faint label on the left and a number on the right.
    fn figure(&mut self, label: &str, number: usize) {
        let row = self.next_row();
        self.write(row, Align::Left, label, self.palette.faint_text);
        self.write(row, Align::Right, &HumanCount(number as u64).to_string(), self.palette.text);
    }

    fn heading(&mut self, playback: &Playback) {
        let row = self.next_row();
        let title = TextStyle { height: self.text as u32 * 4 / 3, ..self.style(Align::Left, self.palette.text) };
        self.canvas.text(playback.solver().name(), Point::new(row.left as f32, row.centre().y), title);
        self.room.top += self.text / 2;
        self.figure("step", playback.step());
        self.figure("visited", playback.visited());
    }

    /// At the foot of the room.
    fn legend(&mut self, frontier: Frontier) {
        for symbol in Symbol::legend(frontier).into_iter().rev() {
            let row = PixelRect { top: self.room.bottom - self.text * 4 / 3, ..self.room };
            let swatch = PixelRect { right: row.left + self.text, bottom: row.top + self.text, ..row };
            symbol.paint_swatch(self.canvas, swatch, self.palette);
            let label = PixelRect { left: swatch.right + self.text / 2, ..swatch };
            self.write(label, Align::Left, symbol.label(), self.palette.faint_text);
            self.room.bottom = row.top;
        }
        self.room.bottom -= self.text / 2;
    }

    /// The cells that come out first, as many as there is room for.
    fn frontier(&mut self, playback: &Playback) {
        let (frontier, length) = (playback.solver().frontier(), playback.frontier_len());
        self.figure(&frontier.to_string(), length);
        let rows = self.room.size().height as usize / self.row_height().max(1) as usize;
        let shown = if length > rows { rows.saturating_sub(1) } else { length };
        for (place, waiting) in playback.frontier(0..shown).into_iter().enumerate() {
            let row = self.next_row();
            let tint = if place == 0 { self.palette.accent } else { self.palette.edge };
            let chip = PixelRect { top: row.top + 1, bottom: row.bottom - 1, ..row };
            self.canvas.rounded(chip, self.text / 4, self.palette.surface.mix(tint, 0.5));
            let inside = row.shrunk(self.text / 2);
            let cell = format!("({}, {})", waiting.cell.row, waiting.cell.column);
            self.write(inside, Align::Left, &cell, self.palette.text);
            let note = waiting.priority.map(|priority| priority.to_string());
            self.write(
                inside,
                Align::Right,
                note.as_deref().unwrap_or(if place == 0 { frontier.first_label() } else { "" }),
                self.palette.text,
            );
        }
        if shown < length {
            let (row, more) = (self.next_row(), format!("{} more", HumanCount((length - shown) as u64)));
            self.write(row.shrunk(self.text / 2), Align::Left, &more, self.palette.faint_text);
        }
    }

    /// On one line, or broken at a space into two.
    fn sentence(&mut self, sentence: &str) {
        let letter = self.canvas.text_width("0", self.style(Align::Left, self.palette.text));
        let letters = (self.room.size().width as f32 / letter) as usize;
        let overflow = sentence.char_indices().nth(letters).map(|(at, _)| at);
        let Some(space) = overflow.and_then(|at| sentence[..at].rfind(' ')) else {
            return self.write(self.room, Align::Left, sentence, self.palette.text);
        };
        let (inside, middle) = (self.room.shrunk(self.text / 3), self.room.centre().y as i32);
        let halves = [
            PixelRect { top: inside.top, bottom: middle, ..self.room },
            PixelRect { top: middle, bottom: inside.bottom, ..self.room },
        ];
        for (half, words) in halves.into_iter().zip([&sentence[..space], &sentence[space + 1..]]) {
            self.write(half, Align::Left, words, self.palette.text);
        }
    }
}
