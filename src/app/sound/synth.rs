//! Notes as samples.

use std::f32::consts::TAU;

/// A note swells for this long, so that it does not click.
const ATTACK_SECONDS: f32 = 0.004;

#[derive(Clone, Copy)]
pub enum Timbre {
    /// A sine, with two overtones that die sooner than it does.
    Bell,
    /// Noise, with little in it above the pitch.
    Rustle,
}

#[derive(Clone, Copy)]
pub struct Note {
    pub timbre: Timbre,
    pub start: f32,
    pub seconds: f32,
    /// It slides from the first to the second, each in semitones above middle C.
    pub pitch: [f32; 2],
    /// Its greatest amplitude, at most.
    pub loudness: f32,
}

pub fn hertz(semitones: f32) -> f32 {
    261.63 * (semitones / 12.0).exp2()
}

/// The notes together, with this many samples a second.
pub fn render(notes: &[Note], volume: f32, rate: u32) -> Vec<f32> {
    let count = |seconds: f32| (seconds * rate as f32) as usize;
    let mut samples = vec![0.0; notes.iter().map(|note| count(note.start) + count(note.seconds)).max().unwrap_or(0)];
    for note in notes {
        let (mut phase, mut noise, mut smoothed) = (0.0_f32, 0x9e37_79b9_u32, 0.0);
        for (index, sample) in samples.iter_mut().skip(count(note.start)).take(count(note.seconds)).enumerate() {
            let seconds = index as f32 / rate as f32;
            let (share, [from, to]) = (seconds / note.seconds, note.pitch);
            let (left, turn) = (1.0 - share, hertz(from + (to - from) * share.sqrt()) / rate as f32);
            phase = (phase + turn).fract();
            let wave = match note.timbre {
                Timbre::Bell => {
                    let partial = |multiple: f32| (multiple * phase * TAU).sin();
                    0.7 * partial(1.0) + left * left * (0.22 * partial(2.0) + 0.08 * partial(3.0))
                }
                Timbre::Rustle => {
                    noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    smoothed += (noise as f32 / (u32::MAX / 2) as f32 - 1.0 - smoothed) * (turn * TAU).min(1.0);
                    smoothed
                }
            };
            *sample += volume * note.loudness * wave * (seconds / ATTACK_SECONDS).min(1.0) * left * left;
        }
    }
    samples
}
