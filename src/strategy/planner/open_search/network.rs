//! The learned value: a network with one hidden layer, as `examples/train.rs` fitted it.
//!
//! It only adds, multiplies and compares, in a fixed order, so it gives the same bits on every machine.

use super::features::{FEATURES, Observation};

/// The hidden units.
pub const UNITS: usize = 96;
/// A row of weights into the hidden units for each feature, and then a row out of them.
pub const ROWS: usize = FEATURES + 1;

/// Its weights.
#[derive(Clone)]
pub struct Network(pub Box<[[f32; UNITS]; ROWS]>);

impl Default for Network {
    fn default() -> Self {
        Self::from_bytes(include_bytes!("network.bin"))
    }
}

impl Network {
    /// Reads the weights as little-endian floats. Any that are missing are 0.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut rows = Box::new([[0.0; UNITS]; ROWS]);
        for (weight, &bytes) in rows.as_flattened_mut().iter_mut().zip(bytes.as_chunks().0) {
            *weight = f32::from_le_bytes(bytes);
        }
        Self(rows)
    }

    /// What each hidden unit makes of these features.
    pub fn hidden(&self, features: &[f32; FEATURES]) -> [f32; UNITS] {
        let mut sums = [0.0_f32; UNITS];
        for (row, feature) in self.0.iter().zip(features) {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight * feature);
        }
        sums.map(|sum| if sum > 0.0 { sum } else { 0.0 })
    }

    /// What the hidden units come to, in sides of the board.
    pub fn output(&self, hidden: &[f32; UNITS]) -> f32 {
        hidden.iter().zip(&self.0[FEATURES]).map(|(unit, weight)| unit * weight).sum()
    }

    /// The moves that the next foods are expected to take, less an amount that depends only on the snake's length.
    pub fn moves_to_come(&self, seen: &Observation) -> f32 {
        seen.mean_arrival + seen.side * self.output(&self.hidden(&seen.features))
    }
}
