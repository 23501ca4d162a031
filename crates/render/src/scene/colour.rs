use borsh::{BorshDeserialize, BorshSerialize};

/// An opaque sRGB colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// The colour written `0xRRGGBB`.
    pub(crate) const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// Each colour of a list written `0xRRGGBB`.
    pub(crate) const fn all<const COUNT: usize>(list: [u32; COUNT]) -> [Self; COUNT] {
        let (mut colours, mut index) = ([Self::hex(0); COUNT], 0);
        while index < COUNT {
            colours[index] = Self::hex(list[index]);
            index += 1;
        }
        colours
    }

    /// The colour a `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let weight = (share.clamp(0.0, 1.0) * 256.0) as u32;
        let channel = |index: usize| {
            ((u32::from(self.0[index]) * (256 - weight) + u32::from(other.0[index]) * weight + 128) >> 8) as u8
        };
        Self([channel(0), channel(1), channel(2)])
    }

    /// The colour a `share` of the way along evenly spaced `stops`.
    pub(crate) fn along<const STOPS: usize>(stops: &[Self; STOPS], share: f32) -> Self {
        let position = share.clamp(0.0, 1.0) * (STOPS - 1) as f32;
        let below = (position as usize).min(STOPS - 2);
        stops[below].mix(stops[below + 1], position - below as f32)
    }

    pub(crate) const fn rgba(self) -> [u8; 4] {
        let [red, green, blue] = self.0;
        [red, green, blue, u8::MAX]
    }
}
