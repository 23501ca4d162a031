//! The ten digits at one size, as a strip that serves the CPU and the GPU alike.

use super::{Align, Canvas, Colour, PixelSize, Point, TextStyle};

#[derive(Default)]
pub struct Digits {
    line_height: u32,
    /// Of one digit.
    size: PixelSize,
    /// The opacity of each pixel, row by row, with 0 to 9 side by side.
    strip: Vec<u8>,
}

impl Digits {
    pub(super) fn new(line_height: u32) -> Self {
        let (mut canvas, white) = (Canvas::default(), Colour::hex(0xffffff));
        let style = TextStyle { height: line_height, align: Align::Left, colour: white };
        let size = PixelSize::new(canvas.text_width("0", style).ceil() as u32, line_height);
        canvas.reset(PixelSize::new(10 * size.width, size.height), Colour::hex(0));
        for digit in 0..10 {
            canvas.text(&digit.to_string(), Point::new((digit * size.width) as f32, size.height as f32 / 2.0), style);
        }
        Self { line_height, size, strip: canvas.pixels().iter().map(|pixel| pixel[0]).collect() }
    }

    pub fn line_height(&self) -> u32 {
        self.line_height
    }

    pub fn size(&self) -> PixelSize {
        self.size
    }

    pub fn strip(&self) -> &[u8] {
        &self.strip
    }

    pub(super) fn opacity(&self, digit: u8, x: u32, y: u32) -> f32 {
        let index = (10 * y + u32::from(digit)) * self.size.width + x;
        self.strip.get(index as usize).map_or(0.0, |&level| f32::from(level) / 255.0)
    }
}
