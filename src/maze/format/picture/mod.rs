//! Pictures of mazes: PNG, JPEG, GIF and BMP. Reading one finds its two tones, crops its margin, fits rows and
//! columns to its edges, looks at each cell, and takes coloured spots as the ends.

mod cells;
mod colours;
mod decode;
mod doubts;
mod edges;
mod fault;
mod grid;
mod margin;
mod spots;
mod write;

use std::num::NonZeroU16;

use cells::Cells;
pub use colours::Shade;
use colours::Tones;
use decode::{Area, Kind, Raster};
use edges::Edges;
pub use fault::PictureFault;
use grid::Layout;
use margin::Frame;
use spots::{Daub, Paint};
pub use write::write;

use crate::grid::{Cell, Size};

/// The text chunk that marks an exported picture, whose legend and colours would read as walls.
pub(crate) const ILLUSTRATION_KEYWORD: &str = "tailchaser-illustration";
/// A fitted grid is wrong if more than one cell in this many is neither dark nor light.
const CELLS_PER_UNCLEAR: usize = 12;

/// The cells of a picture, before their shades are given roles.
pub struct Picture {
    pub size: Size,
    /// In reading order.
    pub cells: Vec<Shade>,
    /// The colour of the one cell that marks the entrance.
    pub entrance: Option<Shade>,
    /// The colour of the cells that mark the exits.
    pub exit: Option<Shade>,
    /// The entrance and the exits in our own note. They may have been painted over since, or lie outside.
    pub noted_ends: Option<(Cell, Vec<Cell>)>,
    /// Sentences on what may have been misread.
    pub doubts: Vec<String>,
}

pub fn is_in(bytes: &[u8]) -> bool {
    Kind::of(bytes).is_some()
}

pub fn read(bytes: &[u8], cell_pixels: Option<NonZeroU16>) -> Result<Picture, PictureFault> {
    let cell_pixels = cell_pixels.map(|pixels| usize::from(pixels.get()));
    let raster = Raster::decode(bytes, cell_pixels)?;
    if let Some(picture) = read_noted(&raster, cell_pixels) {
        return Ok(picture);
    }
    let tones = Tones::of(&raster);
    let mut picture = match cell_pixels {
        Some(pixels) => read_given(&raster, &tones.halved(), pixels)?,
        None => read_found(&raster, &tones)?,
    };
    let doubt = "Both of the picture's main colours are dark. If the brighter is the walls, give --wall light.";
    picture.doubt_if(tones.are_both_dark, doubt);
    let doubt = "The picture is an animation, and only its first frame is read. Save the frame with the maze alone.";
    picture.doubt_if(raster.is_animated, doubt);
    let doubt = "Nearly all of the picture is dark. If the walls are light, give --wall light.";
    let open = picture.cells.iter().filter(|shade| !shade.is_wall()).count();
    picture.doubt_if(10 * open < picture.size.area(), doubt);
    Ok(picture)
}

/// A picture that we wrote, if its note still fits it.
fn read_noted(raster: &Raster, cell_pixels: Option<usize>) -> Option<Picture> {
    let note = raster.note.as_ref()?;
    let size = Size::new(note.width, note.height).ok()?;
    let pixels = cell_pixels.unwrap_or(raster.width / note.width);
    if (note.width * pixels, note.height.checked_mul(pixels)?) != (raster.width, raster.height) {
        return None;
    }
    let mut picture = Picture::empty(size);
    for y in (pixels / 2..raster.height).step_by(pixels) {
        let middles = raster.row(y)[pixels / 2..].iter().step_by(pixels);
        picture.cells.extend(middles.map(|pixel| if pixel.is_dark() { Shade::Dark } else { Shade::Light }));
    }
    picture.noted_ends = Some((note.entrance, note.exits.clone()));
    Some(picture)
}

/// With a given size of cell, the margin is cropped only if the cells would not fit otherwise.
fn read_given(raster: &Raster, tones: &Tones, cell_pixels: usize) -> Result<Picture, PictureFault> {
    let divides = |area: &Area| area.xs.len().is_multiple_of(cell_pixels) && area.ys.len().is_multiple_of(cell_pixels);
    let area = Some(raster.whole()).filter(divides);
    let area = area.or_else(|| Some(Frame::within(raster, tones, &raster.whole())?.area).filter(divides));
    let area = area.ok_or(PictureFault::Undivided { width: raster.width, height: raster.height, cell_pixels })?;
    Ok(Picture::exact(raster, tones, &area, cell_pixels)?.0)
}

