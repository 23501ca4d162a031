//! The few colours that stand for all those in one frame of a GIF.
//!
//! Colours join the table in order of the error that they remove. So flat areas come out exact and
//! never flicker, and nothing is dithered, which would defeat the compression.

use rustc_hash::FxHashMap;

pub(super) type Pixel = [u8; 4];

/// The index of a pixel that stays as it was.
pub(super) const TRANSPARENT: u8 = 0;
const MAX_COLOURS: usize = 256;

/// Each colour of a frame, numbered as it is first met, and the pixels that it covers.
#[derive(Default)]
pub(super) struct Histogram {
    numbers: FxHashMap<u32, u32>,
    colours: Vec<Pixel>,
    areas: Vec<u32>,
}

pub(super) struct ColourTable {
    /// Red, green and blue of each entry.
    pub entries: Vec<u8>,
    /// For each colour of the histogram, the index of the nearest entry.
    pub indices: Vec<u8>,
}

impl Histogram {
    /// Adds to a colour's area, and returns its number.
    pub fn count(&mut self, colour: Pixel, pixels: u32) -> u32 {
        let number = *self.numbers.entry(u32::from_ne_bytes(colour)).or_insert_with(|| {
            self.colours.push(colour);
            self.areas.push(0);
            self.colours.len() as u32 - 1
        });
        self.areas[number as usize] += pixels;
        number
    }

    /// Adds entries until none would remove more than `tolerance` of squared error, or the table is full.
    pub fn table(&self, tolerance: f32) -> ColourTable {
        let channel = |index: usize| self.colours.iter().map(|colour| f32::from(colour[index])).collect::<Vec<_>>();
        let [reds, greens, blues] = [0, 1, 2].map(channel);
        let mut errors = vec![f32::from(u16::MAX) * 4.0; self.colours.len()];
        let mut table = ColourTable { entries: vec![0; 3], indices: vec![TRANSPARENT; self.colours.len()] };
        for index in 1..MAX_COLOURS {
            let costs = errors.iter().zip(&self.areas).map(|(error, &area)| error * area as f32);
            // Floats that are not negative have the order of their bits.
            let worst = costs.enumerate().max_by_key(|(_, cost)| cost.to_bits());
            let Some((chosen, _)) = worst.filter(|&(_, cost)| index == 1 || cost > tolerance) else { break };
            table.entries.extend(&self.colours[chosen][..3]);
            let (red, green, blue) = (reds[chosen], greens[chosen], blues[chosen]);
            let channels = reds.iter().zip(&greens).zip(&blues);
            for (((r, g), b), (error, nearest)) in channels.zip(errors.iter_mut().zip(&mut table.indices)) {
                let distance = (r - red).powi(2) + (g - green).powi(2) + (b - blue).powi(2);
                *nearest = if distance < *error { index as u8 } else { *nearest };
                *error = error.min(distance);
            }
        }
        table
    }
}
