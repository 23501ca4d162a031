//! What it costs to lay body on a cell, for what lies round it.
//!
//! The free space drifts after the tail. It stays in one round piece if the head uses up its far side first: near
//! new body, and away from body that is about to go. So each body cell has a price by its age, and a cell's cost
//! is the mean price in two squares round it.

use super::weights::Weights;
use crate::grid::{Cell, Size, Spot};

/// How far each square reaches from its middle, in sides of the board.
const RADII: [f32; 2] = [0.2, 0.44];

#[derive(Default)]
pub(super) struct Surroundings {
    rows: usize,
    columns: usize,
    radii: [usize; 2],
    /// A summed-area table of the prices, with a first row and column of zeros.
    sums: Vec<f32>,
    /// Each cell's cost, in reading order, and the mean of those off the body.
    costs: Vec<f32>,
    usual: f32,
}

impl Surroundings {
    pub fn new(size: Size) -> Self {
        let (rows, columns) = (usize::from(size.height()), usize::from(size.width()));
        Self {
            rows,
            columns,
            radii: RADII.map(|radius| (radius * (size.area() as f32).sqrt()) as usize),
            sums: vec![0.0; (rows + 1) * (columns + 1)],
            costs: vec![0.0; size.area()],
            usual: 0.0,
        }
    }

    /// Prices the cells for a snake on `body`, given tail first.
    pub fn set(&mut self, size: Size, body: &[Spot], weights: &Weights) {
        self.sum_prices(size, body, weights);
        self.costs.fill(0.0);
        for radius in self.radii {
            self.add_squares(radius, weights.near_rim);
        }
        let on_body: f32 = body.iter().map(|&spot| self.costs[self.index(size.cell(spot))]).sum();
        self.usual = (self.costs.iter().sum::<f32>() - on_body) / (size.area() - body.len()) as f32;
    }

    /// How much more a cell costs than is usual.
    pub fn cost(&self, cell: Cell) -> f32 {
        self.costs[self.index(cell)] - self.usual
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * self.columns + usize::from(cell.column)
    }

    fn sum_prices(&mut self, size: Size, body: &[Spot], weights: &Weights) {
        let (stride, per_cell) = (self.columns + 1, 2.0 / body.len() as f32);
        self.sums.fill(0.0);
        for (index, &spot) in body.iter().enumerate() {
            let (Cell { row, column }, from_waist) = (size.cell(spot), index as f32 * per_cell - 1.0);
            let end = if from_waist < 0.0 { weights.near_tail } else { weights.near_head };
            self.sums[(usize::from(row) + 1) * stride + usize::from(column) + 1] =
                weights.near_waist + (end - weights.near_waist) * from_waist.abs();
        }
        for row in 1..=self.rows {
            let (earlier, rest) = self.sums.split_at_mut(row * stride);
            let mut in_row = 0.0;
            for (sum, above) in rest.iter_mut().zip(&earlier[(row - 1) * stride..]) {
                in_row += *sum;
                *sum = in_row + above;
            }
        }
    }

    /// Adds the mean price in the square round each cell. Cells beyond the board have the price `rim`.
    fn add_squares(&mut self, radius: usize, rim: f32) {
        let (stride, area) = (self.columns + 1, ((2 * radius + 1) * (2 * radius + 1)) as f32);
        let span = |middle: usize, count: usize| (middle.saturating_sub(radius), (middle + radius + 1).min(count));
        for (row, costs) in self.costs.chunks_exact_mut(self.columns).enumerate() {
            let (top, bottom) = span(row, self.rows);
            let [above, below] = [top, bottom].map(|line| &self.sums[line * stride..][..stride]);
            for (column, cost) in costs.iter_mut().enumerate() {
                let (left, right) = span(column, self.columns);
                let beyond = area - ((bottom - top) * (right - left)) as u32 as f32;
                *cost += (below[right] - below[left] - above[right] + above[left] + rim * beyond) / area;
            }
        }
    }
}
