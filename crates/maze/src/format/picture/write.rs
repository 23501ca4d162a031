//! Writes a maze as a PNG, with its costs as shades of brown, and metadata with its size and ends.

use std::io::{self, Write};

use png::{BitDepth, ColorType, Encoder};
use serde::{Deserialize, Serialize};
use tailchaser_grid::Cell;

use crate::Maze;

pub(super) const METADATA_KEYWORD: &str = "tailchaser-maze";
/// We write about this many pixels a side, and at most [`MAX_CELL_PIXELS`] a cell.
const WRITTEN_SIDE: usize = 1024;
const MAX_CELL_PIXELS: usize = 32;
/// White, black, and a green and a blue that are light enough to read as passages.
const COLOURS: [[u8; 3]; 4] = [[255, 255, 255], [0, 0, 0], [90, 220, 120], [110, 180, 255]];

/// For the costs from 2 to 9. Each is a level of its own, and too pale to read as paint or as a wall.
pub(super) fn cost_colours() -> [[u8; 3]; 8] {
    [0, 1, 2, 3, 4, 5, 6, 7].map(|step| [253 - 8 * step, 239 - 12 * step, 204 - 11 * step])
}

/// What the pixels cannot say, kept in a text chunk. It gives the size in cells, so that it stays
/// true when the picture is enlarged.
#[derive(Serialize, Deserialize)]
pub(super) struct Metadata {
    pub width: usize,
    pub height: usize,
    pub entrance: Cell,
    pub exits: Vec<Cell>,
    /// The costs that the colours of the ends hide.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub costs: Vec<(Cell, u8)>,
}

pub(crate) fn write(maze: &Maze, out: impl Write) -> io::Result<()> {
    let (width, height) = (usize::from(maze.size().width()), usize::from(maze.size().height()));
    let pixels = (WRITTEN_SIDE / width.max(height)).clamp(1, MAX_CELL_PIXELS);
    let ends = maze.exits().iter().copied().chain([maze.entrance()]);
    let costs = ends.map(|end| (end, maze.cost(end))).filter(|&(_, cost)| cost > 1).collect();
    let metadata = Metadata { width, height, entrance: maze.entrance(), exits: maze.exits().to_vec(), costs };
    let (depth, shades) = if maze.has_costs() { (BitDepth::Four, 8) } else { (BitDepth::Two, 0) };

    let mut encoder = Encoder::new(out, (width * pixels) as u32, (height * pixels) as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette([&COLOURS, &cost_colours()[..shades]].concat().into_flattened());
    encoder.add_text_chunk(METADATA_KEYWORD.into(), serde_json::to_string(&metadata)?)?;

    let (bits, line_size) = (depth as usize, (width * pixels * depth as usize).div_ceil(8));
    let mut data = vec![0; line_size * height * pixels];
    for cell in maze.size().cells() {
        let colour = match (cell == maze.entrance(), maze.is_exit(cell)) {
            (true, _) => 2,
            (_, true) => 3,
            _ if maze.cost(cell) > 1 => 2 + maze.cost(cell),
            _ => u8::from(maze.grid().is_wall(cell)),
        };
        let span = |at: u16| usize::from(at) * pixels..(usize::from(at) + 1) * pixels;
        for y in span(cell.row) {
            span(cell.column).for_each(|x| data[y * line_size + x * bits / 8] |= colour << (8 - bits - x * bits % 8));
        }
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&data)?;
    Ok(writer.finish()?)
}
