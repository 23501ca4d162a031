//! How many steps are due, at the speed that the user chose.

use bevy::prelude::*;
use tailchaser_snake::playthrough::Speed;

use super::keys::{Binder, Shortcut};

/// Above this many moves a second, a glide would last less than two frames.
const FASTEST_GLIDE: f64 = 30.0;
/// A single step glides at least this fast, so that stepping feels prompt.
const STEP_GLIDE: f64 = 8.0;

/// At the maximum speed, a recording plays back in this many frames.
const FEWEST_FRAMES: u64 = 120;
const COUNTDOWN_BEAT_SECONDS: f64 = 0.5;

/// A request to the recording or game on show.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    TogglePause,
    Step,
    StepBack,
    /// To the moment after this many steps, or to the end if there are fewer.
    Seek(u64),
}

impl Transport {
    /// The step of a recording that it leads to from this one, unless it plays or pauses.
    pub fn destination(self, step: u64) -> Option<u64> {
        match self {
            Self::TogglePause => None,
            Self::Step => Some(step + 1),
            Self::StepBack => Some(step.saturating_sub(1)),
            Self::Seek(step) => Some(step),
        }
    }
}

#[derive(Event, Clone, Copy)]
pub enum ChangeSpeed {
    Faster,
    Slower,
    To(Speed),
}

pub const PAUSE: Shortcut<Transport> = Shortcut::new("Space", msgid!("Pause or play"), Transport::TogglePause);
pub const STEP: Shortcut<Transport> = Shortcut::repeating(". Right", msgid!("Step forward"), Transport::Step);
pub const STEP_BACK: Shortcut<Transport> = Shortcut::repeating(", Left", msgid!("Step back"), Transport::StepBack);
pub const TO_START: Shortcut<Transport> = Shortcut::new("Home", msgid!("Go to the start"), Transport::Seek(0));
pub const TO_END: Shortcut<Transport> = Shortcut::new("End", msgid!("Go to the end"), Transport::Seek(u64::MAX));

