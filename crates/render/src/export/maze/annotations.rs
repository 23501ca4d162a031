//! The text round the maze: the solver, its pseudocode and stack, the legend, and the step in words.

use tailchaser_common::words::grouped;
use tailchaser_maze::{Animation, AnimationSpec, Coordinates, Frontier, Lane, Playback};

use super::{MazeAnnotations, page::PageLayout};
use crate::scene::{Align, Canvas, Colour, Legend, Palette, PixelRect, Point, TextStyle, legend, wrap};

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
    let mut writer = RowWriter { canvas, palette, text_height: text, area: indented(page.legend) };
    writer.legend(&legend(spec, annotations.numbers));
    if let Some(lane) = animation.single_lane() {
        writer.area = page.panel.shrunk(text);
        writer.title(lane.name(), &format!("step {}", grouped(lane.step() as u64)), palette.text);
        if annotations.pseudocode {
            writer.pseudocode(lane);
        }
        lane.search().into_iter().for_each(|search| writer.frontier(search));
        writer.area = indented(page.footer);
        return writer.sentence(&lane.sentence(), palette.text);
    }
    for (index, (lane, tile)) in animation.lanes.iter().zip(&page.tiles).enumerate() {
        writer.area = PixelRect { right: tile.caption.right - text, ..tile.caption };
        writer.title(lane.name(), &lane.status(), palette.series(index));
        writer.sentence(&lane.sentence(), palette.faint_text);
        if annotations.pseudocode {
            writer.area = PixelRect { top: tile.code.top + text / 2, ..tile.code };
            writer.pseudocode(lane);
        }
    }
}

/// Writes rows into an area, which shrinks by each.
struct RowWriter<'a> {
    canvas: &'a mut Canvas,
    palette: &'a Palette,
    text_height: i32,
    area: PixelRect,
}

