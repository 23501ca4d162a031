//! Pictures of mazes: PNG, JPEG, GIF, BMP and SVG. Reading one finds its two tones, crops its margin, fits rows
//! and columns to its edges, looks at each cell, and takes coloured spots as the ends.

mod cells;
mod colours;
mod decode;
mod edges;
mod fault;
mod grid;
mod margin;
mod spots;
mod svg;
mod write;

use std::{collections::BTreeMap, num::NonZeroU16, ops::Range};

use cells::Cells;
pub use colours::Shade;
use colours::{Pixel, Tones};
use decode::{Area, Raster};
use edges::Edges;
pub use fault::PictureFault;
use grid::Layout;
use spots::{Daub, Paint};
pub use write::write;

use crate::{
    grid::{Cell, Size},
    maze::{Role, ends},
};

/// The text chunk that marks an exported picture, whose legend and colours would read as walls.
pub(crate) const ILLUSTRATION_KEYWORD: &str = "tailchaser-illustration";
/// A fitted grid is wrong if more than one cell in this many is neither dark nor light.
const CELLS_PER_UNCLEAR: usize = 12;
/// Up to this many cells a side, wide passages are likely to be meant, unless the walls are wide too.
const MOST_OPEN_SIDE: u16 = 64;
/// Squares of this many pixels that fit every edge are the cells, however wide the passages.
const LEAST_SURE_PIXELS: usize = 4;
/// Neither near black nor near white. A drawing has a few such values, and text or a blur has many.
const MIDDLE_DARKNESS: Range<usize> = 48..208;
const MAX_FLAT_VALUES: usize = 16;
/// An edge with more open cells than this is no outer wall.
const MOST_DOORS: usize = 4;

pub struct Picture {
    pub size: Size,
    /// In reading order.
    pub cells: Vec<Shade>,
    /// A shade that could mean several things has none, so that the user is asked.
    pub roles: BTreeMap<Shade, Role>,
    /// In reading order, or empty.
    pub costs: Vec<u8>,
    /// The entrance and the exits, where no role marks them. Those in a note may be painted over, or lie outside.
    pub ends: Option<(Cell, Vec<Cell>)>,
}

pub fn is_in(bytes: &[u8]) -> bool {
    decode::format_of(bytes).is_some() || svg::is_in(bytes)
}

pub fn read(bytes: &[u8], cell_pixels: Option<NonZeroU16>) -> Result<Picture, PictureFault> {
    let cell_pixels = cell_pixels.map(|pixels| usize::from(pixels.get()));
    let raster = Raster::decode(bytes, cell_pixels)?;
    let read = |raster: &Raster| match (read_noted(raster, cell_pixels), cell_pixels) {
        (Some(picture), _) => Ok(picture),
        (None, Some(pixels)) => read_given(raster, &Tones::of(raster).halved(), pixels),
        (None, None) => read_found(raster, &Tones::of(raster)),
    };
    let picture = read(&raster)?;
    // An animation of a search has the maze in its first frame, and one of its making has not.
    let is_same = |last: Picture| last.cells_of(Shade::Dark).eq(picture.cells_of(Shade::Dark));
    match raster.last_frame(bytes)? {
        Some(last) if !read(&last).is_ok_and(is_same) => Err(PictureFault::Animation),
        _ => Ok(picture),
    }
}

/// A picture that we wrote, if its note still fits it.
fn read_noted(raster: &Raster, cell_pixels: Option<usize>) -> Option<Picture> {
    let note = raster.note.as_ref()?;
    let size = Size::new(note.width, note.height).ok()?;
    let pixels = cell_pixels.unwrap_or(raster.width / note.width);
    if (note.width * pixels, note.height.checked_mul(pixels)?) != (raster.width, raster.height) {
        return None;
    }
    let (mut picture, layout) = (Picture::empty(size), Layout::exact(&raster.whole(), pixels));
    picture.cells.extend(layout.middles(raster).map(|pixel| if pixel.is_dark() { Shade::Dark } else { Shade::Light }));
    picture.costs = costs(raster, &layout);
    for &(end, cost) in note.costs.iter().filter(|&&(end, _)| size.contains(end)) {
        picture.costs.resize(size.area(), 1);
        picture.costs[size.index(end)] = cost;
    }
    picture.ends = Some((note.entrance, note.exits.clone()));
    Some(picture)
}

