//! Fits the network to what the next foods took, by TD(λ) and Adam.
//!
//! Three things cut the noise. Each food's luck is added back to its moves. Bodies are compared only with others of
//! the same board and length, which is all that the planner asks. And the planner uses a running mean of the weights.

use std::collections::VecDeque;

use rand::{rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use rayon::prelude::*;
use tailchaser_snake::strategy::tuning::{FEATURES, Network, Observation, UNITS, UPPER_UNITS};

/// The share of the next food's cost that counts for this one, and of that the share that is not estimated.
const DISCOUNT: f32 = 0.985;
const LAMBDA: f32 = 0.5;
/// The bodies that are compared with each other, and the groups of them for each step.
const GROUP: usize = 32;
const BATCH: usize = 16;
const WEIGHT_DECAY: f32 = 0.02;

/// A position with a new food, and the moves that it took, less their luck.
pub struct Meal {
    pub seen: Observation,
    pub moves: f32,
}

/// A body's features, and the output that the network should give for them, but for its group's offset.
type Example<'a> = (&'a [f32; FEATURES], f32);

pub struct Learner {
    pub average: Network,
    network: Network,
    /// The running mean of each weight's slope, and of its square.
    moments: Vec<(f32, f32)>,
    random: Xoshiro256PlusPlus,
}

impl Learner {
    pub fn new(mut network: Network, random: Xoshiro256PlusPlus) -> Self {
        Self { average: network.clone(), moments: vec![(0.0, 1e-4); network.weights_mut().count()], network, random }
    }

    /// Makes one pass over each board's games. The result does not depend on the number of threads.
    pub fn fit(&mut self, boards: &[&VecDeque<Vec<Meal>>], rate: f32) {
        let mut by_length: Vec<_> = boards.par_iter().flat_map_iter(|games| examples(&self.average, games)).collect();
        by_length.iter_mut().for_each(|examples| examples.shuffle(&mut self.random));
        let mut groups: Vec<&[Example]> = by_length.iter().flat_map(|examples| examples.chunks(GROUP)).collect();
        groups.shuffle(&mut self.random);
        let share = (2.0 * BATCH as f32 / groups.len() as f32).min(1.0);
        for batch in groups.chunks(BATCH) {
            let (one, other) = batch.split_at(batch.len() / 2);
            let (mut one, mut other) = rayon::join(|| slopes(&self.network, one), || slopes(&self.network, other));
            let slopes = one.weights_mut().zip(other.weights_mut()).map(|(one, other)| *one + *other);
            let weights = self.network.weights_mut().zip(self.average.weights_mut());
            for (((weight, average), slope), (mean, square)) in weights.zip(slopes).zip(&mut self.moments) {
                // The tiny terms keep the numbers from becoming subnormal, which is slow.
                *mean += 0.1 * (slope + 1e-12 - *mean);
                *square += 0.005 * (slope * slope + 1e-14 - *square);
                *weight -= rate * (*mean / square.sqrt() + WEIGHT_DECAY * *weight);
                *average += share * (*weight - *average);
            }
        }
    }
}

/// The examples of one board, for each length.
fn examples<'a>(network: &Network, games: &'a VecDeque<Vec<Meal>>) -> Vec<Vec<Example<'a>>> {
    // For each game, the cost of the foods after the one in hand.
    let mut later = vec![0.0; games.len()];
    let of_food = |food: usize| {
        let usual = later.iter().sum::<f32>() / games.len() as f32;
        let examples = games.iter().zip(&mut later).map(|(meals, later)| {
            let Meal { seen, moves } = &meals[food];
            let (value, target) = (network.moves_to_come(seen), moves + DISCOUNT * (*later - usual));
            *later = value + LAMBDA * (target - value);
            (&seen.features, (target - seen.next_meal) / seen.scale)
        });
        examples.collect()
    };
    (0..games[0].len()).rev().map(of_food).collect()
}

/// The slopes of the squared error, once each group's mean error is taken off.
fn slopes(network: &Network, groups: &[&[Example]]) -> Network {
    let mut slopes = Network::zeros(network.lower.len());
    for group in groups {
        let passes: Vec<_> = group.iter().map(|(features, _)| network.activations(features)).collect();
        let errors = group.iter().zip(&passes).map(|((_, target), pass)| pass.output - target);
        let offset = errors.clone().sum::<f32>() / group.len() as f32;
        let mut lower_errors = Vec::with_capacity(group.len());
        for (pass, error) in passes.iter().zip(errors) {
            let error = (error - offset) / (BATCH * GROUP) as f32;
            let upper =
                std::array::from_fn(|unit| if pass.upper[unit] > 0.0 { error * network.output[unit] } else { 0.0 });
            let mut lower = [0.0; UNITS];
            for unit in (0..UNITS).filter(|&unit| pass.lower[unit] > 0.0) {
                lower[unit] = dot(&network.upper[unit], &upper);
                add(&mut slopes.upper[unit], &upper, pass.lower[unit]);
            }
            add(&mut slopes.output, &pass.upper, error);
            lower_errors.push(lower);
        }
        for (feature, row) in slopes.lower.iter_mut().enumerate() {
            let mut sums = *row;
            group.iter().zip(&lower_errors).for_each(|((features, _), lower)| add(&mut sums, lower, features[feature]));
            *row = sums;
        }
    }
    slopes
}

fn add<const WIDTH: usize>(sums: &mut [f32; WIDTH], row: &[f32; WIDTH], factor: f32) {
    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value * factor);
}

/// It sums in eight lanes, which the compiler can vectorise.
fn dot(one: &[f32; UPPER_UNITS], other: &[f32; UPPER_UNITS]) -> f32 {
    let mut lanes = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        (0..8).for_each(|lane| lanes[lane] += one[lane] * other[lane]);
    }
    lanes.iter().sum()
}
