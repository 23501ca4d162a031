//! Maze mode: a maze that can be edited, and a search of it that can be stepped.

pub mod control;
mod document;
mod drag;
mod film;
pub mod lessons;
mod lineup;
mod links;
mod panels;
mod picture;
mod quiz;
mod recovery;
pub mod saving;
mod search;
pub mod source;
pub mod study;

use bevy::prelude::*;

use self::study::Study;
use crate::{
    app::{
        capture::subject::Subject,
        core::{
            Launched,
            mode::{self, BelongsTo, Mode},
            requests::Requests,
        },
        files::draft::Preview,
        tasks::reading::Use,
    },
    launch::{MazeFile, MazeOpening, Opening},
};

pub const MODE: Mode = Mode("Maze");

pub fn plugin(app: &mut App) {
    mode::add(app, MODE);
    app.add_plugins((control::plugin, source::plugin, saving::plugin, links::plugin, lessons::plugin));
    app.add_plugins((recovery::plugin, picture::plugin, panels::plugin));

    let world = app.world_mut();
    let mut launched = world.resource_mut::<Launched>();
    let (catalog, speed) = (launched.mazes.clone(), launched.speed);
    let file = launched.maze_file.take();
    let mut study = if let Opening::Maze(opening) = &mut launched.opening {
        let mut study = Study::new(catalog, std::mem::take(opening));
        study.clock.speed = speed.unwrap_or(study.clock.speed);
        world.resource_mut::<NextState<Mode>>().set(MODE);
        study
    } else {
        Study::new(catalog, MazeOpening::default())
    };
    if let Some(MazeFile { name, readings, is_sure }) = file {
        match Preview::new(readings, Use::Maze, name) {
            file if is_sure => study.editor.source.file = file,
            file => world.resource_mut::<Requests>().send_any(file),
        }
    }
    world.spawn((BelongsTo(MODE), study, Subject::new(&film::Search)));
}
