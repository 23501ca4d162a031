//! The few shapes that a board is made of.
//!
//! `raster` and the window's `shapes.wgsl` each work a pixel out from these same numbers. A new
//! [`Outline`] needs a case in both.

use tailchaser_grid::Direction;

use super::{Colour, PixelRect, Point};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// The outline is cut off here.
    pub bounds: PixelRect,
    pub outline: Outline,
    pub paint: Paint,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outline {
    /// All of the bounds.
    Fill,
    /// Squares of this side from the top left, in the paint and `other` by turns.
    Chequer {
        side: u32,
        other: Colour,
    },
    /// Diagonal stripes, with the opacity of a stripe and of a gap.
    Hatch {
        period: u32,
        opacity: [f32; 2],
    },
    Stroke(Stroke),
    /// One of the drawing's [`Digits`](super::Digits), whose size the bounds have.
    Digit(u8),
}

/// Two joined segments with round ends. With its joints at one point it is a disc, and with a clear core a ring.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub joints: [Point; 3],
    /// The radius at each joint.
    pub radii: [f32; 3],
    pub rim_width: f32,
    /// Of the rim, and of the core inside it.
    pub opacity: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    Solid(Colour),
    /// A colour at each of two sides of the bounds. Between sides that meet, it fans out round their corner.
    Fade([(Direction, Colour); 2]),
}

impl Stroke {
    pub(crate) fn solid(joints: [Point; 3], radii: [f32; 3]) -> Self {
        Self { joints, radii, rim_width: 0.0, opacity: [1.0; 2] }
    }

    pub(super) fn opacity_at(&self, point: Point) -> f32 {
        let outside_segment = |end: usize| {
            let share = point.share_along(self.joints[1], self.joints[end]);
            let radius = self.radii[1] + (self.radii[end] - self.radii[1]) * share;
            (point - self.joints[1].towards(self.joints[end], share)).length() - radius
        };
        let (outside, [rim, core]) = (outside_segment(0).min(outside_segment(2)), self.opacity);
        rim * coverage(outside) + (core - rim) * coverage(outside + self.rim_width)
    }
}

impl Shape {
    pub(crate) fn fill(bounds: PixelRect, colour: Colour) -> Self {
        Self { bounds, outline: Outline::Fill, paint: Paint::Solid(colour) }
    }

    pub(crate) fn disc(centre: Point, radius: f32, colour: Colour) -> Self {
        Self::line(centre, centre, 2.0 * radius, colour)
    }

    pub(crate) fn ring(centre: Point, radius: f32, width: f32, colour: Colour) -> Self {
        let outer = radius + width / 2.0;
        let ring = Stroke { joints: [centre; 3], radii: [outer; 3], rim_width: width, opacity: [1.0, 0.0] };
        Self { outline: Outline::Stroke(ring), ..Self::disc(centre, outer, colour) }
    }

    /// A line with round ends.
    pub(crate) fn line(start: Point, end: Point, width: f32, colour: Colour) -> Self {
        Self::bend([start, end, end], width, colour)
    }

    /// Two joined lines.
    pub(crate) fn bend(joints: [Point; 3], width: f32, colour: Colour) -> Self {
        let [first, second] = [0, 2].map(|end| PixelRect::around(joints[end], joints[1], width / 2.0 + 0.5));
        let outline = Outline::Stroke(Stroke::solid(joints, [width / 2.0; 3]));
        Self { bounds: first.union(second), outline, paint: Paint::Solid(colour) }
    }

    /// A fill or a stroke that lets what is under it through.
    pub(crate) fn faded(self, opacity: f32) -> Self {
        let outline = match self.outline {
            Outline::Fill if opacity < 1.0 => Outline::Hatch { period: 1, opacity: [opacity; 2] },
            Outline::Stroke(stroke) => {
                Outline::Stroke(Stroke { opacity: stroke.opacity.map(|own| own * opacity), ..stroke })
            }
            other => other,
        };
        Self { outline, ..self }
    }

    /// An X that reaches `reach` to each side of `centre`.
    pub(crate) fn cross(centre: Point, reach: f32, width: f32, colour: Colour) -> [Self; 2] {
        [reach, -reach]
            .map(|rise| Point::new(reach, rise))
            .map(|arm| Self::line(centre - arm, centre + arm, width, colour))
    }

    /// The part that lies inside `bounds`.
    pub(crate) fn cut(self, bounds: PixelRect) -> Self {
        Self { bounds: self.bounds.intersection(bounds), ..self }
    }

    /// How far `point` lies from each side of a fade. The colour there is the first's share of their sum.
    pub fn fade_depths(&self, point: Point) -> [f32; 2] {
        match self.paint {
            Paint::Solid(_) => [0.0, 1.0],
            Paint::Fade(sides) => sides.map(|(side, _)| match side {
                Direction::Up => point.y - self.bounds.top as f32,
                Direction::Down => self.bounds.bottom as f32 - point.y,
                Direction::Left => point.x - self.bounds.left as f32,
                Direction::Right => self.bounds.right as f32 - point.x,
            }),
        }
    }

    pub(super) fn colour_at(&self, point: Point) -> Colour {
        match self.paint {
            Paint::Solid(colour) => colour,
            Paint::Fade([(_, first), (_, second)]) => {
                let [from_first, from_second] = self.fade_depths(point);
                first.mix(second, from_first / (from_first + from_second))
            }
        }
    }
}

/// How much of a pixel a shape covers, when the pixel's middle lies this far outside its edge.
pub(super) fn coverage(outside: f32) -> f32 {
    (0.5 - outside).clamp(0.0, 1.0)
}
