//! Compare mode: a race on one seed, and a benchmark over many.

mod benchmark;
mod race;

use bevy::prelude::*;

pub(super) use self::{
    benchmark::{BenchmarkIntent, BenchmarkMode, Findings},
    race::{RaceIntent, RaceMode},
};
use super::FrameSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, benchmark::collect.in_set(FrameSystems::Tick));
}
