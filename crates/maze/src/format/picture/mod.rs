//! Pictures of mazes: PNG, JPEG, GIF, BMP and SVG. Reading one finds its two tones, crops its margin, fits rows
//! and columns to its edges, looks at each cell, and takes coloured spots as the ends.

mod cells;
mod colours;
mod decode;
mod edges;
mod layout;
mod margin;
mod spots;
mod svg;
mod write;

use std::{num::NonZeroU16, ops::Range};

use cells::Cells;
use colours::{DARK, GREEN, GREY, HUES, LIGHT, Pixel, SHADES, Shade, Tones};
use decode::{Area, Raster};
use edges::Edges;
use layout::Layout;
use spots::Roles;
pub(super) use write::write;

use tailchaser_grid::Size;

use super::{MAX_SIDE, ReadError, Role, Symbol, SymbolGrid, fault, readings::MAX_GAPS, too_large};
use crate::ends;

/// The text chunk that marks an exported picture, whose legend and colours would read as walls.
pub const ILLUSTRATION_KEYWORD: &str = "tailchaser-illustration";
/// Up to this many cells a side, wide passages are likely to be meant, unless the walls are wide too.
const MAX_OPEN_SIDE: u16 = 64;
/// Squares of this many pixels that fit every edge are the cells, however wide the passages.
const MIN_SURE_PIXELS: usize = 4;
/// Neither near black nor near white. A drawing has a few such values, and text or a blur has many.
const MIDDLE_DARKNESS: Range<usize> = 48..208;
const MAX_FLAT_VALUES: usize = 16;
const NO_GRID: &str = msgid!(
    "the picture has soft edges or shading and no clear rows and columns, like a photo or a round \
                       maze. If it is a maze of squares, crop it to the maze, or give the side of a cell with \
                       --cell-pixels"
);

/// `None` if the bytes are no picture.
pub(crate) fn read(bytes: &[u8], cell_pixels: Option<NonZeroU16>) -> Result<Option<SymbolGrid>, ReadError> {
    let cell_pixels = cell_pixels.map(|pixels| usize::from(pixels.get()));
    let Some(raster) = Raster::decode(bytes, cell_pixels).transpose()? else { return Ok(None) };
    let read = |raster: &Raster| match (read_own(raster, cell_pixels), cell_pixels) {
        (Some(grid), _) => Ok(grid),
        (None, Some(pixels)) => read_given(raster, &Tones::of(raster).halved(), pixels),
        (None, None) => read_found(raster, &Tones::of(raster)),
    };
    let mut grid = read(&raster)?;
    // An SVG's text may name the ends.
    grid.stated = raster.text_line.map(|line| (line, [None; 2]));
    // An animation of a search has the maze in its first frame, and one of a generator has not.
    let is_dark = |symbol: &Symbol| symbol.name == "dark";
    let is_same = |last: SymbolGrid| last.cells_where(is_dark).eq(grid.cells_where(is_dark));
    let is_still = raster.last_frame(bytes)?.is_none_or(|last| read(&last).is_ok_and(is_same));
    let cause =
        tr!("it is an animation in which the walls change. Save the frame with the maze as a picture of its own");
    if is_still { Ok(Some(grid)) } else { Err(fault(cause)) }
}

/// Dark walls on a light floor, which has a cost where it is in one of our own browns. A shade that could mean
/// several things has no role, so that the user is asked.
fn grid_of(raster: &Raster, layout: &Layout, mut cells: Vec<Shade>, mut roles: Roles) -> Option<SymbolGrid> {
    if raster.has_costs() {
        let browns = write::cost_colours().map(Pixel::of);
        for (cell, pixel) in cells.iter_mut().zip(layout.middles(raster)).filter(|(cell, _)| **cell == LIGHT) {
            *cell = browns.iter().position(|&brown| brown == pixel).map_or(LIGHT, |step| SHADES + step as u8);
        }
    }
    roles.extend([(DARK, Role::Wall), (LIGHT, Role::Passage)]);
    let names = ["dark", "light", "grey"].into_iter().chain(HUES.map(|hue| hue.0));
    let shades = names.zip(0..).map(|(name, shade)| Symbol::new(name, roles.get(&shade).copied()));
    let costs = (2..=9).map(|cost| Symbol::new(cost, Some(Role::Costly(cost))));
    Some(SymbolGrid::new(tr!("a picture"), layout.size()?, cells, shades.chain(costs).collect()))
}

