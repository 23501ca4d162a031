//! An endless GIF, each frame of which holds only the pixels that changed.

use std::{
    io::{self, Write},
    ops::Range,
};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::colour_table::{Census, Pixel, TRANSPARENT};
use crate::scene::PixelSize;

/// The squared error that a colour may leave, for each pixel that a frame changes. A frame that is
/// costly because everything moves gets fewer shades, and one in which little moves gets all it needs.
const TOLERANCE: f32 = 1.0 / 64.0;

pub(super) struct Gif<W: Write> {
    encoder: Encoder<W>,
    width: usize,
    frame_rate: u32,
    frames: u32,
    /// The last picture. It starts out transparent, and so unlike any pixel.
    previous: Vec<Pixel>,
}

impl<W: Write> Gif<W> {
    pub fn new(output: W, size: PixelSize, frame_rate: u32) -> io::Result<Self> {
        let mut encoder = Encoder::new(output, size.width as u16, size.height as u16, &[]).map_err(io_error)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
        let previous = vec![[0; 4]; size.width as usize * size.height as usize];
        Ok(Self { encoder, width: size.width as usize, frame_rate, frames: 0, previous })
    }

    pub fn write(&mut self, picture: &[Pixel], frames: u32) -> io::Result<()> {
        // Delays are whole hundredths of a second. Rounding the running total keeps the clip's length.
        let hundredths = |frames: u32| (frames * 100 + self.frame_rate / 2) / self.frame_rate;
        let mut delay = hundredths(self.frames + frames) - hundredths(self.frames);
        self.frames += frames;
        while delay > 0 {
            let part = u16::try_from(delay).unwrap_or(u16::MAX / 2);
            let frame = Frame { delay: part, ..self.changes(picture, frames) };
            self.encoder.write_frame(&frame).map_err(io_error)?;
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
        let mut census = Census::default();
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
                runs.push(((!kept).then(|| census.count(colour, length as u32)), length as u16));
                (now, before) = (&now[length..], &before[length..]);
            }
            self.previous[span.clone()].copy_from_slice(&picture[span]);
        }

        let table = census.table(changed as f32 * TOLERANCE / frames as f32);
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
