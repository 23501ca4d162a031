//! Trying the user's program when it is opened or typed, and again when it is saved.

use bevy::prelude::*;
use tailchaser_common::words::grouped;
use tailchaser_snake::{playthrough::Player, strategy::Entry};

use super::{
    MODE,
    session::{Snake, SnakeItem, SnakeSession},
};
use crate::app::{
    board::setup::{self, LoadCause, Measure, NewGame, ProgramsLoaded, RaceByHand, Trial},
    core::{mode::SwitchMode, notices::Notify, requests::Request},
};

/// Hides what the program has printed, until it is next loaded.
#[derive(Event, Clone, Copy)]
pub struct HidePrinted;

pub fn plugin(app: &mut App) {
    app.add_observer(take_programs)
        .add_observer(|_: On<HidePrinted>, mut session: Single<&mut SnakeSession>| session.hides_printed = true);
}

fn take_programs(loaded: On<ProgramsLoaded>, snake: Single<Snake>, mut commands: Commands) {
    let mut snake = snake.into_inner();
    for entry in &loaded.entries {
        let session = &mut *snake.session;
        let aside = session.lesson.as_mut().map(|lesson| (&mut lesson.before.setup, &mut lesson.before.strategy));
        for (setup, strategy) in aside.into_iter().chain([(&mut session.setup, &mut session.strategy)]) {
            setup.add(entry);
            setup::renew(strategy, entry);
        }
    }
    let playing = loaded.entries.iter().find(|entry| entry.name() == snake.session.setup.player.name());
    match (&loaded.entries[..], playing, loaded.cause) {
        (_, Some(entry), LoadCause::Saved) => {
            let took_over = snake.view().replay().switches().last().filter(|last| last.name == entry.name()).cloned();
            if let Some(switch) = took_over.filter(|_| !snake.session.is_reviewing()) {
                snake.seek(switch.from_move);
            }
            let moves = grouped(play(&mut snake, entry));
            commands.trigger(Notify::Success(tr!(
                "{name} was saved, and plays again from move {moves}.",
                name = entry.name()
            )));
        }
        ([entry, ..], None, LoadCause::Saved) => {
            commands.trigger(Notify::Success(tr!("{name} was loaded again.", name = entry.name())))
        }
        ([entry], _, LoadCause::Typed(Trial::Play)) => {
            snake.choose(Player::Ai(entry.clone()));
            let _ = snake.restart(&NewGame::Again);
            (snake.clock.paused, snake.session.hides_printed, snake.session.is_own) = (false, false, false);
        }
        ([entry], _, LoadCause::Typed(Trial::Race)) => {
            let (start, speed) = (snake.session.setup.start.clone(), snake.session.setup.playing_speed);
            commands.trigger(RaceByHand { start, speed, rival: Some(entry.clone()) });
        }
        (_, _, LoadCause::Typed(Trial::Benchmark)) => commands.trigger(Measure(snake.session.setup.start.clone())),
        ([entry], _, LoadCause::Opened) => {
            // Whoever has gone back to a position wants the program tried there.
            if !(snake.session.is_reviewing() && snake.clock.paused) || snake.session.lesson.is_some() {
                snake.close_lesson();
                snake.choose(Player::Ai(entry.clone()));
                let _ = snake.restart(&NewGame::Again);
            }
            play(&mut snake, entry);
            let news = Notify::Success(tr!("{name} plays again whenever you save it.", name = entry.name()));
            commands.queue(Request::from(SwitchMode::To(MODE)).then(news));
        }
        _ => {}
    }
}

/// Hands it the position on show, and gives the moves made by then.
fn play(snake: &mut SnakeItem, entry: &Entry) -> u64 {
    snake.hand_over(Player::Ai(entry.clone()));
    (snake.clock.paused, snake.session.hides_printed) = (false, false);
    snake.board.position().moves()
}
