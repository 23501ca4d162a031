//! Playing, stepping and scrubbing a recorded search, in maze mode and for the BFS wave.

use super::{action::Action, clock::Clock, intent::Intent};
use crate::{grid::Direction, maze::Playback};

/// Takes an intent about the step on show or the clock, and says whether it was one.
pub(super) fn apply(playback: &mut Playback, clock: &mut Clock, intent: &Intent) -> bool {
    let step = match intent {
        Intent::Act(Action::Step) | Intent::Arrow(Direction::Right) => playback.step() + 1,
        Intent::Act(Action::StepBack) | Intent::Arrow(Direction::Left) => playback.step().saturating_sub(1),
        Intent::Act(Action::ToStart | Action::Restart) => 0,
        Intent::Act(Action::ToEnd) => usize::MAX,
        Intent::Seek(step) => *step as usize,
        other => {
            if *other == Intent::Act(Action::TogglePause) && playback.is_finished() {
                playback.seek(0);
            }
            return clock.apply(other);
        }
    };
    playback.seek(step);
    clock.paused = true;
    true
}

/// Takes the steps that a frame of this length pays for, and pauses at the end.
pub(super) fn play(playback: &mut Playback, clock: &mut Clock, seconds: f64) {
    let (step, last) = (playback.step(), playback.step_count());
    playback.seek(step + clock.play_back(seconds, (last - step) as u64, last as u64) as usize);
    clock.paused |= playback.is_finished();
}
