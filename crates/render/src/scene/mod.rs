//! What a position looks like.
//!
//! A Snake board is described once, as [`Shape`]s in physical pixels. The window turns them into meshes,
//! and an export paints them into a [`Canvas`] with no GPU. A maze is painted into a canvas for both.

mod canvas;
mod colour;
mod digits;
mod drawing;
mod fonts;
mod geometry;
mod maze;
mod palette;
mod raster;
mod shape;
mod snake;
mod text;

pub use canvas::Canvas;
pub use colour::Colour;
pub use digits::Digits;
pub use drawing::Drawing;
#[cfg(target_arch = "wasm32")]
pub use fonts::cjk;
pub use fonts::{MONOSPACED, cjk_font, cjk_font_with, is_cjk};
pub use geometry::{PixelRect, PixelSize, Point};
pub use maze::{CellStyle, Legend, MazeLayout, MazeScene, MazeView, best_columns, legend, search_legend, tiles};
pub use palette::{Palette, Theme};
pub use shape::{Outline, Paint, Shape, Stroke};
pub use snake::{
    BoardLayout, Effect, EffectKind, Glide, Layer, LegendEntry, OVERLAYS, Overlay, OverlayChoice, OverlayInfo,
    Overlays, RecentMeals, SnakeScene, Wavefront, head_centre,
};
pub(crate) use text::{Align, TextStyle, wrap};
