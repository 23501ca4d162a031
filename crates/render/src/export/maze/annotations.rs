//! The text round the maze: the solver, its pseudocode and stack, the legend, and the step in words.

use tailchaser_common::words::grouped;
use tailchaser_maze::{Animation, AnimationSpec, Coordinates, Frontier, Lane, Playback};

use super::{MazeAnnotations, page::PageLayout, rows::RowWriter};
use crate::scene::{Align, Canvas, Palette, PixelRect, legend};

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
    writer.area = page.panel.shrunk(text);
    if let Some(program) = animation.program() {
        writer.title(program.trace().name(), &tr!("step {step}", step = grouped(program.step() as u64)), palette.text);
        writer.program(program);
    }
    if let Some(lane) = animation.single_lane() {
        if lane.program().is_none() {
            writer.title(lane.name(), &tr!("step {step}", step = grouped(lane.step() as u64)), palette.text);
        }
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
        if !tile.code.is_empty() {
            writer.area = PixelRect { top: tile.code.top + text / 2, ..tile.code };
            writer.pseudocode(lane);
        }
    }
}

impl RowWriter<'_> {
    /// A row with a faint label on the left and a number on the right.
    fn statistic(&mut self, label: &str, number: usize) {
        let row = self.next_row();
        self.write(row, Align::Left, label, self.palette.faint_text);
        self.write(row, Align::Right, &grouped(number as u64), self.palette.text);
    }

    fn pseudocode(&mut self, lane: &Lane) {
        let lit = lane.current_line();
        for (number, line) in lane.pseudocode().iter().enumerate() {
            let is_lit = lit == Some(number);
            let inside = self.tinted_row(is_lit.then_some(self.palette.accent));
            self.write(
                inside,
                Align::Left,
                tr!(line),
                if is_lit { self.palette.text } else { self.palette.faint_text },
            );
        }
        self.area.top += self.text_height / 2;
    }

    /// The cells that come out first, as many as there is room for.
    fn frontier(&mut self, search: &Playback) {
        let (frontier, length) = (search.solver().frontier(), search.frontier_len());
        self.statistic(tr!("visited"), search.visited());
        if frontier == Frontier::Nothing {
            return;
        }
        self.statistic(frontier.in_words(), length);
        let rows = self.rows_left();
        let listed = if length > rows { rows.saturating_sub(1) } else { length };
        for (index, cell) in search.frontier(0..listed).into_iter().enumerate() {
            let inside = self.tinted_row(Some(if index == 0 { self.palette.accent } else { self.palette.edge }));
            let (cell, score) = (Coordinates(cell).to_string(), search.score(cell));
            let detail = match score.filter(|_| frontier == Frontier::Heap) {
                Some(score) if cell.len() + score.sum().len() + 3 <= self.line_length() => score.sum(),
                Some(score) => score.value.to_string(),
                None => if index == 0 { tr!(frontier.first_label()) } else { "" }.to_owned(),
            };
            self.write(inside, Align::Left, &cell, self.palette.text);
            self.write(inside, Align::Right, &detail, self.palette.text);
        }
        if listed < length {
            let (inside, more) =
                (self.tinted_row(None), tr!("{count} more", count = grouped((length - listed) as u64)));
            self.write(inside, Align::Left, &more, self.palette.faint_text);
        }
    }
}
