use std::io::Cursor;

use image::{
    DynamicImage, Frame, ImageEncoder, ImageFormat, Rgb, RgbImage,
    codecs::{gif::GifEncoder, jpeg::JpegEncoder, png::PngEncoder},
    imageops,
    metadata::Orientation,
};
use png::{BitDepth, ColorType, Encoder};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use tailchaser_common::seed::Seed;
use tailchaser_grid::{Cell, Grid, Size};
use tailchaser_maze::{Format, GeneratorOptions, Maze, ReadOptions};

use crate::seeded;

/// The classroom maze with these bytes for a wall pixel and for a passage pixel.
fn picture(scale: u16, colour: ColorType, depth: BitDepth, wall: &[u8], passage: &[u8]) -> Vec<u8> {
    let (maze, side) = (Maze::classroom(), 6 * scale);
    let pixel = |y: u16, x: u16| if maze.grid().is_wall(Cell::new(y / scale, x / scale)) { wall } else { passage };
    let pixels: Vec<u8> = (0..side).flat_map(|y| (0..side).flat_map(move |x| pixel(y, x))).copied().collect();
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, side.into(), side.into());
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

fn read(bytes: &[u8], cell_pixels: u16) -> Result<Maze, String> {
    let mut options = ReadOptions::default();
    options.cell_pixels = cell_pixels.try_into().ok();
    Maze::read(bytes, &options).map_err(|error| error.to_string())
}

#[test]
fn dark_is_a_wall_at_any_scale_and_in_any_colour_type() {
    for scale in [1, 3, 8] {
        for (colour, depth, wall, passage) in [
            (ColorType::Grayscale, BitDepth::Eight, &[90][..], &[200][..]),
            (ColorType::Grayscale, BitDepth::Sixteen, &[0, 255], &[255, 0]),
            (ColorType::Rgb, BitDepth::Eight, &[0, 0, 160], &[255, 220, 0]),
            (ColorType::Rgba, BitDepth::Eight, &[0, 0, 0, 255], &[0, 0, 0, 0]),
        ] {
            assert_eq!(read(&picture(scale, colour, depth, wall, passage), 0), Ok(Maze::classroom()), "{colour:?}");
        }
    }
}

#[test]
fn a_given_cell_size_must_divide_the_picture() {
    let bytes = picture(4, ColorType::Grayscale, BitDepth::Eight, &[0], &[255]);
    assert_eq!(read(&bytes, 2).unwrap().size().to_string(), "12x12");
    assert_eq!(read(&bytes, 5).unwrap_err(), "the picture is 24x24 pixels, which cells of 5 pixels do not divide");
    assert!(read(&bytes[..bytes.len() - 30], 0).unwrap_err().starts_with("the PNG is damaged"));
}

#[test]
fn a_claim_of_a_huge_size_is_refused() {
    for (width, height) in [(100_000, 100_000), (9000, 9000), (8193, 1), (2_000_000_000, 2)] {
        let mut bytes = Vec::new();
        Encoder::new(&mut bytes, width, height).write_header().unwrap().write_chunk(png::chunk::IDAT, &[]).unwrap();
        let message = format!("the picture is {width}x{height} pixels, but a maze is at most 8192x8192");
        assert_eq!(read(&bytes, 0).unwrap_err(), message);
    }
}

#[test]
fn a_picture_with_soft_edges_is_read_with_or_without_its_cell_size() {
    let maze = Maze::classroom();
    let is_open = |y: u16, x: u16| !maze.grid().is_wall(Cell::new(y / 16, x / 16));
    let around = |at: u16| at.saturating_sub(4)..=at + 4;
    let blurred = |y, x| 3 * around(y).flat_map(|y| around(x).filter(move |&x| is_open(y, x))).count() as u8;
    let pixels: Vec<u8> = (0..96).flat_map(|y| (0..96).map(move |x| blurred(y, x))).collect();
    let mut bytes = Vec::new();
    Encoder::new(&mut bytes, 96, 96).write_header().unwrap().write_image_data(&pixels).unwrap();
    assert_eq!(read(&bytes, 0), Ok(maze.clone()));
    assert_eq!(read(&bytes, 16), Ok(maze));
}

