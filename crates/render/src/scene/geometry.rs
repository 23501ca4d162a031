//! Points, sizes and rectangles in physical pixels, from the top left.

use std::ops::{Add, Mul, Sub};

use tailchaser_grid::Direction;

/// A point or an offset. The middle of the first pixel is (0.5, 0.5).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// One pixel in `direction`.
    pub(crate) fn unit(direction: Direction) -> Self {
        let (rows, columns) = direction.offset();
        Self::new(columns as f32, rows as f32)
    }

    pub(crate) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub(crate) fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    /// The same offset, a quarter turn on.
    pub(crate) fn across(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// How far along a segment its nearest point lies, from 0 to 1.
    pub(crate) fn share_along(self, start: Self, end: Self) -> f32 {
        let span = end - start;
        ((self - start).dot(span) / span.dot(span).max(f32::EPSILON)).clamp(0.0, 1.0)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelSize {
    pub width: u32,
    pub height: u32,
}

impl PixelSize {
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }
}

/// Whole pixels from `left` and `top` up to, but without, `right` and `bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelRect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl PixelRect {
    pub const fn at(left: i32, top: i32, size: PixelSize) -> Self {
        Self { left, top, right: left + size.width as i32, bottom: top + size.height as i32 }
    }

    /// The pixels that anything within `reach` of the box between two points can touch.
    pub(crate) fn around(one: Point, other: Point, reach: f32) -> Self {
        Self {
            left: (one.x.min(other.x) - reach).floor() as i32,
            top: (one.y.min(other.y) - reach).floor() as i32,
            right: (one.x.max(other.x) + reach).ceil() as i32,
            bottom: (one.y.max(other.y) + reach).ceil() as i32,
        }
    }

    pub fn size(self) -> PixelSize {
        PixelSize::new((self.right - self.left).max(0) as u32, (self.bottom - self.top).max(0) as u32)
    }

    /// Where a picture goes in this area: centred on whole pixels, and shrunk only if it cannot fit.
    pub fn centred(self, picture: PixelSize) -> Self {
        let space = self.size();
        let scale =
            (space.width as f32 / picture.width as f32).min(space.height as f32 / picture.height as f32).min(1.0);
        let size = PixelSize::new((picture.width as f32 * scale) as u32, (picture.height as f32 * scale) as u32);
        let margin = |space: u32, size: u32| (space.saturating_sub(size) / 2) as i32;
        Self::at(self.left + margin(space.width, size.width), self.top + margin(space.height, size.height), size)
    }

    pub fn centre(self) -> Point {
        Point::new((self.left + self.right) as f32 / 2.0, (self.top + self.bottom) as f32 / 2.0)
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        let Self { left, top, right, bottom } = self;
        [(left, top), (right, top), (right, bottom), (left, bottom)].map(|(x, y)| Point::new(x as f32, y as f32))
    }

    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    /// The least rectangle that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    pub fn shifted(self, by: Point) -> Self {
        Self::at(self.left + by.x as i32, self.top + by.y as i32, self.size())
    }

    pub(crate) fn shrunk(self, by: i32) -> Self {
        Self { left: self.left + by, top: self.top + by, right: self.right - by, bottom: self.bottom - by }
    }

    pub fn intersection(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        Self { left, top, right: self.right.min(other.right).max(left), bottom: self.bottom.min(other.bottom).max(top) }
    }
}
