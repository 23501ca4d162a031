//! A race as a film: the films of its lanes, side by side and on one clock.

use tailchaser_common::progress::Progress;
use tailchaser_snake::{
    race::{Heat, placings},
    strategy::Catalog,
};

use super::{SnakeOptions, SnakeShot, Trimmings, replay::ReplayFilm};
use crate::{
    export::{
        Destination, ExportError, Format, Options, Shot,
        easel::Easel,
        film::{self, Film},
    },
    scene::{PixelRect, PixelSize},
};

/// One moment of each lane.
pub struct RaceShot(pub Vec<SnakeShot>);

/// The columns and rows in which this many lanes stand.
fn shape(lanes: usize) -> [u32; 2] {
    if lanes == 4 { [2, 2] } else { [lanes.max(1) as u32, 1] }
}

fn frame(lane: usize, lanes: usize, picture: PixelSize) -> PixelRect {
    let ([columns, rows], lane) = (shape(lanes), lane as u32);
    let size = PixelSize::new(picture.width / columns, picture.height / rows);
    PixelRect::at((lane % columns * size.width) as i32, (lane / columns * size.height) as i32, size)
}

impl RaceShot {
    /// The picture that holds this many lanes, each as large as `one`.
    pub fn picture_size(lanes: usize, one: PixelSize) -> PixelSize {
        let [columns, rows] = shape(lanes);
        PixelSize::new(columns * one.width, rows * one.height)
    }
}

impl Shot for RaceShot {
    fn paint(&self, size: PixelSize, easel: &mut Easel) {
        self.0.first().into_iter().for_each(|first| easel.picture.reset(size, first.palette.background));
        self.0.iter().enumerate().for_each(|(lane, shot)| shot.paint_in(frame(lane, self.0.len(), size), easel));
    }
}

/// Exports a race from its start, with no stops for reasons.
pub fn race(
    heat: &Heat,
    catalog: &Catalog,
    shown: SnakeOptions,
    options: &Options,
    destination: &(impl Destination + ?Sized),
    progress: &Progress,
) -> Result<(), ExportError> {
    let shown = SnakeOptions { from: 0, to: None, trimmings: Trimmings { reasons: false, ..shown.trimmings }, ..shown };
    let lanes = heat.lanes.iter().enumerate().map(|(lane, (replay, _))| {
        ReplayFilm::new(replay, catalog, shown, &Options { palette: options.palette.for_lane(lane), ..*options })
    });
    film::export(RaceFilm { heat, lanes: lanes.collect::<Result<_, _>>()?, options }, options, destination, progress)
}

struct RaceFilm<'a> {
    heat: &'a Heat,
    lanes: Vec<ReplayFilm<'a>>,
    options: &'a Options,
}

impl Film for RaceFilm<'_> {
    fn steps(&self, _: &mut Easel) -> u64 {
        let ticks = self.heat.lanes.iter().map(|(replay, handicap)| handicap.ticks_for(replay.move_count() + 1) - 1);
        ticks.max().unwrap_or(0)
    }

    fn picture_size(&self, format: Format) -> PixelSize {
        let one = self.lanes.first().map(|lane| lane.picture_size(format));
        RaceShot::picture_size(self.lanes.len(), one.unwrap_or_default())
    }

    fn paint(
        &mut self,
        ticks: f64,
        size: PixelSize,
        easel: &mut Easel,
        progress: &Progress,
    ) -> Result<(), ExportError> {
        easel.picture.reset(size, self.options.palette.background);
        let placings = placings(self.heat.lanes.iter().map(|(replay, handicap)| (replay, *handicap)));
        for (lane, (film, (replay, handicap))) in self.lanes.iter_mut().zip(&self.heat.lanes).enumerate() {
            let moment = handicap.moment(ticks).min(replay.move_count() as f64);
            let has_finished = moment == replay.move_count() as f64 && self.heat.goal.is_reached(replay);
            let (shot, name) = (film.shot(moment, progress)?, replay.player_at(0).map_or("", |switch| &switch.name));
            if let Some(caption) = &mut shot.caption {
                let name = handicap.label(name);
                caption.player = if has_finished { format!("{} {name}", placings[lane]) } else { name };
            }
            shot.paint_in(frame(lane, self.heat.lanes.len(), size), easel);
        }
        Ok(())
    }
}
