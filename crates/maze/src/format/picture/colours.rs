//! What a picture's colours mean: which two are the walls and the floor, and which are paint on them.

use std::ops::Range;

use itertools::Itertools;

use super::decode::Raster;

/// How a cell looks, as the index of its symbol: one of these three, or after them one of the [`HUES`].
/// Coloured walls or a coloured floor count as dark or light.
pub(super) type Shade = u8;
pub(super) const DARK: Shade = 0;
pub(super) const LIGHT: Shade = 1;
/// Neither clearly dark nor clearly light.
pub(super) const GREY: Shade = 2;
pub(super) const GREEN: Shade = GREY + 1;
pub(super) const SHADES: Shade = GREEN + HUES.len() as Shade;

/// The colours of paint, in degrees. Of two coloured spots, the earlier here is the entrance.
pub(super) const HUES: [(&str, Range<i32>); 7] = [
    ("green", 70..168),
    ("red", -25..18),
    ("orange", 18..45),
    ("yellow", 45..70),
    ("cyan", 168..192),
    ("blue", 192..262),
    ("purple", 262..335),
];

/// A colour is strong when its red, green and blue differ by this much.
const MIN_CHROMA: i32 = 80;
/// The steps of darkness that a [`Pixel`] keeps.
const LEVELS: usize = 32;
/// Two tones are this many levels apart, or they are one tone with noise.
const MIN_CONTRAST: f64 = 7.0;

/// A hue in the top three bits, or 0 for grey, and a level of darkness in the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Pixel(u8);

impl Pixel {
    pub fn of(colour: [u8; 3]) -> Self {
        let [red, green, blue] = colour.map(i32::from);
        let most = red.max(green).max(blue);
        let chroma = most - red.min(green).min(blue);
        let level = darkness(colour) / 8;
        if chroma < MIN_CHROMA {
            return Self(level);
        }
        let (centre, turn) = match most {
            _ if most == red => (360, green - blue),
            _ if most == green => (120, blue - red),
            _ => (240, red - green),
        };
        let degrees = (centre + 60 * turn / chroma + 25) % 360 - 25;
        Self(HUES.iter().position(|hue| hue.1.contains(&degrees)).map_or(0, |hue| hue as u8 + 1) << 5 | level)
    }

    /// Whether it is nearer to black than to white, whatever its hue.
    pub fn is_dark(self) -> bool {
        usize::from(self.0) % LEVELS >= LEVELS / 2
    }
}

/// Red, green and blue as seen on white paper, from a grey or a colour and any opacity.
pub(super) fn on_paper(samples: &[u8]) -> [u8; 3] {
    let colour = samples.first_chunk().copied().unwrap_or([samples[0]; 3]);
    let (&[_, opacity] | &[_, _, _, opacity]) = samples else { return colour };
    colour.map(|light| 255 - (u16::from(255 - light) * u16::from(opacity) / 255) as u8)
}

/// From 0 for white to 255 for black.
pub(super) fn darkness(colour: [u8; 3]) -> u8 {
    let [red, green, blue] = colour.map(u32::from);
    255 - ((77 * red + 150 * green + 29 * blue) >> 8) as u8
}

/// How many pixels have each level of darkness.
type Histogram = [f64; LEVELS];

/// The count and the mean level of the pixels below `level`, and of the rest.
fn parts(histogram: &Histogram, level: usize) -> [(f64, f64); 2] {
    [0..level, level..LEVELS].map(|levels| {
        let count: f64 = histogram[levels.clone()].iter().sum();
        (count, levels.map(|level| level as f64 * histogram[level]).sum::<f64>() / count.max(1.0))
    })
}

/// The level that best parts light from dark, by Otsu's method, if there are two tones.
fn threshold_of(histogram: &Histogram) -> Option<usize> {
    let spread = |level| {
        let [(lights, light), (darks, dark)] = parts(histogram, level);
        if dark - light < MIN_CONTRAST { 0.0 } else { lights * darks * (dark - light) * (dark - light) }
    };
    let levels = (1..LEVELS).max_set_by(|&one, &other| spread(one).total_cmp(&spread(other)));
    levels.get(levels.len() / 2).copied().filter(|&level| spread(level) > 0.0)
}

/// Whether most of `count` pixels lie at their `mean` level, as those of a flat colour do.
fn has_peak(histogram: &Histogram, mean: f64, count: f64) -> bool {
    4.0 * histogram.iter().skip((mean as usize).saturating_sub(1)).take(4).sum::<f64>() > 3.0 * count
}