const FORMATS: [ImageFormat; 4] = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp];
const WHITE: [u8; 3] = [255; 3];
const RED: [u8; 3] = [230, 20, 20];
/// Walls and floor.
const TONES: [([u8; 3], [u8; 3]); 5] =
    [([0; 3], WHITE), ([70; 3], [225; 3]), ([150; 3], WHITE), ([90, 0, 130], WHITE), ([0; 3], [255, 240, 200])];
/// Entrance and exit.
const MARKS: [([u8; 3], [u8; 3]); 3] = [([0, 180, 0], RED), (RED, [0, 0, 255]), ([40, 200, 80], [250, 220, 0])];

#[derive(Clone, Copy, Debug)]
enum Geometry {
    Squares { side: u32 },
    ThinWalls { wall: u32, room: u32 },
    Outlined { side: u32 },
}

impl Geometry {
    fn width(self, index: u16) -> u32 {
        match self {
            Self::Squares { side } | Self::Outlined { side } => side,
            Self::ThinWalls { wall, room } => [wall, room][usize::from(index % 2)],
        }
    }

    /// For each pixel along a side, its cell and how far into it the pixel lies.
    fn pixels(self, cells: u16) -> Vec<(u16, u32)> {
        (0..cells).flat_map(|cell| (0..self.width(cell)).map(move |depth| (cell, depth))).collect()
    }

    fn draw(self, size: Size, outline: [u8; 3], colour: impl Fn(Cell) -> [u8; 3]) -> RgbImage {
        let (xs, ys) = (self.pixels(size.width()), self.pixels(size.height()));
        RgbImage::from_fn(xs.len() as u32, ys.len() as u32, |x, y| {
            let ((column, across), (row, down)) = (xs[x as usize], ys[y as usize]);
            let is_outline =
                matches!(self, Self::Outlined { side } if [across, down].iter().any(|&at| at == 0 || at == side - 1));
            Rgb(if is_outline { outline } else { colour(Cell::new(row, column)) })
        })
    }
}

/// A maze of rooms, with doors for its ends unless they are to be marked in two corner rooms.
fn rooms(across: u16, down: u16, is_marked: bool, seed: u64) -> Maze {
    let mut random = StdRng::seed_from_u64(seed);
    let mut grid = Grid::solid(Size::new((2 * across + 1).into(), (2 * down + 1).into()).unwrap());
    let mut stack = vec![(Cell::new(1, 1), Cell::new(1, 1))];
    while let Some((from, room)) = stack.pop() {
        if room.row < 2 * down && room.column < 2 * across && grid.is_wall(room) {
            grid.set_wall(room, false);
            grid.set_wall(Cell::new(from.row.midpoint(room.row), from.column.midpoint(room.column)), false);
            let mut steps = [(0, 2), (2, 0), (0, -2), (-2, 0)];
            steps.shuffle(&mut random);
            let next =
                |(down, across)| Cell::new(room.row.wrapping_add_signed(down), room.column.wrapping_add_signed(across));
            stack.extend(steps.map(|step| (room, next(step))));
        }
    }
    let mut door = |row| Cell::new(row, 2 * random.random_range(0..across) + 1);
    let ends =
        if is_marked { [Cell::new(2 * down - 1, 1), Cell::new(1, 2 * across - 1)] } else { [door(0), door(2 * down)] };
    ends.iter().for_each(|&end| grid.set_wall(end, false));
    Maze::new(grid, ends[0], vec![ends[1]]).unwrap()
}

fn plain(maze: &Maze, geometry: Geometry) -> RgbImage {
    geometry.draw(maze.size(), [0; 3], |cell| if maze.grid().is_wall(cell) { [0; 3] } else { WHITE })
}

