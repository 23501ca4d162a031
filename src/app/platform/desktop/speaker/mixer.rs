//! The samples that are still to be played, of all sounds together.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

#[derive(Clone, Default)]
pub struct Mixer(Arc<Mutex<VecDeque<f32>>>);

impl Mixer {
    fn waiting(&self) -> MutexGuard<'_, VecDeque<f32>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts a sound at the next sample.
    pub fn add(&self, sound: &[f32]) {
        let mut waiting = self.waiting();
        let length = waiting.len().max(sound.len());
        waiting.resize(length, 0.0);
        waiting.iter_mut().zip(sound).for_each(|(sum, sample)| *sum += sample);
    }

    /// The next samples, each in every channel of a frame, and silence after the last.
    pub fn fill(&self, frames: &mut [f32], channels: usize) {
        let mut waiting = self.waiting();
        frames.chunks_mut(channels).for_each(|frame| frame.fill(waiting.pop_front().unwrap_or(0.0).clamp(-1.0, 1.0)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sounds_that_overlap_add_up_within_range_in_every_channel() {
        let (mixer, mut frames) = (Mixer::default(), [9.0; 8]);
        mixer.add(&[0.5, 0.25, 0.5]);
        mixer.fill(&mut frames[..2], 2);
        mixer.add(&[0.25, 0.75]);
        mixer.fill(&mut frames[2..], 2);
        assert_eq!(frames, [0.5, 0.5, 0.5, 0.5, 1.0, 1.0, 0.0, 0.0]);
    }
}
