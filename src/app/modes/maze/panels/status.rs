//! What the status bar, or the presenter view, says of the search.

use bevy::prelude::*;
use itertools::Itertools;
use tailchaser_common::{
    count,
    words::{self, grouped, paragraph},
};
use tailchaser_maze::{Animation, Lane, Playback, Solver, program::Input};
use tailchaser_render::scene::{Colour, Palette};

use crate::app::{
    core::{job::WORTH_CANCELLING, settings::Settings},
    editor::Editor,
    modes::maze::{
        control::{CANCEL_SEARCH, PREDICT, SOLVE_IT},
        program::{CANCEL_RUN, UserProgram},
        search::Animated,
        session::MazeSession,
        source::REREAD,
    },
    ui::{slots::Status, widgets::with_wait},
};
use crate::exercise::Subject;

pub fn status(session: Single<&MazeSession>, editor: Res<Editor>, settings: Res<Settings>) -> Status {
    let (status, step) = (of(&session, &settings.palette()), session.searches.animation().map_or(0, Animation::step));
    if editor.draft_for(Subject::Maze).is_none() || session.program.is_some() || step > 0 || session.is_asking() {
        return status;
    }
    let detail = tr!("The buttons under the maze show how our {name} searches it.", name = session.solver().name());
    Status { title: status.title, ..Status::plain(tr!("Press the green Run to watch your solver"), detail) }
}

pub fn of(session: &MazeSession, palette: &Palette) -> Status {
    let (animation, waited) = (session.searches.animation(), session.searches.waited());
    let animated = match session.animated() {
        Animated::Generator(recipe) => session.catalog.generators()[recipe.generator].name().to_owned(),
        _ => session
            .running_program()
            .map(|program| &*program.name)
            .into_iter()
            .chain(session.solvers().map(Solver::name))
            .join(", "),
    };
    let guessed_at = session.searches.playback().filter(|_| session.is_asking());
    let status = match (animation, guessed_at, session.searches.failure()) {
        _ if let Some(program) = session.running_program() => of_program(session, program, palette),
        _ if let Some(program) = session.shown_program().filter(|_| animation.is_none_or(|ours| ours.step() == 0)) => {
            Status::plain(
                tr!("{name}.py has not been run", name = program.name),
                tr!("Read it, and click Run it to watch it work."),
            )
        }
        (_, Some(search), _) => asking(session, search, palette),
        (Some(animation), ..) => showing(session, animation, palette),
        (None, _, Some(error)) => {
            let headline = tr!("{name} has no result: {error:#}", name = animated);
            Status::banner(palette.danger, headline, tr!("The maze is intact. Choose another solver."))
        }
        _ if waited < WORTH_CANCELLING => Status::plain(tr!("Searching…"), ""),
        _ => Status::plain(with_wait(tr!("Searching…"), waited), "").with_button(tr!("Cancel"), CANCEL_SEARCH),
    };

    let unsaved = if session.editor.has_unsaved_changes() { "*" } else { "" };
    let maze = if session.script_maze().is_some() { tr!("its own maze") } else { session.name() };
    let title = tr!("{solvers} in {maze}", solvers = animated) + unsaved;
    let title = match animation.filter(|_| session.clock.paused).map(|shown| (shown.step(), shown.step_count())) {
        Some((step, _)) if session.is_asking() => tr!("{title} (step {step})"),
        Some((step, last)) => tr!("{title} (step {step} of {last})"),
        None => title,
    };
    Status { title, ..status }
}

