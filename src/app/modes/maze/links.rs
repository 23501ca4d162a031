//! Links to a maze, with its solver and step.

use bevy::prelude::*;

use super::{
    MODE,
    source::{self, Incoming, Newcomer},
    study::{Recipe, Study},
};
use crate::{
    app::{
        core::{clock::Transport, mode::SwitchMode, requests::Request},
        files::links::{self, CopyLink, Follow},
    },
    link::{Link, MazeSource, Search},
    maze::Playback,
    words::grouped,
};

pub fn plugin(app: &mut App) {
    app.add_observer(copy.run_if(in_state(MODE))).add_observer(follow);
}

fn copy(_: On<CopyLink>, study: Single<&Study>, mut commands: Commands) {
    let source = match study.origin() {
        Some(Recipe { generator, size, seed, loop_percent }) => {
            MazeSource::Generated { generator: study.catalog.generators()[generator].clone(), size, seed, loop_percent }
        }
        None => MazeSource::Drawn(study.editor.maze().clone(), study.name.clone()),
    };
    let (solver, step) = (study.solver().clone(), study.searches.playback().map_or(0, Playback::step) as u64);
    let search = Search { source, solver, order: study.order, step, speed: Some(study.clock.speed) };
    commands.queue(links::copy(Link::Search(search), format!("this maze at step {}", grouped(step)), None));
}

fn follow(link: On<Follow>, study: Single<(Entity, &Study)>, mut incoming: ResMut<Incoming>, mut commands: Commands) {
    let (Link::Search(search), (entity, study)) = (&link.0, *study) else { return };
    let solver = study.catalog.solvers().iter().position(|one| one.name() == search.solver.name()).unwrap_or(0);
    let Search { order, step, speed, .. } = *search;
    let go_to_step = Request::new(move |world| {
        let Some(mut study) = world.get_mut::<Study>(entity) else { return };
        (study.solver, study.order, study.recipe) = (solver, order, study.origin().unwrap_or(study.recipe));
        study.clock.speed = speed.unwrap_or(study.clock.speed);
        study.drop_stale_searches();
        study.drive(Transport::Seek(step));
    });
    match search.source.clone() {
        MazeSource::Drawn(maze, name) => {
            commands.queue(source::offer(Newcomer { maze, name, recipe: None }, go_to_step))
        }
        MazeSource::Generated { generator, size, seed, loop_percent } => {
            let generator = study.catalog.generators().iter().position(|one| one.name() == generator.name());
            let recipe = Recipe { generator: generator.unwrap_or(0), size, seed, loop_percent };
            incoming.to_generate = Some((recipe, go_to_step));
            commands.queue(Request::from(SwitchMode::To(MODE)));
        }
    }
}
