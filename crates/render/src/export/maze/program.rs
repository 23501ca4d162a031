//! The panel beside a user's program: its source, its variables and what it has printed.

use tailchaser_common::words;
use tailchaser_maze::program::{RETURNED, TracePlayback};
use unicode_width::UnicodeWidthStr;

use super::rows::RowWriter;
use crate::scene::{Align, CellStyle, PixelRect};

const MAX_VARIABLES: usize = 8;
const PRINTED_ROWS: usize = 3;

impl RowWriter<'_> {
    /// Each part has the same rows at every step, so that nothing jumps.
    pub(super) fn program(&mut self, program: &TracePlayback) {
        let variables: Vec<_> =
            program.rows().into_iter().filter(|row| !row.is_hidden && row.name != RETURNED).collect();
        let rows = self.rows_left();
        let printed_rows = if program.trace().printed().is_empty() { 0 } else { PRINTED_ROWS.min(rows / 6) };
        let variable_rows = (variables.len() + 1).min(MAX_VARIABLES).min(rows / 3);
        self.source(program, rows.saturating_sub(variable_rows + printed_rows + 1));

        let top = self.area.top;
        for row in program.rows().into_iter().filter(|row| !row.is_hidden).take(variable_rows) {
            let (line, text) = (self.next_row(), self.text_height);
            let swatch = PixelRect {
                top: line.top + text / 4,
                right: line.left + text,
                bottom: line.top + text * 5 / 4,
                ..line
            };
            row.glyph
                .into_iter()
                .for_each(|glyph| CellStyle::Variable(glyph).paint_swatch(self.canvas, swatch, self.palette));
            let colour = if row.is_in_scope { self.palette.text } else { self.palette.faint_text };
            let rest = self.write(PixelRect { left: swatch.right + text / 2, ..line }, Align::Left, &row.name, colour);
            let letters = self.line_length().saturating_sub(row.name.width() + row.summary.width() + 7);
            let list = if row.has_list { row.list(letters) } else { String::new() };
            let detail = if list.is_empty() { row.summary } else { tr!("{summary}: {list}", summary = row.summary) };
            self.write(
                PixelRect { left: rest.left + text * 2 / 3, ..rest },
                Align::Left,
                &detail,
                self.palette.faint_text,
            );
        }
        self.area.top = top + variable_rows as i32 * self.row_height() + self.text_height / 4;

        let box_bottom = self.area.top + printed_rows as i32 * self.row_height();
        if printed_rows > 0 {
            self.canvas.fill_rounded(
                PixelRect { bottom: box_bottom, ..self.area },
                self.text_height / 4,
                self.palette.background,
            );
        }
        let last: Vec<&str> = program.printed().lines().rev().take(printed_rows).collect();
        for line in last.into_iter().rev() {
            let (inside, line) = (self.tinted_row(None), String::from_iter(line.chars().take(2000)));
            self.write(inside, Align::Left, &words::terminal_line(&line).replace('\t', " "), self.palette.text);
        }
    }

    /// As many lines as fit. It turns a page only when the lit line leaves the last, which keeps a loop still.
    fn source(&mut self, program: &TracePlayback, rows: usize) {
        let (source, lit) = (program.trace().source(), program.current_line());
        let (usual, room) = (self.text_height, rows as i32 * self.row_height());
        self.text_height = (usual * 7 / 8).max(1);
        let rows = (room / self.row_height()) as usize;
        let first = program.first_line_of_page(rows);
        let (digits, top) = (source.len().max(1).ilog10() as usize + 1, self.area.top);
        let is_error = program.is_finished() && program.trace().answer().error.is_some();
        for (number, line) in source.iter().enumerate().skip(first).take(rows) {
            let is_lit = lit == Some(number);
            let inside =
                self.tinted_row(is_lit.then_some(if is_error { self.palette.danger } else { self.palette.accent }));
            let faint = self.palette.faint_text.mix(self.palette.surface, if is_lit { 0.0 } else { 0.4 });
            let rest = self.write(inside, Align::Left, &format!("{:>digits$} ", number + 1), faint);
            self.write(rest, Align::Left, line, if is_lit { self.palette.text } else { self.palette.faint_text });
        }
        self.text_height = usual;
        self.area.top = self.area.top.min(top + room) + usual / 2;
    }
}
