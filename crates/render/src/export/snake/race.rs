//! A race as a clip: the clips of its lanes, side by side and on one clock.

use tailchaser_common::progress::Progress;
use tailchaser_snake::{
    playthrough::Player,
    race::{RaceRecord, placings},
    strategy::Catalog,
};

use super::{Annotations, SnakeOptions, SnakeSnapshot, replay::ReplayClip};
use crate::{
    export::{
        Destination, Format, Options, Result, Snapshot,
        buffers::Buffers,
        clip::{self, Clip},
    },
    scene::{PixelRect, PixelSize, tiles},
};

/// One moment of each lane.
pub struct RaceSnapshot(pub Vec<SnakeSnapshot>);

/// The columns and rows in which this many lanes stand.
fn columns_and_rows(lanes: usize) -> [u32; 2] {
    if lanes == 4 { [2, 2] } else { [lanes.max(1) as u32, 1] }
}

/// The part of the picture that each lane takes.
fn lane_areas(lanes: usize, picture: PixelSize) -> Vec<PixelRect> {
    tiles(lanes, columns_and_rows(lanes)[0] as usize, PixelRect::at(0, 0, picture), 0)
}

impl RaceSnapshot {
    /// The picture that holds this many lanes, each as large as `one`.
    pub fn picture_size(lanes: usize, one: PixelSize) -> PixelSize {
        let [columns, rows] = columns_and_rows(lanes);
        PixelSize::new(columns * one.width, rows * one.height)
    }
}

impl Snapshot for RaceSnapshot {
    fn paint(&self, size: PixelSize, buffers: &mut Buffers) {
        let Some(first) = self.0.first() else { return };
        buffers.picture.reset(size, first.palette.background);
        self.0.iter().zip(lane_areas(self.0.len(), size)).for_each(|(lane, area)| lane.paint_in(area, buffers));
    }
}

/// Exports a race from its start, with no pauses for reasons.
pub fn race(
    race: &RaceRecord,
    catalog: &Catalog,
    content: SnakeOptions,
    options: &Options,
    destination: &dyn Destination,
    progress: &Progress,
) -> Result<()> {
    let annotations = Annotations { reasons: false, ..content.annotations };
    let content = SnakeOptions { from: 0, to: None, annotations, ..content };
    let lanes = race.lanes.iter().enumerate().map(|(lane, (replay, _))| {
        ReplayClip::new(
            replay,
            catalog,
            content,
            &Options { palette: options.palette.for_lane(lane), ..options.clone() },
        )
    });
    clip::export(RaceClip { race, lanes: lanes.collect::<Result<_>>()?, options }, options, destination, progress)
}

struct RaceClip<'a> {
    race: &'a RaceRecord,
    lanes: Vec<ReplayClip<'a>>,
    options: &'a Options,
}

impl Clip for RaceClip<'_> {
    fn steps(&self, _: &mut Buffers) -> u64 {
        let ticks = self.race.lanes.iter().map(|(replay, handicap)| handicap.ticks_for(replay.move_count() + 1) - 1);
        ticks.max().unwrap_or(0)
    }

    fn picture_size(&self, format: Format) -> PixelSize {
        let one = self.lanes.first().map(|lane| lane.picture_size(format));
        RaceSnapshot::picture_size(self.lanes.len(), one.unwrap_or_default())
    }

    fn paint(&mut self, ticks: f64, size: PixelSize, buffers: &mut Buffers, progress: &Progress) -> Result<()> {
        buffers.picture.reset(size, self.options.palette.background);
        let (areas, is_over) = (lane_areas(self.lanes.len(), size), ticks >= self.steps(buffers) as f64);
        let placings = placings(self.race.lanes.iter().map(|(replay, handicap)| (replay, *handicap)));
        for (lane, (clip, (replay, handicap))) in self.lanes.iter_mut().zip(&self.race.lanes).enumerate() {
            let moment = handicap.moment(ticks).min(replay.move_count() as f64);
            let has_finished = is_over || (moment == replay.move_count() as f64 && self.race.goal.is_reached(replay));
            let (snapshot, name) = (
                clip.snapshot(moment, progress)?,
                replay.player_at(0).map_or("", |switch| Player::label_of(&switch.name)),
            );
            if let Some(caption) = &mut snapshot.caption {
                let name = handicap.label(name);
                caption.player = if has_finished { format!("{} {name}", placings[lane]) } else { name };
            }
            snapshot.paint_in(areas[lane], buffers);
        }
        Ok(())
    }
}
