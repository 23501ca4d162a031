//! Where a picture turns from light to dark and back, along each axis, and the even spacings that fit.

use super::{Area, DARK, Raster, Tones, common_divisor};

/// An edge shapes the grid if it is this share of the longest. The second share passes over letters and the like.
const MIN_PEAK: [f64; 2] = [0.1, 0.3];
/// The nearest two edges may be this many periods apart.
const MAX_PERIODS_APART: u32 = 5;

/// The edges that cross one axis.
pub(super) struct Edges {
    /// The length of edge before each pixel: into the dark, and out of it.
    pub lengths: [Vec<usize>; 2],
    /// The middles of the long ones.
    peaks: [Vec<f64>; 2],
    /// Whether only the longest shape the grid.
    is_rough: bool,
}

/// Edges into the dark lie at `start` and every `period` from it, and edges out of it `offset` later.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    pub period: f64,
    pub start: f64,
    /// Within half a period of 0: the width of a dark line, or less than 0 for a light one.
    pub offset: f64,
    /// The share of all edges that lie elsewhere.
    pub outliers: f64,
    /// Whether only the longest edges were made to fit.
    pub is_rough: bool,
}

impl Edges {
    /// Those between columns, and those between rows.
    pub fn of(raster: &Raster, tones: &Tones, area: &Area) -> [Self; 2] {
        let [mut across, mut down] = area.clone().map(|side| [vec![0; side.len()], vec![0; side.len()]]);
        let mut above: Vec<bool> = Vec::new();
        for (ys, pixels) in raster.runs(area) {
            let row: Vec<bool> = pixels.iter().map(|&pixel| tones.shade(pixel) == DARK).collect();
            for (x, pair) in row.windows(2).enumerate() {
                across[usize::from(pair[0])][x + 1] += ys.len() * usize::from(pair[0] != pair[1]);
            }
            for (&was, &is) in above.iter().zip(&row) {
                down[usize::from(was)][ys.start - area[1].start] += usize::from(was != is);
            }
            above = row;
        }
        [across, down].map(|lengths| Self::new(lengths, false))
    }

    pub fn new(lengths: [Vec<usize>; 2], is_rough: bool) -> Self {
        let longest = lengths.iter().flatten().copied().max().unwrap_or(0);
        let is_long = |length: usize| length as f64 > longest as f64 * MIN_PEAK[usize::from(is_rough)];
        let peaks = lengths.each_ref().map(|lengths| {
            let edges = Vec::from_iter(lengths.iter().copied().enumerate());
            let runs = edges.chunk_by(|one, next| is_long(one.1) == is_long(next.1)).filter(|run| is_long(run[0].1));
            let length = |run: &[(usize, usize)]| run.iter().map(|&(_, length)| length as f64).sum::<f64>();
            let moment = |run: &[(usize, usize)]| run.iter().map(|&(at, one)| at as f64 * one as f64).sum::<f64>();
            runs.map(|run| moment(run) / length(run)).collect()
        });
        Self { lengths, peaks, is_rough }
    }

    /// The largest whole number of pixels that fits the side and every edge.
    pub fn divisor(&self) -> usize {
        let [into, out] = &self.lengths;
        (0..into.len()).filter(|&at| into[at] + out[at] > 0).fold(into.len(), common_divisor)
    }

    pub fn peak_count(&self) -> usize {
        self.peaks.iter().map(Vec::len).sum()
    }

    /// Whether a good part of the borders between cells of `pitch` pixels have a long edge.
    pub fn fill(&self, pitch: f64) -> bool {
        let peaks = || self.peaks.iter().flatten().copied();
        let span = peaks().fold(0.0, f64::max) - peaks().fold(f64::MAX, f64::min);
        span / pitch < 1.8 * self.peak_count() as f64
    }

    /// Periods worth trying: whole fractions of the shortest distance between like edges, or between any.
    pub fn periods(&self) -> Vec<f64> {
        let gaps = |peaks: &[f64]| peaks.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>();
        let mut gaps = [gaps(&self.peaks[0]), gaps(&self.peaks[1])].concat();
        if let ([], [into], [out]) = (&gaps[..], &self.peaks[0][..], &self.peaks[1][..]) {
            gaps.push((into - out).abs());
        }
        let least = gaps.iter().copied().fold(f64::MAX, f64::min);
        gaps.retain(|&gap| gap <= least + 1.5_f64.min(least / 2.0));
        let usual = gaps.iter().sum::<f64>() / gaps.len().max(1) as f64;
        (1..=MAX_PERIODS_APART).map(|parts| usual / f64::from(parts)).filter(|&period| period >= 2.0).collect()
    }

    /// The spacing near `guess` that every long edge keeps, by least squares.
    pub fn spacing(&self, guess: f64) -> Option<Spacing> {
        // Each edge has a number and a place, which are measured from the mean of those that turn the same way.
        let mean = |values: &[f64]| values.iter().map(|value| value / values.len() as f64).sum::<f64>();
        let (mut centred, mut means) = (Vec::new(), [[0.0; 2]; 2]);
        for (peaks, means) in self.peaks.iter().zip(&mut means) {
            let mut numbers = vec![peaks.first().map(|_| 0.0)?];
            for (before, pair) in peaks.windows(2).enumerate() {
                numbers.push(numbers[before] + ((pair[1] - pair[0]) / guess).round());
            }
            *means = [mean(&numbers), mean(peaks)];
            centred.extend(numbers.iter().zip(peaks).map(|(number, at)| (number - means[0], at - means[1])));
        }
        let variance: f64 = centred.iter().map(|(number, _)| number * number).sum();
        let covariance: f64 = centred.iter().map(|(number, at)| number * at).sum();
        let period = if variance > 0.0 { covariance / variance } else { guess };
        let slack = (period / 16.0).clamp(1.0, 3.0).min(period / 4.0);
        if period < 1.9 || centred.iter().any(|(number, at)| (at - number * period).abs() > slack) {
            return None;
        }

        let starts = means.map(|[number, at]| at - number * period);
        let nearest = |distance: f64| distance - (distance / period).round() * period;
        let is_outlier = |at: usize, turn: usize| nearest(at as f64 - starts[turn]).abs() > slack.max(period / 8.0);
        let outliers = |turn: usize| self.lengths[turn].iter().enumerate().filter(move |&(at, _)| is_outlier(at, turn));
        let outliers: usize = (0..2).flat_map(outliers).map(|(_, length)| length).sum();
        let all: usize = self.lengths.iter().flatten().sum();
        let (start, offset) = (starts[0], nearest(starts[1] - starts[0]));
        Some(Spacing { period, start, offset, outliers: outliers as f64 / all as f64, is_rough: self.is_rough })
    }
}
