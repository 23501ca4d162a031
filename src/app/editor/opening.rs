//! Opening a draft: from a link, a menu, a file, or the last visit. None of them replaces any code, or runs it.

use std::sync::Arc;

use anyhow::{Result, ensure};
use bevy::prelude::*;
use tailchaser_common::words;

use super::{
    Draft, Editor, EditorClosed, ToHost, check,
    draft::{self, Contents, FORMAT_VERSION, MAX_CODE_BYTES},
    indenting,
};
use crate::{
    app::{
        core::{
            Launched,
            course::{OpenExercise, OpenLesson},
            job,
            language::LanguageChanged,
            mode::SwitchMode,
            notices::{Notices, Notify},
            question::CloseDrawer,
            requests::{Request, Requests},
            settings::Settings,
        },
        files::links::Follow,
    },
    exercise::{self, Exercise},
    link::{CodeLink, Link},
};

pub fn plugin(app: &mut App) {
    app.add_observer(follow).add_observer(open).add_observer(open_exercise).add_observer(open_draft);
    app.add_observer(show).add_observer(close).add_observer(reopen).add_observer(go_on).add_observer(translate);
    app.add_observer(|_: On<OpenLesson>, mut commands: Commands| commands.trigger(Close));
}

/// With the name of the file that its program is from.
#[derive(Event, Clone)]
pub struct OpenCode(pub CodeLink, pub Option<String>);

/// By its key.
#[derive(Event, Clone)]
pub struct OpenDraft(pub String);

#[derive(Event, Clone, Copy)]
pub struct Close;

/// The drafts have been read, so the one that was open last time can be again.
#[derive(Event, Clone, Copy)]
pub struct Reopen;

#[derive(Event, Clone)]
struct GoOnWith(String);

#[derive(Event, Clone)]
struct Show(String);

#[derive(Resource)]
struct HasFollowedLink;

/// The exercise of a stored link.
pub fn exercise_in(link: &str) -> Option<Arc<Exercise>> {
    if let Link::Code(code) = Link::read(link, &default(), &default()).ok()? { code.exercise } else { None }
}

fn follow(link: On<Follow>, mut commands: Commands) {
    commands.insert_resource(HasFollowedLink);
    match &link.0 {
        Link::Code(code) => commands.trigger(OpenCode(code.clone(), None)),
        _ => commands.trigger(Close),
    }
}

fn open_exercise(asked: On<OpenExercise>, mut notices: ResMut<Notices>, mut commands: Commands) {
    if let Some(exercise) = notices.report(asked.0.exercise()) {
        commands.trigger(OpenCode(CodeLink::of(Arc::new(exercise)), None));
    }
}

/// The draft that a link means, as it is before anyone has typed in it.
fn draft_of(CodeLink { subject, exercise, program, .. }: &CodeLink, file_name: Option<&str>) -> Result<Draft> {
    let exercise_key = exercise.as_ref().map(|exercise| match exercise.in_course {
        Some(entry) => draft::course_key(entry),
        None => draft::key_from("task", &[&exercise.text, &exercise.starter]),
    });
    let task_title = exercise.as_ref().map(|exercise| exercise.title());
    let (key, title, code) = match (program, exercise) {
        (Some(program), _) => {
            let key = draft::key_from("shared", &[exercise_key.as_deref().unwrap_or(subject.file_name()), program]);
            let usual = task_title.map_or(tr!("Code from a link").to_owned(), |title| tr!("An answer to {title}"));
            (key, file_name.map_or(usual, |name| words::plain_line(name, 60)), &**program)
        }
        (_, Some(exercise)) => (exercise_key.unwrap_or_default(), exercise.title(), &*exercise.starter),
        _ => (draft::own_key(*subject), subject.file_name().to_owned(), &*exercise::translated_code(subject.starter())),
    };
    let most = MAX_CODE_BYTES / 1000;
    ensure!(code.len() <= MAX_CODE_BYTES, tr!("Cannot open that: the editor takes at most {most} kB of code"));
    let contents = Contents {
        version: FORMAT_VERSION,
        title,
        subject: *subject,
        exercise: exercise.clone().and_then(|exercise| Link::Code(CodeLink::of(exercise)).write().ok()),
        is_foreign: program.is_some() || exercise.as_ref().is_some_and(|exercise| exercise.in_course.is_none()),
        code: indenting::normalised(code),
        task: String::new(),
    };
    Ok(Draft { starter: Some(contents.code.clone()), ..Draft::new(key, contents, exercise.clone()) })
}

