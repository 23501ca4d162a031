//! Why a picture is refused.

use crate::grid::Size;

#[derive(Debug, thiserror::Error)]
pub enum PictureFault {
    #[error("the {format} is damaged: {cause}")]
    Damaged { format: &'static str, cause: String },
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
}
