//! Links to a maze, with its solvers, view and step, and to a lesson.

use bevy::prelude::*;
use tailchaser_common::words::grouped;
use tailchaser_maze::{Animation, SearchOptions, Solver};
use tailchaser_snake::playthrough::Speed;

use super::{
    MODE,
    document::{Recipe, Source},
    lineup::Lineup,
    quiz::Quiz,
    source::{self, Newcomer, ToGenerate},
    study::Study,
};
use crate::{
    app::{
        core::{clock::Transport, course::Attend, mode::SwitchMode, requests::Request},
        files::links::{self, CopyLink, Follow},
        platform::Arrival,
    },
    launch::MazeLook,
    lesson::Chapter,
    link::{Link, MazeSource, Search},
};

pub fn plugin(app: &mut App) {
    app.add_observer(copy.run_if(in_state(MODE))).add_observer(follow).add_observer(go_to_step);
    // Another address for the page is no slip, unlike a paste, so it ends a presentation.
    app.add_observer(|arrival: On<Arrival>, mut study: Single<&mut Study>| {
        study.look.presents &= !matches!(*arrival, Arrival::Link(_));
    });
}

fn copy(_: On<CopyLink>, study: Single<&Study>, mut commands: Commands) {
    if let Some(attendance) = study.lesson_on_course() {
        return commands.queue(links::copy(Link::Lesson(Chapter::Maze(attendance.lesson)), "this lesson".into(), None));
    }
    let source = match study.origin() {
        Some(Recipe { generator, plan }) => MazeSource::Generated(study.catalog.generators()[generator].clone(), plan),
        None => MazeSource::Drawn(study.editor.maze().clone(), study.name().to_owned()),
    };
    let solvers = study.lineup.solvers(&study.catalog).cloned().collect();
    let (step, speed) = (study.searches.animation().map_or(0, Animation::step) as u64, Some(study.clock.speed));
    let search = Search { source, solvers, options: study.options, look: study.look, step, speed };
    commands.queue(links::copy(Link::Search(search), format!("this maze at step {}", grouped(step)), None));
}

/// All that a link says besides its maze.
#[derive(Event, Clone, Copy)]
struct GoToStep {
    lineup: Lineup,
    options: SearchOptions,
    look: MazeLook,
    step: u64,
    speed: Option<Speed>,
}

fn follow(link: On<Follow>, study: Single<&Study>, mut next: ResMut<ToGenerate>, mut commands: Commands) {
    let search = match &link.0 {
        Link::Search(search) => search,
        &Link::Lesson(chapter @ Chapter::Maze(_)) => return commands.trigger(Attend(chapter)),
        _ => return,
    };
    let lineup = Lineup::named(&study.catalog, search.solvers.iter().map(Solver::name));
    let Search { options, look, step, speed, .. } = *search;
    let go_to_step = GoToStep { lineup, options, look, step, speed }.into();
    match search.source.clone() {
        MazeSource::Drawn(maze, name) => {
            commands.queue(source::offer(Newcomer { maze, source: Source::named(name) }, go_to_step))
        }
        MazeSource::Generated(generator, plan) => {
            let generator = study.catalog.generators().iter().position(|one| one.name() == generator.name());
            next.0 = Some((Recipe { generator: generator.unwrap_or(0), plan }, go_to_step));
            commands.queue(Request::from(SwitchMode::To(MODE)));
        }
    }
}

fn go_to_step(asked: On<GoToStep>, mut study: Single<&mut Study>) {
    let GoToStep { lineup, options, look, step, speed } = *asked;
    (study.lineup, study.options, study.look, study.quiz) = (lineup, options, look, Quiz::default());
    study.recipe = study.origin().unwrap_or(study.recipe);
    study.clock.speed = speed.unwrap_or(study.clock.speed);
    study.drop_stale_searches();
    study.drive(Transport::Seek(step));
}
