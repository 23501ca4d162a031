//! Links to a maze, with its solvers, view and step, and to a lesson.

use bevy::prelude::*;
use tailchaser_common::words::grouped;
use tailchaser_maze::{Animation, Solver};

use super::{
    MODE,
    document::{Recipe, Source},
    lineup::Lineup,
    quiz::Quiz,
    recovery::ClassIsWatching,
    session::MazeSession,
    source::{self, ToGenerate},
};
use crate::{
    app::{
        core::{clock::Transport, course::OpenLesson, mode::SwitchMode, requests::Request},
        editor,
        files::links::{self, CopyLink, Follow},
        platform::Arrival,
    },
    lesson::LessonId,
    link::{Link, MazeLink, MazeSource},
};

pub fn plugin(app: &mut App) {
    app.add_observer(copy.run_if(in_state(MODE).and_then(not(editor::is_on_show))))
        .add_observer(follow)
        .add_observer(go_to_step);
    // Another address for the page is no slip, unlike a paste, so it ends a presentation.
    app.add_observer(|arrival: On<Arrival>, mut session: Single<&mut MazeSession>| {
        session.look.presents &= !matches!(*arrival, Arrival::Link(_));
    });
}

fn copy(_: On<CopyLink>, session: Single<&MazeSession>, mut commands: Commands) {
    if let Some(active) = session.unchanged_lesson() {
        let link = Link::Lesson(LessonId::Maze(active.lesson));
        return commands.queue(links::copy(link, tr!("this lesson").to_owned(), None));
    }
    let search = search_on_show(&session);
    let what = tr!("this maze at step {step}", step = grouped(search.step));
    commands.queue(links::copy(Link::Maze(search), what, None));
}

pub(super) fn search_on_show(session: &MazeSession) -> MazeLink {
    let source = match session.origin().filter(|_| session.script_maze().is_none()) {
        Some(Recipe { generator, options }) => {
            MazeSource::Generated(session.catalog.generators()[generator].clone(), options)
        }
        None => MazeSource::Drawn(session.maze().clone(), session.name().to_owned()),
    };
    let solvers = session.lineup.solvers(&session.catalog).cloned().collect();
    let (step, speed) = (
        session.searches.animation().filter(|shown| shown.program().is_none()).map_or(0, Animation::step) as u64,
        Some(session.clock.speed),
    );
    MazeLink { source, solvers, options: session.options, look: session.look, step, speed }
}

/// Takes all that a link says besides its maze.
#[derive(Event, Clone)]
struct GoToStep(MazeLink);

fn follow(link: On<Follow>, session: Single<&MazeSession>, mut next: ResMut<ToGenerate>, mut commands: Commands) {
    let search = match &link.0 {
        Link::Maze(search) => search,
        &Link::Lesson(lesson_id @ LessonId::Maze(_)) => return commands.trigger(OpenLesson(lesson_id)),
        _ => return,
    };
    if search.look.presents {
        commands.insert_resource(ClassIsWatching);
    }
    let go_to_step = GoToStep(search.clone()).into();
    match search.source.clone() {
        MazeSource::Drawn(maze, name) => commands.queue(source::offer(maze, Source::named(name), go_to_step)),
        MazeSource::Generated(generator, options) => {
            let generator = session.catalog.generators().iter().position(|one| one.name() == generator.name());
            next.0 = Some((Recipe { generator: generator.unwrap_or(0), options }, go_to_step));
            commands.queue(Request::from(SwitchMode::To(MODE)));
        }
    }
}

fn go_to_step(asked: On<GoToStep>, mut session: Single<&mut MazeSession>) {
    let MazeLink { ref solvers, options, look, step, speed, .. } = asked.0;
    session.close_program();
    let lineup = Lineup::named(&session.catalog, solvers.iter().map(Solver::name));
    (session.lineup, session.options, session.look, session.quiz) = (lineup, options, look, Quiz::default());
    session.recipe = session.origin().unwrap_or(session.recipe);
    (session.clock.speed, session.keeps_speed) = (speed.unwrap_or(session.clock.speed), speed.is_some());
    session.drop_stale_searches();
    session.drive(Transport::Seek(step));
}