fn costs(raster: &Raster, layout: &Layout) -> Vec<u8> {
    let shades = write::cost_colours().map(Pixel::of);
    let cost = |pixel| shades.iter().position(|&shade| shade == pixel).map_or(1, |place| place as u8 + 2);
    // A JPEG may have one of our colours by chance, but it has far more than our twelve.
    let is_ours = raster.has_costs && (raster.note.is_some() || raster.values(0..256) <= 12);
    layout.middles(raster).take_while(|_| is_ours).map(cost).collect()
}

/// With a given size of cell, the margin is cropped only if the cells would not fit otherwise.
fn read_given(raster: &Raster, tones: &Tones, cell_pixels: usize) -> Result<Picture, PictureFault> {
    let pixels = cell_pixels.saturating_mul(raster.zoom);
    let divides = |area: &Area| area.xs.len().is_multiple_of(pixels) && area.ys.len().is_multiple_of(pixels);
    let area = Some(raster.whole()).filter(divides);
    let area = area.or_else(|| margin::frame(raster, tones, &raster.whole(), 1.0).filter(divides));
    let (width, height) = (raster.width / raster.zoom, raster.height / raster.zoom);
    let layout = Layout::exact(&area.ok_or(PictureFault::Undivided { width, height, cell_pixels })?, pixels);
    Picture::of(&Cells::new(raster, tones, layout), false).ok_or(raster.too_large())
}

/// The margin is of the floor's tone, so light walls are looked for in the negative, if dark ones have no two doors.
fn read_found(raster: &Raster, tones: &Tones) -> Result<Picture, PictureFault> {
    let found = find(raster, tones);
    let doors = found.as_ref().map(|(picture, layout)| (picture.doors().len(), layout.margin, layout.lines));
    let is_walled = matches!(doors, Ok((0..2, None | Some(Shade::Light), _)));
    let is_sure = matches!(doors, Ok((2, ..))) || (is_walled && !matches!(doors, Ok((.., Some(Shade::Light)))));
    let is_better = |(picture, layout): &(Picture, Layout)| match (picture.doors().len(), layout.lines) {
        // A light margin, whole or cut, is no outer wall.
        _ if layout.margin == Some(Shade::Dark) || layout.is_cut => false,
        (doors, Some(lines)) => lines == Shade::Dark && doors <= 2,
        (doors, None) => doors == 2 && !is_walled,
    };
    let negative = (!is_sure).then(|| find(raster, &tones.negative()).ok()).flatten().filter(is_better);
    let Some((mut picture, layout)) = negative else { return Ok(found?.0) };
    for shade in picture.cells.iter_mut().filter(|shade| **shade < Shade::Grey) {
        *shade = if *shade == Shade::Dark { Shade::Light } else { Shade::Dark };
    }
    // Squares that fill the picture say no more about which tone is the wall than a matrix does.
    if layout.lines.or(layout.margin).is_some() {
        picture.roles.extend([(Shade::Dark, Role::Passage), (Shade::Light, Role::Wall)]);
    }
    Ok(picture)
}

fn find(raster: &Raster, tones: &Tones) -> Result<(Picture, Layout), PictureFault> {
    let (halved, is_flat) = (tones.halved(), raster.values(MIDDLE_DARKNESS) <= MAX_FLAT_VALUES);
    let exact_cell = |area: &Area| {
        let [across, down] = Edges::of(raster, &halved, area);
        Some(common_divisor(across.divisor(), down.divisor())).filter(|&pixels| pixels > 1 || is_flat)
    };
    // In a picture of whole cells, what is dark outside a frame is more of the maze.
    let whole_cell = exact_cell(&raster.whole());
    let is_tiled = whole_cell.is_some_and(|pixels| pixels > 2 || raster.width.max(raster.height) <= 64 * pixels);
    let frame = margin::frame(raster, tones, &raster.whole(), if is_tiled { 0.0 } else { 1.0 });
    let frame = frame.or_else(|| (!is_tiled).then(|| margin::frame_on_dark(raster, tones))?);
    let (area, margin) = (frame.clone().unwrap_or(raster.whole()), frame.as_ref().map(|_| Shade::Light));
    let exact = if frame.is_some() { exact_cell(&area) } else { whole_cell };
    let cells = |tones, layout| Cells::new(raster, tones, Layout { margin, ..layout });
    let fitted = Layout::fitted(&area, &Edges::of(raster, tones, &area), exact);
    let (mut picture, layout) = match (fitted.and_then(|layout| Picture::fitted(cells(tones, layout))), exact) {
        (Some(fitted), _) => fitted,
        (None, Some(pixels)) => {
            let cells = cells(&halved, Layout::exact(&area, pixels));
            let picture = Picture::of(&cells, true).ok_or(raster.too_large())?;
            if pixels < LEAST_SURE_PIXELS * raster.zoom && picture.is_oversampled() {
                return Err(PictureFault::NoWideGrid((pixels / raster.zoom).max(1)));
            }
            (picture, cells.layout)
        }
        (None, None) => return Err(PictureFault::NoGrid),
    };
    let (doors, rim) = (picture.doors().len(), ends::edge(picture.size).count());
    if 4 * doors > rim && (layout.is_cut || (layout.lines == Some(Shade::Dark) && doors + 2 >= rim)) {
        return Err(PictureFault::NoOuterWall);
    }
    // What was cropped as a margin may have been a light outer wall, and thin light lines may be walls.
    let has_light_lines = layout.lines == Some(Shade::Light) && (doors > 2 || layout.margin == Some(Shade::Dark));
    if has_light_lines || (layout.margin == Some(Shade::Light) && doors > MOST_DOORS) {
        picture.roles.retain(|&shade, _| shade > Shade::Light);
    }
    Ok((picture, layout))
}

