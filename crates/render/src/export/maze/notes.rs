//! What stands round the maze: the solver, its pseudocode and stack, the legend, and the step in words.

use tailchaser_common::words::grouped;
use tailchaser_maze::{Animation, AnimationSpec, Coordinates, Frontier, Lane, Playback};

use super::{MazeAnnotations, page::PageLayout};
use crate::scene::{Align, Canvas, Colour, Legend, Palette, PixelRect, Point, TextStyle, legend};

pub(super) fn paint(
    canvas: &mut Canvas,
    page: &PageLayout,
    spec: &AnimationSpec,
    animation: &Animation,
    annotations: MazeAnnotations,
    palette: &Palette,
) {
    [page.panel, page.legend, page.footer].into_iter().for_each(|part| canvas.fill(part, palette.surface));
    for part in [page.legend, page.footer] {
        canvas.fill(PixelRect { bottom: part.top + 1, ..part }, palette.edge);
    }
    let text = page.text_height as i32;
    let indented = |part: PixelRect| PixelRect { left: text, right: part.right - text, ..part };
    let mut pen = Pen { canvas, palette, text, room: indented(page.legend) };
    pen.legend(&legend(spec, annotations.numbers));
    if let Some(lane) = animation.single_lane() {
        pen.room = page.panel.shrunk(text);
        pen.title(lane.name(), &format!("step {}", grouped(lane.step() as u64)), palette.text);
        if annotations.pseudocode {
            pen.pseudocode(lane);
        }
        lane.search().into_iter().for_each(|search| pen.frontier(search));
        pen.room = indented(page.footer);
        return pen.sentence(&lane.sentence(), palette.text);
    }
    for (index, (lane, tile)) in animation.lanes.iter().zip(&page.tiles).enumerate() {
        pen.room = PixelRect { right: tile.caption.right - text, ..tile.caption };
        pen.title(lane.name(), &lane.status(), palette.series(index));
        pen.sentence(&lane.sentence(), palette.faint_text);
        if annotations.pseudocode {
            pen.room = PixelRect { top: tile.code.top + text / 2, ..tile.code };
            pen.pseudocode(lane);
        }
    }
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
        self.write(row, Align::Right, &grouped(number as u64), self.palette.text);
    }

    fn title(&mut self, name: &str, note: &str, colour: Colour) {
        let row = self.next_row();
        let title = TextStyle { height: self.text as u32 * 4 / 3, ..self.style(Align::Left, colour) };
        self.canvas.text(name, Point::new(row.left as f32, row.centre().y), title);
        self.write(row, Align::Right, note, self.palette.text);
        self.room.top += self.text / 2;
    }

    /// How many letters fit across the room.
    fn letters(&mut self) -> usize {
        (self.room.size().width as f32 / self.canvas.text_width("0", self.style(Align::Left, self.palette.text)))
            as usize
    }

    /// In as many rows as it takes, in the middle of the room.
    fn legend(&mut self, legend: &Legend) {
        let (mut places, mut x, mut row) = (Vec::new(), 0, 0);
        for (_, label) in legend {
            let width =
                self.text * 3 / 2 + self.canvas.text_width(label, self.style(Align::Left, self.palette.text)) as i32;
            (x, row) = if x > 0 && x + width > self.room.size().width as i32 { (0, row + 1) } else { (x, row) };
            places.push((x, row));
            x += width + self.text;
        }
        let top = self.room.centre().y as i32 - (row * self.row_height() + self.text) / 2;
        for (&(symbol, label), (x, row)) in legend.iter().zip(places) {
            let (left, top) = (self.room.left + x, top + row * self.row_height());
            let swatch = PixelRect { left, top, right: left + self.text, bottom: top + self.text };
            symbol.paint_swatch(self.canvas, swatch, self.palette);
            self.write(
                PixelRect { left: swatch.right + self.text / 2, ..swatch },
                Align::Left,
                label,
                self.palette.faint_text,
            );
        }
    }

    /// A row on a tinted ground, and the room inside it.
    fn chip(&mut self, tint: Option<Colour>) -> PixelRect {
        let row = self.next_row();
        if let Some(tint) = tint {
            let chip = PixelRect { top: row.top + 1, bottom: row.bottom - 1, ..row };
            self.canvas.rounded(chip, self.text / 4, self.palette.surface.mix(tint, 0.5));
        }
        row.shrunk(self.text / 2)
    }

    fn pseudocode(&mut self, lane: &Lane) {
        let lit = lane.current_line();
        for (number, line) in lane.pseudocode().iter().enumerate() {
            let is_lit = lit == Some(number);
            let inside = self.chip(is_lit.then_some(self.palette.accent));
            self.write(inside, Align::Left, line, if is_lit { self.palette.text } else { self.palette.faint_text });
        }
        self.room.top += self.text / 2;
    }

    /// The cells that come out first, as many as there is room for.
    fn frontier(&mut self, search: &Playback) {
        let (frontier, length) = (search.solver().frontier(), search.frontier_len());
        self.figure("visited", search.visited());
        if frontier == Frontier::Nothing {
            return;
        }
        self.figure(&frontier.to_string(), length);
        let rows = self.room.size().height as usize / self.row_height().max(1) as usize;
        let shown = if length > rows { rows.saturating_sub(1) } else { length };
        for (place, cell) in search.frontier(0..shown).into_iter().enumerate() {
            let inside = self.chip(Some(if place == 0 { self.palette.accent } else { self.palette.edge }));
            let (cell, score) = (Coordinates(cell).to_string(), search.score(cell));
            let note = match score.filter(|_| frontier == Frontier::Heap) {
                Some(score) if cell.len() + score.sum().len() + 3 <= self.letters() => score.sum(),
                Some(score) => score.value.to_string(),
                None => if place == 0 { frontier.first_label() } else { "" }.to_owned(),
            };
            self.write(inside, Align::Left, &cell, self.palette.text);
            self.write(inside, Align::Right, &note, self.palette.text);
        }
        if shown < length {
            let (inside, more) = (self.chip(None), format!("{} more", grouped((length - shown) as u64)));
            self.write(inside, Align::Left, &more, self.palette.faint_text);
        }
    }

    /// On one line, or broken at a space into two. It is set smaller if even two would not hold it.
    fn sentence(&mut self, sentence: &str, colour: Colour) {
        const SLACK: usize = 12;
        let (usual, room) = (self.text, self.room);
        self.text = usual.min(usual * 2 * self.letters() as i32 / (sentence.len() + SLACK) as i32).max(1);
        let overflow = sentence.char_indices().nth(self.letters()).map(|(at, _)| at);
        let is_inside_a_pair = |space: &usize| sentence[..*space].rfind('(') > sentence[..*space].rfind(')');
        let spaces = sentence[..overflow.unwrap_or(0)].rmatch_indices(' ');
        match spaces.map(|(space, _)| space).find(|space| !is_inside_a_pair(space)) {
            None => self.write(room, Align::Left, sentence, colour),
            Some(space) => {
                let (inside, middle) = (room.shrunk(usual / 3), room.centre().y as i32);
                self.write(
                    PixelRect { top: inside.top, bottom: middle, ..room },
                    Align::Left,
                    &sentence[..space],
                    colour,
                );
                let lower = PixelRect { top: middle, bottom: inside.bottom, ..room };
                self.write(lower, Align::Left, &sentence[space + 1..], colour);
            }
        }
        self.text = usual;
    }
}
