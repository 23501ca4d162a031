//! Finds the outer wall of a maze that lies on a page.

use std::ops::Range;

use super::{Area, DARK, Raster, Tones};

/// A dark surround is looked for only round a page of this many pixels a side.
const MIN_PAGE_SIDE: usize = 128;

/// How many pixels are dark in each column and in each row of `area`.
fn dark_counts(raster: &Raster, tones: &Tones, area: &Area) -> [Vec<usize>; 2] {
    let (mut columns, mut rows) = (vec![0; area[0].len()], Vec::new());
    for (ys, pixels) in raster.runs(area) {
        let row = Vec::from_iter(pixels.iter().map(|&pixel| usize::from(tones.shade(pixel) == DARK)));
        columns.iter_mut().zip(&row).for_each(|(column, &dark)| *column += dark * ys.len());
        rows.resize(rows.len() + ys.len(), row.iter().sum());
    }
    [columns, rows]
}

/// From the first count that passes to the last, counted from `start`.
pub(super) fn extent(counts: &[usize], start: usize, passes: impl Fn(usize) -> bool) -> Option<Range<usize>> {
    let first = counts.iter().position(|&count| passes(count))?;
    Some(start + first..start + counts.iter().rposition(|&count| passes(count))? + 1)
}

/// The outer wall in `page`, if it has a light margin on any side: a rectangle whose four sides are mostly dark.
/// The dark pixels outside it are at most `most_left_out` of those inside.
pub(super) fn frame(raster: &Raster, tones: &Tones, page: &Area, most_left_out: f64) -> Option<Area> {
    let counts = dark_counts(raster, tones, page);
    let long_lines = |axis: usize| {
        let most = *counts[axis].iter().max()?;
        extent(&counts[axis], page[axis].start, |count| 5 * count > 3 * most)
    };
    let area = [long_lines(0)?, long_lines(1)?];
    // A title stands apart from the wall, and more of the maze would touch it.
    let outside = |side: &Range<usize>| [side.start.wrapping_sub(3), side.end + 2];
    let is_clear = |axis: usize, at: usize| counts[axis].get(at.wrapping_sub(page[axis].start)) <= Some(&0);
    let is_apart = (0..2).all(|axis| outside(&area[axis]).into_iter().all(|at| is_clear(axis, at)));
    let all: usize = counts[1].iter().sum();
    let [columns, rows] = (area != *page).then(|| dark_counts(raster, tones, &area))?;
    let inside: usize = rows.iter().sum();
    let is_walled = |counts: &[usize], length| 2 * counts[0].min(counts[counts.len() - 1]) > length;
    let is_frame = is_walled(&columns, rows.len()) && is_walled(&rows, columns.len());
    let is_hollow = 10 * inside < 9 * rows.len() * columns.len();
    // The more there is outside, the more complete the wall must be.
    let rim = columns[0] + columns[columns.len() - 1] + rows[0] + rows[rows.len() - 1];
    let share = match rim as f64 / (2 * (rows.len() + columns.len())) as f64 {
        ..=0.75 => return None,
        ..=0.85 => 0.02,
        _ => [0.1, 0.25][usize::from(is_apart)],
    };
    (is_frame && is_hollow && (all - inside) as f64 <= inside as f64 * most_left_out.min(share)).then_some(area)
}

/// The outer wall on a light page that has a dark surround, as in a screenshot of a viewer.
pub(super) fn frame_on_dark(raster: &Raster, tones: &Tones) -> Option<Area> {
    let [columns, rows] = dark_counts(raster, tones, &raster.whole());
    let page = [extent(&columns, 0, |count| count < raster.height)?, extent(&rows, 0, |count| count < raster.width)?];
    let area = frame(raster, tones, &page, 0.01).filter(|_| page[0].len().min(page[1].len()) >= MIN_PAGE_SIDE)?;
    // The outer wall of a large maze is no surround, as other walls cross the passage that runs inside it.
    let counts = dark_counts(raster, tones, &page);
    let has_gap = |axis: usize, mut side: Range<usize>| side.any(|at| counts[axis][at - page[axis].start] == 0);
    let is_clear = |at: usize| has_gap(at, page[at].start..area[at].start) && has_gap(at, area[at].end..page[at].end);
    (is_clear(0) && is_clear(1)).then_some(area)
}
