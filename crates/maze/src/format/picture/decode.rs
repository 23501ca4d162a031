//! From a file's bytes to pixels. The size in the header is checked before any pixel is decoded.

use std::{fmt::Display, io::Cursor, ops::Range};

use image::codecs::gif::GifDecoder;
use image::metadata::Orientation;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, Limits};

use super::{ILLUSTRATION_KEYWORD, MAX_SIDE, Pixel, ReadError, colours, common_divisor, fault, svg, too_large, write};
use crate::format::text::line_of;

/// For a picture that is decoded all at once: the largest maze at one pixel a cell.
const MAX_WHOLE_PIXELS: usize = MAX_SIDE * MAX_SIDE;
/// For one that is decoded a row at a time: the largest maze at two pixels a cell.
const MAX_STREAMED_PIXELS: usize = 4 * MAX_WHOLE_PIXELS;

fn damaged(format: ImageFormat, cause: impl Display) -> ReadError {
    fault(tr!(
        "the {format} is damaged: {cause}",
        format = format!("{format:?}").to_uppercase(),
        cause = cause.to_string().trim()
    ))
}

/// A picture at a byte a pixel, with each run of equal rows held once.
pub(super) struct Raster {
    pub width: usize,
    pub height: usize,
    pub metadata: Option<write::Metadata>,
    /// How many pixels stand for one of the file's own.
    pub zoom: usize,
    /// The line of an SVG's first text, which is not drawn.
    pub text_line: Option<usize>,
    /// Whether it has one of the very colours in which we draw costs.
    has_brown: bool,
    /// The first row of each run, and its pixels.
    runs: Vec<(usize, Vec<Pixel>)>,
    /// Whether any pixel has each [`colours::darkness`].
    seen: [bool; 256],
}

impl Raster {
    pub fn decode(bytes: &[u8], cell_pixels: Option<usize>) -> Option<Result<Self, ReadError>> {
        Some(match image::guess_format(bytes) {
            Ok(ImageFormat::Png) => Self::from_png(bytes, cell_pixels),
            Ok(format @ ImageFormat::Jpeg) if !has_end(bytes) => Err(damaged(format, tr!("its end is missing"))),
            // A text may begin with BM too, so the length of the second header must follow.
            Ok(ImageFormat::Bmp) if !matches!(bytes.get(14..18), Some([12..=124, 0, 0, 0])) => return None,
            Ok(format @ (ImageFormat::Jpeg | ImageFormat::Gif | ImageFormat::Bmp)) => Self::from_image(format, bytes),
            _ => Self::from_svg(&svg::text(bytes)?),
        })
    }

    fn new(width: u32, height: u32) -> Self {
        let (width, height, seen) = (width as usize, height as usize, [false; 256]);
        Self { width, height, metadata: None, zoom: 1, text_line: None, has_brown: false, runs: Vec::new(), seen }
    }

    fn from_image(format: ImageFormat, bytes: &[u8]) -> Result<Self, ReadError> {
        let failed = |error| damaged(format, error);
        let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(failed)?;
        let (width, height) = decoder.dimensions();
        if (width as usize).saturating_mul(height as usize) > MAX_WHOLE_PIXELS {
            return Err(Self::new(width, height).too_large());
        } else if width == 0 || height == 0 {
            return Err(damaged(format, tr!("it has no pixels")));
        }
        // A GIF's frame has a size of its own, which may claim more than the picture's.
        let mut limits = Limits::default();
        limits.max_alloc = Some(decoder.total_bytes());
        decoder.set_limits(limits).map_err(failed)?;
        let orientation = decoder.orientation().map_err(failed)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(failed)?;
        image.apply_orientation(orientation);
        Ok(Self::of(&image))
    }

    fn of(image: &DynamicImage) -> Self {
        let mut raster = Self::new(image.width(), image.height());
        (0..image.height()).for_each(|y| raster.add(y as usize, &image.crop_imm(0, y, u32::MAX, 1).into_rgba8(), 4));
        raster
    }

    /// The last frame of a GIF that has several, as far as they fit [`MAX_STREAMED_PIXELS`].
    pub fn last_frame(&self, bytes: &[u8]) -> Result<Option<Self>, ReadError> {
        let Ok(decoder) = GifDecoder::new(Cursor::new(bytes)) else { return Ok(None) };
        let frames = decoder.into_frames().take(MAX_STREAMED_PIXELS / (self.width * self.height));
        let last: ImageResult<_> = frames.skip(1).try_fold(None, |_, frame| frame.map(Some));
        Ok(last.map_err(|error| damaged(ImageFormat::Gif, error))?.map(|frame| Self::of(&frame.into_buffer().into())))
    }

    fn from_svg(text: &str) -> Result<Self, ReadError> {
        let (pixmap, zoom) = svg::draw(text).map_err(|error| fault(tr!("the SVG cannot be read: {error}")))?;
        let text_line = text.matches("<text").next().map(|tag| line_of(text, tag));
        let mut raster = Self { zoom: zoom.max(1), text_line, ..Self::new(pixmap.width(), pixmap.height()) };
        let mut pixels = pixmap.take_demultiplied();
        // White lines on no background would not show on paper, so they are inked if they have most of the edges.
        let is_pale = |pixel: &[u8; 4]| colours::on_paper(pixel).iter().all(|&light| light >= 200);
        let (all, _) = pixels.as_chunks_mut();
        let edges = |test: &dyn Fn(&[u8; 4]) -> bool| all.chunk_by(|one, next| test(one) == test(next)).count();
        if edges(&|pixel| pixel[3] < 128) > 2 * edges(&is_pale) {
            all.iter_mut().filter(|pixel| is_pale(pixel)).for_each(|pixel| pixel[..3].fill(0));
        }
        pixels.chunks_exact(4 * raster.width).enumerate().for_each(|(y, row)| raster.add(y, row, 4));
        let blank = tr!("the SVG has no shapes that show. Text and pictures in it are not read, so save it as a PNG");
        if raster.runs.len() > 1 { Ok(raster) } else { Err(fault(blank)) }
    }

