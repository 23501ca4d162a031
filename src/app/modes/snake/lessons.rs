//! Taking a lesson: its question, its trials, and putting things back afterwards.

use anyhow::Result;
use bevy::prelude::*;
use tailchaser_grid::Direction;

use super::{
    MODE,
    attendance::{Attendance, Before, Stage},
    findings::Card,
    session::{Snake, SnakeItem, View},
};
use crate::{
    app::{
        board::{input::arrow_key, setup::Start},
        core::{
            course::Attend,
            frame::FrameSystems,
            keys::{self, Dismiss},
            mode::{OnShow, SwitchMode},
            notices::Notices,
            requests::Request,
            settings::Settings,
        },
    },
    lesson::{Chapter, Lesson},
};

#[derive(Event, Clone, Copy)]
pub enum Teach {
    Start(&'static Lesson),
    Answer(Direction),
    /// Begins the trial with this index.
    Try(usize),
    End,
}

pub fn plugin(app: &mut App) {
    keys::claim(app, take_arrow);
    app.add_observer(teach)
        .add_observer(attend)
        .add_observer(dismiss.run_if(in_state(View::Live).or_else(in_state(View::Review))))
        .add_systems(Update, (follow_play, end_trial).chain().run_if(in_state(MODE)).in_set(FrameSystems::Listen));
}

/// While a question is open, an arrow key answers it.
fn take_arrow(In(place): In<KeyCode>, snake: Option<Single<Snake, With<OnShow>>>) -> bool {
    let asking = snake.filter(|snake| snake.seen().open_question().is_some());
    arrow_key(place).zip(asking).map(|(guess, mut snake)| answer(&mut snake, guess)).is_some()
}

/// The card of a review lies over a lesson's, so it closes first.
fn dismiss(_: On<Dismiss>, mut snake: Single<Snake>) {
    if std::mem::take(&mut snake.hindsight.card) == Card::Closed {
        snake.close_lesson();
    }
}

fn attend(asked: On<Attend>, mut commands: Commands) {
    if let Chapter::Snake(lesson) = asked.0 {
        commands.queue(Request::from(SwitchMode::To(MODE)).then(Teach::Start(lesson)));
    }
}

fn teach(asked: On<Teach>, mut snake: Single<Snake>, mut notices: ResMut<Notices>) {
    match *asked {
        Teach::Start(lesson) => _ = notices.report(start(&mut snake, lesson)),
        Teach::Answer(guess) => answer(&mut snake, guess),
        Teach::Try(index) => _ = notices.report(begin_trial(&mut snake, index)),
        Teach::End => snake.close_lesson(),
    }
}

fn start(snake: &mut SnakeItem, lesson: &'static Lesson) -> Result<()> {
    let game = lesson.game()?;
    snake.keep_experiment();
    let before = snake.session.lesson.take().map(|last| last.before).unwrap_or_else(|| Before {
        setup: snake.session.setup.clone(),
        strategy: snake.session.strategy.clone(),
        overlays: snake.overlays.choice,
        move_on_show: snake.board.position().moves(),
        was_opened: snake.session.opened,
        was_own: snake.session.is_own,
        game: snake.seen().replay().into_owned(),
    });
    let (moment, planned) =
        (game.position().moves(), game.next_decision().map_or(Direction::Up, |next| next.direction));
    snake.session.setup.start = Start::new(game.position().grid().clone(), "", game.position().rules(), game.seed());
    snake.choose(game.player().clone());
    snake.session.lesson =
        Some(Attendance { lesson, moment, stage: Stage::Question { planned, feedback: None }, before });
    snake.set_game(game, false);
    (snake.overlays.choice, snake.clock.paused) = (lesson.overlays, true);
    Ok(())
}

fn answer(snake: &mut SnakeItem, guess: Direction) {
    if let Some(question) = snake.seen().open_question()
        && let Some(Attendance { stage: Stage::Question { planned, feedback }, .. }) = &mut snake.session.lesson
    {
        *feedback = Some(question.judge(snake.board.position(), *planned, guess));
    }
}

fn begin_trial(snake: &mut SnakeItem, index: usize) -> Result<()> {
    let Some(lesson) = snake.session.lesson.as_ref().map(|attendance| attendance.lesson) else { return Ok(()) };
    let Some(trial) = lesson.trials.get(index) else { return Ok(()) };
    let game = lesson.game()?;
    let is_same_player = game.player().name() == trial.strategy;
    snake.keep_experiment();
    snake.choose(game.player().clone());
    snake.set_game(game, false);
    if !is_same_player {
        snake.hand_over(Lesson::player(trial.strategy)?.into());
    }
    snake.set_stage(Stage::Trial { index, is_over: false });
    (snake.clock.speed, snake.clock.paused) = (trial.speed, false);
    Ok(())
}

/// To play on from the question is to watch the first trial, which is that of the lesson's own strategy.
fn follow_play(mut snake: Single<Snake>) {
    if let Some(Attendance { moment, stage: Stage::Question { .. }, .. }) = snake.session.lesson
        && snake.seen().present().position().moves() > moment
    {
        snake.set_stage(Stage::Trial { index: 0, is_over: false });
    }
}

/// A lesson is done once its last trial has been seen to the end.
fn end_trial(mut snake: Single<Snake>, mut settings: ResMut<Settings>) {
    let Some(&Attendance { lesson, moment, stage: Stage::Trial { index, is_over: false }, .. }) =
        snake.session.lesson.as_ref()
    else {
        return;
    };
    let (made, length) = (snake.seen().present().position().moves() - moment, lesson.trials[index].moves);
    if snake.seen().has_ended() || length.is_some_and(|length| made >= length) {
        snake.clock.paused |= !snake.seen().has_ended();
        snake.set_stage(Stage::Trial { index, is_over: true });
        if index + 1 == lesson.trials.len() {
            settings.lessons_done.insert(lesson.name.to_owned(), true);
        }
    }
}
