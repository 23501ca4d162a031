//! Snake as the frames of a clip.

mod caption;
mod replay;

pub(crate) use caption::Caption;
pub(crate) use replay::{SnakeOptions, replay};

use super::{Format, Shot, easel::Easel};
use crate::{
    game::Position,
    grid::Size,
    scene::{BoardLayout, Glide, Overlays, Palette, PixelRect, PixelSize, SnakeScene},
};

/// The pixels between the board and the edge of the picture.
const MARGIN: u32 = 10;
/// The smallest cell that shows a body wider than the gaps between its runs.
const MIN_DEFAULT_CELL: u32 = 3;

/// One moment of a game of Snake.
pub(crate) struct SnakeShot {
    pub position: Position,
    pub glide: Option<Glide>,
    pub overlays: Overlays,
    pub palette: Palette,
    pub caption: Option<Caption>,
}

impl SnakeShot {
    /// The picture that holds `board` with cells of this size, or of one that suits the format.
    pub fn picture_size(board: Size, cell_pixels: Option<u32>, captioned: bool, format: Format) -> PixelSize {
        let suited = format.board_pixels().div_ceil(board.width().max(board.height()).into()).max(MIN_DEFAULT_CELL);
        let extent = BoardLayout::new(board, cell_pixels.unwrap_or(suited)).extent();
        let (width, height) = ((extent.width + 2 * MARGIN).next_multiple_of(2), extent.height + 2 * MARGIN);
        if !captioned {
            return PixelSize::new(width, height);
        }
        let width = width.max(Caption::MIN_WIDTH);
        PixelSize::new(width, height + Caption::height(width))
    }
}

impl Shot for SnakeShot {
    fn paint(&self, size: PixelSize, Easel { picture, sketch, drawing, .. }: &mut Easel) {
        let Self { position, overlays, palette, .. } = self;
        picture.reset(size, palette.background);
        let mut room = picture.bounds().shrunk(MARGIN as i32);
        if let Some(caption) = &self.caption {
            let strip = PixelRect { top: room.bottom - Caption::height(size.width) as i32, ..room };
            caption.paint(picture, strip, position, palette);
            room.bottom = strip.top;
        }
        let layout = BoardLayout::fit(position.size(), room.size());
        sketch.reset(layout.extent(), palette.background);
        SnakeScene { position, glide: self.glide, overlays, palette, layout }.paint(sketch, drawing);
        picture.place(sketch, room);
    }
}