/// The shade of every pixel value in one picture.
#[derive(Clone)]
pub(super) struct Tones {
    /// Paint has none.
    levels: [Option<u8>; 256],
    histogram: Histogram,
    /// The first level that is dark.
    threshold: usize,
}

impl Tones {
    pub fn of(raster: &Raster) -> Self {
        let mut counts = [0; 256];
        for (ys, pixels) in raster.runs(&raster.whole()) {
            pixels.iter().for_each(|pixel| counts[usize::from(pixel.0)] += ys.len());
        }
        let of_hue = |hue: usize| -> Histogram { std::array::from_fn(|level| counts[hue * LEVELS + level] as f64) };
        let total = |hue: usize| counts[hue * LEVELS..][..LEVELS].iter().sum::<usize>();
        let hues = (1..=HUES.len()).filter(|&hue| total(hue) > 0).sorted_by_key(|&hue| usize::MAX - total(hue));

        // The greys are the walls and the floor. The commonest hues join them while a tone is missing.
        let mut levels = std::array::from_fn(|value| (value < LEVELS).then_some(value as u8));
        let mut histogram = of_hue(0);
        let area = (raster.width * raster.height) as f64;
        for hue in hues {
            let [_, (count, level)] = parts(&of_hue(hue), 0);
            let [_, (others, other_level)] = parts(&histogram, 0);
            let is_tone = |pixels: f64| pixels >= (area / 25.0).min(count / 4.0);
            let two = threshold_of(&histogram).map(|level| parts(&histogram, level));
            let two = two.filter(|&[(lights, _), (darks, _)]| is_tone(lights) && is_tone(darks));
            let is_paint = |[(lights, _), (darks, dark)]: [(f64, f64); 2]| {
                let is_floor = count >= lights && level < LEVELS as f64 / 2.0;
                // The blurred sides of coloured walls are too pale to have a hue, and pass for a dark grey.
                let least_share = if has_peak(&histogram, dark, darks) { 2.0 } else { 0.5 };
                let is_wall = count >= least_share * darks && level > dark + 2.0;
                !is_floor && !is_wall
            };
            if two.is_some_and(is_paint) {
                break;
            }
            // A hue as dark as the other tone would be lost in it, so it moves to the far end.
            let is_lost = two.is_none() && others > count / 16.0 && (level - other_level).abs() < MIN_CONTRAST;
            let moved = is_lost.then_some(if other_level < LEVELS as f64 / 2.0 { LEVELS - 1 } else { 0 });
            for level in 0..LEVELS {
                levels[hue * LEVELS + level] = Some(moved.unwrap_or(level) as u8);
                histogram[moved.unwrap_or(level)] += counts[hue * LEVELS + level] as f64;
            }
        }
        Self { levels, histogram, threshold: threshold_of(&histogram).unwrap_or(LEVELS / 2) }
    }

    /// The same, with dark and light changing places.
    pub fn negative(&self) -> Self {
        let levels = self.levels.map(|level| Some(LEVELS as u8 - 1 - level?));
        let histogram = std::array::from_fn(|level| self.histogram[LEVELS - 1 - level]);
        Self { levels, histogram, threshold: LEVELS - self.threshold }
    }

    /// The same, parted halfway between black and white unless that leaves one tone.
    pub fn halved(&self) -> Self {
        let parts_them = parts(&self.histogram, LEVELS / 2).iter().all(|&(count, _)| count > 0.0);
        Self { threshold: if parts_them { LEVELS / 2 } else { self.threshold }, ..self.clone() }
    }

    /// A test of whether a level is far enough from the threshold to trust.
    pub fn clarity(&self) -> impl Fn(f64) -> bool + use<> {
        let [(_, light), (_, dark)] = parts(&self.histogram, self.threshold);
        let middle = self.threshold as f64 - 0.5;
        move |level| (level - middle).abs() >= (middle - light).min(dark - middle) / 4.0
    }

    pub fn level(&self, pixel: Pixel) -> Option<u8> {
        self.levels[usize::from(pixel.0)]
    }

    pub fn shade(&self, pixel: Pixel) -> Shade {
        let tone = |level| if usize::from(level) >= self.threshold { DARK } else { LIGHT };
        self.level(pixel).map_or(GREY + (pixel.0 >> 5), tone)
    }
}
