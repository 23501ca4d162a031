//! Taking a lesson on mazes: its question, and its trial.

use bevy::prelude::*;
use tailchaser_maze::{Animation, SearchOptions};

use super::{
    MODE,
    lineup::Lineup,
    saving,
    study::{Attendance, Study},
};
use crate::{
    app::core::{
        clock::Transport, course::Attend, frame::FrameSystems, mode::SwitchMode, requests::Request, settings::Settings,
    },
    launch::MazeLook,
    lesson::{Chapter, MazeLesson},
};

#[derive(Event, Clone, Copy)]
pub enum Teach {
    Try,
    End,
}

/// Goes to a lesson's question, or with none back to the user's own maze, whatever was drawn in the last lesson.
#[derive(Event, Clone, Copy)]
struct GoTo(Option<&'static MazeLesson>);

pub fn plugin(app: &mut App) {
    app.add_observer(attend)
        .add_observer(teach)
        .add_observer(go_to)
        .add_systems(Update, note_done.run_if(in_state(MODE)).in_set(FrameSystems::Listen));
}

fn attend(asked: On<Attend>, study: Single<&Study>, mut commands: Commands) {
    if let Chapter::Maze(lesson) = asked.0 {
        commands.queue(Request::from(SwitchMode::To(MODE)).then(leave_for(&study, Some(lesson))));
    }
}

/// The user's own maze only waits, but one that they drew in a lesson ends with it.
fn leave_for(study: &Study, next: Option<&'static MazeLesson>) -> Request {
    let question = study.lesson.and_then(|_| saving::ask_first(&study.editor, GoTo(next)));
    question.map_or(GoTo(next).into(), Request::from)
}

fn go_to(asked: On<GoTo>, mut study: Single<&mut Study>) {
    let Some(lesson) = asked.0 else { return study.close_lesson() };
    study.begin_lesson(lesson);
    set_up(&mut study, lesson.solver, lesson.step);
}

fn teach(asked: On<Teach>, mut study: Single<&mut Study>, mut commands: Commands) {
    match (*asked, study.lesson) {
        (Teach::Try, Some(attendance)) => {
            study.lesson = Some(Attendance { is_trying: true, ..attendance });
            set_up(&mut study, attendance.lesson.trial.solvers, 0);
            study.drive(Transport::TogglePause);
        }
        _ => commands.queue(leave_for(&study, None)),
    }
}

fn set_up(study: &mut Study, solvers: &str, step: usize) {
    (study.lineup, study.options) = (Lineup::named(&study.catalog, solvers.split(',')), SearchOptions::default());
    study.look = MazeLook { presents: study.look.presents, hides_pseudocode: study.look.hides_pseudocode, ..default() };
    study.drop_stale_searches();
    study.quiz.start_over();
    study.drive(Transport::Seek(step as u64));
}

/// A lesson is done once its trial has been seen to the end.
fn note_done(study: Single<&Study>, mut settings: ResMut<Settings>) {
    if let Some(Attendance { lesson, is_trying: true, .. }) = study.lesson_on_course()
        && study.searches.animation().is_some_and(Animation::is_finished)
        && settings.lessons_done.get(lesson.name) != Some(&true)
    {
        settings.lessons_done.insert(lesson.name.to_owned(), true);
    }
}
