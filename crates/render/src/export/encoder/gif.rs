//! An endless GIF, each frame of which holds only the pixels that changed.

use std::{
    io::{self, Write},
    ops::Range,
};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::colour_table::{Histogram, Pixel, TRANSPARENT};
use crate::scene::PixelSize;

/// The size that a frame is steered to stay under, which keeps a default clip of a full board near 6 MB.
const BYTES_PER_PIXEL: f32 = 0.07;
/// The squared error that a colour may leave, for each pixel that a frame changes: from unseen to slight.
const MIN_TOLERANCE: f32 = 1.0 / 1024.0;
const MAX_TOLERANCE: f32 = 0.5;

pub(super) struct Gif<W: Write> {
    encoder: Encoder<W>,
    width: usize,
    frame_rate: u32,
    frames: u32,
    /// Grows while frames are costly, so that they get fewer shades, and shrinks while they are cheap.
    tolerance: f32,
    /// The last picture. It starts out transparent, and so unlike any pixel.
    previous: Vec<Pixel>,
}

impl<W: Write> Gif<W> {
    pub fn new(output: W, size: PixelSize, frame_rate: u32) -> io::Result<Self> {
        let mut encoder = Encoder::new(output, size.width as u16, size.height as u16, &[]).map_err(io_error)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
        let previous = vec![[0; 4]; size.width as usize * size.height as usize];
        Ok(Self { encoder, width: size.width as usize, frame_rate, frames: 0, tolerance: MIN_TOLERANCE, previous })
    }

    pub fn write(&mut self, picture: &[Pixel], frames: u32) -> io::Result<()> {
        // Delays are whole hundredths of a second. Rounding the running total keeps the clip's length.
        let hundredths = |frames: u32| (frames * 100 + self.frame_rate / 2) / self.frame_rate;
        let mut delay = hundredths(self.frames + frames) - hundredths(self.frames);
        self.frames += frames;
        // A picture that stays for a second is looked at closely, so none of it is left from coarser frames.
        if frames >= self.frame_rate.max(2) {
            self.previous.fill([0; 4]);
        }
        while delay > 0 {
            let part = u16::try_from(delay).unwrap_or(u16::MAX / 2);
            let mut frame = Frame { delay: part, ..self.changes(picture, frames) };
            frame.make_lzw_pre_encoded();
            self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(io_error)?;
            let excess = frame.buffer.len() as f32 / (BYTES_PER_PIXEL * picture.len() as f32);
            self.tolerance = (self.tolerance * excess.powi(3)).clamp(MIN_TOLERANCE, MAX_TOLERANCE);
            delay -= u32::from(part);
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(io_error)
    }

    /// The frame that turns the last picture into this one, with truer colours the longer it stays.
    fn changes(&mut self, picture: &[Pixel], frames: u32) -> Frame<'static> {
        let (rows, columns) = self.changed_area(picture).unwrap_or((0..1, 0..1));
        let mut histogram = Histogram::default();
        // Each is a colour's number, or `None` for unchanged pixels, and a length.
        let mut runs: Vec<(Option<u32>, u16)> = Vec::new();
        let mut changed = 0;
        for row in rows.clone() {
            let span = row * self.width + columns.start..row * self.width + columns.end;
            let (mut now, mut before) = (&picture[span.clone()], &self.previous[span.clone()]);
            while let Some(&colour) = now.first() {
                let kept = colour == before[0];
                let alike = |&(&now, &before): &(&Pixel, &Pixel)| if kept { now == before } else { now == colour };
                let length = now.iter().zip(before).take_while(alike).count();
                changed += if kept { 0 } else { length };
                runs.push(((!kept).then(|| histogram.count(colour, length as u32)), length as u16));
                (now, before) = (&now[length..], &before[length..]);
            }
            self.previous[span.clone()].copy_from_slice(&picture[span]);
        }

        let table = histogram.table(changed as f32 * self.tolerance / frames as f32);
        let mut indices = Vec::with_capacity(rows.len() * columns.len());
        for (number, length) in runs {
            let index = number.map_or(TRANSPARENT, |number| table.indices[number as usize]);
            indices.resize(indices.len() + usize::from(length), index);
        }
        Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            palette: Some(table.entries),
            buffer: indices.into(),
            ..Frame::default()
        }
    }

    /// The rows and columns of the smallest rectangle round every change.
    fn changed_area(&self, picture: &[Pixel]) -> Option<(Range<usize>, Range<usize>)> {
        let rows = picture.chunks_exact(self.width).zip(self.previous.chunks_exact(self.width)).enumerate();
        let spans = rows.filter(|(_, (now, before))| now != before).filter_map(|(row, (now, before))| {
            let differences = || now.iter().zip(before).map(|(now, before)| now != before);
            let (first, last) =
                (differences().position(|differs| differs)?, differences().rposition(|differs| differs)?);
            Some((row..row + 1, first..last + 1))
        });
        spans.reduce(|(rows, columns), (row, span)| {
            (rows.start..row.end, columns.start.min(span.start)..columns.end.max(span.end))
        })
    }
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
