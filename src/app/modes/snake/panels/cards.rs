//! The cards beside the board: a lesson, and the last chance of a lost game.

use bevy_egui::egui::{RichText, Ui};
use tailchaser_common::words::{capitalised, grouped};
use tailchaser_render::scene::Palette;
use tailchaser_snake::{review::LastChance, strategy};

use crate::{
    app::{
        board::setup::PLAY,
        core::{course::OpenLesson, requests::Requests},
        modes::snake::{
            analysis::LastChanceAction,
            lessons::LessonAction,
            session::{ActiveLesson, Phase, SnakeView},
            wave::WAVE,
        },
        ui::{
            cards::{buttons_ui, card_ui, lesson_card_ui},
            theme::rgb,
        },
    },
    lesson::{Feedback, LessonId},
};

pub fn last_chance_ui(ui: &mut Ui, view: SnakeView, chance: &LastChance, requests: &mut Requests) {
    let title = format!("{}: after move {}", chance.title(), grouped(chance.moves));
    card_ui(ui, ("Review", &title), 0, |ui| {
        if view.last_chance_on_show().is_some() {
            ui.label(chance.detail(view.board.position()));
        } else {
            let back = ("Back to the last chance".to_owned(), LastChanceAction::Open.into());
            buttons_ui(ui, vec![back], false, requests);
        }
        let buttons = vec![
            ("Try it yourself".to_owned(), LastChanceAction::TryByHand.into()),
            (format!("Let {} try", strategy::DEFAULT), LastChanceAction::HandToBest.into()),
            ("Play a new game".to_owned(), PLAY.event.into()),
            ("Close".to_owned(), LastChanceAction::Close.into()),
        ];
        buttons_ui(ui, buttons, true, requests);
    });
}

pub fn lesson_ui(ui: &mut Ui, view: SnakeView, active: &ActiveLesson, palette: &Palette, requests: &mut Requests) {
    let lesson = active.lesson;
    let lesson_id = LessonId::Snake(lesson);
    // The trial that comes next, and whether it is time for it.
    let (next, is_due) = match &active.phase {
        Phase::Question { feedback, .. } => (0, feedback.as_ref().is_some_and(|feedback| feedback.is_right)),
        Phase::Trial { index, is_over } => (index + 1, *is_over),
        Phase::Exploring => (0, false),
    };
    lesson_card_ui(ui, lesson_id, 2 * next + usize::from(is_due), |ui| {
        match &active.phase {
            Phase::Question { feedback, .. } => {
                ui.label(lesson.introduction);
                question_ui(ui, view, feedback.as_ref(), palette, requests);
            }
            Phase::Trial { index, is_over: false } => _ = ui.label(lesson.trials[*index].during),
            Phase::Trial { index, is_over: true } => _ = ui.label(lesson.trials[*index].after),
            Phase::Exploring => _ = ui.label("This is your own experiment now. The lesson waits where you left it."),
        }
        let onward = match (lesson.trials.get(next), lesson_id.next()) {
            (Some(trial), _) => Some((trial.button, LessonAction::Try(next).into())),
            (None, Some(next)) => Some(("Next lesson", OpenLesson(next).into())),
            (None, None) => None,
        };
        let wave = lesson.offers_wave.then(|| ("Step through the wave", WAVE.event.into()));
        let again = view.open_question().is_none().then(|| ("Start again", LessonAction::Start(lesson).into()));
        let buttons = [onward, wave, again, Some(("Close", LessonAction::End.into()))].into_iter().flatten();
        let leads = is_due && (next < lesson.trials.len() || lesson_id.next().is_some());
        buttons_ui(ui, buttons.map(|(text, request)| (text.to_owned(), request)).collect(), leads, requests);
    });
}

fn question_ui(ui: &mut Ui, view: SnakeView, feedback: Option<&Feedback>, palette: &Palette, requests: &mut Requests) {
    if let Some(Feedback { is_right: true, text }) = feedback {
        ui.label(RichText::new(text).color(rgb(palette.success)));
        return;
    }
    let Some(question) = view.open_question() else { return };
    ui.label(RichText::new(question.text).color(rgb(palette.route)));
    let ways = view.board.position().turns();
    buttons_ui(ui, ways.map(|way| (capitalised(way), LessonAction::Answer(way).into())).collect(), false, requests);
    if let Some(feedback) = feedback {
        ui.label(RichText::new(&feedback.text).color(rgb(palette.danger)));
    }
    ui.separator();
}