/// A picture that we wrote, if its metadata still fits it.
fn read_own(raster: &Raster, cell_pixels: Option<usize>) -> Option<SymbolGrid> {
    let metadata = raster.metadata.as_ref()?;
    let size = Size::new(metadata.width, metadata.height).ok()?;
    let pixels = cell_pixels.unwrap_or(raster.width / metadata.width);
    if (metadata.width * pixels, metadata.height.checked_mul(pixels)?) != (raster.width, raster.height) {
        return None;
    }
    let layout = Layout::exact(&raster.whole(), pixels);
    let mut cells = Vec::from_iter(layout.middles(raster).map(|pixel| if pixel.is_dark() { DARK } else { LIGHT }));
    for &(end, cost) in &metadata.costs {
        if size.contains(end) && cells[size.index(end)] == LIGHT && (2..=9).contains(&cost) {
            cells[size.index(end)] = SHADES + cost - 2;
        }
    }
    let mut grid = grid_of(raster, &layout, cells, Roles::new())?;
    (grid.entrance, grid.exits) = (Some(metadata.entrance), metadata.exits.clone());
    grid.is_entrance_painted = true;
    // They may have been painted over, or lie outside.
    grid.forget_ends(None);
    Some(grid)
}

/// With a given size of cell, the margin is cropped only if the cells would not fit otherwise.
fn read_given(raster: &Raster, tones: &Tones, cell_pixels: usize) -> Result<SymbolGrid, ReadError> {
    let pixels = cell_pixels.saturating_mul(raster.zoom);
    let divides = |area: &Area| area.iter().all(|side| side.len().is_multiple_of(pixels));
    let area = Some(raster.whole()).filter(divides);
    let area = area.or_else(|| margin::frame(raster, tones, &raster.whole(), 1.0).filter(divides));
    let (width, height) = (raster.width / raster.zoom, raster.height / raster.zoom);
    let cause = tr!("the picture is {width}x{height} pixels, which cells of {cell_pixels} pixels do not divide");
    let layout = Layout::exact(&area.ok_or(fault(cause))?, pixels);
    Cells { raster, tones, layout }.symbol_grid(false).ok_or(raster.too_large())
}

/// The margin is of the floor's tone, so light walls are looked for in the negative, if dark ones have no two doors.
fn read_found(raster: &Raster, tones: &Tones) -> Result<SymbolGrid, ReadError> {
    let found = find(raster, tones);
    let doors = found.as_ref().map(|(grid, layout)| (grid.gaps().len(), layout.margin, layout.lines));
    let is_walled = matches!(doors, Ok((0..2, None | Some(LIGHT), _)));
    let is_sure = matches!(doors, Ok((2, ..))) || matches!(doors, Ok((0..2, Some(LIGHT), None | Some(DARK))));
    let is_better = |(grid, layout): &(SymbolGrid, Layout)| match (grid.gaps().len(), layout.lines) {
        // A light margin, whole or cut, is no outer wall.
        _ if layout.margin == Some(DARK) || layout.is_cut => false,
        (doors, Some(lines)) => lines == DARK && doors <= 2,
        // Rooms and the walls round them make odd sides.
        (0 | 2, None) if is_walled => layout.margin.is_some() && grid.is_open_inside() && grid.size.area() % 2 == 1,
        (doors, None) => doors == 2,
    };
    let negative = (!is_sure && !raster.has_costs()).then(|| find(raster, &tones.negative()).ok());
    let negative = negative.flatten().filter(is_better);
    let is_negative = negative.is_some();
    let (mut grid, layout) = negative.map_or(found, Ok)?;
    // What was cropped as a margin may have been a light outer wall, and thin light lines may be walls.
    let has_light_lines = layout.lines == Some(LIGHT) && (grid.gaps().len() > 2 || layout.margin == Some(DARK));
    // A dark background round light blocks is also an outer wall round a corridor.
    let is_either = is_negative && is_walled && layout.lines.is_none();
    let is_unclear = is_either || has_light_lines || (layout.margin == Some(LIGHT) && grid.gaps().len() > MAX_GAPS);
    // Squares that fill the picture say no more about which tone is the wall than a matrix does.
    let is_filled = layout.lines.or(layout.margin).is_none();
    for Symbol { name, role, .. } in grid.symbols.iter_mut().filter(|symbol| symbol.is_in("dark,light")) {
        let is_dark = (name == "dark") != is_negative;
        let (own, usual) = if is_dark { ("dark", Role::Wall) } else { ("light", Role::Passage) };
        (*name, *role) = (own.into(), if is_filled { Some(usual) } else { role.filter(|_| !is_unclear) });
    }
    Ok(grid)
}

