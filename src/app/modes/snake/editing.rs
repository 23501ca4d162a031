//! Hosting the editor, for a snake.

use bevy::prelude::*;
use tailchaser_snake::{
    game::Outcome,
    playthrough::{Player, StrategyFailure},
    strategy::{self, external::Host},
};

use super::{
    MODE,
    analysis::Card,
    session::{Snake, SnakeItem, SnakeView},
};
use crate::{
    app::{
        board::setup::NewGame,
        editor::{self, Draft, Editor, ToHost, panel::RunState},
    },
    exercise::{Case, Subject},
    language::Language,
    link::{DisplayOptions, Link},
};

const STOPPED: &str = msgid!("you stopped it");

/// The user has gone on to something that their snake's code has no part in.
#[derive(Event, Clone, Copy)]
pub struct Leave;

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<Leave>, editor: Res<Editor>, mut commands: Commands| {
        editor.draft_for(Subject::Snake).into_iter().for_each(|_| commands.trigger(editor::Close));
    });
    editor::host(app, Subject::Snake, MODE);
    app.add_observer(serve.run_if(in_state(MODE)));
}

/// The host of the player, if that is a program.
fn host_of(player: &Player) -> Option<&Host> {
    if let Player::Ai(entry) = player { entry.host() } else { None }
}

pub fn run_state(view: SnakeView, draft: &Draft) -> RunState {
    let game = view.present();
    let Some(program) = host_of(game.player()).and_then(Host::program) else { return RunState::default() };
    let is_stopped = |cause: &str| Language::all().any(|language| language.translate(STOPPED) == cause);
    let error = view.failure().filter(|failure| !is_stopped(&failure.cause) && draft.ran_as(program));
    RunState {
        is_running: game.outcome() == Outcome::Unfinished && view.failure().is_none(),
        line: None,
        error: error.map(|failure| (failure.cause.clone(), program.line_named_in(&failure.cause))),
    }
}

fn serve(asked: On<ToHost>, snake: Single<Snake>, editor: Res<Editor>, mut commands: Commands) {
    let mut snake = snake.into_inner();
    match asked.clone() {
        ToHost::Begin => {
            snake.close_lesson();
            stop(&mut snake);
            let rival = editor.draft().and_then(Draft::rival).unwrap_or(strategy::DEFAULT);
            snake.session.setup.player_named(rival).into_iter().for_each(|rival| snake.choose(rival));
            let _ = snake.restart(&NewGame::Again);
            (snake.clock.paused, snake.session.is_own) = (true, false);
        }
        ToHost::Stop => stop(&mut snake),
        ToHost::Show(Case::Game(replay, at_fault), _) => {
            let (end, speed) = (replay.move_count(), snake.session.setup.watching_speed);
            snake.open(*replay);
            snake.seek(at_fault.unwrap_or(end));
            snake.session.setup.watching_speed = speed;
            if at_fault.is_none() {
                snake.analysis.card = Card::Awaited;
            }
        }
        ToHost::NameScene(then) => {
            let look = DisplayOptions { speed: Some(snake.session.setup.watching_speed), overlays: None };
            commands.queue(then(Link::Game(snake.session.setup.games(Vec::new(), look))));
        }
        ToHost::RunSolver(_) | ToHost::Show(Case::Maze(_), _) => {}
    }
}

/// A strategy is asked for its next move even in a pause, so only a failure leaves it alone.
fn stop(snake: &mut SnakeItem) {
    let game = snake.session.present.as_mut().unwrap_or(&mut snake.board.game);
    let player = game.player().clone();
    let Some(host) = host_of(&player).filter(|_| game.outcome() == Outcome::Unfinished) else { return };
    game.switch(player.clone());
    host.kill();
    let (strategy, moves) = (player.name().to_owned(), game.position().moves());
    snake.group.failure.get_or_insert(StrategyFailure { strategy, moves, cause: tr!(STOPPED).to_owned() });
    snake.clock.paused = true;
}
