//! Looks at each cell of a layout, and tells thin walls from a line round every cell.

use std::ops::Range;

use super::layout::Band;
use super::margin::extent;
use super::spots::{self, Painted, PaintedCells};
use super::{DARK, GREEN, GREY, LIGHT, Layout, Pixel, Raster, Role, SHADES, Shade, SymbolGrid, Tones, grid_of};

/// A large cell is judged by this many pixels a side.
const MAX_SAMPLES: usize = 16;
/// Paint marks a cell if it covers one part in this many of the core.
const MIN_PAINT: usize = 16;
/// Across a line, paint shows over the floor, and a wall over paint.
const PAINT_STRENGTH: u8 = 8;
/// A fitted grid is wrong if more than one cell in this many is neither dark nor light.
const CELLS_PER_UNCLEAR: usize = 12;

/// What one cell shows.
struct CellColour {
    /// Dark or light, under any paint.
    background: Shade,
    /// The commonest paint, and about how many pixels it covers.
    paint: Option<(Shade, usize)>,
    is_clear: bool,
}

/// A picture seen through a layout. Cells are looked at on demand, as there may be very many.
pub(super) struct Cells<'a> {
    pub raster: &'a Raster,
    pub tones: &'a Tones,
    pub layout: Layout,
}

impl Cells<'_> {
    /// None if the cells do not bear the layout out.
    pub fn fitted(mut self) -> Option<(SymbolGrid, Layout)> {
        self.layout.size()?;
        self.drop_outlines();
        self.drop_dark_margin();
        let grid = self.symbol_grid(true).filter(|grid| grid.size.width().min(grid.size.height()) >= 3)?;
        (grid.count("grey") * CELLS_PER_UNCLEAR <= grid.size.area()).then_some((grid, self.layout))
    }

    pub fn symbol_grid(&self, has_grey: bool) -> Option<SymbolGrid> {
        let (size, mut cells, mut paint) = (self.layout.size()?, Vec::new(), PaintedCells::new());
        for (cell, colour) in size.cells().zip((0..size.height().into()).flat_map(|row| self.row(row))) {
            if let Some((hue, pixels)) = colour.paint {
                let painted_cells = paint.entry(hue).or_default();
                painted_cells.extend((painted_cells.len() <= spots::MAX_CELLS).then_some(Painted {
                    cell,
                    pixels,
                    background: colour.background,
                }));
            }
            let shown = colour.paint.filter(|_| colour.background == LIGHT).map_or(colour.background, |(hue, _)| hue);
            cells.push(if has_grey && !colour.is_clear { GREY } else { shown });
        }
        let (roles, pair) = spots::mark_ends(&paint, size, &mut cells);
        let mut grid = grid_of(self.raster, &self.layout, cells, roles)?;
        (grid.entrance, grid.exits) = (pair.map(|pair| pair.0), Vec::from_iter(pair.map(|pair| pair.1)));
        // A letter or an arrow in one of the only two doors, or just inside it, cannot be a wall.
        let doors = grid.gaps();
        let is_way_in = |cell| doors.len() == 2 && doors.iter().any(|&door| door.distance(cell) <= 1);
        if grid.cells_where(|symbol| symbol.name == "grey").all(is_way_in) {
            grid.assign(Role::Passage, "grey");
        }
        Some(grid)
    }

    fn row(&self, row: usize) -> impl Iterator<Item = CellColour> {
        let [columns, rows] = &self.layout.bands;
        let pixels: Vec<&[Pixel]> = samples(&rows[row].core).map(|y| self.raster.row(y)).collect();
        let middle = self.raster.row(rows[row].core.start.midpoint(rows[row].core.end));
        let is_clear = self.tones.clarity();
        let firsts = columns.iter().map(|column| (column, middle[column.core.start]));
        firsts.map(move |(column, pixel)| match self.tones.level(pixel) {
            Some(level) if column.core.len() == 1 && pixels.len() == 1 => {
                CellColour { background: self.tones.shade(pixel), paint: None, is_clear: is_clear(level.into()) }
            }
            _ => self.colour(column, &rows[row], &pixels, &is_clear),
        })
    }

    fn colour(&self, column: &Band, row: &Band, pixels: &[&[Pixel]], is_clear: impl Fn(f64) -> bool) -> CellColour {
        let (mut counts, mut levels) = ([0; SHADES as usize], 0_u32);
        let mut count = |pixel: Option<Pixel>| {
            pixel.inspect(|&pixel| counts[self.tones.shade(pixel) as usize] += 1);
            levels += pixel.and_then(|pixel| self.tones.level(pixel)).map_or(0, u32::from);
        };
        let xs = || samples(&column.core);
        let below = |x: usize, y| (y < self.raster.height).then(|| self.raster.row(y)[x]);
        match (column.is_line, row.is_line) {
            (true, false) => pixels.iter().for_each(|row| count(self.across(&column.core, |x| row.get(x).copied()))),
            (false, true) => xs().for_each(|x| count(self.across(&row.core, |y| below(x, y)))),
            (true, true) => count(self.strongest(pixels.iter().flat_map(|row| xs().map(|x| row[x])))),
            (false, false) => pixels.iter().for_each(|row| xs().for_each(|x| count(Some(row[x])))),
        }

        let ([dark, light, ..], all) = (counts, counts.iter().sum::<usize>());
        let hue = (GREEN..SHADES).max_by_key(|&hue| counts[hue as usize]);
        let paint = hue.filter(|&hue| counts[hue as usize] * MIN_PAINT >= all);
        let breadth = |band: &Band| if band.is_line { 1 } else { band.core.len() };
        // A bold letter nearly fills its cell.
        let is_room = !column.is_line && !row.is_line;
        let is_mixed = 4 * dark.min(light) >= dark + light || (is_room && dark > light && light > 0);
        let is_even = !is_mixed && is_clear(f64::from(levels) / (dark + light) as f64);
        CellColour {
            background: if dark > light && 2 * dark >= all { DARK } else { LIGHT },
            paint: paint.map(|hue| (hue, breadth(column) * breadth(row) * counts[hue as usize] / all)),
            is_clear: is_even || paint.is_some() || (column.is_line && row.is_line),
        }
    }

    /// The pixel that stands for a cut across a line.
    fn across(&self, core: &Range<usize>, pixel: impl Fn(usize) -> Option<Pixel>) -> Option<Pixel> {
        let is_paint = |at| pixel(at).is_some_and(|pixel| self.tones.shade(pixel) > GREY);
        // The blurred side of a painted room would pass for a wall.
        let start = core.start
            + usize::from(core.len() > 1 && (is_paint(core.start) || is_paint(core.start.saturating_sub(1))));
        let end = core.end - usize::from(core.end - start > 1 && (is_paint(core.end - 1) || is_paint(core.end)));
        self.strongest(samples(&(start..end)).filter_map(&pixel))
    }

    /// The pixel that is most like a line.
    fn strongest(&self, pixels: impl Iterator<Item = Pixel>) -> Option<Pixel> {
        let strength = |level| if self.layout.lines == Some(LIGHT) { u8::MAX - level } else { level };
        pixels.max_by_key(|&pixel| self.tones.level(pixel).map_or(PAINT_STRENGTH, strength))
    }

    /// The background of each cell, by column and by row.
    fn shades(&self) -> [Vec<Vec<Shade>>; 2] {
        let [width, height] = self.layout.bands.each_ref().map(Vec::len);
        let rows = Vec::from_iter((0..height).map(|row| Vec::from_iter(self.row(row).map(|colour| colour.background))));
        [(0..width).map(|column| rows.iter().map(|row| row[column]).collect()).collect(), rows]
    }

    /// Leaves out lines that only outline the cells. A line of walls has both gaps and walls along it.
    fn drop_outlines(&mut self) {
        let Some(line) = self.layout.lines else { return };
        let (shades, bands) = (self.shades(), &self.layout.bands);
        let wide = |axis: usize| (0..bands[axis].len()).filter(move |&at| !bands[axis][at].is_line);
        let (mut gaps, mut mixed, mut all) = (0, 0, 0);
        for (axis, shades) in shades.iter().enumerate() {
            for at in (1..shades.len().saturating_sub(1)).filter(|&at| bands[axis][at].is_line) {
                let sides = wide(1 - axis).filter(|&to| shades[at - 1][to] != line && shades[at + 1][to] != line);
                let (count, drawn) = (sides.clone().count(), sides.filter(|&to| shades[at][to] == line).count());
                (gaps, mixed, all) = (gaps + count - drawn, mixed + drawn.min(count - drawn), all + count);
            }
        }
        let has_blocks = wide(0).any(|column| wide(1).any(|row| shades[0][column][row] == line));
        if 20 * mixed <= all && (has_blocks || gaps == 0) {
            self.layout.bands.iter_mut().for_each(|bands| bands.retain(|band| !band.is_line));
            self.layout.lines = None;
        }
    }

    /// Leaves out a dark margin, which runs into the outer wall.
    fn drop_dark_margin(&mut self) {
        let count = |band: &Vec<Shade>| band.iter().filter(|&&background| background == LIGHT).count();
        let lights = self.shades().map(|bands| Vec::from_iter(bands.iter().map(count)));
        let [columns, rows] = lights.each_ref().map(|counts| extent(counts, 0, |count| count > 0).unwrap_or(0..0));
        let depths = [columns.start, rows.start, lights[0].len() - columns.end, lights[1].len() - rows.end];
        if depths.contains(&0) || (depths == [1; 4] && !self.layout.is_cut) {
            return;
        }
        (self.layout.margin, self.layout.is_cut) = (Some(DARK), false);
        for (axis, lit, length) in [(0, &columns, rows.len()), (1, &rows, columns.len())] {
            // A side with a door or two is the outer wall itself.
            let has_door = |at: usize| lights[axis][at] <= 2.min(length / 4);
            let kept = lit.start - usize::from(!has_door(lit.start))..lit.end + usize::from(!has_door(lit.end - 1));
            self.layout.bands[axis] = self.layout.bands[axis][kept].to_vec();
        }
    }
}

fn samples(core: &Range<usize>) -> impl Iterator<Item = usize> + use<> {
    core.clone().step_by(core.len().div_ceil(MAX_SAMPLES))
}