/// The keys of something that only goes forwards.
pub fn bind(keys: Binder<'_>) -> Binder<'_> {
    bind_speed(keys.key(PAUSE)).key(STEP)
}

pub fn bind_speed(keys: Binder<'_>) -> Binder<'_> {
    let keys = keys.key(Shortcut::repeating("+ =", msgid!("Faster"), ChangeSpeed::Faster));
    keys.key(Shortcut::repeating("-", msgid!("Slower"), ChangeSpeed::Slower))
}

pub fn bind_with_rewind(keys: Binder<'_>) -> Binder<'_> {
    bind(keys).key(STEP_BACK).key(TO_START).key(TO_END)
}

#[derive(Component)]
pub struct Clock {
    pub speed: Speed,
    pub paused: bool,
    /// What the speed is multiplied by, for a human whose speed rises with length.
    pub boost: f64,
    countdown_seconds: f64,
    /// Steps that are due because time has passed.
    owed: f64,
    /// Single steps that were asked for.
    steps: u64,
    seconds_since_step: f64,
    rate_counter: RateCounter,
}

impl Clock {
    pub fn new(speed: Speed) -> Self {
        Self {
            speed,
            paused: false,
            boost: 1.0,
            countdown_seconds: 0.0,
            owed: 0.0,
            steps: 0,
            seconds_since_step: f64::MAX,
            rate_counter: RateCounter::default(),
        }
    }

    pub fn paused(speed: Speed) -> Self {
        Self { paused: true, ..Self::new(speed) }
    }

    /// Pauses, and makes one step due.
    pub fn step(&mut self) {
        (self.paused, self.steps) = (true, self.steps + 1);
    }

    pub fn change_speed(&mut self, change: ChangeSpeed) {
        self.speed = match change {
            ChangeSpeed::Faster => self.speed.faster(),
            ChangeSpeed::Slower => self.speed.slower(),
            ChangeSpeed::To(speed) => speed,
        };
    }

    /// Starts a frame. What the last one could not afford is let go, so slow ticks never pile up.
    pub fn advance(&mut self, seconds: f64) {
        self.seconds_since_step += seconds;
        self.rate_counter.advance(seconds);
        let waiting = self.paused || self.countdown_seconds > 0.0;
        self.owed = if waiting { 0.0 } else { self.owed.min(1.0) + self.rate() * seconds };
        self.countdown_seconds = if self.paused { 0.0 } else { (self.countdown_seconds - seconds).max(0.0) };
    }

    /// Steps a second, with the boost.
    pub fn rate(&self) -> f64 {
        (self.speed.rate() * self.boost).min(f64::MAX)
    }

    /// Holds the next step back for three beats.
    pub fn count_down(&mut self) {
        self.countdown_seconds = 3.0 * COUNTDOWN_BEAT_SECONDS;
    }

    /// 3, 2 or 1, while a countdown runs.
    pub fn countdown(&self) -> Option<u8> {
        (self.countdown_seconds > 0.0).then(|| (self.countdown_seconds / COUNTDOWN_BEAT_SECONDS).ceil() as u8)
    }

    /// The steps that may be made now.
    pub fn due(&self) -> u64 {
        self.steps.saturating_add(self.owed as u64)
    }

    /// Starts a frame, and takes the steps due of a recording with `left` of its `length` still to play.
    pub fn play_back(&mut self, seconds: f64, left: u64, length: u64) -> u64 {
        self.advance(seconds);
        let most = if self.speed == Speed::Max { length.div_ceil(FEWEST_FRAMES) } else { u64::MAX };
        let steps = self.due().min(most.max(self.steps)).min(left);
        if steps > 0 {
            self.spend(steps);
        }
        if steps == left {
            self.drop_due();
        }
        steps
    }

    pub fn is_stepping(&self) -> bool {
        self.steps > 0
    }

    pub fn spend(&mut self, steps: u64) {
        let single = steps.min(self.steps);
        self.steps -= single;
        self.owed = (self.owed - (steps - single) as f64).max(0.0);
        self.seconds_since_step = self.owed.fract() / self.rate();
        self.rate_counter.steps += steps;
    }

    /// Forgets what is due, after a jump or at the end.
    pub fn drop_due(&mut self) {
        (self.owed, self.steps, self.countdown_seconds) = (0.0, 0, 0.0);
    }

    /// How far the picture has come through the last step, while it is still gliding.
    pub fn glide(&self) -> Option<f32> {
        let rate = if self.paused { self.rate().clamp(STEP_GLIDE, FASTEST_GLIDE) } else { self.rate() };
        let progress = self.seconds_since_step * rate;
        (self.can_glide() && progress < 1.0).then_some(progress as f32)
    }

    pub fn can_glide(&self) -> bool {
        self.speed.rate() <= FASTEST_GLIDE
    }

    /// The steps a second really made of late.
    pub fn real_speed(&self) -> f64 {
        if self.paused { 0.0 } else { self.rate_counter.rate }
    }
}

#[derive(Default)]
struct RateCounter {
    seconds: f64,
    steps: u64,
    steps_last_frame: u64,
    rate: f64,
}

impl RateCounter {
    const SHORTEST_SECONDS: f64 = 0.5;
    const LONGEST_SECONDS: f64 = 1.5;

    /// A reading ends on a step where it can, or one step a second would read as 0 and 2 by turns.
    fn advance(&mut self, seconds: f64) {
        let stepped = self.steps > self.steps_last_frame;
        if self.seconds >= if stepped { Self::SHORTEST_SECONDS } else { Self::LONGEST_SECONDS } {
            *self = Self { rate: self.steps as f64 / self.seconds, ..Self::default() };
        }
        self.seconds += seconds;
        self.steps_last_frame = self.steps;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chosen_speed_is_kept_and_measured() {
        for rate in [1.0, 7.0, 250.0] {
            let (mut clock, mut steps) = (Clock::new(Speed::PerSecond(rate)), 0);
            for _ in 0..64 * 10 {
                clock.advance(1.0 / 64.0);
                steps += clock.due();
                clock.spend(clock.due());
            }
            assert_eq!(steps as f64, 10.0 * rate);
            assert!((clock.real_speed() / rate - 1.0).abs() < 0.05, "{rate}: {}", clock.real_speed());
        }
    }

    #[test]
    fn steps_that_were_not_made_do_not_pile_up() {
        let mut clock = Clock::new(Speed::PerSecond(100.0));
        (0..1000).for_each(|_| clock.advance(0.1));
        assert_eq!(clock.due(), 11);
    }
}
