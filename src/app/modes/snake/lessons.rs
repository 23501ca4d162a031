//! Loading a lesson's position, and letting its cure try.

use anyhow::Result;
use bevy::prelude::*;

use super::session::{Snake, SnakeItem, View};
use crate::{
    app::{
        board::setup::Start,
        core::{keys::Dismiss, notices::Notices},
    },
    lesson::Lesson,
};

#[derive(Event, Clone, Copy)]
pub enum Teach {
    Start(&'static Lesson),
    /// Hands the lesson's position to the strategy that cures its fault.
    Cure,
    End,
}

pub fn plugin(app: &mut App) {
    let end = |_: On<Dismiss>, mut commands: Commands| commands.trigger(Teach::End);
    app.add_observer(teach).add_observer(end.run_if(in_state(View::Live).or_else(in_state(View::Review))));
}

fn teach(asked: On<Teach>, mut snake: Single<Snake>, mut notices: ResMut<Notices>) {
    match (*asked, snake.session.lesson) {
        (Teach::Start(lesson), _) => _ = notices.report(start(&mut snake, lesson)),
        (Teach::Cure, Some(lesson)) => _ = notices.report(cure(&mut snake, lesson)),
        (Teach::End, Some(_)) => snake.set_lesson(None),
        (Teach::Cure | Teach::End, None) => {}
    }
}

fn start(snake: &mut SnakeItem, lesson: &'static Lesson) -> Result<()> {
    let game = lesson.game()?;
    snake.session.setup.start = Start::new(game.position().grid().clone(), "", game.seed());
    snake.choose(game.player().clone());
    snake.replace_game(game);
    snake.set_lesson(Some(lesson));
    (snake.overlays.choice, snake.clock.paused) = (lesson.overlays, true);
    Ok(())
}

fn cure(snake: &mut SnakeItem, lesson: &Lesson) -> Result<()> {
    snake.replace_game(lesson.game()?);
    snake.hand_over(snake.session.setup.player_named(lesson.cure)?);
    // What the cure makes of this very position is the lesson.
    snake.clock.paused = true;
    Ok(())
}
