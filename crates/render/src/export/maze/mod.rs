//! Maze searches, or the generation of a maze, as the frames of a clip.

mod annotations;
mod page;
mod program;
mod rows;

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::{progress::Progress, words::grouped};
use tailchaser_maze::{Animation, AnimationSpec};

use self::page::PageLayout;
use super::{
    Destination, ExportError, Format, Options, Result, Snapshot,
    buffers::Buffers,
    clip::{self, Clip},
    timeline::Timeline,
};
use crate::scene::{Canvas, MazeScene, MazeView, Palette, PixelSize};

/// What a clip of a maze may show in addition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct MazeAnnotations {
    pub pseudocode: bool,
    pub numbers: bool,
}

/// One step of an animation.
pub struct MazeSnapshot {
    pub spec: Arc<AnimationSpec>,
    pub step: usize,
    pub view: MazeView,
    pub annotations: MazeAnnotations,
    pub palette: Palette,
}

impl MazeSnapshot {
    /// A picture that suits this spec and format.
    pub fn picture_size(spec: &AnimationSpec, annotations: MazeAnnotations, format: Format) -> PixelSize {
        PageLayout::for_cells(spec, annotations, None, format).size
    }

    fn paint_on(&self, canvas: &mut Canvas, page: &PageLayout, animation: &Animation) {
        let Self { spec, view, annotations, palette, .. } = self;
        canvas.reset(page.size, palette.background);
        for (lane, tile) in animation.lanes.iter().zip(&page.tiles) {
            let layout = view.layout(spec.size(), tile.maze, page.text_height);
            MazeScene { maze: lane.maze(), lane: Some(lane), shows_numbers: annotations.numbers, palette, layout }
                .paint(canvas);
        }
        annotations::paint(canvas, page, spec, animation, *annotations, palette);
    }
}

impl Snapshot for MazeSnapshot {
    fn spec(&self) -> Option<&Arc<AnimationSpec>> {
        Some(&self.spec)
    }

    fn paint(&self, size: PixelSize, buffers: &mut Buffers) {
        let animation = buffers.animation.at(&self.spec, self.step);
        self.paint_on(&mut buffers.picture, &PageLayout::for_picture(size, &self.spec, self.annotations), animation);
    }
}

/// Exports a whole animation, in the format that the file's name asks for.
pub fn animation(
    spec: Arc<AnimationSpec>,
    annotations: MazeAnnotations,
    options: &Options,
    destination: &dyn Destination,
    progress: &Progress,
) -> Result<()> {
    let format = Format::of(destination.name())?;
    options.check(format)?;
    let page = PageLayout::for_cells(&spec, annotations, options.cell_pixels, format);
    let snapshot = MazeSnapshot { spec, step: 0, view: MazeView::default(), annotations, palette: options.palette };
    clip::export(MazeClip { snapshot, page }, options, destination, progress)
}

struct MazeClip {
    snapshot: MazeSnapshot,
    page: PageLayout,
}

impl Clip for MazeClip {
    fn steps(&self, buffers: &mut Buffers) -> u64 {
        buffers.animation.at(&self.snapshot.spec, 0).step_count() as u64
    }

    fn picture_size(&self, _: Format) -> PixelSize {
        self.page.size
    }

    fn timeline(&mut self, steps: u64, options: &Options, progress: &Progress) -> Result<Timeline> {
        let Some(pace) = options.step_seconds else { return Ok(Timeline::new(steps, options)) };
        let max = Options::SECONDS.end();
        if steps as f64 * pace > *max {
            let cause = tr!(
                "{steps} steps of {pace} s each would last over {max} s: choose a quicker pace",
                steps = grouped(steps)
            );
            return Err(ExportError::OutOfRange(cause));
        }
        let timeline = Timeline::paced(steps, pace, options.frame_rate);
        progress.set_total(timeline.frames().into());
        Ok(timeline)
    }

    fn paint(&mut self, moment: f64, _: PixelSize, buffers: &mut Buffers, _: &Progress) -> Result<()> {
        let animation = buffers.animation.at(&self.snapshot.spec, moment as usize);
        self.snapshot.paint_on(&mut buffers.picture, &self.page, animation);
        Ok(())
    }
}
