//! The editor of Python beside a board or a maze, with its exercises.
//!
//! A mode [hosts](host) it for one subject: it gives the editor a place, and shows what the program does.

pub mod brief;
mod check;
pub mod control;
pub mod dialogs;
mod draft;
mod highlight;
mod indenting;
mod marking;
pub mod menus;
mod opening;
pub mod panel;
mod storage;
mod teacher;
mod text_area;

use bevy::prelude::*;
use tailchaser_maze::program::{Launcher, Python};

pub use self::{
    draft::{Contents, Draft, MAX_CODE_BYTES},
    opening::{Close, OpenCode},
};
use super::core::{keys, mode::Mode, requests::Request};
use crate::{
    exercise::{Case, Subject},
    link::Link,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Editor>();
    app.add_plugins((opening::plugin, storage::plugin, control::plugin, check::plugin));
    app.add_plugins((marking::plugin, teacher::plugin));
}

pub fn host(app: &mut App, subject: Subject, mode: Mode) {
    app.world_mut().resource_mut::<Editor>().hosts.push((subject, mode));
    keys::bind(app, mode, msgid!("Your code")).key(control::RUN).key(control::CHECK);
}

#[derive(Resource, Default)]
pub struct Editor {
    /// All that is stored or has been opened. One stays here until it is deleted, so a slow write can lose nothing.
    drafts: Vec<Draft>,
    /// The key of the one that is open.
    open: Option<String>,
    hosts: Vec<(Subject, Mode)>,
    python: Option<Python>,
    /// Whether there is a table of marks to go back to.
    has_marks: bool,
}

impl Editor {
    pub fn draft(&self) -> Option<&Draft> {
        self.drafts.iter().find(|draft| Some(&draft.key) == self.open.as_ref())
    }

    fn draft_mut(&mut self) -> Option<&mut Draft> {
        self.drafts.iter_mut().find(|draft| Some(&draft.key) == self.open.as_ref())
    }

    pub fn draft_for(&self, subject: Subject) -> Option<&Draft> {
        self.draft().filter(|draft| draft.subject() == subject)
    }

    fn find(&mut self, key: &str) -> Option<&mut Draft> {
        self.drafts.iter_mut().find(|draft| draft.key == key)
    }

    /// The mode in which the open draft shows.
    fn mode(&self) -> Option<Mode> {
        let subject = self.draft()?.subject();
        self.hosts.iter().find(|host| host.0 == subject).map(|host| host.1)
    }
}

/// A run condition.
pub fn is_on_show(editor: Res<Editor>, mode: Res<State<Mode>>) -> bool {
    editor.mode() == Some(*mode.get())
}

/// What the editor asks of its host, which is then on show.
#[derive(Event, Clone)]
pub enum ToHost {
    /// A draft has been opened, or has passed its check, so whatever ran before is of no more interest.
    Begin,
    /// A snake is run as a strategy, so it comes as [`ProgramsLoaded`](super::board::setup::ProgramsLoaded).
    RunSolver(Launcher),
    Stop,
    /// With the program that it is a case for.
    Show(Case, Launcher),
    /// The host answers with a link to its board or maze.
    NameScene(fn(Link) -> Request),
}

/// The editor has been closed on this subject, from whichever mode.
#[derive(Event, Clone, Copy)]
pub struct EditorClosed(pub Subject);
