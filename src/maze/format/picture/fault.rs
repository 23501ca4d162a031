//! Why a picture is refused.

use crate::grid::Size;

#[derive(Debug, thiserror::Error)]
pub enum PictureFault {
    #[error("the {format} is damaged: {cause}")]
    Damaged { format: String, cause: String },
    #[error("the SVG cannot be read: {0}")]
    Svg(resvg::usvg::Error),
    #[error("the picture is {width}x{height} pixels, but a maze is at most {max}x{max}", max = Size::MAX_SIDE)]
    TooLarge { width: usize, height: usize },
    #[error("the picture is {width}x{height} pixels, which cells of {cell_pixels} pixels do not divide")]
    Undivided { width: usize, height: usize, cell_pixels: usize },
    #[error(
        "it is an illustration that Tailchaser exported, not a maze file: open the file that it was made from. \
         A PNG from `maze generate` or the editor does open as a maze"
    )]
    Illustration,
    #[error(
        "the picture has soft edges or shading and no clear rows and columns, like a photo or a round maze. \
         If it is a maze of squares, crop it to the maze, or give the side of a cell with --cell-pixels"
    )]
    NoGrid,
    #[error("its passages are many cells wide. Give the side of a cell, such as --cell-pixels {0} for every detail")]
    NoWideGrid(usize),
    #[error("the maze has no outer wall to tell it from its margin. Crop it to whole cells, and give --cell-pixels")]
    NoOuterWall,
    #[error("it is an animation in which the walls change. Save the frame with the maze as a picture of its own")]
    Animation,
    #[error("the SVG has no shapes that show. Text and pictures in it are not read, so save it as a PNG")]
    NoShapes,
}
