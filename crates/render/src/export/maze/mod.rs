//! Maze searches, or a maze being made, as the frames of a clip.

mod notes;
mod sheet;

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::{progress::Progress, words::grouped};
use tailchaser_maze::{Script, Show};

use self::sheet::Sheet;
use super::{
    Destination, ExportError, Format, Options, Shot,
    easel::Easel,
    film::{self, Film},
    timeline::Timeline,
};
use crate::scene::{Canvas, MazeScene, MazeView, Palette, PixelSize};

/// What a clip of a maze carries besides the usual.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct MazeTrimmings {
    pub pseudocode: bool,
    pub numbers: bool,
}

/// One step of a show.
pub struct MazeShot {
    pub script: Arc<Script>,
    pub step: usize,
    pub view: MazeView,
    pub trimmings: MazeTrimmings,
    pub palette: Palette,
}

impl MazeShot {
    /// A picture that suits this script and format.
    pub fn picture_size(script: &Script, trimmings: MazeTrimmings, format: Format) -> PixelSize {
        Sheet::around(script, trimmings, None, format).size
    }

    fn paint_on(&self, canvas: &mut Canvas, sheet: &Sheet, show: &Show) {
        let Self { script, view, trimmings, palette, .. } = self;
        canvas.reset(sheet.size, palette.background);
        for (lane, tile) in show.lanes.iter().zip(&sheet.tiles) {
            let layout = view.layout(script.size(), tile.maze, sheet.text_height);
            MazeScene { maze: lane.maze(), lane: Some(lane), shows_numbers: trimmings.numbers, palette, layout }
                .paint(canvas);
        }
        notes::paint(canvas, sheet, script, show, *trimmings, palette);
    }
}

impl Shot for MazeShot {
    fn script(&self) -> Option<&Arc<Script>> {
        Some(&self.script)
    }

    fn paint(&self, size: PixelSize, easel: &mut Easel) {
        let show = easel.show.at(&self.script, self.step);
        self.paint_on(&mut easel.picture, &Sheet::filling(size, &self.script, self.trimmings), show);
    }
}

/// Exports a whole show, in the format that the file's name asks for.
pub fn show(
    script: Arc<Script>,
    trimmings: MazeTrimmings,
    options: &Options,
    destination: &(impl Destination + ?Sized),
    progress: &Progress,
) -> Result<(), ExportError> {
    let format = Format::of(destination.name())?;
    options.check(format)?;
    let sheet = Sheet::around(&script, trimmings, options.cell_pixels, format);
    let shot = MazeShot { script, step: 0, view: MazeView::default(), trimmings, palette: options.palette };
    let pace = options.step_seconds.filter(|_| format != Format::Png);
    film::export(MazeFilm { shot, sheet, pace }, options, destination, progress)
}

struct MazeFilm {
    shot: MazeShot,
    sheet: Sheet,
    /// The seconds that each step stays, if that and not the clip's length is given.
    pace: Option<f64>,
}

impl Film for MazeFilm {
    fn steps(&self, easel: &mut Easel) -> u64 {
        easel.show.at(&self.shot.script, 0).step_count() as u64
    }

    fn picture_size(&self, _: Format) -> PixelSize {
        self.sheet.size
    }

    fn timeline(&mut self, steps: u64, options: &Options, progress: &Progress) -> Result<Timeline, ExportError> {
        let Some(pace) = self.pace else { return Ok(Timeline::new(steps, options)) };
        let most = Options::SECONDS.end();
        if steps as f64 * pace > *most {
            let cause =
                format!("{} steps of {pace} s each would last over {most} s: choose a quicker pace", grouped(steps));
            return Err(ExportError::OutOfRange(cause));
        }
        let timeline = Timeline::paced(steps, pace, options.frame_rate);
        progress.set_total(timeline.frames().into());
        Ok(timeline)
    }

    fn paint(&mut self, moment: f64, _: PixelSize, easel: &mut Easel, _: &Progress) -> Result<(), ExportError> {
        self.shot.paint_on(&mut easel.picture, &self.sheet, easel.show.at(&self.shot.script, moment as usize));
        Ok(())
    }
}
