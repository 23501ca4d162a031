//! Links to a game's start, to one of its moves, and to a lesson.

use bevy::prelude::*;
use tailchaser_common::words::grouped;
use tailchaser_snake::{playthrough::Player, replay::Switch};

use super::{
    MODE,
    lessons::LessonAction,
    session::{Snake, SnakeItem, SnakeReadOnly, SnakeView},
};
use crate::{
    app::{
        board::setup::NewGame,
        core::{mode::SwitchMode, notices::Notices, requests::Request},
        editor,
        files::links::{self, CopyLink, Follow},
    },
    lesson::LessonId,
    link::{DisplayOptions, Link, ReplayLink},
};

pub fn plugin(app: &mut App) {
    app.add_observer(copy.run_if(in_state(MODE).and_then(not(editor::is_on_show)))).add_observer(follow);
}

/// A game that is under way is linked from its start, if that leads to it again. Any other is linked as it is.
fn copy(_: On<CopyLink>, snake: Single<SnakeReadOnly>, mut commands: Commands) {
    let (view, setup) = (snake.view(), &snake.session.setup);
    let (moves, look) =
        (view.board.position().moves(), DisplayOptions::of(view.clock.speed, snake.overlays.on(snake.board)));
    let start = Link::Game(setup.games(vec![setup.player.clone()], look));
    let start =
        links::copy(start, tr!("a new game of {name} on this board and seed", name = setup.player.label()), None);
    let stands_still = moves > 0 && (view.clock.paused || view.has_ended());
    commands.queue(if let Some(active) = &view.session.lesson {
        links::copy(Link::Lesson(LessonId::Snake(active.lesson)), tr!("this lesson").to_owned(), None)
    } else if stands_still || view.session.is_reviewing() || view.session.opened || !follows_from_setup(view) {
        let moment = ReplayLink { replay: Box::new(view.replay().into_owned()), moves: Some(moves), look };
        let what = tr!("this game at move {moves}", moves = grouped(moves));
        links::copy(
            Link::Replay(moment),
            what,
            (!setup.player.is_external()).then_some((tr!("Copy a link to its start"), start)),
        )
    } else {
        start
    });
}

fn follows_from_setup(view: SnakeView) -> bool {
    let (replay, setup) = (view.replay(), &view.session.setup);
    let is_chosen = |switch: &Switch| (&*switch.name, switch.effort) == (setup.player.name(), setup.player.effort());
    let has_one_player = replay.move_count() == 0 || replay.switches().iter().all(is_chosen);
    has_one_player
        && !setup.player.is_external()
        && setup.start.game().is_ok_and(|game| *game.position() == replay.position_at(0))
}

fn follow(link: On<Follow>, mut snake: Single<Snake>, mut notices: ResMut<Notices>, mut commands: Commands) {
    let mut then = Request::NOTHING;
    match &link.0 {
        Link::Lesson(LessonId::Snake(lesson)) => then = LessonAction::Start(lesson).into(),
        Link::Game(games) if games.players.iter().any(Player::is_human) => return,
        Link::Game(games) => {
            snake.close_lesson();
            snake.session.setup.follow(games);
            snake.session.setup.slow_for_start();
            let player = games.players.first().unwrap_or(&snake.session.strategy).clone();
            let player = snake.session.setup.at_effort(player);
            snake.choose(player);
            notices.report(snake.restart(&NewGame::Again));
            (snake.clock.paused, snake.session.is_own) = (false, false);
            take_look(&mut snake, games.look);
        }
        Link::Replay(ReplayLink { replay, moves, look }) => {
            snake.open((**replay).clone());
            moves.inspect(|&moves| snake.seek(moves));
            take_look(&mut snake, *look);
        }
        Link::Race(..) | Link::Benchmark(..) | Link::Maze(_) | Link::Code(_) | Link::Lesson(LessonId::Maze(_)) => {
            return;
        }
    }
    commands.queue(Request::from(SwitchMode::To(MODE)).then(then));
}

fn take_look(snake: &mut SnakeItem, look: DisplayOptions) {
    snake.overlays.choice = look.overlays.unwrap_or(snake.overlays.choice);
    if let Some(speed) = look.speed {
        snake.set_speed(speed);
    }
}
