//! A lesson: a moment in a real game or search, a question about it, and what various players make of it.

mod maze_lessons;
mod snake_lessons;

use anyhow::{Result, ensure};
use tailchaser_common::words::{paragraph, sentence};
use tailchaser_grid::{Direction, Grid, Size};
use tailchaser_render::scene::OverlayChoice;
use tailchaser_snake::{
    game::{Game, Outcome, Position, Seed},
    playthrough::{Playthrough, Speed},
    review::{Choice, ExplainedMove, SearchBudget, Verdict},
    strategy::{Catalog, Entry},
};

pub(crate) use self::{
    maze_lessons::{MAZE_LESSONS, MazeLesson},
    snake_lessons::LESSONS,
};

/// A lesson of either kind. The course has Snake's lessons, and then those on mazes.
#[derive(Clone, Copy)]
pub(crate) enum LessonId {
    Snake(&'static Lesson),
    Maze(&'static MazeLesson),
}

impl LessonId {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        LESSONS.iter().map(Self::Snake).chain(MAZE_LESSONS.iter().map(Self::Maze))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Snake(lesson) => lesson.name,
            Self::Maze(lesson) => lesson.name,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Snake(lesson) => tr!(lesson.title),
            Self::Maze(lesson) => tr!(lesson.title),
        }
    }

    pub fn subject(self) -> &'static str {
        match self {
            Self::Snake(_) => tr!("Snake's strategies"),
            Self::Maze(_) => tr!("Searching a maze"),
        }
    }

    /// Counted from 1.
    pub fn number(self) -> usize {
        1 + Self::all().take_while(|other| other.name() != self.name()).count()
    }

    pub fn next(self) -> Option<Self> {
        Self::all().nth(self.number())
    }
}

pub(crate) struct Lesson {
    /// What links and the settings call it, so it may never change.
    pub name: &'static str,
    pub title: &'static str,
    pub introduction: &'static str,
    pub question: QuizQuestion,
    /// In order, each from the lesson's moment. The first is that of the lesson's own strategy.
    pub trials: &'static [Trial],
    /// While the question is open, those that would answer it are off.
    pub overlays: OverlayChoice,
    /// Whether the card offers to step through the search from the food.
    pub offers_wave: bool,
    size: Size,
    seed: Seed,
    /// The moment is the first that this holds for, so that a tuned strategy still has one.
    is_moment: fn(&Position, &ExplainedMove) -> bool,
}

/// It is answered with a move.
pub(crate) struct QuizQuestion {
    pub text: &'static str,
    kind: Kind,
    /// What a right answer is told.
    because: &'static str,
}

enum Kind {
    /// The strategy's next move is right. Any other gets this hint.
    Predict { hint: &'static str },
    /// Any move that begins a way out is right.
    Survive,
}

/// One strategy's turn at the lesson's position.
pub(crate) struct Trial {
    pub button: &'static str,
    pub strategy: &'static str,
    pub speed: Speed,
    /// How long it plays, if not to the end of the game.
    pub moves: Option<u64>,
    /// What the card says while it plays, and then.
    pub during: &'static str,
    pub after: &'static str,
}

#[derive(Clone)]
pub(crate) struct Feedback {
    pub is_right: bool,
    pub text: String,
}

impl Lesson {
    /// The game, played and recorded up to the lesson's moment, with its next move settled.
    pub fn game(&self) -> Result<Playthrough> {
        let strategy = Self::player(self.trials[0].strategy)?;
        let mut game = Playthrough::recorded(Game::new(&Grid::open(self.size), self.seed)?, strategy);
        loop {
            ensure!(game.outcome() == Outcome::Unfinished, tr!("the game of this lesson never reaches its moment"));
            if let Some((decision, explanation)) = game.plan()?.zip(game.explain())
                && (self.is_moment)(game.position(), &ExplainedMove { decision, explanation })
            {
                return Ok(game);
            }
            game.move_snake();
        }
    }

    /// The built-in strategy at its usual effort, whatever the user has chosen, so that a card tells what happens.
    pub fn player(name: &str) -> Result<Entry> {
        Ok(Catalog::default().find(name)?.clone())
    }
}

impl QuizQuestion {
    /// `planned` is the move that the lesson's strategy makes from `position`.
    pub fn judge(&self, position: &Position, planned: Direction, guess: Direction) -> Feedback {
        let choice = Choice::of(position, guess, SearchBudget::GLANCE);
        let way = guess.in_words();
        let (is_right, text) = match self.kind {
            Kind::Predict { .. } if guess == planned => (true, tr!("Yes: {way}.")),
            Kind::Predict { hint } => (false, paragraph([&tr!("It does not go {way}."), tr!(hint)])),
            Kind::Survive => (matches!(choice.verdict, Verdict::Safe(_)), sentence(&choice.sentence(position))),
        };
        Feedback { is_right, text: if is_right { paragraph([&text, tr!(self.because)]) } else { text } }
    }
}

#[cfg(test)]
mod tests {
    use tailchaser_snake::review::choices;

    use super::*;

    #[test]
    fn each_question_has_one_right_answer_and_a_wrong_one_that_is_no_crash() {
        for lesson in &LESSONS {
            let game = lesson.game().unwrap();
            let (position, planned) = (game.position(), game.next_decision().unwrap().direction);
            let (right, wrong): (Vec<_>, Vec<_>) = choices(position, SearchBudget::GLANCE)
                .into_iter()
                .partition(|choice| lesson.question.judge(position, planned, choice.direction).is_right);
            assert_eq!(right.len(), 1, "{}", lesson.name);
            assert!(wrong.iter().any(|choice| choice.verdict != Verdict::Crash), "{}", lesson.name);
        }
    }

    #[test]
    fn each_trial_ends_as_its_card_says() {
        for (lesson, trial) in LESSONS.iter().flat_map(|lesson| lesson.trials.iter().map(move |trial| (lesson, trial)))
        {
            let mut game = lesson.game().unwrap();
            let (moves, length) = (game.position().moves(), game.position().length());
            if trial.strategy != lesson.trials[0].strategy {
                game.switch(Lesson::player(trial.strategy).unwrap());
            }
            game.play_until(trial.moves.map_or(u64::MAX, |more| moves + more)).unwrap();
            let says = |words: &str| trial.after.contains(words);
            let (name, outcome) = (format!("{} in {}", trial.strategy, lesson.name), game.outcome());
            assert_eq!(says("crashed"), outcome == Outcome::Died, "{name}");
            assert_eq!(says("filled the board"), outcome == Outcome::Won, "{name}");
            let is_starved = outcome != Outcome::Died && game.position().length() == length;
            assert_eq!(says("without a bite"), is_starved, "{name}");
            let most_moves = (45.0 * trial.speed.rate()) as u64;
            assert!(game.position().moves() - moves <= most_moves, "{name} takes too long to watch");
            if says("without a bite") {
                assert_eq!((game.finish().unwrap(), game.position().length()), (Outcome::Stalled, length), "{name}");
            }
        }
    }
}
