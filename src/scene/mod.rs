//! What a position looks like.
//!
//! A Snake board is described once, as [`Shape`]s in physical pixels. The window turns them into meshes,
//! and an export paints them into a [`Canvas`] with no GPU. A maze is painted into a canvas for both.

// The window is the only user of some of these.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod canvas;
mod colour;
mod digits;
mod drawing;
mod geometry;
mod maze;
mod palette;
mod raster;
mod shape;
mod snake;
mod text;

pub(crate) use canvas::Canvas;
pub(crate) use colour::Colour;
pub(crate) use digits::Digits;
pub(crate) use drawing::Drawing;
pub(crate) use geometry::{PixelRect, PixelSize, Point};
pub(crate) use maze::{Legend, MazeLayout, MazeScene, MazeView, Symbol, best_columns, legend, search_legend, tiles};
pub(crate) use palette::{Palette, Theme};
pub(crate) use shape::{Form, Ink, Shape, Stroke};
pub(crate) use snake::{
    AboutOverlay, Appetite, BoardLayout, Effect, Glide, Key, Layer, OVERLAYS, Occasion, Overlay, OverlayChoice,
    Overlays, SnakeScene, Wavefront, head_centre,
};
pub(crate) use text::{Align, MONOSPACED, TextStyle};
