//! Sound, which the browser mixes and resamples.

use wasm_bindgen::prelude::wasm_bindgen;

const RATE: u32 = 44_100;

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    fn play(samples: &[f32], rate: u32);
}

#[derive(Default)]
pub struct Speaker;

impl Speaker {
    /// `render` makes the samples of one channel, for a number of them a second.
    pub fn play(&mut self, render: impl FnOnce(u32) -> Vec<f32>) {
        play(&render(RATE), RATE);
    }
}
