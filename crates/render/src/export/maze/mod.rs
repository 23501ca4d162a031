//! Maze searches, or a maze being made, as the frames of a clip.

mod notes;
mod page;

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::{progress::Progress, words::grouped};
use tailchaser_maze::{Animation, AnimationSpec};

use self::page::PageLayout;
use super::{
    Destination, ExportError, Format, Options, Snapshot,
    clip::{self, Clip},
    easel::Easel,
    timeline::Timeline,
};
use crate::scene::{Canvas, MazeScene, MazeView, Palette, PixelSize};

/// What a clip of a maze carries besides the usual.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct MazeAnnotations {
    pub pseudocode: bool,
    pub numbers: bool,
}

/// One step of a show.
pub struct MazeSnapshot {
    pub spec: Arc<AnimationSpec>,
    pub step: usize,
    pub view: MazeView,
    pub annotations: MazeAnnotations,
    pub palette: Palette,
}

impl MazeSnapshot {
    /// A picture that suits this script and format.
    pub fn picture_size(spec: &AnimationSpec, annotations: MazeAnnotations, format: Format) -> PixelSize {
        PageLayout::around(spec, annotations, None, format).size
    }

    fn paint_on(&self, canvas: &mut Canvas, page: &PageLayout, animation: &Animation) {
        let Self { spec, view, annotations, palette, .. } = self;
        canvas.reset(page.size, palette.background);
        for (lane, tile) in animation.lanes.iter().zip(&page.tiles) {
            let layout = view.layout(spec.size(), tile.maze, page.text_height);
            MazeScene { maze: lane.maze(), lane: Some(lane), shows_numbers: annotations.numbers, palette, layout }
                .paint(canvas);
        }
        notes::paint(canvas, page, spec, animation, *annotations, palette);
    }
}

impl Snapshot for MazeSnapshot {
    fn spec(&self) -> Option<&Arc<AnimationSpec>> {
        Some(&self.spec)
    }

    fn paint(&self, size: PixelSize, easel: &mut Easel) {
        let animation = easel.animation.at(&self.spec, self.step);
        self.paint_on(&mut easel.picture, &PageLayout::filling(size, &self.spec, self.annotations), animation);
    }
}

/// Exports a whole show, in the format that the file's name asks for.
pub fn animation(
    spec: Arc<AnimationSpec>,
    annotations: MazeAnnotations,
    options: &Options,
    destination: &(impl Destination + ?Sized),
    progress: &Progress,
) -> Result<(), ExportError> {
    let format = Format::of(destination.name())?;
    options.check(format)?;
    let page = PageLayout::around(&spec, annotations, options.cell_pixels, format);
    let snapshot = MazeSnapshot { spec, step: 0, view: MazeView::default(), annotations, palette: options.palette };
    let pace = options.step_seconds.filter(|_| format != Format::Png);
    clip::export(MazeClip { snapshot, page, pace }, options, destination, progress)
}

struct MazeClip {
    snapshot: MazeSnapshot,
    page: PageLayout,
    /// The seconds that each step stays, if that and not the clip's length is given.
    pace: Option<f64>,
}

impl Clip for MazeClip {
    fn steps(&self, easel: &mut Easel) -> u64 {
        easel.animation.at(&self.snapshot.spec, 0).step_count() as u64
    }

    fn picture_size(&self, _: Format) -> PixelSize {
        self.page.size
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
        self.snapshot.paint_on(
            &mut easel.picture,
            &self.page,
            easel.animation.at(&self.snapshot.spec, moment as usize),
        );
        Ok(())
    }
}
