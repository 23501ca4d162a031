//! Maze mode: a maze that can be edited, and a search of it that can be stepped.

mod clips;
pub mod control;
mod document;
mod drag;
pub mod lessons;
mod lineup;
mod links;
mod panels;
mod picture;
pub mod program;
mod quiz;
mod recovery;
pub mod saving;
mod search;
pub mod session;
pub mod source;

use bevy::prelude::*;

use self::{program::UserProgram, session::MazeSession};
use crate::{
    app::{
        capture::capturable::Capturable,
        core::{
            Launched,
            language::LanguageChanged,
            mode::{self, BelongsTo, Mode},
            requests::Requests,
        },
        files::import::Preview,
        tasks::reading::ReadAs,
    },
    launch::{MazeFile, MazeOpening, Opening},
};

pub const MODE: Mode = Mode(msgid!("Maze"));

pub fn plugin(app: &mut App) {
    mode::add(app, MODE);
    app.add_plugins((control::plugin, source::plugin, saving::plugin, links::plugin, lessons::plugin));
    app.add_plugins((recovery::plugin, program::plugin, picture::plugin, panels::plugin));
    app.add_observer(|_: On<LanguageChanged>, mut session: Single<&mut MazeSession>| {
        session.quiz.last = None;
        session.program.iter_mut().for_each(|program| program.marks = None);
    });

    let world = app.world_mut();
    let mut launched = world.resource_mut::<Launched>();
    let (catalog, speed) = (launched.mazes.clone(), launched.speed);
    let (file, program) = (launched.maze_file.take(), launched.maze_program.take());
    let mut session = if let Opening::Maze(opening) = &mut launched.opening {
        let mut session = MazeSession::new(catalog, std::mem::take(opening));
        session.clock.speed = speed.unwrap_or(session.clock.speed);
        world.resource_mut::<NextState<Mode>>().set(MODE);
        session
    } else {
        MazeSession::new(catalog, MazeOpening::default())
    };
    session.program = program.map(UserProgram::launched);
    session.keeps_speed = speed.is_some();
    if let Some(MazeFile { name, readings, is_sure }) = file {
        match Preview::new(readings, ReadAs::Maze, name) {
            file if is_sure => session.editor.source.file = file,
            file => world.resource_mut::<Requests>().send_any(file),
        }
    }
    world.spawn((BelongsTo(MODE), session, Capturable::new(&clips::MazeClips)));
}
