//! Taking a lesson: its question, its trials, and putting things back afterwards.

use anyhow::Result;
use bevy::prelude::*;
use tailchaser_grid::Direction;

use super::{
    MODE,
    analysis::Card,
    session::{ActiveLesson, Phase, SetAside, Snake, SnakeItem, SnakeState},
};
use crate::{
    app::{
        board::{input::arrow_key, setup::Start},
        core::{
            course::OpenLesson,
            frame::FrameSystems,
            keys::{self, Dismiss},
            language::LanguageChanged,
            mode::{Active, SwitchMode},
            notices::Notices,
            requests::Request,
            settings::Settings,
        },
    },
    lesson::{Lesson, LessonId},
};

#[derive(Event, Clone, Copy)]
pub enum LessonAction {
    Start(&'static Lesson),
    Answer(Direction),
    /// Begins the trial with this index.
    Try(usize),
    End,
}

pub fn plugin(app: &mut App) {
    keys::claim(app, take_arrow);
    app.add_observer(apply_action)
        .add_observer(open_lesson)
        .add_observer(ask_again)
        .add_observer(dismiss.run_if(in_state(SnakeState::Live).or_else(in_state(SnakeState::Review))))
        .add_systems(Update, (follow_play, end_trial).chain().run_if(in_state(MODE)).in_set(FrameSystems::Listen));
}

/// What the last answer was told is in the old language.
fn ask_again(_: On<LanguageChanged>, mut snake: Single<Snake>) {
    if let Some(ActiveLesson { phase: Phase::Question { feedback, .. }, .. }) = &mut snake.session.lesson {
        *feedback = None;
    }
}

/// While a question is open, an arrow key answers it.
fn take_arrow(In(key_code): In<KeyCode>, snake: Option<Single<Snake, With<Active>>>) -> bool {
    let asking = snake.filter(|snake| snake.view().open_question().is_some());
    arrow_key(key_code).zip(asking).map(|(guess, mut snake)| answer(&mut snake, guess)).is_some()
}

/// The card of a review lies over a lesson's, so it closes first.
fn dismiss(_: On<Dismiss>, mut snake: Single<Snake>) {
    if std::mem::take(&mut snake.analysis.card) == Card::Closed {
        snake.close_lesson();
    }
}

fn open_lesson(asked: On<OpenLesson>, mut commands: Commands) {
    if let LessonId::Snake(lesson) = asked.0 {
        commands.queue(Request::from(SwitchMode::To(MODE)).then(LessonAction::Start(lesson)));
    }
}

fn apply_action(asked: On<LessonAction>, mut snake: Single<Snake>, mut notices: ResMut<Notices>) {
    match *asked {
        LessonAction::Start(lesson) => _ = notices.report(start(&mut snake, lesson)),
        LessonAction::Answer(guess) => answer(&mut snake, guess),
        LessonAction::Try(index) => _ = notices.report(begin_trial(&mut snake, index)),
        LessonAction::End => snake.close_lesson(),
    }
}

fn start(snake: &mut SnakeItem, lesson: &'static Lesson) -> Result<()> {
    let game = lesson.game()?;
    snake.keep_experiment();
    let before = snake.session.lesson.take().map(|last| last.before).unwrap_or_else(|| SetAside {
        setup: snake.session.setup.clone(),
        strategy: snake.session.strategy.clone(),
        overlays: snake.overlays.choice,
        move_on_show: snake.board.position().moves(),
        was_opened: snake.session.opened,
        was_own: snake.session.is_own,
        game: snake.view().replay().into_owned(),
    });
    let planned = game.next_decision().map_or(Direction::Up, |next| next.direction);
    let (moment, phase) = (game.position().moves(), Phase::Question { planned, feedback: None });
    snake.session.setup.start = Start::new(game.position().grid().clone(), "", game.position().rules(), game.seed());
    snake.choose(game.player().clone());
    snake.session.lesson = Some(ActiveLesson { lesson, moment, phase, before });
    snake.set_game(game, false);
    (snake.overlays.choice, snake.clock.paused) = (lesson.overlays, true);
    Ok(())
}

fn answer(snake: &mut SnakeItem, guess: Direction) {
    if let Some(question) = snake.view().open_question()
        && let Some(ActiveLesson { phase: Phase::Question { planned, feedback }, .. }) = &mut snake.session.lesson
    {
        *feedback = Some(question.judge(snake.board.position(), *planned, guess));
    }
}

fn begin_trial(snake: &mut SnakeItem, index: usize) -> Result<()> {
    let Some(lesson) = snake.session.lesson.as_ref().map(|active| active.lesson) else { return Ok(()) };
    let Some(trial) = lesson.trials.get(index) else { return Ok(()) };
    let game = lesson.game()?;
    let is_same_player = game.player().name() == trial.strategy;
    snake.keep_experiment();
    snake.choose(game.player().clone());
    snake.set_game(game, false);
    if !is_same_player {
        snake.hand_over(Lesson::player(trial.strategy)?.into());
    }
    snake.set_phase(Phase::Trial { index, ended_at: None });
    (snake.clock.speed, snake.clock.paused) = (trial.speed, false);
    Ok(())
}

/// To step on from the question is to begin the first trial. To play on past a trial's end is an experiment.
fn follow_play(mut snake: Single<Snake>) {
    let moves = snake.view().present().position().moves();
    match snake.session.lesson {
        Some(ActiveLesson { lesson, moment, phase: Phase::Question { .. }, .. }) if moves > moment => {
            snake.set_phase(Phase::Trial { index: 0, ended_at: None });
            snake.clock.speed = lesson.trials[0].speed;
        }
        Some(ActiveLesson { phase: Phase::Trial { ended_at: Some(end), .. }, .. }) if moves > end => snake.explore(),
        _ => {}
    }
}

/// A lesson is done once its last trial has been seen to the end.
fn end_trial(mut snake: Single<Snake>, mut settings: ResMut<Settings>) {
    let Some(&ActiveLesson { lesson, moment, ref phase, .. }) = snake.session.lesson.as_ref() else { return };
    let Phase::Trial { index, ended_at: None } = *phase else { return };
    let (moves, end) =
        (snake.view().present().position().moves(), lesson.trials[index].moves.map(|more| moment + more));
    if let Some(end) = end.filter(|&end| moves > end) {
        // At a high speed, one frame may have played past it.
        snake.seek(end);
        snake.branch();
    } else if !snake.view().has_ended() && end != Some(moves) {
        return;
    }
    snake.clock.paused |= !snake.view().has_ended();
    snake.set_phase(Phase::Trial { index, ended_at: Some(end.map_or(moves, |end| end.min(moves))) });
    if index + 1 == lesson.trials.len() {
        settings.lessons_done.insert(lesson.name.to_owned(), true);
    }
}

impl ActiveLesson {
    /// What Restart means here.
    pub fn again(&self) -> LessonAction {
        match self.phase {
            Phase::Trial { index, .. } | Phase::Exploring { left: Some(index) } => LessonAction::Try(index),
            Phase::Question { .. } | Phase::Exploring { left: None } => LessonAction::Start(self.lesson),
        }
    }

    /// The trial that Run begins, where the game stands at the question or at the end of another.
    pub fn next_trial(&self) -> Option<usize> {
        match self.phase {
            Phase::Question { .. } => Some(0),
            Phase::Trial { index, ended_at: Some(_) } => {
                Some(index + 1).filter(|&next| next < self.lesson.trials.len())
            }
            _ => None,
        }
    }
}
