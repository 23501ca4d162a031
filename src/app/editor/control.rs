//! What the editor's buttons and keys do.

use std::path::PathBuf;

use anyhow::Result;
use bevy::prelude::*;
use tailchaser_maze::program::{Expect, Launcher, Program, Python};

use super::{
    Editor, ToHost,
    check::{Checks, StartCheck},
    opening::Close,
    storage::{self, Delete},
};
use crate::{
    app::{
        board::setup::{LoadCause, Trial},
        core::{
            Launched,
            job::{self, BackgroundJob, JobLabel},
            keys::Shortcut,
            notices::Notify,
            question::Question,
            requests::Request,
        },
        files::{
            links::{self, CopyLink},
            programs::AddPrograms,
            save,
        },
        platform::{
            HAS_SANDBOX,
            file_choice::{DialogOptions, DialogPurpose},
        },
        tasks::writing::Contents,
    },
    exercise::{Goal, MazeGoal, Subject},
    link::{CodeLink, Link},
};

/// Something that runs the code, and so needs Python and the user's consent.
#[derive(Event, Clone, Copy)]
pub enum Execute {
    Run,
    /// Against its exercise.
    Check,
    /// A solver that has none.
    CheckFor(Expect),
    Race,
    Benchmark,
}

#[derive(Event, Clone, Copy)]
pub enum EditorAction {
    Stop,
    Save,
    StartAgain,
    AskToDelete,
    Delete,
    NextHint,
    HideVerdict,
    /// The user has agreed to run it.
    Trust,
}

pub const RUN: Shortcut<Execute> = Shortcut::new("Ctrl+Enter", msgid!("Run the code in the editor"), Execute::Run);
pub const CHECK: Shortcut<Execute> =
    Shortcut::new("Ctrl+Shift+Enter", msgid!("Check it against its exercise"), Execute::Check);

#[derive(Event, Clone)]
struct FoundPython(Python);

#[derive(Event, Clone)]
struct CopyWithScene(Link);

pub fn plugin(app: &mut App) {
    app.add_observer(execute.run_if(super::is_on_show)).add_observer(act).add_observer(copy_link);
    app.add_observer(|found: On<FoundPython>, mut editor: ResMut<Editor>| editor.python = Some(found.0.clone()));
    let ask_for_scene = |_: On<CopyLink>, mut commands: Commands| {
        commands.trigger(ToHost::NameScene(|scene| CopyWithScene(scene).into()));
    };
    app.add_observer(ask_for_scene.run_if(super::is_on_show));
}

/// A job that finds Python, and then asks for `then` again.
pub(super) fn find_python(chosen: Option<PathBuf>, then: Request) -> impl Bundle {
    let find = async move || -> Result<Request> {
        Ok(Request::from(FoundPython(Python::find(chosen.as_deref())?)).then(then))
    };
    (BackgroundJob::start(tr!("Cannot run that"), find), JobLabel(tr!("Looking for Python…").to_owned()))
}