fn find(raster: &Raster, tones: &Tones) -> Result<(SymbolGrid, Layout), ReadError> {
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
    let (area, margin) = (frame.clone().unwrap_or(raster.whole()), frame.as_ref().map(|_| LIGHT));
    let exact = if frame.is_some() { exact_cell(&area) } else { whole_cell };
    let cells = |tones, layout| Cells { raster, tones, layout: Layout { margin, ..layout } };
    let edges = Edges::of(raster, tones, &area);
    let (grid, layout) = match Layout::fitted(&area, &edges, exact).and_then(|layout| cells(tones, layout).fitted()) {
        Some(fitted) => fitted,
        None => {
            let pixels = exact.ok_or(fault(tr!(NO_GRID)))?;
            let cells = cells(&halved, Layout::exact(&area, pixels));
            let grid = cells.symbol_grid(true).ok_or(raster.too_large())?;
            // In a stretched maze the edges of one axis, and so its outer walls, keep a grid that is twice as coarse.
            let is_long = |edges: &Edges| edges.divisor() == 2 * pixels && edges.peak_count() > 2;
            let is_stretched = grid.gaps().len() <= MAX_GAPS && edges.iter().any(is_long);
            if is_stretched || (pixels < MIN_SURE_PIXELS * raster.zoom && is_oversampled(&grid)) {
                let side = (pixels / raster.zoom).max(1);
                return Err(fault(tr!(
                    "its passages are many cells wide, or it is stretched. Give the side of a cell, such as \
  --cell-pixels {side} for every detail"
                )));
            }
            (grid, cells.layout)
        }
    };
    let (doors, rim) = (grid.gaps().len(), ends::edge(grid.size).count());
    let has_no_wall = 4 * doors > rim && (layout.is_cut || (layout.lines == Some(DARK) && doors + 2 >= rim));
    let cause =
        tr!("the maze has no outer wall to tell it from its margin. Crop it to whole cells, and give --cell-pixels");
    if has_no_wall { Err(fault(cause)) } else { Ok((grid, layout)) }
}

/// Whether hardly any passage is one cell wide, as when each cell of a drawing was taken for many.
fn is_oversampled(SymbolGrid { size, cells, symbols, .. }: &SymbolGrid) -> bool {
    let is_wall = |&index: &u8| symbols[usize::from(index)].role == Some(Role::Wall);
    let rows = cells.chunks(size.width().into()).step_by(usize::from(size.height() / 512) | 1);
    let runs = rows.flat_map(|row| row.chunk_by(|one, next| is_wall(one) == is_wall(next)));
    if size.width().max(size.height()) <= MAX_OPEN_SIDE {
        return runs.map(<[u8]>::len).all(|length| length > 2);
    }
    let widths = runs.filter(|run| !is_wall(&run[0])).map(<[u8]>::len);
    5 * widths.clone().filter(|&width| width == 1).count() < widths.map(|width| width.div_ceil(16)).sum()
}

fn common_divisor(one: usize, other: usize) -> usize {
    if other == 0 { one } else { common_divisor(other, one % other) }
}
