//! The learned value: a network with two hidden layers, as `crates/tools/examples/train` fitted it.
//!
//! It only adds, multiplies and compares, in a fixed order, so it gives the same bits on every machine.
//! One network serves every classic board. A second, with inputs for wrap and the other foods, serves other rules.

use std::sync::{Arc, LazyLock};

use super::features::{FEATURES, Observation};
use crate::game::Rules;

/// The units of the first hidden layer.
pub const UNITS: usize = 96;
/// The units of the second.
pub const UPPER_UNITS: usize = 32;
/// The units whose sums fit the processor's registers together.
const BLOCK: usize = 32;
/// A file holds each weight as this many times itself, in 16 bits.
const FIXED_POINT: f32 = 4096.0;

/// Its weights, as a row for each input of each layer.
#[derive(Clone)]
pub struct Network {
    /// The row out of the second layer.
    pub output: [f32; UPPER_UNITS],
    /// The rows into the second layer.
    pub upper: [[f32; UPPER_UNITS]; UNITS],
    /// The rows into the first. Any features beyond them are ignored.
    pub lower: Vec<[f32; UNITS]>,
}

/// What each layer makes of some features.
pub struct Activations {
    /// The first hidden layer.
    pub lower: [f32; UNITS],
    /// The second.
    pub upper: [f32; UPPER_UNITS],
    /// The result, in units of [`Observation::scale`].
    pub output: f32,
}

impl Network {
    /// There is one for the classic rules, and one for all others.
    pub fn for_rules(rules: Rules) -> Arc<Self> {
        static CLASSIC: LazyLock<Arc<Network>> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("network.bin")).into());
        static OTHER: LazyLock<Arc<Network>> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("network-rules.bin")).into());
        Arc::clone(if rules.is_classic() { &CLASSIC } else { &OTHER })
    }

    /// One of this many features, with every weight 0.
    pub fn zeros(features: usize) -> Self {
        Self { output: [0.0; UPPER_UNITS], upper: [[0.0; UPPER_UNITS]; UNITS], lower: vec![[0.0; UNITS]; features] }
    }

    /// Reads the [weights](Self::weights_mut) as little-endian fixed-point numbers.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let numbers = bytes.as_chunks().0;
        let mut network = Self::zeros(numbers.len().saturating_sub((UNITS + 1) * UPPER_UNITS) / UNITS);
        for (weight, &number) in network.weights_mut().zip(numbers) {
            *weight = f32::from(i16::from_le_bytes(number)) / FIXED_POINT;
        }
        network
    }

    /// What [`from_bytes`](Self::from_bytes) reads.
    pub fn into_bytes(mut self) -> Vec<u8> {
        self.weights_mut().flat_map(|weight| ((*weight * FIXED_POINT).round() as i16).to_le_bytes()).collect()
    }

    /// Every weight, in the order of its file.
    pub fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.output.iter_mut().chain(self.upper.as_flattened_mut()).chain(self.lower.as_flattened_mut())
    }

    /// Passes some features through.
    pub fn activations(&self, features: &[f32; FEATURES]) -> Activations {
        let lower = layer(&self.lower, features);
        let upper = layer(&self.upper, &lower);
        Activations { lower, upper, output: upper.iter().zip(&self.output).map(|(unit, weight)| unit * weight).sum() }
    }

    /// The moves that the next foods are expected to take, less an amount that depends only on the snake's length.
    pub fn moves_to_come(&self, seen: &Observation) -> f32 {
        seen.next_meal + seen.scale * self.activations(&seen.features).output
    }
}

fn layer<const WIDTH: usize>(rows: &[[f32; WIDTH]], inputs: &[f32]) -> [f32; WIDTH] {
    let mut units = [0.0; WIDTH];
    for (block, units) in units.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let mut sums = [0.0_f32; BLOCK];
        for (row, input) in rows.iter().zip(inputs) {
            sums.iter_mut().zip(&row.as_chunks::<BLOCK>().0[block]).for_each(|(sum, weight)| *sum += weight * input);
        }
        units.iter_mut().zip(sums).for_each(|(unit, sum)| *unit = if sum > 0.0 { sum } else { 0.0 });
    }
    units
}
