//! Lays rows and columns over a picture: of one size, or thin and wide in turn.

use std::ops::Range;

use tailchaser_grid::Size;

use super::{Area, DARK, Edges, LIGHT, Pixel, Raster, Shade, edges::Spacing};

/// The share of edges that may miss a grid: a rough one at first, and any in the end.
const MAX_OUTLIERS: [f64; 2] = [0.04, 0.2];
/// With this many long edges each way, a grid is no accident.
const MANY_PEAKS: usize = 8;
const FEW_PEAKS: usize = 4;
/// Up to this many whole cells a side, every edge of a picture is taken to be meant.
const SMALL_SIDE: usize = 64;
/// Lines that take this share of a period are as wide as the cells between them.
const EVEN_SHARE: f64 = 0.43;

/// A row or a column.
#[derive(Clone)]
pub(super) struct Band {
    /// The pixels to look at, which leave out its blurred sides.
    pub core: Range<usize>,
    /// Whether it is a thin one between two wide ones.
    pub is_line: bool,
}

#[derive(Default)]
pub(super) struct Layout {
    /// The columns and the rows.
    pub bands: [Vec<Band>; 2],
    /// The shade of the thin bands, if there are any.
    pub lines: Option<Shade>,
    /// Whether a side of the picture passes through a row or a column.
    pub is_cut: bool,
    /// The shade of a margin that was left out.
    pub margin: Option<Shade>,
}

impl Layout {
    /// Squares of a whole number of pixels, which divides `area`.
    pub fn exact(area: &Area, cell_pixels: usize) -> Self {
        let inset = cell_pixels / 5;
        let band = |start| Band { core: start + inset..start + cell_pixels - inset, is_line: false };
        let bands = area.clone().map(|side| side.step_by(cell_pixels).map(band).collect());
        Self { bands, ..Self::default() }
    }

    /// None if there are too many cells for a maze, or none.
    pub fn size(&self) -> Option<Size> {
        Size::new(self.bands[0].len(), self.bands[1].len()).ok()
    }

    /// The pixel in the middle of each cell, in reading order.
    pub fn middles(&self, raster: &Raster) -> impl Iterator<Item = Pixel> {
        let [xs, ys] =
            self.bands.each_ref().map(|bands| bands.iter().map(|Band { core, .. }| core.start.midpoint(core.end)));
        ys.map(|y| raster.row(y)).flat_map(move |row| xs.clone().map(|x| row[x]))
    }

    /// The coarsest grid that the edges keep. Where squares of `exact` pixels fit too, it must be clearly better.
    pub fn fitted(area: &Area, edges: &[Edges; 2], exact: Option<usize>) -> Option<Self> {
        let longest = edges.each_ref().map(|edges| Edges::new(edges.lengths.clone(), true));
        let periods: Vec<f64> = edges.iter().chain(&longest).flat_map(Edges::periods).collect();
        let [across, down] = [0, 1].map(|axis| {
            let spacings = |&guess: &f64| [edges[axis].spacing(guess), longest[axis].spacing(guess)];
            periods.iter().flat_map(spacings).flatten().collect::<Vec<_>>()
        });
        let peaks = edges[0].peak_count().min(edges[1].peak_count());
        let pairs = across.iter().flat_map(|&across| down.iter().map(move |&down| [across, down]));
        // Any edges at all keep a grid that is fine enough.
        let is_filled = |fit: &Fit| {
            (0..2).all(|axis| edges[axis].fill(fit.pitches.map_or(fit.spacings[axis].period, |pitches| pitches[axis])))
        };
        let fits: Vec<Fit> = pairs.filter_map(|pair| Fit::of(pair, peaks)).filter(is_filled).collect();
        let coarsest = |max_outliers: f64| {
            let is_kept = |one: &Spacing| one.outliers <= if one.is_rough { max_outliers } else { MAX_OUTLIERS[1] };
            let kept = fits.iter().filter(|fit| fit.spacings.iter().all(is_kept));
            let area = |fit: &Fit| fit.spacings[0].period * fit.spacings[1].period;
            kept.reduce(|best, fit| if area(fit) > 1.02 * area(best) { fit } else { best })
        };
        let fit = MAX_OUTLIERS.into_iter().find_map(coarsest)?;
        let layout = fit.layout(area);
        exact.is_none_or(|pixels| fit.beats(pixels, &layout, edges, area)).then_some(layout)
    }
}

/// A spacing for each axis that make sense together.
struct Fit {
    spacings: [Spacing; 2],
    /// The size of a cell on each axis, unless there are lines.
    pitches: Option<[f64; 2]>,
}

