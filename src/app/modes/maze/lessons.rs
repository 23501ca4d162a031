//! Taking a lesson on mazes: its question, and its trial.

use bevy::prelude::*;
use tailchaser_maze::SearchOptions;

use super::{
    MODE,
    lineup::Lineup,
    saving,
    session::{ActiveLesson, MazeSession},
};
use crate::{
    app::core::{
        clock::Transport, course::OpenLesson, frame::FrameSystems, mode::SwitchMode, requests::Request,
        settings::Settings,
    },
    launch::MazeDisplay,
    lesson::{LessonId, MazeLesson},
};

#[derive(Event, Clone, Copy)]
pub enum LessonAction {
    Try,
    End,
}

/// Goes to a lesson's question, or with none back to the user's own maze, whatever was drawn in the last lesson.
#[derive(Event, Clone, Copy)]
pub struct GoTo(pub Option<&'static MazeLesson>);

pub fn plugin(app: &mut App) {
    app.add_observer(open_lesson)
        .add_observer(apply_action)
        .add_observer(go_to)
        .add_systems(Update, note_done.run_if(in_state(MODE)).in_set(FrameSystems::Listen));
}

fn open_lesson(asked: On<OpenLesson>, session: Single<&MazeSession>, mut commands: Commands) {
    if let LessonId::Maze(lesson) = asked.0 {
        commands.queue(Request::from(SwitchMode::To(MODE)).then(leave_for(&session, Some(lesson))));
    }
}

/// The user's own maze only waits, but one that they drew in a lesson ends with it.
fn leave_for(session: &MazeSession, next: Option<&'static MazeLesson>) -> Request {
    let question = session.lesson.and_then(|_| saving::ask_first(&session.editor, GoTo(next)));
    question.map_or(GoTo(next).into(), Request::from)
}

fn go_to(asked: On<GoTo>, mut session: Single<&mut MazeSession>) {
    let Some(lesson) = asked.0 else { return session.close_lesson() };
    session.begin_lesson(lesson);
    set_up(&mut session, lesson.solver, lesson.step);
}

fn apply_action(asked: On<LessonAction>, mut session: Single<&mut MazeSession>, mut commands: Commands) {
    match (*asked, session.lesson) {
        (LessonAction::Try, Some(active)) => {
            session.lesson = Some(ActiveLesson { is_trying: true, ..active });
            set_up(&mut session, active.lesson.trial.solvers, 0);
            session.drive(Transport::TogglePause);
        }
        _ => commands.queue(leave_for(&session, None)),
    }
}

fn set_up(session: &mut MazeSession, solvers: &str, step: usize) {
    (session.lineup, session.options) = (Lineup::named(&session.catalog, solvers.split(',')), SearchOptions::default());
    session.look =
        MazeDisplay { presents: session.look.presents, hides_pseudocode: session.look.hides_pseudocode, ..default() };
    session.drop_stale_searches();
    session.quiz.start_over();
    session.drive(Transport::Seek(step as u64));
}

/// A lesson is done once its trial has been seen to the end.
fn note_done(session: Single<&MazeSession>, mut settings: ResMut<Settings>) {
    if let Some(ActiveLesson { lesson, is_trying: true, .. }) = session.unchanged_lesson()
        && session.searches.is_finished()
        && settings.lessons_done.get(lesson.name) != Some(&true)
    {
        settings.lessons_done.insert(lesson.name.to_owned(), true);
    }
}