fn with_margin(image: &RgbImage, margin: u32, colour: [u8; 3]) -> RgbImage {
    let mut page = RgbImage::from_pixel(image.width() + 3 * margin, image.height() + 2 * margin, Rgb(colour));
    imageops::replace(&mut page, image, margin.into(), margin.into());
    page
}

fn saved(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    match format {
        ImageFormat::Jpeg => JpegEncoder::new_with_quality(&mut bytes, 85).encode_image(image).unwrap(),
        _ => image.write_to(&mut bytes, format).unwrap(),
    }
    bytes.into_inner()
}

fn any_geometry() -> impl Strategy<Value = Geometry> {
    prop_oneof![
        (5..14_u32).prop_map(|side| Geometry::Squares { side }),
        (2..5_u32, 10..20_u32).prop_map(|(wall, room)| Geometry::ThinWalls { wall, room }),
        (12..17_u32).prop_map(|side| Geometry::Outlined { side }),
    ]
}

/// Small files of every format to damage, and one with our note.
fn sound_files() -> Vec<Vec<u8>> {
    let maze = rooms(4, 3, false, 1);
    let geometries =
        [Geometry::Squares { side: 1 }, Geometry::ThinWalls { wall: 1, room: 6 }, Geometry::Outlined { side: 6 }];
    let mut images = geometries.map(|geometry| with_margin(&plain(&maze, geometry), 2, WHITE));
    images.iter_mut().for_each(|image| image.put_pixel(5, 5, Rgb(RED)));
    let mut files: Vec<_> = images.iter().flat_map(|image| FORMATS.map(|format| saved(image, format))).collect();
    files.push(Vec::new());
    Maze::classroom().write(files.last_mut().unwrap(), Format::Png).unwrap();
    files
}

