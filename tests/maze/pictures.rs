use png::{BitDepth, ColorType, Encoder};
use tailchaser::{
    grid::Cell,
    maze::{Maze, ReadOptions},
};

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
fn a_picture_with_soft_edges_is_read_only_with_its_cell_size() {
    let maze = Maze::classroom();
    let is_open = |y: u16, x: u16| !maze.grid().is_wall(Cell::new(y / 16, x / 16));
    let around = |at: u16| at.saturating_sub(4)..=at + 4;
    let blurred = |y, x| 3 * around(y).flat_map(|y| around(x).filter(move |&x| is_open(y, x))).count() as u8;
    let pixels: Vec<u8> = (0..96).flat_map(|y| (0..96).map(move |x| blurred(y, x))).collect();
    let mut bytes = Vec::new();
    Encoder::new(&mut bytes, 96, 96).write_header().unwrap().write_image_data(&pixels).unwrap();
    assert!(read(&bytes, 0).unwrap_err().ends_with("give the side of a cell with --cell-pixels"));
    assert_eq!(read(&bytes, 16), Ok(maze));
}
