//! Taking a lesson on mazes: its question, and its trial.

use bevy::prelude::*;

use super::{
    MODE,
    lineup::Lineup,
    source::{self, Newcomer},
    study::{Attendance, Study},
};
use crate::{
    app::core::{clock::Transport, course::Attend, frame::FrameSystems, settings::Settings},
    launch::MazeLook,
    lesson::{Chapter, MazeLesson},
    maze::{SearchOptions, Show},
    playthrough::Speed,
};

#[derive(Event, Clone, Copy)]
pub enum Teach {
    /// Goes to the question of the lesson whose maze is on show.
    Ask(&'static MazeLesson),
    Try,
    End,
}

pub fn plugin(app: &mut App) {
    app.add_observer(attend)
        .add_observer(teach)
        .add_systems(Update, note_done.run_if(in_state(MODE)).in_set(FrameSystems::Listen));
}

fn attend(asked: On<Attend>, mut commands: Commands) {
    if let Chapter::Maze(lesson) = asked.0 {
        let newcomer = Newcomer { maze: lesson.maze(), name: format!("lesson-{}", lesson.name), recipe: None };
        commands.queue(source::offer(newcomer, Teach::Ask(lesson).into()));
    }
}

fn teach(asked: On<Teach>, mut study: Single<&mut Study>) {
    match (*asked, study.lesson) {
        (Teach::Ask(lesson), _) => {
            study.lesson = Some(Attendance { lesson, version: study.editor.version(), is_trying: false });
            study.clock.speed = Speed::PerSecond(lesson.trial.steps_per_second);
            set_up(&mut study, lesson.solver, lesson.step);
        }
        (Teach::Try, Some(attendance)) => {
            study.lesson = Some(Attendance { is_trying: true, ..attendance });
            set_up(&mut study, attendance.lesson.trial.solvers, 0);
            study.drive(Transport::TogglePause);
        }
        _ => study.lesson = None,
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
        && study.searches.show().is_some_and(Show::is_finished)
        && settings.lessons_done.get(lesson.name) != Some(&true)
    {
        settings.lessons_done.insert(lesson.name.to_owned(), true);
    }
}