fn read_found(raster: &Raster, tones: &Tones) -> Result<Picture, PictureFault> {
    let halved = tones.halved();
    let exact_cell = |area: &Area| {
        let [across, down] = Edges::of(raster, &halved, area);
        Some(common_divisor(across.divisor(), down.divisor())).filter(|&pixels| pixels > 1 || raster.is_flat())
    };
    // In a picture of whole cells, what is dark outside a frame is more of the maze.
    let whole_cell = exact_cell(&raster.whole());
    let is_tiled = whole_cell.is_some_and(|pixels| pixels > 2 || raster.width.max(raster.height) <= 64 * pixels);
    let frame = Frame::within(raster, tones, &raster.whole()).filter(|frame| !is_tiled || frame.left_out == 0.0);
    let frame = frame.or_else(|| (!is_tiled).then(|| Frame::on_dark(raster, tones))?);
    let area = frame.as_ref().map_or(raster.whole(), |frame| frame.area.clone());
    let exact = if frame.is_some() { exact_cell(&area) } else { whole_cell };

    let fitted = Layout::fitted(&area, &Edges::of(raster, tones, &area), exact);
    let mut picture = match (fitted.and_then(|layout| Picture::fitted(raster, tones, layout)), exact) {
        (Some(picture), _) => picture,
        (None, Some(pixels)) => {
            let (mut picture, unclear) = Picture::exact(raster, &halved, &area, pixels)?;
            let doubt = format!(
                "No wider rows and columns were found, so a cell is {pixels}x{pixels} pixels. \
                 If that is wrong, crop the picture to the maze or give --cell-pixels."
            );
            picture.doubt_if(picture.is_oversampled(), &doubt);
            picture.doubt_cells(unclear);
            picture
        }
        (None, None) => return Err(PictureFault::NoGrid),
    };

    let (open, rim) = picture.open_rim();
    let doubt = "The picture has a light rim, which is read as a passage. \
                 If it is a margin, crop it; if the walls are light, give --wall light.";
    picture.doubt_if(open + 2 >= rim && open > 2, doubt);
    if let Some(frame) = frame {
        let doubt = "A light margin was cropped from an outer wall with several gaps. To keep it, give --cell-pixels.";
        picture.doubt_if(open > 2 && picture.entrance.is_none(), doubt);
        let doubt = "Something dark outside the outer wall was cropped. To keep it, give --cell-pixels.";
        picture.doubt_if(frame.left_out > 0.05, doubt);
    }
    Ok(picture)
}

impl Picture {
    fn empty(size: Size) -> Self {
        let cells = Vec::with_capacity(size.area());
        Self { size, cells, entrance: None, exit: None, noted_ends: None, doubts: Vec::new() }
    }

    /// With the count of unclear cells.
    fn exact(raster: &Raster, tones: &Tones, area: &Area, cell_pixels: usize) -> Result<(Self, usize), PictureFault> {
        Self::of(&Cells::new(raster, tones, Layout::exact(area, cell_pixels))).ok_or(raster.too_large())
    }

    /// None if the cells do not bear the layout out.
    fn fitted(raster: &Raster, tones: &Tones, layout: Layout) -> Option<Self> {
        Size::new(layout.bands[0].len(), layout.bands[1].len()).ok()?;
        let mut cells = Cells::new(raster, tones, layout);
        cells.drop_outlines();
        let had_margin = cells.drop_dark_margin();
        let (mut picture, unclear) = Self::of(&cells)?;
        if unclear * CELLS_PER_UNCLEAR > picture.size.area() || picture.size.width().min(picture.size.height()) < 3 {
            return None;
        }
        picture.doubt_cells(unclear);
        let doubt = "The picture's sides cut through its cells, so the outermost may be wrong. Crop it to the maze.";
        picture.doubt_if(cells.layout.is_cut && !had_margin, doubt);
        let doubt = "The rooms found are far from square. If the maze's are square, try a sharper picture.";
        picture.doubt_if(cells.layout.is_stretched && cells.layout.lines.is_some(), doubt);
        let doubt = "The picture has thin light lines on a dark ground. If they are the walls, give --wall light.";
        picture.doubt_if(cells.layout.has_light_strokes, doubt);
        Some(picture)
    }

    /// With the count of unclear cells. None if there are too many cells for a maze, or none.
    fn of(cells: &Cells) -> Option<(Self, usize)> {
        let size = Size::new(cells.layout.bands[0].len(), cells.layout.bands[1].len()).ok()?;
        let (mut picture, mut paint, mut unclear) = (Self::empty(size), Paint::default(), 0);
        for row in 0..size.height() {
            for (look, column) in cells.row(row.into()).zip(0..) {
                unclear += usize::from(!look.is_clear);
                if let Some((hue, pixels)) = look.paint {
                    paint.add(hue, Daub { cell: Cell::new(row, column), pixels, ground: look.ground });
                }
                let shown = look.paint.filter(|_| look.ground == Shade::Light);
                picture.cells.push(shown.map_or(look.ground, |(hue, _)| hue));
            }
        }
        paint.mark_ends(&mut picture);
        Some((picture, unclear))
    }

    fn doubt_cells(&mut self, unclear: usize) {
        let doubt = format!(
            "In {unclear} of {} cells the picture is neither clearly dark nor clearly light. \
             If the rows and columns are wrong, give --cell-pixels.",
            self.size.area()
        );
        self.doubt_if(unclear > 0, &doubt);
    }
}

fn common_divisor(mut one: usize, mut other: usize) -> usize {
    while other != 0 {
        (one, other) = (other, one % other);
    }
    one
}
