//! What a position looks like.
//!
//! Everything is painted into a [`Canvas`] of physical pixels, with no GPU. The window shows that
//! canvas as a texture and the exporter encodes it, so the two cannot differ.

// The window is the only user of some of these.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod canvas;
mod colour;
mod geometry;
mod maze;
mod palette;
mod snake;
mod text;

pub(crate) use canvas::Canvas;
pub(crate) use colour::Colour;
pub(crate) use geometry::{PixelRect, PixelSize, Point};
pub(crate) use maze::{MazeLayout, MazeScene, MazeView, Symbol};
pub(crate) use palette::{Palette, Theme};
pub(crate) use snake::{BoardLayout, Glide, OverlayChoice, Overlays, SnakeScene, Wavefront};
pub(crate) use text::{Align, TextStyle};
