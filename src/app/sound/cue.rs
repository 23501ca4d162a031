//! What each event sounds like.

use super::synth::{Note, Timbre};

/// A meal's pitch rises with each food, by ever less, towards this many semitones above the first's.
const MEAL_RANGE: f32 = 27.0;
/// It is half way there after this many foods.
const HALF_RANGE_FOODS: f32 = 36.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// With the length that it gave.
    Meal(usize),
    Turn,
    Crash,
    Win,
    Record,
}

fn bell(start: f32, seconds: f32, pitch: [f32; 2], loudness: f32) -> Note {
    Note { timbre: Timbre::Bell, start, seconds, pitch, loudness }
}

fn rustle(seconds: f32, pitch: [f32; 2], loudness: f32) -> Note {
    Note { timbre: Timbre::Rustle, start: 0.0, seconds, pitch, loudness }
}

/// One pitch after another.
fn arpeggio(pitches: &[u8], start: f32, gap: f32) -> impl Iterator<Item = Note> {
    let note = move |(&pitch, index): (&u8, u8)| bell(start + gap * f32::from(index), 0.3, [pitch.into(); 2], 0.3);
    pitches.iter().zip(0..).map(note)
}

impl Cue {
    pub fn notes(self) -> Vec<Note> {
        match self {
            Self::Meal(length) => {
                let foods = length.saturating_sub(3) as f32;
                let pitch = 4.0 + MEAL_RANGE * foods / (foods + HALF_RANGE_FOODS);
                vec![rustle(0.035, [40.0, 24.0], 0.2), bell(0.0, 0.17, [pitch - 5.0, pitch + 2.0], 0.55)]
            }
            Self::Turn => vec![bell(0.0, 0.045, [2.0, -3.0], 0.14)],
            Self::Crash => {
                vec![
                    rustle(0.3, [30.0, 0.0], 0.4),
                    bell(0.0, 0.3, [-7.0, -26.0], 0.55),
                    bell(0.14, 0.45, [2.0, -10.0], 0.25),
                ]
            }
            Self::Win => {
                let chord = [0.0, 12.0, 16.0, 19.0, 24.0].map(|pitch| bell(0.72, 1.2, [pitch; 2], 0.17));
                arpeggio(&[0, 4, 7, 12, 16, 19], 0.1, 0.1).chain(chord).collect()
            }
            Self::Record => arpeggio(&[19, 24, 28], 0.12, 0.08).chain([bell(0.36, 0.7, [31.0; 2], 0.3)]).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::sound::synth::render;

    fn peak(samples: &[f32]) -> f32 {
        samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    #[test]
    fn each_cue_can_be_heard_never_clips_and_starts_and_ends_without_a_click() {
        for cue in [Cue::Meal(3), Cue::Meal(65_536), Cue::Turn, Cue::Crash, Cue::Win, Cue::Record] {
            for rate in [22_050, 44_100, 96_000] {
                let samples = render(&cue.notes(), 1.0, rate);
                assert!((0.05..0.95).contains(&peak(&samples)), "{cue:?}: {}", peak(&samples));
                assert!((0.03..2.0).contains(&(samples.len() as f32 / rate as f32)), "{cue:?}");
                assert!(samples[0] == 0.0 && samples[samples.len() - 1].abs() < 0.001, "{cue:?}");
                assert!((peak(&render(&cue.notes(), 0.5, rate)) / peak(&samples) - 0.5).abs() < 0.001);
            }
        }
    }

    #[test]
    fn a_meal_sounds_higher_the_longer_the_snake() {
        let crossings = |length| {
            let samples = render(&Cue::Meal(length).notes(), 1.0, 48_000);
            samples[2400..].windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count()
        };
        let heard = [3, 5, 8, 12, 20, 40, 100, 250, 65_536].map(crossings);
        assert!(heard.is_sorted_by(|one, next| one < next) && heard[8] > 4 * heard[0], "{heard:?}");
    }
}