impl Picture {
    fn empty(size: Size) -> Self {
        let roles = BTreeMap::from([(Shade::Dark, Role::Wall), (Shade::Light, Role::Passage)]);
        Self { size, cells: Vec::with_capacity(size.area()), roles, costs: Vec::new(), ends: None }
    }

    /// None if the cells do not bear the layout out.
    fn fitted(mut cells: Cells) -> Option<(Self, Layout)> {
        cells.layout.size()?;
        cells.drop_outlines();
        cells.drop_dark_margin();
        let picture = Self::of(&cells, true).filter(|picture| picture.size.width().min(picture.size.height()) >= 3)?;
        let unclear = picture.cells_of(Shade::Grey).count();
        (unclear * CELLS_PER_UNCLEAR <= picture.size.area()).then_some((picture, cells.layout))
    }

    fn of(cells: &Cells, has_grey: bool) -> Option<Self> {
        let (mut picture, mut paint) = (Self::empty(cells.layout.size()?), Paint::default());
        for row in 0..picture.size.height() {
            for (look, column) in cells.row(row.into()).zip(0..) {
                if let Some((hue, pixels)) = look.paint {
                    paint.add(hue, Daub { cell: Cell::new(row, column), pixels, ground: look.ground });
                }
                let shown = look.paint.filter(|_| look.ground == Shade::Light).map_or(look.ground, |(hue, _)| hue);
                picture.cells.push(if has_grey && !look.is_clear { Shade::Grey } else { shown });
            }
        }
        paint.mark_ends(&mut picture);
        // A letter or an arrow in one of the only two doors, or just inside it, cannot be a wall.
        let doors = picture.doors();
        let is_way_in = |cell: Cell| doors.len() == 2 && doors.iter().any(|&door| door.distance(cell) <= 1);
        let is_open = picture.cells_of(Shade::Grey).all(is_way_in);
        picture.roles.extend(is_open.then_some((Shade::Grey, Role::Passage)));
        picture.costs = costs(cells.raster, &cells.layout);
        Some(picture)
    }

    fn cells_of(&self, shade: Shade) -> impl Iterator<Item = Cell> {
        self.size.cells().zip(&self.cells).filter(move |&(_, &own)| own == shade).map(|(cell, _)| cell)
    }

    /// The outermost cells that are not dark.
    fn doors(&self) -> Vec<Cell> {
        ends::edge(self.size).filter(|&cell| self.cells[self.size.index(cell)] != Shade::Dark).collect()
    }

    /// Whether hardly any passage is one cell wide, as when each cell of a drawing was taken for many.
    fn is_oversampled(&self) -> bool {
        let rows = self.cells.chunks(self.size.width().into()).step_by(usize::from(self.size.height() / 512) | 1);
        let runs = rows.flat_map(|row| row.chunk_by(|&one, &next| (one == Shade::Dark) == (next == Shade::Dark)));
        if self.size.width().max(self.size.height()) <= MOST_OPEN_SIDE {
            return runs.map(<[Shade]>::len).all(|length| length > 2);
        }
        let widths = runs.filter(|run| run[0] != Shade::Dark).map(<[Shade]>::len);
        5 * widths.clone().filter(|&width| width == 1).count() < widths.map(|width| width.div_ceil(16)).sum()
    }
}

fn common_divisor(one: usize, other: usize) -> usize {
    if other == 0 { one } else { common_divisor(other, one % other) }
}
