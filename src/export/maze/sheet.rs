//! Where the maze, the side panel and the sentence lie in a picture.

use crate::{
    export::Format,
    grid::Size,
    scene::{MazeView, PixelRect, PixelSize},
};

const MIN_TEXT_HEIGHT: u32 = 15;
/// These are in heights of a line of text, so that a sheet scales as a whole.
const PANEL_WIDTH: u32 = 13;
const FOOTER_HEIGHT: u32 = 3;
const MIN_ROOM: PixelSize = PixelSize::new(30, 30);
const LINES_DOWN_A_MAZE: u32 = 34;

/// By default a large maze gets this many pixels a cell, as far as these longest sides allow.
const LEGIBLE_CELL: u32 = 3;
const MAX_CLIP_SIDE: u32 = 1200;
const MAX_STILL_SIDE: u32 = 2400;

pub(super) struct Sheet {
    pub size: PixelSize,
    pub text_height: u32,
    /// With its row and column numbers.
    pub maze: PixelRect,
    pub panel: PixelRect,
    pub footer: PixelRect,
}

impl Sheet {
    /// The parts of a picture of a given size.
    pub fn filling(size: PixelSize) -> Self {
        let lines = PixelSize::new(MIN_ROOM.width + PANEL_WIDTH + 2, MIN_ROOM.height + FOOTER_HEIGHT + 2);
        Self::new(size, (size.width / lines.width).min(size.height / lines.height).max(1))
    }

    /// The sheet that holds a maze with cells of this size, or of one that suits the format.
    pub fn around(maze: Size, cell_pixels: Option<u32>, format: Format) -> Self {
        let (columns, rows) = (u32::from(maze.width()), u32::from(maze.height()));
        let (side, most) = (columns.max(rows), if format == Format::Png { MAX_STILL_SIDE } else { MAX_CLIP_SIDE });
        let (pixels, cells) = match cell_pixels {
            Some(pixels) => (pixels, 1),
            None => (format.board_pixels().div_ceil(side).max(LEGIBLE_CELL.min(most / side)), side.div_ceil(most)),
        };
        let extent = PixelSize::new((columns * pixels).div_ceil(cells), (rows * pixels).div_ceil(cells));
        let text = (extent.width.max(extent.height) / LINES_DOWN_A_MAZE).max(MIN_TEXT_HEIGHT);

        let margins = MazeView::margins(maze, text);
        let needed = PixelSize::new(extent.width + margins.width, extent.height + margins.height);
        let width = needed.width.max(MIN_ROOM.width * text) + (PANEL_WIDTH + 2) * text;
        let height = needed.height.max(MIN_ROOM.height * text) + (FOOTER_HEIGHT + 2) * text;
        let sheet = Self::new(PixelSize::new(width.next_multiple_of(2), height.next_multiple_of(2)), text);
        let room = sheet.maze.size();
        let (left, top) = ((room.width - needed.width) as i32 / 2, (room.height - needed.height) as i32 / 2);
        Self { maze: PixelRect::at(sheet.maze.left + left, sheet.maze.top + top, needed), ..sheet }
    }

    fn new(size: PixelSize, text_height: u32) -> Self {
        let (whole, lines) = (PixelRect::at(0, 0, size), |lines: u32| (lines * text_height) as i32);
        let footer = PixelRect { top: whole.bottom - lines(FOOTER_HEIGHT), ..whole };
        let panel = PixelRect { left: whole.right - lines(PANEL_WIDTH), bottom: footer.top, ..whole };
        let maze = PixelRect { right: panel.left, bottom: footer.top, ..whole }.shrunk(lines(1));
        Self { size, text_height, maze, panel, footer }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::export::Options;

    fn zoom(maze: Size, sheet: &Sheet) -> f32 {
        MazeView::default().layout(maze, sheet.maze, sheet.text_height).zoom()
    }

    #[test]
    fn cells_have_the_size_asked_for_and_every_maze_fits_by_default() {
        for (width, height) in [(1, 1), (6, 6), (41, 9), (3, 700), (1001, 1001), (8192, 3), (8192, 8192)] {
            let maze = Size::new(width, height).unwrap();
            for pixels in [1, 7, 256] {
                assert_eq!(zoom(maze, &Sheet::around(maze, Some(pixels), Format::Gif)), pixels as f32, "{maze}");
            }
            for format in Format::ALL {
                let size = Sheet::around(maze, None, format).size;
                assert!(size.width.max(size.height) <= Options::MAX_SIDE_PIXELS, "{maze}");
            }
        }
    }
}
