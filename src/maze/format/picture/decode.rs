//! From a file's bytes to pixels. The size in the header is checked before any pixel is decoded.

use std::{fmt::Display, io::Cursor, ops::Range};

use image::{
    ImageDecoder, ImageResult, Limits,
    codecs::{bmp::BmpDecoder, gif::GifDecoder, jpeg::JpegDecoder},
};

use super::{
    ILLUSTRATION_KEYWORD, PictureFault,
    colours::{Pixel, darkness, on_paper},
    common_divisor,
    write::{NOTE_KEYWORD, Note},
};
use crate::grid::Size;

const MAX_SIDE: usize = Size::MAX_SIDE as usize;
/// For a picture that is decoded all at once: the largest maze at one pixel a cell.
const MAX_WHOLE_PIXELS: usize = MAX_SIDE * MAX_SIDE;
/// For one that is decoded a row at a time: the largest maze at two pixels a cell.
const MAX_STREAMED_PIXELS: usize = 4 * MAX_WHOLE_PIXELS;
/// Neither near black nor near white. A drawing has a few such values, and text or a blur has many.
const MIDDLE_DARKNESS: Range<usize> = 48..208;
const MAX_FLAT_VALUES: usize = 16;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Png,
    Jpeg,
    Gif,
    Bmp,
}

impl Kind {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(Self::Gif),
            // A text may begin with BM too, so the length of the second header must follow.
            [b'B', b'M', rest @ ..] if matches!(rest.get(12..16), Some([12..=124, 0, 0, 0])) => Some(Self::Bmp),
            _ => None,
        }
    }

    fn damaged(self, cause: impl Display) -> PictureFault {
        let format = match self {
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::Gif => "GIF",
            Self::Bmp => "BMP",
        };
        PictureFault::Damaged { format, cause: cause.to_string().trim().into() }
    }
}

/// A picture at a byte a pixel, with each run of equal rows held once.
pub(super) struct Raster {
    pub width: usize,
    pub height: usize,
    pub note: Option<Note>,
    /// Whether more frames follow this one.
    pub is_animated: bool,
    /// The first row of each run, and its pixels.
    runs: Vec<(usize, Vec<Pixel>)>,
    /// Whether any pixel has each [`darkness`].
    seen: [bool; 256],
}

impl Raster {
    pub fn decode(bytes: &[u8], cell_pixels: Option<usize>) -> Result<Self, PictureFault> {
        let (kind, source) = (Kind::of(bytes).unwrap_or(Kind::Png), Cursor::new(bytes));
        match kind {
            Kind::Png => Self::from_png(bytes, cell_pixels),
            Kind::Jpeg if is_cut_short(bytes) => Err(kind.damaged("its end is missing")),
            Kind::Jpeg => Self::from_image(kind, JpegDecoder::new(source)),
            Kind::Gif => {
                let raster = Self::from_image(kind, GifDecoder::new(source))?;
                Ok(Self { is_animated: has_second_frame(bytes), ..raster })
            }
            Kind::Bmp => Self::from_image(kind, BmpDecoder::new(source)),
        }
    }

    fn new(width: u32, height: u32) -> Self {
        Self {
            width: width as usize,
            height: height as usize,
            note: None,
            is_animated: false,
            runs: Vec::new(),
            seen: [false; 256],
        }
    }

    fn from_image(kind: Kind, decoder: ImageResult<impl ImageDecoder>) -> Result<Self, PictureFault> {
        let mut decoder = decoder.map_err(|error| kind.damaged(error))?;
        let (width, height) = decoder.dimensions();
        let mut raster = Self::new(width, height);
        if raster.width.saturating_mul(raster.height) > MAX_WHOLE_PIXELS {
            return Err(raster.too_large());
        } else if width == 0 || height == 0 {
            return Err(kind.damaged("it has no pixels"));
        }
        // A GIF's frame has a size of its own, which may claim more than the picture's.
        let mut limits = Limits::default();
        limits.max_alloc = Some(decoder.total_bytes());
        decoder.set_limits(limits).map_err(|error| kind.damaged(error))?;
        let samples = usize::from(decoder.color_type().bytes_per_pixel());
        let mut pixels = vec![0; raster.width * raster.height * samples];
        decoder.read_image(&mut pixels).map_err(|error| kind.damaged(error))?;
        pixels.chunks_exact(raster.width * samples).enumerate().for_each(|(y, row)| raster.add(y, row, samples));
        Ok(raster)
    }