    /// Calls the decoder that `image` wraps, as the wrapper gives neither text chunks nor a row at a time.
    fn from_png(bytes: &[u8], cell_pixels: Option<usize>) -> Result<Self, ReadError> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let header = decoder.read_header_info().map_err(|error| damaged(ImageFormat::Png, error))?;
        let mut raster = Self::new(header.width, header.height);
        let (width, height) = (raster.width, raster.height);
        let longest = MAX_SIDE.saturating_mul(cell_pixels.unwrap_or(common_divisor(width, height)).max(2));
        if width.saturating_mul(height) > MAX_STREAMED_PIXELS || width.max(height) > longest {
            return Err(raster.too_large());
        }
        let oversized = || Self::new(width as u32, height as u32).too_large();
        let failed = |error| if width.max(height) > MAX_SIDE { oversized() } else { damaged(ImageFormat::Png, error) };
        let mut reader = decoder.read_info().map_err(failed)?;

        // The decoder panics on such a palette.
        let info = reader.info();
        if info.palette.as_ref().is_some_and(|palette| !palette.len().is_multiple_of(3) || palette.len() > 3 * 256) {
            return Err(damaged(ImageFormat::Png, tr!("its palette has a wrong length")));
        }
        let texts = &info.uncompressed_latin1_text;
        if texts.iter().any(|chunk| chunk.keyword == ILLUSTRATION_KEYWORD) {
            return Err(fault(tr!(
                "it is an illustration that Tailchaser exported, not a maze file: open the file that it was made \
                 from. A PNG from `maze generate` or the editor does open as a maze"
            )));
        }
        let mut chunks = texts.iter().filter(|chunk| chunk.keyword == write::METADATA_KEYWORD);
        // The metadata does not turn with the picture.
        let orientation = info.exif_metadata.as_deref().and_then(Orientation::from_exif_chunk);
        let is_upright = orientation.is_none_or(|turn| turn == Orientation::NoTransforms);
        raster.metadata = chunks.find_map(|chunk| serde_json::from_str(&chunk.text).ok()).filter(|_| is_upright);
        if info.interlaced || !is_upright {
            return Ok(Self { metadata: raster.metadata, ..Self::from_image(ImageFormat::Png, bytes)? });
        }
        let samples = reader.output_color_type().0.samples();
        for y in 0..height {
            let row = reader.next_row().map_err(failed)?.filter(|row| row.data().len() == width * samples);
            raster.add(
                y,
                row.ok_or_else(|| damaged(ImageFormat::Png, tr!("it does not fill its size")))?.data(),
                samples,
            );
        }
        Ok(raster)
    }

    fn add(&mut self, y: usize, row: &[u8], samples: usize) {
        let (mut last, costs) = (None, write::cost_colours());
        let pixel = |samples| match (colours::on_paper(samples), last) {
            (colour, Some((before, pixel))) if colour == before => pixel,
            (colour, _) => {
                self.seen[usize::from(colours::darkness(colour))] = true;
                self.has_brown |= costs.contains(&colour);
                last.insert((colour, Pixel::of(colour))).1
            }
        };
        let pixels: Vec<Pixel> = row.chunks_exact(samples).map(pixel).collect();
        if self.runs.last().is_none_or(|(_, last)| *last != pixels) {
            self.runs.push((y, pixels));
        }
    }

    pub fn too_large(&self) -> ReadError {
        too_large(tr!("the picture is {width}x{height} pixels", width = self.width, height = self.height))
    }

    /// A JPEG may have one of our browns by chance, but it has far more than our twelve colours.
    pub fn has_costs(&self) -> bool {
        self.has_brown && (self.metadata.is_some() || self.values(0..256) <= 12)
    }

    /// How many values of darkness it has in this range.
    pub fn values(&self, darkness: Range<usize>) -> usize {
        self.seen[darkness].iter().filter(|&&seen| seen).count()
    }

    pub fn whole(&self) -> Area {
        [0..self.width, 0..self.height]
    }

    pub fn row(&self, y: usize) -> &[Pixel] {
        &self.runs[self.runs.partition_point(|&(first, _)| first <= y) - 1].1
    }

    /// Each run of equal rows in `area`, and its pixels there.
    pub fn runs<'a>(&'a self, [xs, ys]: &'a Area) -> impl Iterator<Item = (Range<usize>, &'a [Pixel])> {
        let ends = self.runs.iter().skip(1).map(|&(first, _)| first).chain([self.height]);
        self.runs.iter().zip(ends).filter_map(|((first, pixels), end)| {
            let ys = ys.start.max(*first)..ys.end.min(end);
            (!ys.is_empty()).then(|| (ys, &pixels[xs.clone()]))
        })
    }
}

/// A rectangle of pixels, as its columns and its rows.
pub(super) type Area = [Range<usize>; 2];

/// Whether a JPEG reaches its end marker. The decoder would fill in what is missing with grey.
fn has_end(mut bytes: &[u8]) -> bool {
    loop {
        bytes = match bytes {
            [] => return false,
            [0xff, 0xd9, ..] => return true,
            // A segment is skipped whole, since it may hold a thumbnail with an end of its own.
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                bytes.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default()
            }
            [_, rest @ ..] => rest,
        };
    }
}
