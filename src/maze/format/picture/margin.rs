//! Finds the outer wall of a maze that lies on a page.

use std::ops::Range;

use super::{
    colours::Tones,
    decode::{Area, Raster},
};

/// A dark surround is looked for only round a page of this many pixels a side.
const LEAST_PAGE_SIDE: usize = 128;

/// A rectangle whose four sides are mostly dark, with nearly all that is dark inside it.
pub(super) struct Frame {
    pub area: Area,
    /// The dark pixels outside it, as a share of those inside.
    pub left_out: f64,
}

/// How many pixels are dark in each column and in each row of `area`.
fn dark_counts(raster: &Raster, tones: &Tones, area: &Area) -> [Vec<usize>; 2] {
    let (mut columns, mut rows) = (vec![0; area.xs.len()], Vec::new());
    for (ys, pixels) in raster.runs(area) {
        let mut in_row = 0;
        for (column, &pixel) in columns.iter_mut().zip(pixels) {
            let dark = usize::from(tones.is_dark(pixel));
            *column += dark * ys.len();
            in_row += dark;
        }
        rows.extend(ys.map(|_| in_row));
    }
    [columns, rows]
}

/// From the first count that passes to the last, counted from `start`.
pub(super) fn extent(counts: &[usize], start: usize, passes: impl Fn(usize) -> bool) -> Option<Range<usize>> {
    let first = counts.iter().position(|&count| passes(count))?;
    Some(start + first..start + counts.iter().rposition(|&count| passes(count))? + 1)
}

impl Frame {
    /// The outer wall in `page`, if it has a light margin on any side.
    pub fn within(raster: &Raster, tones: &Tones, page: &Area) -> Option<Self> {
        let [columns, rows] = dark_counts(raster, tones, page);
        let long_lines = |counts: &[usize], start| {
            let most = *counts.iter().max()?;
            extent(counts, start, |count| 5 * count > 3 * most)
        };
        let area = Area { xs: long_lines(&columns, page.xs.start)?, ys: long_lines(&rows, page.ys.start)? };
        if area == *page {
            return None;
        }
        let (all, [columns, rows]) = (rows.iter().sum::<usize>(), dark_counts(raster, tones, &area));
        let inside: usize = rows.iter().sum();
        let is_walled = |counts: &[usize], length| 2 * counts[0].min(counts[counts.len() - 1]) > length;
        let is_frame = is_walled(&columns, rows.len()) && is_walled(&rows, columns.len());
        let is_hollow = 10 * inside < 9 * rows.len() * columns.len();
        let left_out = (all - inside) as f64 / inside.max(1) as f64;
        // The more there is outside, the more complete the wall must be.
        let rim = columns[0] + columns[columns.len() - 1] + rows[0] + rows[rows.len() - 1];
        let is_complete = 10 * rim > 17 * (rows.len() + columns.len());
        let most_left_out = if is_complete { 0.25 } else { 0.02 };
        let has_few_gaps = 2 * rim > 3 * (rows.len() + columns.len());
        (is_frame && has_few_gaps && is_hollow && left_out < most_left_out).then_some(Self { area, left_out })
    }

    /// The outer wall on a light page that has a dark surround, as in a screenshot of a viewer.
    pub fn on_dark(raster: &Raster, tones: &Tones) -> Option<Self> {
        let [columns, rows] = dark_counts(raster, tones, &raster.whole());
        let xs = extent(&columns, 0, |count| count < raster.height)?;
        let page = Area { xs, ys: extent(&rows, 0, |count| count < raster.width)? };
        let is_clear_of = |inner: &Range<usize>, outer: &Range<usize>| {
            outer.len() >= LEAST_PAGE_SIDE && outer.start < inner.start && inner.end < outer.end
        };
        Self::within(raster, tones, &page).filter(|Self { area, left_out }| {
            *left_out < 0.01 && is_clear_of(&area.xs, &page.xs) && is_clear_of(&area.ys, &page.ys)
        })
    }
}