    /// Calls the decoder that `image` wraps, as the wrapper gives neither text chunks nor a row at a time.
    fn from_png(bytes: &[u8], cell_pixels: Option<usize>) -> Result<Self, PictureFault> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let header = decoder.read_header_info().map_err(|error| Kind::Png.damaged(error))?;
        let mut raster = Self::new(header.width, header.height);
        let (width, height) = (raster.width, raster.height);
        let most_pixels = if header.interlaced { MAX_WHOLE_PIXELS } else { MAX_STREAMED_PIXELS };
        let largest_cell = cell_pixels.unwrap_or(common_divisor(width, height)).max(2);
        if width.saturating_mul(height) > most_pixels || width.max(height) > MAX_SIDE.saturating_mul(largest_cell) {
            return Err(raster.too_large());
        }
        if let Some(cell_pixels) = cell_pixels.filter(|&pixels| pixels > width.min(height)) {
            return Err(PictureFault::Undivided { width, height, cell_pixels });
        }
        let damaged = |error| match width.max(height) {
            ..=MAX_SIDE => Kind::Png.damaged(error),
            _ => PictureFault::TooLarge { width, height },
        };
        let mut reader = decoder.read_info().map_err(damaged)?;

        // The decoder panics on such a palette.
        if reader
            .info()
            .palette
            .as_ref()
            .is_some_and(|palette| !palette.len().is_multiple_of(3) || palette.len() > 3 * 256)
        {
            return Err(Kind::Png.damaged("its palette has a wrong length"));
        }
        let texts = &reader.info().uncompressed_latin1_text;
        if texts.iter().any(|chunk| chunk.keyword == ILLUSTRATION_KEYWORD) {
            return Err(PictureFault::Illustration);
        }
        let mut notes = texts.iter().filter(|chunk| chunk.keyword == NOTE_KEYWORD);
        raster.note = notes.find_map(|chunk| serde_json::from_str(&chunk.text).ok());

        let samples = reader.output_color_type().0.samples();
        if reader.info().interlaced {
            let mut pixels = vec![0; reader.output_buffer_size().ok_or(raster.too_large())?];
            reader.next_frame(&mut pixels).map_err(damaged)?;
            pixels.chunks_exact(width * samples).enumerate().for_each(|(y, row)| raster.add(y, row, samples));
        } else {
            for y in 0..height {
                let row = reader.next_row().map_err(damaged)?.filter(|row| row.data().len() == width * samples);
                raster.add(y, row.ok_or_else(|| Kind::Png.damaged("it does not fill its size"))?.data(), samples);
            }
        }
        Ok(raster)
    }

    fn add(&mut self, y: usize, row: &[u8], samples: usize) {
        let mut last = None;
        let pixel = |samples| match (on_paper(samples), last) {
            (colour, Some((before, pixel))) if colour == before => pixel,
            (colour, _) => {
                self.seen[usize::from(darkness(colour))] = true;
                last.insert((colour, Pixel::of(colour))).1
            }
        };
        let pixels: Vec<Pixel> = row.chunks_exact(samples).map(pixel).collect();
        if self.runs.last().is_none_or(|(_, last)| *last != pixels) {
            self.runs.push((y, pixels));
        }
    }

    pub fn too_large(&self) -> PictureFault {
        PictureFault::TooLarge { width: self.width, height: self.height }
    }

    /// Whether it is drawn in a few flat colours.
    pub fn is_flat(&self) -> bool {
        self.seen[MIDDLE_DARKNESS].iter().filter(|&&seen| seen).count() <= MAX_FLAT_VALUES
    }

    pub fn whole(&self) -> Area {
        Area { xs: 0..self.width, ys: 0..self.height }
    }

    pub fn row(&self, y: usize) -> &[Pixel] {
        &self.runs[self.runs.partition_point(|&(first, _)| first <= y) - 1].1
    }

    pub fn pixel(&self, x: usize, y: usize) -> Option<Pixel> {
        self.row(y).get(x).copied().filter(|_| y < self.height)
    }

    /// Each run of equal rows in `area`, and its pixels there.
    pub fn runs<'a>(&'a self, area: &'a Area) -> impl Iterator<Item = (Range<usize>, &'a [Pixel])> {
        let ends = self.runs.iter().skip(1).map(|&(first, _)| first).chain([self.height]);
        self.runs.iter().zip(ends).filter_map(|((first, pixels), end)| {
            let ys = area.ys.start.max(*first)..area.ys.end.min(end);
            (!ys.is_empty()).then(|| (ys, &pixels[area.xs.clone()]))
        })
    }
}

/// A rectangle of pixels.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Area {
    pub xs: Range<usize>,
    pub ys: Range<usize>,
}

fn has_second_frame(bytes: &[u8]) -> bool {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    options.read_info(bytes).is_ok_and(|mut frames| (0..2).all(|_| matches!(frames.next_frame_info(), Ok(Some(_)))))
}

/// Whether a JPEG's last scan has no end. The decoder would fill in what is missing with grey.
fn is_cut_short(bytes: &[u8]) -> bool {
    let last = |marker| bytes.windows(2).rposition(|pair| pair == [0xff, marker]);
    last(0xda) > last(0xd9)
}
