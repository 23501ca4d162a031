//! Which moment of a run each frame of a clip shows.

use super::Options;

/// The last frame stays for this share of the clip, up to this long.
const HOLD_SHARE: f64 = 0.1;
const MAX_HOLD_SECONDS: f64 = 2.0;
/// A long run starts and ends at this many steps a second, which the eye can follow.
const GENTLE_SPEED: f64 = 15.0;
/// The shares of the frames over which it speeds up and slows down.
const RAMP_UP: f64 = 0.2;
const RAMP_DOWN: f64 = 0.1;
/// Past this many steps a frame, showing part of a step no longer makes the motion smoother.
const MAX_GLIDING_STRIDE: f64 = 3.0;

pub(super) struct Timeline {
    /// The steps taken by each frame before the last.
    pub moments: Vec<f64>,
    /// For how many frames the end of the run is shown.
    pub hold: u32,
}

impl Timeline {
    pub fn new(steps: u64, options: &Options) -> Self {
        let frame_rate = f64::from(options.frame_rate);
        let frames = |seconds: f64| ((seconds * frame_rate).round() as u32).max(1);
        let hold = frames((options.seconds * HOLD_SHARE).min(MAX_HOLD_SECONDS));
        let moving = frames(options.seconds) - hold;

        let (steps, even) = (steps as f64, steps as f64 / f64::from(moving.max(1)));
        let gentle = if options.steady { even } else { even.min(GENTLE_SPEED / frame_rate) };
        // The speed grows by the same factor from frame to frame, which looks like even acceleration.
        let strides = move |top: f64| {
            (0..moving).map(move |frame| {
                let share = (f64::from(frame) + 0.5) / f64::from(moving);
                let ramp = (share / RAMP_UP).min((1.0 - share) / RAMP_DOWN).min(1.0);
                gentle.powf(1.0 - ramp) * top.powf(ramp)
            })
        };
        let (mut slow, mut fast) = (even, even / (1.0 - RAMP_UP - RAMP_DOWN) * 2.0);
        for _ in 0..40 {
            let top = (slow + fast) / 2.0;
            *(if strides(top).sum::<f64>() < steps { &mut slow } else { &mut fast }) = top;
        }

        let moments = strides(slow).scan(0.0, |taken: &mut f64, stride| {
            let moment = if stride > MAX_GLIDING_STRIDE { taken.floor() } else { *taken };
            *taken += stride;
            Some(moment.min(steps))
        });
        Self { moments: moments.collect(), hold }
    }

    pub fn frames(&self) -> u32 {
        self.moments.len() as u32 + self.hold
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strides(timeline: &Timeline, steps: u64) -> Vec<f64> {
        let moments: Vec<f64> = timeline.moments.iter().copied().chain([steps as f64]).collect();
        moments.windows(2).map(|pair| pair[1] - pair[0]).collect()
    }

    #[test]
    fn a_clip_has_the_length_asked_for_and_never_runs_backwards() {
        for (seconds, frame_rate, frames) in [(20.0, 20, 400), (0.1, 1, 1), (0.1, 20, 2), (1.5, 30, 45)] {
            for steps in [0, 1, 7, 360, 1000, 40_000, 25_000_000] {
                let timeline = Timeline::new(steps, &Options { seconds, frame_rate, ..Options::default() });
                assert_eq!(timeline.frames(), frames);
                assert!(timeline.moments.first().is_none_or(|&first| first == 0.0));
                assert!(strides(&timeline, steps).iter().all(|&stride| stride >= 0.0), "{steps} in {seconds}");
            }
        }
    }

    #[test]
    fn a_long_run_starts_and_ends_gently_unless_it_is_steady() {
        let eased = strides(&Timeline::new(36_000, &Options::default()), 36_000);
        assert!(eased[0] < 1.0 && eased[359] < 1.0 && eased[180] > 100.0);
        let steady = strides(&Timeline::new(36_000, &Options { steady: true, ..Options::default() }), 36_000);
        assert!(steady.iter().all(|stride| (stride - 100.0).abs() <= 1.0));
    }

    #[test]
    fn a_short_run_glides_at_one_speed_and_holds_for_two_seconds() {
        let timeline = Timeline::new(90, &Options::default());
        assert!(strides(&timeline, 90).iter().all(|stride| (stride - 0.25).abs() < 1e-6));
        assert_eq!(timeline.hold, 40);
    }
}
