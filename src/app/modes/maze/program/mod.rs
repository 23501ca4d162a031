//! A user's own solver: showing its source, running it once they say so and whenever it is saved, and checking it.

pub mod editing;
mod stage;
mod state;

use anyhow::anyhow;
use bevy::prelude::*;
use tailchaser_maze::program::{self, Expect, Input, Launcher, Marks, MazeChoice, Program, Python, Stepping};

pub use self::state::UserProgram;
use super::{MODE, control::LOCKED, document::Source, session::MazeSession, source};
use crate::app::{
    core::{
        Launched,
        activity::Activity,
        frame::FrameSystems,
        job::{self, BackgroundJob, Job, JobLabel, JobProgress},
        keys::{self, Shortcut},
        mode::SwitchMode,
        notices::Notices,
        requests::{Request, Requests},
    },
    editor,
    files::programs::{ShowSolver, WATCH_INTERVAL},
    platform::work,
};

#[derive(Event, Clone)]
pub enum ProgramAction {
    /// With the user's consent, if it has not run yet.
    Run,
    RunOn(Input),
    Cancel,
    Close,
    StepBy(Stepping),
    ToggleStepping,
    ToggleHidden(String),
    ReadMazeAs(MazeChoice),
    Check(Expect),
    ShowFault,
    HideMarks,
}

/// The keys' events are `Copy`.
#[derive(Event, Clone, Copy)]
pub enum ProgramKey {
    ToggleStepping,
    Cancel,
}

pub const STEPPING: Shortcut<ProgramKey> =
    Shortcut::new("L", msgid!("Step your program by line or by change"), ProgramKey::ToggleStepping);
pub const CANCEL_RUN: Shortcut<ProgramKey> = Shortcut::new("", msgid!("Stop the program"), ProgramKey::Cancel);

/// What a job has found, with the file that it holds for. Another may have been opened or saved meanwhile.
#[derive(Event, Clone)]
struct Found(Program, Finding);

#[derive(Clone)]
enum Finding {
    /// For a file that the user has agreed to run.
    Python(Python),
    Marks(Expect, Marks),
    SavedFile(Program),
}

#[derive(Event, Clone)]
struct Take(ShowSolver);

/// On each job whose result is for the program as it is now.
#[derive(Component)]
struct ForProgram;

pub fn plugin(app: &mut App) {
    app.add_plugins(editing::plugin);
    keys::bind(app, MODE, msgid!("Playing")).key(STEPPING);
    app.add_observer(|key: On<ProgramKey>, mut commands: Commands| {
        commands.trigger([ProgramAction::ToggleStepping, ProgramAction::Cancel][*key as usize].clone());
    });
    app.add_observer(|shown: On<ShowSolver>, mut commands: Commands| {
        commands.queue(Request::from(SwitchMode::To(MODE)).then(editor::Close).then(Take(shown.clone())));
    });
    app.add_observer(take)
        .add_observer(act)
        .add_observer(take_found)
        .add_systems(Update, watch.in_set(FrameSystems::Show));
}

fn take(taken: On<Take>, mut session: Single<&mut MazeSession>, mut notices: ResMut<Notices>, mut commands: Commands) {
    if session.look.presents {
        return notices.tell(tr!(LOCKED).to_owned());
    }
    if session.lesson.is_some() {
        notices.tell(tr!("Your program waits until you close the lesson.").to_owned());
    }
    commands.queue(job::cancel_all::<ForProgram>);
    let ShowSolver(file, question) = taken.0.clone();
    let mut program = UserProgram::new(file);
    program.maze_question = question;
    session.open_program(program);
}

