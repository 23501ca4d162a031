//! A race as a clip: the clips of its lanes, side by side and on one clock.

use tailchaser_common::progress::Progress;
use tailchaser_snake::{
    race::{RaceRecord, placings},
    strategy::Catalog,
};

use super::{Annotations, SnakeOptions, SnakeSnapshot, replay::ReplayClip};
use crate::{
    export::{
        Destination, ExportError, Format, Options, Snapshot,
        clip::{self, Clip},
        easel::Easel,
    },
    scene::{PixelRect, PixelSize},
};

/// One moment of each lane.
pub struct RaceSnapshot(pub Vec<SnakeSnapshot>);

/// The columns and rows in which this many lanes stand.
fn shape(lanes: usize) -> [u32; 2] {
    if lanes == 4 { [2, 2] } else { [lanes.max(1) as u32, 1] }
}

fn frame(lane: usize, lanes: usize, picture: PixelSize) -> PixelRect {
    let ([columns, rows], lane) = (shape(lanes), lane as u32);
    let size = PixelSize::new(picture.width / columns, picture.height / rows);
    PixelRect::at((lane % columns * size.width) as i32, (lane / columns * size.height) as i32, size)
}

impl RaceSnapshot {
    /// The picture that holds this many lanes, each as large as `one`.
    pub fn picture_size(lanes: usize, one: PixelSize) -> PixelSize {
        let [columns, rows] = shape(lanes);
        PixelSize::new(columns * one.width, rows * one.height)
    }
}

impl Snapshot for RaceSnapshot {
    fn paint(&self, size: PixelSize, easel: &mut Easel) {
        self.0.first().into_iter().for_each(|first| easel.picture.reset(size, first.palette.background));
        self.0
            .iter()
            .enumerate()
            .for_each(|(lane, snapshot)| snapshot.paint_in(frame(lane, self.0.len(), size), easel));
    }
}

/// Exports a race from its start, with no stops for reasons.
pub fn race(
    race: &RaceRecord,
    catalog: &Catalog,
    shown: SnakeOptions,
    options: &Options,
    destination: &(impl Destination + ?Sized),
    progress: &Progress,
) -> Result<(), ExportError> {
    let shown =
        SnakeOptions { from: 0, to: None, annotations: Annotations { reasons: false, ..shown.annotations }, ..shown };
    let lanes = race.lanes.iter().enumerate().map(|(lane, (replay, _))| {
        ReplayClip::new(replay, catalog, shown, &Options { palette: options.palette.for_lane(lane), ..*options })
    });
    clip::export(RaceClip { race, lanes: lanes.collect::<Result<_, _>>()?, options }, options, destination, progress)
}

struct RaceClip<'a> {
    race: &'a RaceRecord,
    lanes: Vec<ReplayClip<'a>>,
    options: &'a Options,
}

impl Clip for RaceClip<'_> {
    fn steps(&self, _: &mut Easel) -> u64 {
        let ticks = self.race.lanes.iter().map(|(replay, handicap)| handicap.ticks_for(replay.move_count() + 1) - 1);
        ticks.max().unwrap_or(0)
    }

    fn picture_size(&self, format: Format) -> PixelSize {
        let one = self.lanes.first().map(|lane| lane.picture_size(format));
        RaceSnapshot::picture_size(self.lanes.len(), one.unwrap_or_default())
    }

    fn paint(
        &mut self,
        ticks: f64,
        size: PixelSize,
        easel: &mut Easel,
        progress: &Progress,
    ) -> Result<(), ExportError> {
        easel.picture.reset(size, self.options.palette.background);
        let placings = placings(self.race.lanes.iter().map(|(replay, handicap)| (replay, *handicap)));
        for (lane, (clip, (replay, handicap))) in self.lanes.iter_mut().zip(&self.race.lanes).enumerate() {
            let moment = handicap.moment(ticks).min(replay.move_count() as f64);
            let has_finished = moment == replay.move_count() as f64 && self.race.goal.is_reached(replay);
            let (snapshot, name) =
                (clip.snapshot(moment, progress)?, replay.player_at(0).map_or("", |switch| &switch.name));
            if let Some(caption) = &mut snapshot.caption {
                let name = handicap.label(name);
                caption.player = if has_finished { format!("{} {name}", placings[lane]) } else { name };
            }
            snapshot.paint_in(frame(lane, self.race.lanes.len(), size), easel);
        }
        Ok(())
    }
}
