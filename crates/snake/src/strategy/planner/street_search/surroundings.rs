//! What it costs to lay body on a cell, for what lies round it.
//!
//! The free space drifts after the tail. It stays in one round piece if the head uses up its far side first: near
//! new body, and away from body that is about to go. So each body cell has a price by its age, and a cell's cost
//! is the mean price in two squares round it.

use tailchaser_grid::{Cell, CellId, Size, Topology};

use super::weights::Weights;

/// How far each square reaches from its middle, in sides of the board.
const RADII: [f32; 2] = [0.2, 0.44];

#[derive(Default)]
pub(super) struct Surroundings {
    rows: usize,
    columns: usize,
    radii: [usize; 2],
    /// The lines by which a board that wraps is repeated on each side, so that no square runs off it.
    margin: usize,
    /// A summed-area table of the prices, margins included, with a first row and column of zeros.
    sums: Vec<f32>,
    /// Each cell's cost, in reading order, and the mean of those off the body.
    costs: Vec<f32>,
    usual: f32,
}

impl Surroundings {
    pub fn new(Topology { size, wraps }: Topology) -> Self {
        let (rows, columns) = (usize::from(size.height()), usize::from(size.width()));
        let radii = RADII.map(|radius| (radius * (size.area() as f32).sqrt()) as usize);
        let margin = if wraps { radii[1] } else { 0 };
        Self {
            rows,
            columns,
            radii,
            margin,
            sums: vec![0.0; (rows + 2 * margin + 1) * (columns + 2 * margin + 1)],
            costs: vec![0.0; size.area()],
            usual: 0.0,
        }
    }

    /// Prices the cells for a snake on `body`, given tail first.
    pub fn set(&mut self, size: Size, body: &[CellId], weights: &Weights) {
        self.sum_prices(size, body, weights);
        self.costs.fill(0.0);
        for radius in self.radii {
            self.add_squares(radius, weights.near_rim);
        }
        let on_body: f32 = body.iter().map(|&id| self.costs[self.index(size.cell(id))]).sum();
        self.usual = (self.costs.iter().sum::<f32>() - on_body) / (size.area() - body.len()) as f32;
    }

    /// How much more a cell costs than is usual.
    pub fn cost(&self, cell: Cell) -> f32 {
        self.costs[self.index(cell)] - self.usual
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * self.columns + usize::from(cell.column)
    }

    fn sum_prices(&mut self, size: Size, body: &[CellId], weights: &Weights) {
        let (stride, per_cell) = (self.columns + 2 * self.margin + 1, 2.0 / body.len() as f32);
        self.sums.fill(0.0);
        for (index, &id) in body.iter().enumerate() {
            let (Cell { row, column }, from_waist) = (size.cell(id), index as f32 * per_cell - 1.0);
            let end = if from_waist < 0.0 { weights.near_tail } else { weights.near_head };
            self.sums[(usize::from(row) + self.margin + 1) * stride + usize::from(column) + self.margin + 1] =
                weights.near_waist + (end - weights.near_waist) * from_waist.abs();
        }
        self.fill_margins(stride);
        for row in 1..=self.rows + 2 * self.margin {
            let (earlier, rest) = self.sums.split_at_mut(row * stride);
            let mut in_row = 0.0;
            for (sum, above) in rest.iter_mut().zip(&earlier[(row - 1) * stride..]) {
                in_row += *sum;
                *sum = in_row + above;
            }
        }
    }

    /// Repeats the prices outwards, a line at a time.
    fn fill_margins(&mut self, stride: usize) {
        let (rows, columns, margin) = (self.rows, self.columns, self.margin);
        let copies = |count: usize| {
            (0..margin).flat_map(move |out| {
                [(margin - out + count, margin - out), (margin + 1 + out, margin + 1 + out + count)]
            })
        };
        for (from, to) in copies(columns) {
            self.sums.chunks_exact_mut(stride).for_each(|line| line[to] = line[from]);
        }
        for (from, to) in copies(rows) {
            self.sums.copy_within(from * stride..(from + 1) * stride, to * stride);
        }
    }

    /// Adds the mean price in the square round each cell. Cells beyond the board have the price `rim`.
    fn add_squares(&mut self, radius: usize, rim: f32) {
        let (stride, area) = (self.columns + 2 * self.margin + 1, ((2 * radius + 1) * (2 * radius + 1)) as f32);
        let margin = self.margin;
        let span = |middle: usize, count: usize| {
            ((middle + margin).saturating_sub(radius), (middle + margin + radius + 1).min(count + 2 * margin))
        };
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