fn of_program(session: &MazeSession, program: &UserProgram, palette: &Palette) -> Status {
    let (name, animation) = (&program.name, session.searches.animation());
    let seems_endless = |steps| program.input == Input::Ours && steps > 200 * session.maze().size().area() as u64;
    match (animation.and_then(Animation::program), program.failure().or(session.searches.failure()), program.progress())
    {
        (Some(shown), ..) => {
            let (step, last) = animation.map_or((0, 0), |animation| (animation.step(), animation.step_count()));
            let steps = words::sentence(&tr!(
                "Step {step} of {last}",
                step = grouped(step as u64),
                last = grouped(last as u64)
            ));
            let (sentence, ending) =
                (shown.sentence(), if shown.has_ended_well() { palette.success } else { palette.danger });
            // A fault is told in several sentences.
            let (headline, detail) = Some(words::split_first_sentence(&sentence))
                .filter(|(_, rest)| shown.is_finished() && !rest.is_empty())
                .unwrap_or((&sentence, &steps));
            Status { colour: shown.is_finished().then_some(ending), ..Status::plain(headline, detail) }
        }
        (_, Some(error), _) => {
            let detail = if program.file.is_typed() { "" } else { tr!("Save it to run it again.") };
            Status::banner(palette.danger, tr!("{name} has no result: {error:#}"), detail)
        }
        (.., Some((waited, steps))) if waited >= WORTH_CANCELLING => Status::plain(
            with_wait(&tr!("Running {name}…"), waited),
            paragraph([
                tr!("{steps} so far.", steps = count::steps(steps)).as_str(),
                if seems_endless(steps) { tr!("A loop may never end.") } else { "" },
            ]),
        )
        .with_button(tr!("Stop"), CANCEL_RUN),
        _ => Status::plain(tr!("Running {name}…"), ""),
    }
}

fn asking(session: &MazeSession, search: &Playback, palette: &Palette) -> Status {
    if let Some(lesson) = session.asking_lesson() {
        return Status::plain(tr!(lesson.question), tr!("Point at the cell, and click."))
            .or_for_touch(tr!("Tap the cell."));
    }
    let score = session.quiz.score();
    let status = match search.question().filter(|_| session.clock.paused) {
        Some(question) => Status::plain(question, tr!("{score}. Pick a cell, or step on to see the answer.")),
        None => Status { colour: ending(search, palette), ..Status::plain(search.sentence(), words::sentence(&score)) },
    };
    status.with_button(tr!("Stop predicting"), PREDICT)
}

/// The colour of a search that is over.
pub fn ending(search: &Playback, palette: &Palette) -> Option<Colour> {
    search.is_finished().then_some(if search.solution().path().is_empty() { palette.danger } else { palette.success })
}

fn showing(session: &MazeSession, animation: &Animation, palette: &Palette) -> Status {
    let steps = tr!(
        "Step {step} of {last}",
        step = grouped(animation.step() as u64),
        last = grouped(animation.step_count() as u64)
    );
    let status = match animation.single_lane() {
        Some(lane @ Lane::Generation(_)) => Status {
            colour: lane.is_finished().then_some(palette.success),
            ..Status::plain(lane.sentence(), tr!("{steps} of generating the maze."))
                .with_button(tr!("Solve it"), SOLVE_IT)
        },
        Some(Lane::Search(search)) => Status {
            colour: ending(search, palette),
            ..Status::plain(
                search.sentence(),
                tr!("{steps}, with {cells} visited.", cells = count::cells(search.visited())),
            )
        },
        _ => Status::plain(animation.summary(), words::sentence(&steps)),
    };
    // A wrong reading shows at first sight, or in the result.
    let is_as_read = session.editor.source.file.is_some() && session.is_unedited();
    let status = if is_as_read && (animation.step() == 0 || animation.is_finished()) {
        status.with_button(tr!("Misread?"), REREAD)
    } else {
        status
    };
    match animation.step() {
        0 if session.look.presents => {
            Status { detail: tr!("PageDown steps, and Space plays. Escape leaves.").into(), ..status }
        }
        0 if session.can_draw() => {
            let detail = tr!("Space plays and the arrow keys step. Drag to draw or erase walls, or to move the ends.");
            Status { detail: detail.to_owned(), ..status }
                .or_for_touch(tr!("Drag to draw walls. Two fingers zoom and pan."))
        }
        _ => status,
    }
}