fn open(
    asked: On<OpenCode>,
    mut editor: ResMut<Editor>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let OpenCode(link, file_name) = &*asked;
    let Some(new) = notices.report(draft_of(link, file_name.as_deref())) else { return };
    let (key, mut news) = (new.key.clone(), Request::NOTHING);
    match editor.find(&key) {
        Some(draft) => {
            if link.program.is_some() && draft.code() != new.code() {
                news = Notify::News(tr!("This has your changes. Start again, under More, gives the original.").into())
                    .into();
            }
            if draft.contents.exercise != new.contents.exercise {
                // The teacher has changed the goal.
                draft.verdict = None;
                settings.exercises_done.insert(key.clone(), false);
            }
            (draft.contents.exercise, draft.exercise) = (new.contents.exercise, new.exercise);
            (draft.starter, draft.goal) = (new.starter, None);
        }
        // The teacher's link may be hard to find again.
        None if link.program.is_none() && new.contents.is_foreign => editor.drafts.push(new.unstored()),
        None => editor.drafts.push(new),
    }
    editor.find(&key).into_iter().for_each(|draft| draft.wants_cursor = link.program.is_none());
    commands.queue(showing(&mut editor, key, link.scene.as_deref()).then(news));
}

fn open_draft(asked: On<OpenDraft>, mut editor: ResMut<Editor>, mut commands: Commands) {
    commands.queue(showing(&mut editor, asked.0.clone(), None));
}

fn showing(editor: &mut Editor, key: String, scene: Option<&Link>) -> Request {
    let exercise = editor.find(&key).and_then(|draft| draft.exercise.clone());
    let scenes = exercise.and_then(|exercise| Link::scene_of(&exercise.goal)).into_iter().chain(scene.cloned());
    scenes.fold(Request::from(Close), |request, scene| request.then(Follow(scene))).then(Show(key))
}

fn show(asked: On<Show>, mut editor: ResMut<Editor>, mut settings: ResMut<Settings>, mut commands: Commands) {
    editor.open = Some(asked.0.clone());
    settings.open_code.clone_from(&editor.open);
    editor.draft_mut().into_iter().for_each(Draft::translate_untouched_code);
    let Some(mode) = editor.mode() else { return };
    editor.draft().into_iter().flat_map(check::describe_goal).for_each(|job| _ = commands.spawn(job));
    commands.queue(Request::from(SwitchMode::To(mode)).then(ToHost::Begin).then(CloseDrawer));
}

fn translate(_: On<LanguageChanged>, mut editor: ResMut<Editor>, mut commands: Commands) {
    editor.drafts.iter_mut().for_each(Draft::translate);
    editor.draft_mut().into_iter().for_each(Draft::translate_untouched_code);
    commands.queue(job::cancel_all::<check::Describes>);
    editor.draft().into_iter().flat_map(check::describe_goal).for_each(|job| _ = commands.spawn(job));
}

fn close(_: On<Close>, mut editor: ResMut<Editor>, mut settings: ResMut<Settings>, mut commands: Commands) {
    let Some(subject) = editor.draft().map(Draft::subject) else { return };
    (editor.open, settings.open_code) = (None, None);
    commands.queue(job::cancel_all::<check::Checks>);
    commands.queue(job::cancel_all::<check::Describes>);
    commands.trigger(EditorClosed(subject));
}

/// It waits a frame, by when a link that the window was opened with has been followed.
fn reopen(_: On<Reopen>, settings: Res<Settings>, launched: Res<Launched>, mut requests: ResMut<Requests>) {
    requests.send_any(settings.open_code.clone().filter(|_| launched.is_plain).map(GoOnWith));
}

fn go_on(asked: On<GoOnWith>, mut editor: ResMut<Editor>, link: Option<Res<HasFollowedLink>>, mut commands: Commands) {
    if link.is_none() && editor.open.is_none() && editor.find(&asked.0).is_some() {
        commands.trigger(OpenDraft(asked.0.clone()));
    }
}