fn act(
    action: On<ProgramAction>,
    mut session: Single<&mut MazeSession>,
    launched: Res<Launched>,
    mut commands: Commands,
) {
    let Some(program) = &mut session.program else { return };
    let view = program.view.clone();
    match action.clone() {
        ProgramAction::Run if program.launcher.is_none() => {
            let (file, chosen) = (program.file.clone(), launched.python.clone());
            let job = BackgroundJob::start(tr!("Cannot run that"), async move || {
                Ok(Found(file, Finding::Python(Python::find(chosen.as_deref())?)).into())
            });
            commands.spawn((job, ForProgram, JobLabel(tr!("Looking for Python…").to_owned())));
        }
        ProgramAction::Run => program.run_again(program.input),
        ProgramAction::RunOn(input) => program.run_again(input),
        ProgramAction::Cancel => program.cancel(),
        ProgramAction::Close => {
            commands.queue(job::cancel_all::<ForProgram>);
            return session.close_program();
        }
        ProgramAction::StepBy(stepping) => program.view.stepping = stepping,
        ProgramAction::ToggleStepping => {
            program.view.stepping = if view.stepping == Stepping::Line { Stepping::Change } else { Stepping::Line };
        }
        ProgramAction::ToggleHidden(name) if view.hidden.contains(&name) => {
            program.view.hidden.retain(|one| *one != name)
        }
        ProgramAction::ToggleHidden(name) => program.view.hidden.push(name),
        ProgramAction::ReadMazeAs(choice) => program.view.maze = choice,
        ProgramAction::Check(expect) => {
            let (Some(launcher), progress) = (program.launcher.clone(), JobProgress::default()) else { return };
            let (shared, label) = (progress.clone(), JobLabel(tr!("Checking {name}…", name = program.name)));
            let check = async move || {
                Ok(Found(launcher.program.clone(), Finding::Marks(expect, program::check(&launcher, expect, &shared)?))
                    .into())
            };
            program.marks = None;
            commands.queue(job::cancel_all::<ForProgram>);
            commands.spawn((BackgroundJob::start(tr!("Cannot check that"), check), ForProgram, progress, label));
        }
        ProgramAction::ShowFault => {
            let Some(fault) = program.marks.as_ref().and_then(|(_, marks)| marks.fault.clone()) else { return };
            let source = Source::named(format!("{}-fault", program.name));
            commands.queue(source::offer(fault.maze, source, ProgramAction::RunOn(Input::Ours).into()));
        }
        ProgramAction::HideMarks => program.marks = None,
    }
    if program.view != view {
        program.version += 1;
    }
    session.drop_stale_searches();
}

fn take_found(
    found: On<Found>,
    mut session: Single<&mut MazeSession>,
    launched: Res<Launched>,
    mut commands: Commands,
) {
    let Some(program) = session.program.as_mut().filter(|program| program.file.is_same_as(&found.0)) else { return };
    match found.1.clone() {
        Finding::Python(python) => {
            program.launcher = Some(Launcher::new(program.file.clone(), &python, launched.limits))
        }
        Finding::Marks(expect, marks) => program.marks = Some((expect, marks)),
        Finding::SavedFile(file) => {
            commands.queue(job::cancel_all::<ForProgram>);
            program.reload(file);
        }
    }
    session.drop_stale_searches();
}

/// A file that cannot be read just now is tried again at the next look.
fn watch(
    session: Single<&MazeSession>,
    mut looking: Local<Option<Job<Option<Found>>>>,
    mut requests: ResMut<Requests>,
    mut notices: ResMut<Notices>,
    mut activity: ResMut<Activity>,
) {
    activity.waits_if(
        session.program.as_ref().is_some_and(|program| !program.file.is_typed() || program.progress().is_some()),
    );
    let Some(program) = &session.program else { return *looking = None };
    program
        .launcher
        .iter()
        .flat_map(|launcher| launcher.console.take_notes())
        .for_each(|note| notices.fail(&anyhow!(note)));
    match looking.as_mut().map(Job::poll) {
        Some(None) => {}
        Some(Some(found)) => {
            requests.send_any(found.ok().flatten());
            *looking = None;
        }
        None if program.file.is_typed() => {}
        None => {
            let file = program.file.clone();
            *looking = Some(Job::start(async move || {
                work::pause(WATCH_INTERVAL).await;
                Ok(file.saved_since().map(|saved| Found(file.clone(), Finding::SavedFile(saved))))
            }));
        }
    }
}
