//! A maze search as the frames of a clip.

mod notes;
mod sheet;

use std::sync::Arc;

use self::sheet::Sheet;
use super::{
    Destination, ExportError, Format, Options, Shot,
    easel::{Easel, MazeSearch},
    film::{self, Film},
};
use crate::{
    grid::Size,
    maze::Playback,
    meter::Meter,
    scene::{Canvas, MazeScene, MazeView, Palette, PixelSize},
};

/// One step of a search.
pub(crate) struct MazeShot {
    pub search: Arc<MazeSearch>,
    pub step: usize,
    pub view: MazeView,
    pub palette: Palette,
}

impl MazeShot {
    /// A picture that suits this maze and format.
    pub fn picture_size(maze: Size, format: Format) -> PixelSize {
        Sheet::around(maze, None, format).size
    }
}

impl Shot for MazeShot {
    fn search(&self) -> Option<&Arc<MazeSearch>> {
        Some(&self.search)
    }

    fn paint(&self, size: PixelSize, easel: &mut Easel) {
        let playback = easel.search.at(&self.search, self.step);
        paint(&mut easel.picture, &Sheet::filling(size), playback, self.view, &self.palette);
    }
}

fn paint(canvas: &mut Canvas, sheet: &Sheet, playback: &Playback, view: MazeView, palette: &Palette) {
    canvas.reset(sheet.size, palette.background);
    let layout = view.layout(playback.maze().size(), sheet.maze, sheet.text_height);
    MazeScene { maze: playback.maze(), search: Some(playback), palette, layout }.paint(canvas);
    notes::paint(canvas, sheet, playback, palette);
}

/// Exports a whole search, in the format that the file's name asks for.
pub(crate) fn search(
    search: Arc<MazeSearch>,
    options: &Options,
    destination: &(impl Destination + ?Sized),
    meter: &Meter,
) -> Result<(), ExportError> {
    let format = Format::of(destination.name())?;
    options.check(format)?;
    let sheet = Sheet::around(search.maze.size(), options.cell_pixels, format);
    film::export(MazeFilm { search, sheet, palette: options.palette }, options, destination, meter)
}

struct MazeFilm {
    search: Arc<MazeSearch>,
    sheet: Sheet,
    palette: Palette,
}

impl Film for MazeFilm {
    fn steps(&self, easel: &mut Easel) -> u64 {
        easel.search.at(&self.search, 0).step_count() as u64
    }

    fn picture_size(&self, _: Format) -> PixelSize {
        self.sheet.size
    }

    fn paint(&mut self, moment: f64, _: PixelSize, easel: &mut Easel, _: &Meter) -> Result<(), ExportError> {
        let playback = easel.search.at(&self.search, moment as usize);
        paint(&mut easel.picture, &self.sheet, playback, MazeView::default(), &self.palette);
        Ok(())
    }
}