/// Gives a PNG's chunks their right checksums, so that damage gets past them.
fn mend_checksums(bytes: &mut [u8]) {
    let mut at = 8;
    while let Some(length) = bytes.get(at..).and_then(<[u8]>::first_chunk).map(|&length| u32::from_be_bytes(length)) {
        let Some(chunk) = bytes.get_mut(at + 4..at + 12 + length as usize) else { return };
        let (contents, checksum) = chunk.split_at_mut(4 + length as usize);
        let mut crc = flate2::Crc::new();
        crc.update(contents);
        checksum.copy_from_slice(&crc.sum().to_be_bytes());
        at += 12 + length as usize;
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_maze_in_any_geometry_colours_and_format_reads_back(
        (across, down, seed) in (4..9_u16, 4..9_u16, any::<u64>()),
        geometry in any_geometry(),
        (wall, floor) in prop::sample::select(&TONES),
        marks in prop::option::of(prop::sample::select(&MARKS)),
        margin in prop_oneof![Just(0), 1..20_u32],
        percent in prop_oneof![Just(100), 80..160_u32],
        format in prop::sample::select(&FORMATS),
    ) {
        let maze = rooms(across, down, marks.is_some(), seed);
        let image = geometry.draw(maze.size(), wall, |cell| match marks {
            Some((entrance, _)) if cell == maze.entrance() => entrance,
            Some((_, exit)) if maze.is_exit(cell) => exit,
            _ => if maze.grid().is_wall(cell) { wall } else { floor },
        });
        let page = with_margin(&image, margin, WHITE);
        let (width, height) = (page.width() * percent / 100, page.height() * percent / 100);
        let page = imageops::resize(&page, width, height, imageops::FilterType::Triangle);
        prop_assert_eq!(read(&saved(&page, format), 0), Ok(maze));
    }
}

/// `PROPTEST_CASES` makes a fuzzer of this, and `PROPTEST_RNG_SEED` varies it.
#[test]
fn a_damaged_picture_is_read_or_refused_without_a_panic() {
    let (files, usual) = (sound_files(), seeded(400));
    let config = proptest::test_runner::contextualize_config(usual);
    let place = prop_oneof![0..64_usize, 0..700_usize, 0..20_000_usize];
    let changes = prop::collection::vec((place, any::<u8>()), 0..8);
    let cut = prop::option::weighted(0.1, any::<prop::sample::Index>());
    proptest!(config, |(file in 0..files.len(), changes in changes, cut in cut, cell_pixels in prop_oneof![3 => Just(0), 1 => 1..8_u16])| {
        let mut bytes = files[file].clone();
        let length = bytes.len();
        changes.iter().for_each(|&(at, byte)| bytes[at % length] = byte);
        if bytes.starts_with(b"\x89PNG") {
            mend_checksums(&mut bytes);
        }
        bytes.truncate(cut.map_or(length, |cut| cut.index(length)));
        match read(&bytes, cell_pixels) {
            Ok(maze) => prop_assert!(!maze.grid().is_wall(maze.entrance())),
            Err(message) => prop_assert!(!message.is_empty()),
        }
    });
}

#[test]
fn every_format_refuses_a_huge_size_from_its_header_and_a_missing_end() {
    let image = plain(&rooms(4, 4, false, 1), Geometry::Squares { side: 8 });
    for format in FORMATS {
        let mut bytes = saved(&image, format);
        assert!(read(&bytes[..bytes.len() * 3 / 4], 0).unwrap_err().contains("is damaged"), "{format:?}");
        let side: u16 = if format == ImageFormat::Png { 16_385 } else { 8193 };
        let (at, side_bytes) = match format {
            ImageFormat::Png => (16, u32::from(side).to_be_bytes().to_vec()),
            ImageFormat::Bmp => (18, u32::from(side).to_le_bytes().to_vec()),
            ImageFormat::Gif => (6, side.to_le_bytes().to_vec()),
            _ => (bytes.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap() + 5, side.to_be_bytes().to_vec()),
        };
        bytes[at..at + 2 * side_bytes.len()].copy_from_slice(&side_bytes.repeat(2));
        if format == ImageFormat::Png {
            mend_checksums(&mut bytes);
        }
        let message = format!("the picture is {side}x{side} pixels, but a maze is at most 8192x8192");
        assert_eq!(read(&bytes, 0).unwrap_err(), message, "{format:?}");
    }
}

#[test]
fn a_gif_frame_may_not_claim_more_than_its_picture() {
    let mut bytes = Vec::new();
    let frame = gif::Frame { width: 8000, height: 8000, buffer: vec![2].into(), ..gif::Frame::default() };
    gif::Encoder::new(&mut bytes, 8, 8, &[0; 6]).unwrap().write_lzw_pre_encoded_frame(&frame).unwrap();
    assert!(read(&bytes, 0).unwrap_err().contains("limit"));
}

#[test]
fn a_palette_of_a_wrong_length_is_refused() {
    for length in [2, 4, 771] {
        let mut bytes = Vec::new();
        let mut encoder = Encoder::new(&mut bytes, 2, 2);
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(vec![0; length]);
        encoder.write_header().unwrap().write_image_data(&[0; 4]).unwrap();
        assert!(read(&bytes, 0).unwrap_err().starts_with("the PNG is damaged"), "{length}");
    }
}

#[test]
fn a_drawn_line_is_a_passage_and_no_end() {
    let maze = rooms(6, 6, false, 2);
    let image = Geometry::Squares { side: 6 }.draw(maze.size(), WHITE, |cell| match maze.grid().is_wall(cell) {
        true => [0; 3],
        false if cell.row > 0 && cell.row < 5 => RED,
        false => WHITE,
    });
    assert_eq!(read(&saved(&image, ImageFormat::Png), 0), Ok(maze));
}

#[test]
fn a_wall_two_cells_thick_gains_no_row() {
    let catalog = tailchaser_maze::Catalog::default();
    for (seed, side) in (0..60).zip([2, 4].into_iter().cycle()) {
        let maze = catalog
            .generator("division")
            .unwrap()
            .generate(GeneratorOptions::new("15x10".parse().unwrap(), Seed(seed)))
            .unwrap();
        let read = read(&saved(&plain(&maze, Geometry::Squares { side }), ImageFormat::Bmp), 0).unwrap();
        assert_eq!(read.grid(), maze.grid(), "seed {seed}");
    }
}

#[test]
fn a_dark_surround_is_cropped() {
    let maze = rooms(8, 8, false, 3);
    let image = plain(&maze, Geometry::ThinWalls { wall: 2, room: 15 });
    for page in [with_margin(&image, 11, WHITE), image] {
        assert_eq!(read(&saved(&with_margin(&page, 41, [30; 3]), ImageFormat::Png), 0), Ok(maze.clone()));
    }
}

#[test]
fn the_outer_wall_of_a_large_maze_is_no_surround() {
    let catalog = tailchaser_maze::Catalog::default();
    for name in ["backtracker", "division"] {
        let maze =
            catalog.generator(name).unwrap().generate(GeneratorOptions::new("301".parse().unwrap(), Seed(1))).unwrap();
        let bytes = saved(&plain(&maze, Geometry::Squares { side: 1 }), ImageFormat::Bmp);
        assert!(read(&bytes, 0) == Ok(maze), "{name}");
    }
}

#[test]
fn a_picture_with_no_rows_and_columns_is_refused() {
    let rings = RgbImage::from_fn(200, 200, |x, y| Rgb([((x * x + y * y).isqrt() * 12) as u8; 3]));
    assert!(read(&saved(&rings, ImageFormat::Jpeg), 0).unwrap_err().ends_with("with --cell-pixels"));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn scattered_walls_in_whole_pixels_keep_every_cell(
        walls in (0.05..0.6).prop_flat_map(|density| prop::collection::vec(prop::bool::weighted(density), 13 * 11)),
        side in 1..6_u32,
    ) {
        let mut grid = Grid::open(Size::new(13, 11).unwrap());
        grid.size().cells().zip(walls).for_each(|(cell, wall)| grid.set_wall(cell, wall));
        let image = Geometry::Squares { side }.draw(grid.size(), WHITE, |cell| if grid.is_wall(cell) { [0; 3] } else { WHITE });
        let maze = read(&saved(&image, ImageFormat::Bmp), 0).unwrap();
        prop_assert_eq!(maze.grid(), &grid);
    }
}

const THIN: Geometry = Geometry::ThinWalls { wall: 2, room: 14 };

fn read_with_walls(bytes: &[u8], walls: &str) -> Maze {
    let mut options = ReadOptions::default();
    options.wall = Some(walls.into());
    Maze::read(bytes, &options).unwrap()
}

/// A PNG of squares, in which some cells have a colour of their own.
fn painted(maze: &Maze, paint: impl Fn(Cell) -> Option<[u8; 3]>) -> Vec<u8> {
    let colour = |cell| paint(cell).unwrap_or(if maze.grid().is_wall(cell) { [0; 3] } else { WHITE });
    saved(&Geometry::Squares { side: 6 }.draw(maze.size(), WHITE, colour), ImageFormat::Png)
}

#[test]
fn a_picture_is_turned_upright_as_its_exif_says() {
    let maze = rooms(6, 4, false, 4);
    for (tag, undoing) in (1..=8).zip([1, 2, 3, 4, 5, 8, 7, 6]) {
        let mut image = DynamicImage::from(plain(&maze, THIN));
        image.apply_orientation(Orientation::from_exif(undoing).unwrap());
        let exif = [&b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[tag], &[0; 6]].concat();
        let (mut jpeg, mut png) = (Vec::new(), Vec::new());
        let mut encoders = (JpegEncoder::new(&mut jpeg), PngEncoder::new(&mut png));
        encoders.0.set_exif_metadata(exif.clone()).and(encoders.1.set_exif_metadata(exif)).unwrap();
        image.write_with_encoder(encoders.0).and(image.write_with_encoder(encoders.1)).unwrap();
        assert_eq!([read(&jpeg, 0), read(&png, 0)], [Ok(maze.clone()), Ok(maze.clone())], "{tag}");
    }
}

#[test]
fn only_a_jpegs_own_end_counts() {
    let maze = rooms(4, 4, false, 1);
    let jpeg = saved(&plain(&maze, THIN), ImageFormat::Jpeg);
    let cut = &jpeg[..jpeg.len() * 3 / 4];
    assert_eq!(read(&[&jpeg, cut].concat(), 0), Ok(maze));
    let with_thumbnail = [&jpeg[..2], b"\xff\xe1\0\x06\xff\xd8\xff\xd9", &cut[2..]].concat();
    assert_eq!(read(&with_thumbnail, 0).unwrap_err(), "the JPEG is damaged: its end is missing");
}

/// The walls between the posts of a maze of rooms, as the ends of lines in rooms of 10 units.
fn wall_lines(maze: &Maze) -> impl Iterator<Item = [u16; 4]> {
    let between_posts = maze.grid().walls().filter(|cell| (cell.row + cell.column) % 2 == 1);
    between_posts
        .map(|Cell { row, column }| [column / 2, row / 2, column.div_ceil(2), row.div_ceil(2)].map(|at| 10 * at))
}

#[test]
fn an_svg_of_lines_paths_or_squares_is_read() {
    let maze = rooms(6, 5, false, 5);
    let lines = wall_lines(&maze).map(|[a, b, c, d]| format!("<line x1='{a}' y1='{b}' x2='{c}' y2='{d}'/>"));
    let lines = String::from_iter(lines);
    let path = String::from_iter(wall_lines(&maze).map(|[a, b, c, d]| format!("M{a} {b}L{c} {d}")));
    let squares =
        maze.grid().walls().map(|at| format!("<rect x='{}' y='{}' width='1' height='1'/>", at.column, at.row));
    let (view, night) = ("viewBox='-5 -5 70 60'", "<rect x='-5' y='-5' width='70' height='60'/>");
    for (prolog, size, body) in [
        ("", "width='60' height='50'", format!("<g stroke='black'>{lines}</g>")),
        ("\u{feff}<?xml version='1.0'?>\n", view, format!("<g stroke='navy' stroke-width='3.3'>{lines}</g>")),
        ("\n<!-- hairlines -->", view, format!("<path d='{path}' fill='none' stroke='#999' stroke-width='.05'/>")),
        ("", view, format!("<path d='{path}' fill='none' stroke='white'/>")),
        ("", view, format!("{night}<path d='{path}' fill='none' stroke='cyan'/>")),
        ("", "width='210mm' height='297mm' viewBox='0 0 13 11'", squares.collect()),
    ] {
        let svg = format!("{prolog}<svg xmlns='http://www.w3.org/2000/svg' {size}>{body}</svg>");
        assert_eq!(read(svg.as_bytes(), 0), Ok(maze.clone()), "{}", &svg[..160]);
    }
}

#[test]
fn an_svg_opens_no_other_file_and_may_be_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (other, square) = (folder.path().join("other.svg"), "<rect width='5' height='5'/>");
    let svg = |body: &str| format!("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{body}</svg>");
    std::fs::write(&other, svg(square)).unwrap();
    for (text, cause) in [
        (svg(&format!("<image href='{}' width='9' height='9'/>", other.display())), "no shapes"),
        (svg(square).replace("</svg>", ""), "cannot be read"),
        (svg(&["<g>".repeat(100_000), "</g>".repeat(100_000)].concat()), "cannot be read"),
        (svg(square).replace("width='9'", "width='1e30'"), "cannot be read"),
    ] {
        assert!(read(text.as_bytes(), 0).unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn light_walls_on_a_dark_page_are_walls() {
    let maze = rooms(7, 6, false, 6);
    for (geometry, margin) in [(THIN, 0), (THIN, 14), (THIN, 41), (Geometry::Squares { side: 9 }, 20)] {
        let mut page = with_margin(&plain(&maze, geometry), margin, WHITE);
        imageops::invert(&mut page);
        assert_eq!(read(&saved(&page, ImageFormat::Png), 0), Ok(maze.clone()), "{geometry:?} {margin}");
    }
}

#[test]
fn a_margin_round_scattered_walls_is_never_taken_for_a_light_wall() {
    let (size, mut random) = (Size::new(20, 8).unwrap(), StdRng::seed_from_u64(1));
    for _ in 0..60 {
        let mut grid = Grid::open(size);
        size.cells().for_each(|cell| grid.set_wall(cell, random.random_bool(0.2)));
        let image = Geometry::Squares { side: 10 }.draw(size, WHITE, |cell| [u8::from(!grid.is_wall(cell)) * 255; 3]);
        let mut page = RgbImage::from_pixel(214, 94, Rgb(WHITE));
        imageops::replace(&mut page, &image, 7, 7);
        let message = read(&saved(&page, ImageFormat::Png), 0).unwrap_err();
        assert!(message.contains("--cell-pixels"), "{message}");
    }
}

#[test]
fn a_colour_that_may_be_a_wall_is_asked_about() {
    let maze = rooms(6, 6, false, 2);
    for (colour, name) in [(RED, "red"), ([128; 3], "grey")] {
        let is_painted = |cell: Cell| cell.row == 6 && (1..12).contains(&cell.column) && maze.grid().is_wall(cell);
        let bytes = painted(&maze, |cell| is_painted(cell).then_some(colour));
        let message = read(&bytes, 0).unwrap_err();
        assert!(message.contains(&format!("the {name} cells")) && message.contains("--wall"), "{message}");
        assert_eq!(read_with_walls(&bytes, &format!("dark,{name}")), maze);
    }
}

#[test]
fn two_spots_of_one_colour_are_the_ends_and_three_colours_are_asked_about() {
    let (mut maze, spots) = (rooms(6, 6, true, 7), [Cell::new(3, 5), Cell::new(9, 7), Cell::new(1, 1)]);
    maze.set_ends(spots[0], [spots[1]]).unwrap();
    let with =
        |colours: &[[u8; 3]]| painted(&maze, |cell| colours.get(spots.iter().position(|&at| at == cell)?).copied());
    assert_eq!(read(&with(&[RED, RED]), 0), Ok(maze.clone()));
    assert!(read(&with(&[RED, [0, 180, 0], [0, 0, 255]]), 0).unwrap_err().contains("--entrance and --exit"));
}

#[test]
fn a_black_dot_inside_a_door_is_no_wall() {
    let maze = rooms(6, 6, false, 8);
    let (mut image, left) = (plain(&maze, THIN), 8 * u32::from(maze.entrance().column) - 6);
    let is_inked = |&(x, y): &(u32, u32)| x.abs_diff(7).pow(2) + y.abs_diff(7).pow(2) <= 17;
    for (x, y) in (0..14).flat_map(|x| (0..14).map(move |y| (x, y))).filter(is_inked) {
        image.put_pixel(left + x, 2 + y, Rgb([0; 3]));
    }
    assert_eq!(read(&saved(&image, ImageFormat::Png), 0), Ok(maze));
}

#[test]
fn an_animation_is_read_only_if_its_walls_stay() {
    let (maze, other) = (rooms(4, 4, false, 1), rooms(4, 4, false, 2));
    let animation = |last: &Maze| {
        let route = painted(last, |cell| (cell.row == 1 && !last.grid().is_wall(cell)).then_some(RED));
        let frames = [painted(&maze, |_| None), route].map(|png| image::load_from_memory(&png).unwrap().into_rgba8());
        let mut bytes = Vec::new();
        GifEncoder::new(&mut bytes).encode_frames(frames.map(Frame::new)).unwrap();
        read(&bytes, 0)
    };
    assert_eq!(animation(&maze), Ok(maze.clone()));
    assert!(animation(&other).unwrap_err().contains("animation"));
}

#[test]
fn a_drawing_with_no_grid_is_read_by_the_pixel_only_on_request() {
    let rings = RgbImage::from_fn(200, 200, |x, y| Rgb([if (x * x + y * y).isqrt() % 20 < 3 { 0 } else { 255 }; 3]));
    let bytes = saved(&rings, ImageFormat::Png);
    assert!(read(&bytes, 0).unwrap_err().contains("--cell-pixels 1"));
    assert_eq!(read(&bytes, 1).unwrap().size().to_string(), "200x200");
}

#[test]
fn costs_outlast_an_editor_that_drops_the_note_and_enlarges_the_picture() {
    let mut maze = rooms(6, 6, true, 9);
    let floor = Vec::from_iter(maze.grid().floor().filter(|cell| (3..8).contains(&cell.row)));
    floor.into_iter().zip((2..=9).cycle()).for_each(|(cell, cost)| maze.set_cost(cell, cost));
    let mut bytes = Vec::new();
    maze.write(&mut bytes, Format::Png).unwrap();
    let image = image::load_from_memory(&bytes).unwrap().resize(520, 520, imageops::FilterType::Nearest);
    assert_eq!(read(&saved(&image.into_rgb8(), ImageFormat::Bmp), 0), Ok(maze));
}

#[test]
fn a_bold_letter_among_blocks_is_no_wall() {
    let maze = rooms(6, 6, true, 8);
    let mut image = plain(&maze, Geometry::Squares { side: 20 });
    let is_inked = |&(x, y): &(u32, u32)| x < 9 || ![7, 12].contains(&y);
    for (x, y) in (3..17).flat_map(|x| (3..17).map(move |y| (x, y))).filter(is_inked) {
        image.put_pixel(20 + x, 20 + y, Rgb([0; 3]));
    }
    let bytes = saved(&image, ImageFormat::Png);
    assert!(read(&bytes, 0).unwrap_err().contains("the grey cells"));
    assert_eq!(read_with_walls(&bytes, "dark").grid(), maze.grid());
}

#[test]
fn a_stretched_maze_is_read_rightly_or_refused() {
    for (side, (across, down)) in [2, 5, 12].into_iter().flat_map(|side| [(side, (2, 1)), (side, (1, 2))]) {
        let maze = rooms(side, side, false, 1);
        let image = plain(&maze, Geometry::Squares { side: 8 });
        let image = imageops::resize(&image, across * image.width(), down * image.height(), imageops::Nearest);
        match read(&saved(&image, ImageFormat::Png), 0) {
            Ok(read) => assert_eq!(read, maze),
            Err(message) => assert!(message.contains("stretched"), "{message}"),
        }
    }
}

#[test]
fn closed_light_blocks_on_a_dark_page_are_asked_about() {
    let maze = rooms(7, 6, true, 6);
    let mut page = with_margin(&plain(&maze, Geometry::Squares { side: 9 }), 9, WHITE);
    imageops::invert(&mut page);
    let bytes = saved(&page, ImageFormat::Png);
    assert!(read(&bytes, 0).unwrap_err().contains("--wall light"));
    assert_eq!(read_with_walls(&bytes, "light").grid(), maze.grid());
}

#[test]
fn an_svg_with_text_that_may_name_the_ends_is_asked_about() {
    let line = |[x1, y1, x2, y2]: [u16; 4]| format!("<path d='M{x1} {y1}L{x2} {y2}' stroke='black' stroke-width='2'/>");
    let walls = String::from_iter(wall_lines(&rooms(4, 4, true, 1)).map(line));
    let svg = |text| format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='-5 -5 50 50'>{walls}\n{text}</svg>");
    assert!(read(svg("").as_bytes(), 0).is_ok());
    assert!(read(svg("<text x='3' y='3'>S</text>").as_bytes(), 0).unwrap_err().starts_with("line 2 may give ends"));
}
