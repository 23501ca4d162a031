//! The learned value: a network with one hidden layer, as `crates/tools/examples/train.rs` fitted it.
//!
//! It only adds, multiplies and compares, in a fixed order, so it gives the same bits on every machine.
//! One network serves every classic board. A second, with inputs for wrap and the other foods, serves other rules.

use super::features::{FEATURES, Observation};
use crate::game::Rules;

/// The hidden units.
pub const UNITS: usize = 96;

/// Its weights.
#[derive(Clone)]
pub struct Network {
    /// A row into the hidden units for each feature. Any features beyond them are ignored.
    pub inputs: Vec<[f32; UNITS]>,
    /// The row out of them.
    pub output: [f32; UNITS],
}

impl Network {
    /// There is one for the classic rules, and one for all others.
    pub fn for_rules(rules: Rules) -> Self {
        Self::from_bytes(if rules.is_classic() {
            include_bytes!("network.bin")
        } else {
            include_bytes!("network-rules.bin")
        })
    }

    /// Reads the rows as little-endian floats.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let weights: Vec<f32> = bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        let mut inputs = weights.as_chunks().0.to_vec();
        Self { output: inputs.pop().unwrap_or([0.0; UNITS]), inputs }
    }

    /// Every weight, in the order of its file.
    pub fn weights(&self) -> impl Iterator<Item = &f32> {
        self.inputs.as_flattened().iter().chain(&self.output)
    }

    /// What each hidden unit makes of these features.
    pub fn hidden(&self, features: &[f32; FEATURES]) -> [f32; UNITS] {
        let mut sums = [0.0_f32; UNITS];
        for (row, feature) in self.inputs.iter().zip(features) {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight * feature);
        }
        sums.map(|sum| if sum > 0.0 { sum } else { 0.0 })
    }

    /// What the hidden units come to, in sides of the board.
    pub fn output(&self, hidden: &[f32; UNITS]) -> f32 {
        hidden.iter().zip(&self.output).map(|(unit, weight)| unit * weight).sum()
    }

    /// The moves that the next foods are expected to take, less an amount that depends only on the snake's length.
    pub fn moves_to_come(&self, seen: &Observation) -> f32 {
        seen.next_meal + seen.side * self.output(&self.hidden(&seen.features))
    }
}