impl RowWriter<'_> {
    fn row_height(&self) -> i32 {
        self.text_height * 3 / 2
    }

    fn next_row(&mut self) -> PixelRect {
        let row = PixelRect { bottom: self.area.top + self.row_height(), ..self.area };
        self.area.top = row.bottom;
        row
    }

    fn style(&self, align: Align, colour: Colour) -> TextStyle {
        TextStyle { height: self.text_height as u32, align, colour }
    }

    fn write(&mut self, row: PixelRect, align: Align, words: &str, colour: Colour) {
        let x = if align == Align::Left { row.left } else { row.right };
        self.canvas.text(words, Point::new(x as f32, row.centre().y), self.style(align, colour));
    }

    /// A row with a faint label on the left and a number on the right.
    fn statistic(&mut self, label: &str, number: usize) {
        let row = self.next_row();
        self.write(row, Align::Left, label, self.palette.faint_text);
        self.write(row, Align::Right, &grouped(number as u64), self.palette.text);
    }

    fn title(&mut self, name: &str, detail: &str, colour: Colour) {
        let row = self.next_row();
        let title = TextStyle { height: self.text_height as u32 * 4 / 3, ..self.style(Align::Left, colour) };
        self.canvas.text(name, Point::new(row.left as f32, row.centre().y), title);
        self.write(row, Align::Right, detail, self.palette.text);
        self.area.top += self.text_height / 2;
    }

    /// How many letters fit across the area.
    fn line_length(&mut self) -> usize {
        let advance = self.canvas.text_width("0", self.style(Align::Left, self.palette.text));
        (self.area.size().width as f32 / advance) as usize
    }

    /// In as many rows as it takes, in the middle of the area.
    fn legend(&mut self, legend: &Legend) {
        let (style, text) = (self.style(Align::Left, self.palette.faint_text), self.text_height);
        let widths =
            legend.iter().map(|(_, label)| text as usize * 3 / 2 + self.canvas.text_width(label, style) as usize);
        let starts: Vec<_> = wrap(widths, text as usize, self.area.size().width as usize).collect();
        let last_row = starts.last().map_or(0, |&(row, _)| row as i32);
        let top = self.area.centre().y as i32 - (last_row * self.row_height() + text) / 2;
        for (&(symbol, label), (row, x)) in legend.iter().zip(starts) {
            let (left, top) = (self.area.left + x as i32, top + row as i32 * self.row_height());
            let swatch = PixelRect { left, top, right: left + text, bottom: top + text };
            symbol.paint_swatch(self.canvas, swatch, self.palette);
            self.write(PixelRect { left: swatch.right + text / 2, ..swatch }, Align::Left, label, style.colour);
        }
    }

    /// A row on a tinted background, and the area inside it.
    fn tinted_row(&mut self, tint: Option<Colour>) -> PixelRect {
        let row = self.next_row();
        if let Some(tint) = tint {
            let highlight = PixelRect { top: row.top + 1, bottom: row.bottom - 1, ..row };
            self.canvas.fill_rounded(highlight, self.text_height / 4, self.palette.surface.mix(tint, 0.5));
        }
        row.shrunk(self.text_height / 2)
    }

    fn pseudocode(&mut self, lane: &Lane) {
        let lit = lane.current_line();
        for (number, line) in lane.pseudocode().iter().enumerate() {
            let is_lit = lit == Some(number);
            let inside = self.tinted_row(is_lit.then_some(self.palette.accent));
            self.write(inside, Align::Left, line, if is_lit { self.palette.text } else { self.palette.faint_text });
        }
        self.area.top += self.text_height / 2;
    }

    /// The cells that come out first, as many as there is room for.
    fn frontier(&mut self, search: &Playback) {
        let (frontier, length) = (search.solver().frontier(), search.frontier_len());
        self.statistic("visited", search.visited());
        if frontier == Frontier::Nothing {
            return;
        }
        self.statistic(&frontier.to_string(), length);
        let rows = self.area.size().height as usize / self.row_height().max(1) as usize;
        let listed = if length > rows { rows.saturating_sub(1) } else { length };
        for (index, cell) in search.frontier(0..listed).into_iter().enumerate() {
            let inside = self.tinted_row(Some(if index == 0 { self.palette.accent } else { self.palette.edge }));
            let (cell, score) = (Coordinates(cell).to_string(), search.score(cell));
            let detail = match score.filter(|_| frontier == Frontier::Heap) {
                Some(score) if cell.len() + score.sum().len() + 3 <= self.line_length() => score.sum(),
                Some(score) => score.value.to_string(),
                None => if index == 0 { frontier.first_label() } else { "" }.to_owned(),
            };
            self.write(inside, Align::Left, &cell, self.palette.text);
            self.write(inside, Align::Right, &detail, self.palette.text);
        }
        if listed < length {
            let (inside, more) = (self.tinted_row(None), format!("{} more", grouped((length - listed) as u64)));
            self.write(inside, Align::Left, &more, self.palette.faint_text);
        }
    }

    /// On one line, or broken at a space into two. It is set smaller if even two would not hold it.
    fn sentence(&mut self, sentence: &str, colour: Colour) {
        const SLACK: usize = 12;
        let (usual, area) = (self.text_height, self.area);
        self.text_height = usual.min(usual * 2 * self.line_length() as i32 / (sentence.len() + SLACK) as i32).max(1);
        let overflow = sentence.char_indices().nth(self.line_length()).map(|(at, _)| at);
        let is_inside_a_pair = |space: &usize| sentence[..*space].rfind('(') > sentence[..*space].rfind(')');
        let spaces = sentence[..overflow.unwrap_or(0)].rmatch_indices(' ');
        match spaces.map(|(space, _)| space).find(|space| !is_inside_a_pair(space)) {
            None => self.write(area, Align::Left, sentence, colour),
            Some(space) => {
                let (inside, middle) = (area.shrunk(usual / 3), area.centre().y as i32);
                let upper = PixelRect { top: inside.top, bottom: middle, ..area };
                self.write(upper, Align::Left, &sentence[..space], colour);
                let lower = PixelRect { top: middle, bottom: inside.bottom, ..area };
                self.write(lower, Align::Left, &sentence[space + 1..], colour);
            }
        }
        self.text_height = usual;
    }
}
