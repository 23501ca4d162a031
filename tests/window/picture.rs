//! A PNG, in which things are found by their colours.

use std::{fs, io::Cursor, path::Path};

pub type Colour = [u8; 3];
pub type Pixel = (u32, u32);

pub struct Picture {
    pub width: u32,
    pub pixels: Vec<Colour>,
}

impl Picture {
    pub fn open(path: &Path) -> Option<Self> {
        let mut reader = png::Decoder::new(Cursor::new(fs::read(path).ok()?)).read_info().ok()?;
        let mut bytes = vec![0; reader.output_buffer_size()?];
        let frame = reader.next_frame(&mut bytes).ok()?;
        let pixels = bytes.chunks(frame.color_type.samples()).map(|pixel| [pixel[0], pixel[1], pixel[2]]);
        Some(Self { width: frame.width, pixels: pixels.collect() })
    }

    pub fn height(&self) -> u32 {
        self.pixels.len() as u32 / self.width
    }

    pub fn at(&self, (x, y): Pixel) -> Colour {
        self.pixels[(y * self.width + x) as usize]
    }

    /// The middle of each square of this side that is all of one colour, row by row.
    pub fn patches(&self, colour: Colour, side: u32) -> impl Iterator<Item = Pixel> {
        let square = |width: u32, height: u32| (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)));
        let corners = square(self.width + 1 - side, self.height() + 1 - side);
        let whole =
            corners.filter(move |(left, top)| square(side, side).all(|(x, y)| self.at((left + x, top + y)) == colour));
        whole.map(move |(left, top)| (left + side / 2, top + side / 2))
    }
}
