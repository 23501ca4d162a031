//! PNG pictures: dark is a wall, at a whole number of pixels a cell.

use std::{
    io::{self, Cursor, Write},
    num::NonZeroU16,
    ops::Range,
};

use png::{BitDepth, ColorType, Decoder, Encoder, Transformations};
use serde::{Deserialize, Serialize};

use super::{
    Draft, Fault, ReadError,
    rows::{MAX_SIDE, Rows, Tile},
};
use crate::{grid::Cell, maze::Maze};

pub(super) const SIGNATURE: &[u8] = b"\x89PNG";

/// The text chunk that marks an exported picture, whose legend and colours would read as walls.
pub(crate) const ILLUSTRATION_KEYWORD: &str = "tailchaser-illustration";
const NOTE_KEYWORD: &str = "tailchaser-maze";
/// Shades that are neither near black nor near white. A maze has a few for its marks, and text or a blur has many.
const MIDDLE_SHADES: Range<usize> = 48..208;
const MAX_MIDDLE_SHADES: usize = 16;
/// The largest maze at two pixels a cell.
const MAX_PIXELS: usize = 4 * MAX_SIDE * MAX_SIDE;
/// We write about this many pixels a side, and at most [`MAX_CELL_PIXELS`] a cell.
const WRITTEN_SIDE: usize = 1024;
const MAX_CELL_PIXELS: usize = 32;
/// White, black, and a green and a blue that are light enough to read as passages.
const COLOURS: [u8; 12] = [255, 255, 255, 0, 0, 0, 90, 220, 120, 110, 180, 255];

/// What the pixels cannot say, kept in a text chunk. It gives the size in cells, so that it stays
/// true when the picture is enlarged.
#[derive(Serialize, Deserialize)]
struct Note {
    width: usize,
    height: usize,
    entrance: Cell,
    exits: Vec<Cell>,
}

pub(super) fn read(bytes: &[u8], cell_pixels: Option<NonZeroU16>) -> Result<Draft, ReadError> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let header = decoder.read_header_info().map_err(Fault::Png)?;
    let (width, height) = (header.width as usize, header.height as usize);
    let too_large = || Fault::TooLarge(format!("the picture is {width}x{height} pixels"));
    // An interlaced picture cannot be read a row at a time.
    let most_pixels = if header.interlaced { MAX_PIXELS / 4 } else { MAX_PIXELS };
    let largest_cell = cell_pixels.map_or(common_divisor(width, height), |pixels| pixels.get().into());
    if width.saturating_mul(height) > most_pixels || width.max(height) > MAX_SIDE * largest_cell {
        return Err(too_large().into());
    }
    let damaged = |error| if width.max(height) > MAX_SIDE { too_large() } else { Fault::Png(error) };
    let mut reader = decoder.read_info().map_err(damaged)?;

    let texts = &reader.info().uncompressed_latin1_text;
    if texts.iter().any(|chunk| chunk.keyword == ILLUSTRATION_KEYWORD) {
        return Err(Fault::Illustration.into());
    }
    let mut notes = texts.iter().filter(|chunk| chunk.keyword == NOTE_KEYWORD);
    let note = notes.find_map(|chunk| serde_json::from_str::<Note>(&chunk.text).ok());
    let noted = note.as_ref().and_then(|note| {
        let pixels = width.checked_div(note.width)?;
        (note.width * pixels == width && note.height.checked_mul(pixels) == Some(height)).then_some(pixels)
    });
    let given = cell_pixels.map(|pixels| usize::from(pixels.get())).or(noted);
    if given.is_some_and(|pixels| width % pixels != 0 || height % pixels != 0) {
        let fault =
            format!("the picture is {width}x{height} pixels, which cells of {largest_cell} pixels do not divide");
        return Err(Fault::Malformed(fault).into());
    }

    let mut bands = Bands {
        bands: Vec::new(),
        cell_pixels: given.unwrap_or(largest_cell),
        is_given: given.is_some(),
        shades: [false; 256],
    };
    let samples = reader.output_color_type().0.samples();
    let mut add = |y, row: &[u8]| {
        bands.add(y, row, samples);
        if width.max(height) > MAX_SIDE * bands.cell_pixels { Err(too_large()) } else { Ok(()) }
    };
    if reader.info().interlaced {
        let mut pixels = vec![0; reader.output_buffer_size().ok_or_else(too_large)?];
        let line_size = reader.next_frame(&mut pixels).map_err(damaged)?.line_size;
        pixels.chunks_exact(line_size).enumerate().try_for_each(|(y, row)| add(y, row))?;
    } else {
        let mut y = 0;
        while let Some(row) = reader.next_row().map_err(damaged)? {
            add(y, row.data())?;
            y += 1;
        }
    }

    let mut draft = bands.into_draft(height)?;
    if let Some(note) = note.filter(|_| noted == given && given.is_some()) {
        // Someone may have painted over an end since.
        draft.entrance = Some(note.entrance).filter(|&cell| !draft.grid.is_wall(cell));
        draft.exits = note.exits.into_iter().filter(|&cell| !draft.grid.is_wall(cell)).collect();
    }
    Ok(draft)
}

