//! Writes a maze as a PNG, with a note of its size and ends.

use std::io::{self, Write};

use png::{BitDepth, ColorType, Encoder};
use serde::{Deserialize, Serialize};

use crate::{grid::Cell, maze::Maze};

pub(super) const NOTE_KEYWORD: &str = "tailchaser-maze";
/// We write about this many pixels a side, and at most [`MAX_CELL_PIXELS`] a cell.
const WRITTEN_SIDE: usize = 1024;
const MAX_CELL_PIXELS: usize = 32;
/// White, black, and a green and a blue that are light enough to read as passages.
const COLOURS: [u8; 12] = [255, 255, 255, 0, 0, 0, 90, 220, 120, 110, 180, 255];

/// What the pixels cannot say, kept in a text chunk. It gives the size in cells, so that it stays
/// true when the picture is enlarged.
#[derive(Serialize, Deserialize)]
pub(super) struct Note {
    pub width: usize,
    pub height: usize,
    pub entrance: Cell,
    pub exits: Vec<Cell>,
}

pub fn write(maze: &Maze, out: impl Write) -> io::Result<()> {
    let (width, height) = (usize::from(maze.size().width()), usize::from(maze.size().height()));
    let pixels = (WRITTEN_SIDE / width.max(height)).clamp(1, MAX_CELL_PIXELS);
    let note = Note { width, height, entrance: maze.entrance(), exits: maze.exits().to_vec() };

    let mut encoder = Encoder::new(out, (width * pixels) as u32, (height * pixels) as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Two);
    encoder.set_palette(&COLOURS[..]);
    encoder.add_text_chunk(NOTE_KEYWORD.into(), serde_json::to_string(&note)?)?;

    let line_size = (width * pixels).div_ceil(4);
    let mut data = vec![0; line_size * height * pixels];
    for cell in maze.size().cells() {
        let colour = match (cell == maze.entrance(), maze.is_exit(cell)) {
            (true, _) => 2,
            (_, true) => 3,
            _ => u8::from(maze.grid().is_wall(cell)),
        };
        let span = |at: u16| usize::from(at) * pixels..(usize::from(at) + 1) * pixels;
        for y in span(cell.row) {
            span(cell.column).for_each(|x| data[y * line_size + x / 4] |= colour << (6 - 2 * (x % 4)));
        }
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&data)?;
    Ok(writer.finish()?)
}