impl Fit {
    fn of(spacings: [Spacing; 2], peaks: usize) -> Option<Self> {
        // Rooms seem twice as long as they are if every other line is missed, whose edges then stray.
        let has_outliers = spacings.iter().any(|spacing| spacing.outliers > MAX_OUTLIERS[0]);
        let most_stretch = if peaks < MANY_PEAKS { 1.15 } else { [2.5, 1.7][usize::from(has_outliers)] };
        let are_alike = |[one, other]: [f64; 2]| one.max(other) <= one.min(other) * most_stretch;
        let even = |blur: f64, share: f64| {
            let [across, down] = spacings.map(|Spacing { period, offset, .. }| match offset.abs() {
                width if width >= share * period => Some(period / 2.0),
                width => (width < blur).then_some(period),
            });
            Some([across?, down?])
        };
        let [one, other] = spacings.map(|spacing| spacing.offset);
        let has_lines = one * other > 0.0
            && one.abs().min(other.abs()) >= 0.5
            && are_alike(spacings.map(|spacing| spacing.period))
            && ((one - other).abs() <= 1.2 || are_alike([one.abs(), other.abs()]));
        let pitches = even(0.5, EVEN_SHARE).or(even(1.0, 0.3).filter(|_| !has_lines));
        pitches.map_or(has_lines, are_alike).then_some(Self { spacings, pitches })
    }

    /// A few blocks on an open field keep some coarser grid by chance, so that alone is not enough.
    fn beats(&self, exact: usize, layout: &Layout, edges: &[Edges; 2], area: &Area) -> bool {
        let is_small = area[0].len().max(area[1].len()) <= SMALL_SIDE * exact;
        let peaks = edges.each_ref().map(Edges::peak_count);
        let (fewest, most) = (peaks[0].min(peaks[1]), peaks[0].max(peaks[1]));
        let is_proven = match self.pitches {
            Some([across, down]) => {
                let is_used = most >= 2 * MANY_PEAKS || (0..2).all(|axis| 2 * peaks[axis] >= layout.bands[axis].len());
                // The finer the grid, the likelier an edge is to keep it by chance.
                let least_peaks = match across.min(down) / exact as f64 {
                    5.0.. if exact == 1 => FEW_PEAKS,
                    2.4.. => MANY_PEAKS,
                    _ => 2 * MANY_PEAKS,
                };
                across.max(down) > 1.2 * exact as f64 && across.min(down) >= 1.9 && is_used && fewest >= least_peaks
            }
            None => {
                let mut outermost = layout.bands.iter().flat_map(|bands| [bands.first(), bands.last()]).flatten();
                let is_walled = layout.lines == Some(DARK) && outermost.all(|band| band.is_line);
                let period = self.spacings[0].period;
                let is_plain = period >= 6.0_f64.max(3.9 * exact as f64) && is_walled && most >= FEW_PEAKS;
                is_plain || period >= 3.5 && fewest >= MANY_PEAKS
            }
        };
        let allows_outliers =
            !is_small && (exact == 1 || self.pitches.is_none()) && (fewest >= MANY_PEAKS || self.pitches.is_some());
        // Edges that all keep a grid of several whole pixels cannot lie on one that cuts across it.
        let is_whole = |cells: f64| exact == 1 || (cells - cells.round()).abs() < 0.02;
        let keeps_cells = self.spacings.iter().all(|spacing| is_whole(spacing.period / exact as f64));
        is_proven && keeps_cells && (allows_outliers || self.spacings.iter().all(|spacing| spacing.outliers == 0.0))
    }

    fn layout(&self, area: &Area) -> Layout {
        let mut is_cut = false;
        let bands = [0, 1].map(|axis| {
            let (side, Spacing { period, start, offset, .. }) = (&area[axis], self.spacings[axis]);
            let (start, first_width) = match self.pitches {
                Some(pitches) if pitches[axis] == period => (start + offset / 2.0, 0.0),
                _ => (start + offset.min(0.0), offset.abs()),
            };
            let (mut bands, length) = (Vec::new(), side.len() as f64);
            let mut at = start - (start / period).ceil() * period;
            while at < length {
                let border = at + first_width;
                for (from, to, is_line) in [(at, border, self.pitches.is_none()), (border, at + period, false)] {
                    let (width, from, to) = (to - from, from.max(0.0), to.min(length));
                    let shown = to - from;
                    let is_kept = width > 0.0 && shown >= width * if is_line { 0.3 } else { 0.5 };
                    let is_part = shown.min(width - shown) > 1.5_f64.max(0.2 * width);
                    // An outer wall may be thicker or thinner than the other lines.
                    is_cut |= is_part && !is_line && (is_kept || self.pitches.is_some());
                    if is_kept {
                        let core = core(from, to, is_line && period >= 6.0, side.len());
                        bands.push(Band { core: side.start + core.start..side.start + core.end, is_line });
                    }
                }
                at += period;
            }
            bands
        });
        let lines = if self.spacings[0].offset > 0.0 { DARK } else { LIGHT };
        Layout { bands, lines: self.pitches.is_none().then_some(lines), is_cut, margin: None }
    }
}

/// The pixels that show a band. A hairline may have been rounded to either side, so it gets all that it touches.
fn core(from: f64, to: f64, is_line: bool, side: usize) -> Range<usize> {
    let inset = if is_line && to - from < 3.0 { -0.4 } else { ((to - from) / 5.0).max(0.6) };
    let (first, end) = ((from + inset).round() as usize, ((to - inset).round() as usize).min(side));
    let middle = (((from + to) / 2.0) as usize).min(side - 1);
    if first < end { first..end } else { middle..middle + 1 }
}
