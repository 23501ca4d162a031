//! Users' Python programs: each runs only once the user has said so, and afresh whenever it is saved.

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, anyhow};
use bevy::prelude::*;
use itertools::Itertools;
use tailchaser_common::{files, words::plain_line};
use tailchaser_snake::strategy::{
    Entry,
    external::{self, Host, Program, Python},
};

use super::choose::ChooseFile;
use crate::app::{
    board::setup::{LoadCause, ProgramsLoaded, Setup},
    core::{
        Launched,
        activity::Activity,
        frame::FrameSystems,
        job::{BackgroundJob, Job, JobLabel, WritesFile},
        notices::Notices,
        question::Question,
        requests::{Request, Requests},
    },
    platform::{
        Arrival, HAS_SANDBOX,
        file_choice::{DialogOptions, DialogPurpose},
        location::Location,
        work,
    },
};

/// How often the files are looked at.
pub const WATCH_INTERVAL: Duration = Duration::from_millis(200);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (watch, pass_on_notes).in_set(FrameSystems::Show)).add_observer(load).add_observer(add);
}

/// From any mode, to the one that shows a maze solver's source. Nothing is run.
///
/// The request asks how to read the maze in the file, where that is in doubt.
#[derive(Event, Clone)]
pub struct ShowSolver(pub Program, pub Option<Request>);

/// Programs have been dropped or opened. The editor takes them if they are for it, or else asks for `otherwise`.
#[derive(Event, Clone)]
pub struct ProgramsArrived {
    pub programs: Vec<Program>,
    pub otherwise: Request,
}

/// The user has agreed to run these.
#[derive(Event, Clone)]
struct Load(Vec<Program>);

/// Makes strategies of snakes.
#[derive(Event, Clone)]
pub struct AddPrograms {
    pub programs: Vec<Program>,
    pub python: Python,
    pub cause: LoadCause,
}

/// Asks for a program, or for a folder of them.
pub fn choose(purpose: DialogPurpose) -> ChooseFile {
    let options =
        DialogOptions { title: tr!("Open your own snakes, written in Python"), purpose, extensions: vec!["py"] };
    ChooseFile::new(options, Arrival::File)
}

/// Whether it is Python that does more than hold a maze.
pub fn is_code(program: &Program) -> bool {
    let is_code = |line: &str| ["def ", "for ", "while "].iter().any(|word| line.trim_start().starts_with(word));
    files::text(program.source()).split(['\n', '\r']).any(is_code)
}

/// Asks whether to run the snakes from these locations. `as_maze` opens the maze that one also holds.
pub fn offer(programs: Vec<Program>, locations: &[Location], as_maze: Option<Request>) -> Request {
    if HAS_SANDBOX {
        return Load(programs).into();
    }
    let (headline, run, what) = match locations {
        [file] if file.is_python() => (tr!("Run this program?"), tr!("Run it"), file.file_name()),
        [folder] => {
            (tr!("Run these programs?"), tr!("Run them"), tr!("Each .py file in {name}", name = folder.file_name()))
        }
        files => (
            tr!("Run these programs?"),
            tr!("Run them"),
            tr!("Each of these {files}", files = plural!(files.len(), "{n} file", "{n} files")),
        ),
    };
    let detail = tr!(
        "{name} will run with your rights, as any program that you start does, and again whenever it is saved. \
        It can read and change your files, so run only code that you trust.",
        name = plain_line(&what, 100)
    );
    let replies = [Some((run, Load(programs).into())), as_maze.map(|maze| (tr!("Open as a maze"), maze))];
    let replies = replies.into_iter().flatten().chain([(tr!("Cancel"), Request::NOTHING)]).collect();
    Question { headline, detail, replies }.into()
}

fn load(asked: On<Load>, launched: Res<Launched>, mut commands: Commands) {
    let (programs, chosen) = (asked.0.clone(), launched.python.clone());
    let job = BackgroundJob::start(tr!("Cannot run that"), async move || {
        Ok(AddPrograms { programs, python: Python::find(chosen.as_deref())?, cause: LoadCause::Opened }.into())
    });
    commands.spawn((job, JobLabel(tr!("Looking for Python…").to_owned())));
}

/// The resource [`Setup`] has every program, so names are given there.
fn add(added: On<AddPrograms>, mut setup: ResMut<Setup>, launched: Res<Launched>, mut commands: Commands) {
    let before = setup.catalog.clone();
    let entries = external::add_programs(&mut setup.catalog, &added.programs, &added.python, launched.limits);
    let replaced: Vec<Host> =
        entries.iter().filter_map(|entry| before.find(entry.name()).ok()?.host().cloned()).collect();
    entries.iter().for_each(|entry| setup.add(entry));
    commands.trigger(ProgramsLoaded { entries, cause: added.cause });
    // After the modes have left their games, and in a job, since a program may take seconds to save and exit.
    commands.queue(move |world: &mut World| {
        world.flush();
        let close = async move || {
            replaced.iter().for_each(Host::close);
            Ok(Request::NOTHING)
        };
        world.spawn((BackgroundJob::start(tr!("Cannot close the program"), close), WritesFile));
    });
}

fn hosts(setup: &Setup) -> impl Iterator<Item = &Host> {
    setup.catalog.entries().iter().filter_map(Entry::host)
}

fn files_of(setup: &Setup) -> impl Iterator<Item = &Program> {
    hosts(setup).filter_map(Host::program).filter(|program| !program.is_typed())
}

fn watch(
    setup: Res<Setup>,
    launched: Res<Launched>,
    mut looking: Local<Option<Job<Option<AddPrograms>>>>,
    mut requests: ResMut<Requests>,
    mut activity: ResMut<Activity>,
) {
    match looking.as_mut().map(Job::poll) {
        Some(None) => {}
        // The next look waits a frame, by when the programs that this one found have been replaced.
        Some(Some(found)) => {
            requests.send_any(found.ok().flatten());
            *looking = None;
        }
        None => {
            let (programs, chosen) = (files_of(&setup).cloned().collect_vec(), launched.python.clone());
            *looking = (!programs.is_empty()).then(|| Job::start(async move || find_saved(programs, chosen).await));
        }
    }
    activity.waits_if(files_of(&setup).next().is_some());
}

/// A file that cannot be read just now is tried again at the next look.
async fn find_saved(programs: Vec<Program>, chosen: Option<PathBuf>) -> Result<Option<AddPrograms>> {
    work::pause(WATCH_INTERVAL).await;
    let programs = programs.iter().filter_map(Program::saved_since).collect_vec();
    if programs.is_empty() {
        return Ok(None);
    }
    Ok(Some(AddPrograms { programs, python: Python::find(chosen.as_deref())?, cause: LoadCause::Saved }))
}

fn pass_on_notes(setup: Res<Setup>, mut notices: ResMut<Notices>) {
    for note in hosts(&setup).flat_map(|host| host.console().take_notes()) {
        notices.fail(&anyhow!(note));
    }
}
