//! Playing, stepping and scrubbing a recorded search, in Maze mode and for the BFS wave.

use super::clock::{Clock, Transport};
use crate::maze::Playback;

pub fn drive(playback: &mut Playback, clock: &mut Clock, transport: Transport) {
    match transport.destination(playback.step() as u64) {
        Some(step) => {
            playback.seek(step.try_into().unwrap_or(usize::MAX));
            clock.paused = true;
        }
        None => {
            if playback.is_finished() {
                playback.seek(0);
            }
            clock.paused = !clock.paused;
        }
    }
}

/// Takes the steps that a frame of this length pays for, and pauses at the end.
pub fn play(playback: &mut Playback, clock: &mut Clock, seconds: f64) {
    let (step, last) = (playback.step(), playback.step_count());
    playback.seek(step + clock.play_back(seconds, (last - step) as u64, last as u64) as usize);
    clock.paused |= playback.is_finished();
}
