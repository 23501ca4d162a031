//! Playing, stepping and scrubbing recorded steps, in Maze mode and for the BFS wave.

use tailchaser_maze::{Animation, Playback};

use super::clock::{Clock, Transport};

pub trait Steps {
    /// The present step, and the last.
    fn progress(&self) -> (usize, usize);

    fn go_to(&mut self, step: usize);
}

impl Steps for Playback {
    fn progress(&self) -> (usize, usize) {
        (self.step(), self.step_count())
    }

    fn go_to(&mut self, step: usize) {
        self.seek(step);
    }
}

impl Steps for Animation {
    fn progress(&self) -> (usize, usize) {
        (self.step(), self.step_count())
    }

    fn go_to(&mut self, step: usize) {
        self.seek(step);
    }
}

pub fn drive(steps: &mut dyn Steps, clock: &mut Clock, transport: Transport) {
    let (step, last) = steps.progress();
    match transport.destination(step as u64) {
        Some(step) => {
            steps.go_to(step.try_into().unwrap_or(usize::MAX));
            clock.paused = true;
        }
        None => {
            if step == last {
                steps.go_to(0);
            }
            clock.paused = !clock.paused;
        }
    }
}

/// Takes the steps that are due in a frame of this length, and pauses at the end.
pub fn play(steps: &mut dyn Steps, clock: &mut Clock, seconds: f64) {
    let (step, last) = steps.progress();
    let next = step + clock.play_back(seconds, (last - step) as u64, last as u64) as usize;
    steps.go_to(next);
    clock.paused |= next == last;
}