/// A picture in black and white, with each run of equal rows held once.
struct Bands {
    /// The first row of each run, and which of its pixels are dark.
    bands: Vec<(usize, Vec<bool>)>,
    /// Unless it is given, the largest that fits every edge so far.
    cell_pixels: usize,
    is_given: bool,
    /// Whether any pixel has each [`darkness`].
    shades: [bool; 256],
}

impl Bands {
    fn add(&mut self, y: usize, row: &[u8], samples: usize) {
        // With a given cell size only the middle of each cell counts, so blurred edges do no harm.
        if self.is_given && y % self.cell_pixels != self.cell_pixels / 2 {
            return;
        }
        let shades = row.chunks_exact(samples).map(darkness).inspect(|&shade| self.shades[usize::from(shade)] = true);
        let dark: Vec<bool> = shades.map(|shade| shade >= 128).collect();
        if self.bands.last().is_none_or(|(_, last)| *last != dark) {
            if !self.is_given && self.cell_pixels > 1 {
                let edges = (1..dark.len()).filter(|&x| dark[x] != dark[x - 1]);
                self.cell_pixels = edges.chain([y]).fold(self.cell_pixels, common_divisor);
            }
            self.bands.push((y, dark));
        }
    }

    fn into_draft(self, height: usize) -> Result<Draft, ReadError> {
        // Any picture at all fits cells of one pixel.
        let middle_shades = self.shades[MIDDLE_SHADES].iter().filter(|&&seen| seen).count();
        if !self.is_given && self.cell_pixels == 1 && middle_shades > MAX_MIDDLE_SHADES {
            return Err(Fault::Shaded.into());
        }
        let (mut rows, middle) = (Rows::default(), self.cell_pixels / 2);
        for y in (middle..height).step_by(self.cell_pixels) {
            let band = self.bands[..self.bands.partition_point(|&(first, _)| first <= y)].last();
            for &dark in band.iter().flat_map(|(_, dark)| dark.iter().skip(middle).step_by(self.cell_pixels)) {
                rows.push(if dark { Tile::Wall } else { Tile::Passage }, y)?;
            }
            rows.end_row(y)?;
        }
        rows.finish()
    }
}

/// From 0 for white to 255 for black, seen on white paper.
fn darkness(pixel: &[u8]) -> u8 {
    let luma = |red, green, blue| (77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8;
    let (light, opacity) = match *pixel {
        [grey] => (grey.into(), u8::MAX),
        [grey, opacity] => (grey.into(), opacity),
        [red, green, blue] => (luma(red, green, blue), u8::MAX),
        [red, green, blue, opacity] => (luma(red, green, blue), opacity),
        _ => return 0,
    };
    ((255 - light) * u32::from(opacity) / 255) as u8
}

fn common_divisor(mut one: usize, mut other: usize) -> usize {
    while other != 0 {
        (one, other) = (other, one % other);
    }
    one
}

pub(super) fn write(maze: &Maze, out: impl Write) -> io::Result<()> {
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