fn execute(asked: On<Execute>, mut editor: ResMut<Editor>, launched: Res<Launched>, mut commands: Commands) {
    let (asked, python) = (*asked, editor.python.clone());
    let Some(draft) = editor.draft_mut() else { return };
    if draft.contents.is_foreign && !draft.is_trusted && !HAS_SANDBOX {
        draft.wants_focus = draft.is_written_in();
        let detail =
            tr!("It came from someone else, and would run with your rights. It could read and change your files, \
            so read it first, and run only code that you trust.");
        let replies =
            vec![(tr!("Cancel"), Request::NOTHING), (tr!("Run it"), Request::from(EditorAction::Trust).then(asked))];
        return commands.trigger(Question { headline: tr!("Run this code?"), detail: detail.to_owned(), replies });
    }
    let Some(python) = python else {
        commands.spawn((find_python(launched.python.clone(), asked.into()), Checks));
        return;
    };
    let program = Program::of_text(draft.subject().file_name(), draft.code().as_bytes());
    let launcher = Launcher::new(program.clone(), &python, launched.limits);
    commands.queue(job::cancel_all::<Checks>);
    commands.trigger(ToHost::Stop);
    // A fault stays in sight while it is being mended.
    draft.verdict.take_if(|verdict| verdict.fault.is_none() || !matches!(asked, Execute::Run));
    draft.verdict.iter_mut().flat_map(|verdict| &mut verdict.fault).for_each(|fault| fault.line = None);
    draft.program = Some(program.clone());
    // Someone who only watches the code of a link keeps the keys for the board.
    draft.wants_focus = draft.starter.as_deref() != Some(draft.code()) || !draft.contents.is_foreign;
    let goal = draft.exercise.as_ref().map(|exercise| exercise.goal.clone());
    let trial = match (asked, &goal) {
        (Execute::Check, Some(goal)) => return commands.trigger(StartCheck(goal.clone(), launcher)),
        (Execute::CheckFor(expect), _) => {
            return commands.trigger(StartCheck(Goal::Maze(MazeGoal::of(expect)), launcher));
        }
        _ if draft.subject() == Subject::Maze => return commands.trigger(ToHost::RunSolver(launcher)),
        (Execute::Run | Execute::Check, _) => Trial::Play,
        (Execute::Race, _) => Trial::Race,
        (Execute::Benchmark, _) => Trial::Benchmark,
    };
    commands.trigger(AddPrograms { programs: vec![program], python, cause: LoadCause::Typed(trial) });
}

fn act(action: On<EditorAction>, mut editor: ResMut<Editor>, mut commands: Commands) {
    let Some(draft) = editor.draft_mut() else { return };
    match *action {
        EditorAction::Stop => {
            commands.queue(job::cancel_all::<Checks>);
            commands.trigger(ToHost::Stop);
        }
        EditorAction::Save => {
            let named = draft.exercise.as_ref().and_then(|exercise| exercise.in_course);
            let name = named.map_or(draft.subject().file_name().to_owned(), |entry| format!("my_{}.py", entry.name));
            let purpose = DialogPurpose::Save(name.replace('-', "_"));
            let options = DialogOptions { title: tr!("Save your code"), purpose, extensions: vec!["py"] };
            commands.queue(save::save(options, Contents::Code(draft.code().to_owned()), |_| Request::NOTHING));
        }
        EditorAction::StartAgain => {
            let Some(starter) = draft.starter.clone().filter(|starter| starter != draft.code()) else { return };
            let (key, contents) = storage::copy_of(&draft.contents);
            (draft.contents.code, draft.verdict, draft.wants_cursor) = (starter, None, true);
            editor.add(key, contents);
            commands.trigger(Notify::News(tr!("What you had written is kept, under Learn.").to_owned()));
        }
        EditorAction::AskToDelete => commands.trigger(Question {
            headline: tr!("Delete this code?"),
            detail: tr!("\"{title}\" will be gone for good.", title = draft.title()),
            replies: vec![(tr!("Cancel"), Request::NOTHING), (tr!("Delete it"), EditorAction::Delete.into())],
        }),
        EditorAction::Delete => {
            let key = draft.key.clone();
            commands.queue(Request::from(Close).then(Delete(key.clone())));
            commands.queue(move |world: &mut World| world.resource_mut::<Editor>().drafts.retain(|one| one.key != key));
        }
        EditorAction::NextHint => (draft.hints_shown, draft.wants_focus) = (draft.hints_shown + 1, true),
        EditorAction::HideVerdict => draft.verdict = None,
        EditorAction::Trust => draft.is_trusted = true,
    }
}

fn copy_link(scene: On<CopyWithScene>, editor: Res<Editor>, mut commands: Commands) {
    let Some(draft) = editor.draft() else { return };
    let is_untouched = draft.exercise.as_ref().is_some_and(|exercise| exercise.starter == draft.code());
    let link = CodeLink {
        subject: draft.subject(),
        exercise: draft.exercise.clone(),
        program: (!is_untouched).then(|| draft.code().to_owned()),
        scene: draft.exercise.is_none().then(|| Box::new(scene.0.clone())),
    };
    let what = if is_untouched { tr!("this exercise") } else { tr!("your code") };
    commands.queue(links::copy(Link::Code(link), what.to_owned(), Some((tr!("Save it"), EditorAction::Save.into()))));
}
