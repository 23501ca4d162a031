//! Rows of text in a panel.

use unicode_width::UnicodeWidthStr;

use crate::scene::{Align, Canvas, Colour, Legend, Palette, PixelRect, Point, TextStyle, wrap};

/// Writes rows into an area, which shrinks by each.
pub(super) struct RowWriter<'a> {
    pub canvas: &'a mut Canvas,
    pub palette: &'a Palette,
    pub text_height: i32,
    pub area: PixelRect,
}

impl RowWriter<'_> {
    pub fn row_height(&self) -> i32 {
        self.text_height * 3 / 2
    }

    pub fn next_row(&mut self) -> PixelRect {
        let row = PixelRect { bottom: self.area.top + self.row_height(), ..self.area };
        self.area.top = row.bottom;
        row
    }

    pub fn style(&self, align: Align, colour: Colour) -> TextStyle {
        TextStyle { height: self.text_height as u32, align, colour }
    }

    /// How many more rows fit.
    pub fn rows_left(&self) -> usize {
        self.area.size().height as usize / self.row_height().max(1) as usize
    }

    /// It cuts short what does not fit, and gives the part of the row to the right of words that are set to the left.
    pub fn write(&mut self, row: PixelRect, align: Align, words: &str, colour: Colour) -> PixelRect {
        let (x, style) = (if align == Align::Left { row.left } else { row.right }, self.style(align, colour));
        let words = self.canvas.shortened(words, style, (row.right + self.text_height - row.left) as f32);
        self.canvas.text(&words, Point::new(x as f32, row.centre().y), style);
        PixelRect { left: row.left + self.canvas.text_width(&words, style) as i32, ..row }
    }

    pub fn title(&mut self, name: &str, detail: &str, colour: Colour) {
        let row = self.next_row();
        let title = TextStyle { height: self.text_height as u32 * 4 / 3, ..self.style(Align::Left, colour) };
        self.canvas.text(name, Point::new(row.left as f32, row.centre().y), title);
        self.write(row, Align::Right, detail, self.palette.text);
        self.area.top += self.text_height / 2;
    }

    /// How many letters fit across the area.
    pub fn line_length(&mut self) -> usize {
        let advance = self.canvas.text_width("0", self.style(Align::Left, self.palette.text));
        (self.area.size().width as f32 / advance) as usize
    }

    /// In as many rows as it takes, in the middle of the area.
    pub fn legend(&mut self, legend: &Legend) {
        let (style, text) = (self.style(Align::Left, self.palette.faint_text), self.text_height);
        let widths =
            legend.iter().map(|(_, label)| text as usize * 3 / 2 + self.canvas.text_width(label, style) as usize);
        let starts: Vec<_> = wrap(widths, text as usize, self.area.size().width as usize).collect();
        let last_row = starts.last().map_or(0, |&(row, _)| row as i32);
        let top = self.area.centre().y as i32 - (last_row * self.row_height() + text) / 2;
        for ((symbol, label), (row, x)) in legend.iter().zip(starts) {
            let (left, top) = (self.area.left + x as i32, top + row as i32 * self.row_height());
            let swatch = PixelRect { left, top, right: left + text, bottom: top + text };
            symbol.paint_swatch(self.canvas, swatch, self.palette);
            self.write(
                PixelRect { left: swatch.right + text / 2, right: self.area.right, ..swatch },
                Align::Left,
                label,
                style.colour,
            );
        }
    }

    /// A row on a tinted background, and the area inside it.
    pub fn tinted_row(&mut self, tint: Option<Colour>) -> PixelRect {
        let row = self.next_row();
        if let Some(tint) = tint {
            let highlight = PixelRect { top: row.top + 1, bottom: row.bottom - 1, ..row };
            self.canvas.fill_rounded(highlight, self.text_height / 4, self.palette.surface.mix(tint, 0.5));
        }
        row.shrunk(self.text_height / 2)
    }

    /// On one line, or broken into two. It is set smaller if even two would not hold it.
    pub fn sentence(&mut self, sentence: &str, colour: Colour) {
        const SLACK: usize = 12;
        let (usual, area) = (self.text_height, self.area);
        self.text_height = usual.min(usual * 2 * self.line_length() as i32 / (sentence.width() + SLACK) as i32).max(1);
        let length = self.line_length();
        let is_inside_a_pair = |at: usize| sentence[..at].rfind('(') > sentence[..at].rfind(')');
        let breaks = unicode_linebreak::linebreaks(sentence).map(|(at, _)| at).filter(|&at| !is_inside_a_pair(at));
        match breaks
            .take_while(|&at| sentence[..at].trim_end().width() <= length)
            .last()
            .filter(|&at| at < sentence.len())
        {
            None => _ = self.write(area, Align::Left, sentence, colour),
            Some(at) => {
                let (inside, middle) = (area.shrunk(usual / 3), area.centre().y as i32);
                let upper = PixelRect { top: inside.top, bottom: middle, ..area };
                self.write(upper, Align::Left, sentence[..at].trim_end(), colour);
                let lower = PixelRect { top: middle, bottom: inside.bottom, ..area };
                self.write(lower, Align::Left, &sentence[at..], colour);
            }
        }
        self.text_height = usual;
    }
}
