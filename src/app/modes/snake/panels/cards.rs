//! The cards beside the board: a lesson, why a game was lost, and what a program printed or raised.

use bevy_egui::egui::{Align, Label, Layout, RichText, ScrollArea, Ui};
use tailchaser_common::words::capitalised;
use tailchaser_render::scene::Palette;
use tailchaser_snake::{playthrough::StrategyFailure, review::Diagnosis, strategy};

use crate::{
    app::{
        board::setup::PLAY,
        core::{course::OpenLesson, requests::Requests},
        modes::snake::{
            analysis::DiagnosisAction,
            lessons::LessonAction,
            programs::HidePrinted,
            session::{ActiveLesson, Phase, SnakeView},
            wave::WAVE,
        },
        ui::{
            alerts,
            cards::{buttons_ui, card_ui, feedback_ui, lesson_card_ui},
            theme::rgb,
            widgets::{prose, prose_ui, section_ui},
        },
    },
    lesson::LessonId,
};

/// As many of a program's last lines as the card of a failure shows.
const PRINTED_LINES: usize = 12;

pub fn diagnosis_ui(ui: &mut Ui, view: SnakeView, diagnosis: &Diagnosis, requests: &mut Requests) {
    card_ui(ui, (tr!("Review"), &diagnosis.title()), 0, |ui| {
        if view.diagnosis_on_show().is_some() {
            prose_ui(ui, &diagnosis.detail(view.board.position()));
        } else {
            let back = (tr!("Back to the {moment}", moment = diagnosis.name()), DiagnosisAction::Open.into());
            buttons_ui(ui, vec![back], false, requests);
        }
        let buttons = vec![
            (tr!("Try it yourself").to_owned(), DiagnosisAction::TryByHand.into()),
            (tr!("Let {name} try", name = strategy::DEFAULT), DiagnosisAction::HandToBest.into()),
            (tr!("Play a new game").to_owned(), PLAY.event.into()),
            (tr!("Close").to_owned(), DiagnosisAction::Close.into()),
        ];
        buttons_ui(ui, buttons, true, requests);
    });
}

pub fn program_ui(
    ui: &mut Ui,
    name: &str,
    failure: Option<&StrategyFailure>,
    printed: &[String],
    requests: &mut Requests,
) {
    let code_ui = |ui: &mut Ui, line: &str| _ = ui.add(Label::new(RichText::new(line).monospace().size(12.0)).wrap());
    let printed_ui = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        printed.iter().for_each(|line| code_ui(ui, line));
    };
    let Some(failure) = failure else {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                requests.send_if(ui.button(tr!("Hide")).clicked(), HidePrinted);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(tr!("Printed by {name}")).weak()).truncate())
                });
            });
        });
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true).show(ui, printed_ui);
        return;
    };
    card_ui(ui, (tr!("Failure"), name), 0, |ui| {
        alerts::label_ui(
            ui,
            RichText::new(failure.cause.lines().next().unwrap_or_default()).color(ui.visuals().error_fg_color),
        );
        failure.details().for_each(|line| code_ui(ui, line));
        if !printed.is_empty() {
            section_ui(ui, tr!("Printed"));
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        printed[printed.len().saturating_sub(PRINTED_LINES)..].iter().for_each(|line| code_ui(ui, line));
    });
}

pub fn lesson_ui(ui: &mut Ui, view: SnakeView, active: &ActiveLesson, palette: &Palette, requests: &mut Requests) {
    let lesson = active.lesson;
    let lesson_id = LessonId::Snake(lesson);
    // The trial that comes next, and whether it is time for it.
    let (next, is_due) = match &active.phase {
        Phase::Question { feedback, .. } => (0, feedback.as_ref().is_some_and(|feedback| feedback.is_right)),
        Phase::Trial { index, ended_at } => (index + 1, ended_at.is_some()),
        Phase::Exploring { left } => (left.unwrap_or(0), false),
    };
    let guess = if let Phase::Question { feedback, .. } = &active.phase { feedback.as_ref() } else { None };
    lesson_card_ui(ui, lesson_id, (next, is_due, guess.map(|guess| &guess.text)), |ui| {
        match &active.phase {
            Phase::Question { feedback, .. } => {
                // On a phone only the top of the card shows.
                feedback.iter().for_each(|feedback| feedback_ui(ui, feedback, palette));
                if feedback.is_none() {
                    prose_ui(ui, tr!(lesson.introduction));
                }
                question_ui(ui, view, palette, requests);
                if feedback.as_ref().is_some_and(|feedback| !feedback.is_right) {
                    prose_ui(ui, tr!(lesson.introduction));
                }
            }
            Phase::Trial { index, ended_at: None } => prose_ui(ui, tr!(lesson.trials[*index].during)),
            Phase::Trial { index, ended_at: Some(_) } => prose_ui(ui, tr!(lesson.trials[*index].after)),
            Phase::Exploring { .. } => {
                prose_ui(ui, tr!("This is your own experiment now. The lesson waits where you left it."))
            }
        }
        let onward = match (lesson.trials.get(next), lesson_id.next()) {
            (Some(trial), _) => Some((tr!(trial.button), LessonAction::Try(next).into())),
            (None, Some(next)) => Some((tr!("Next lesson"), OpenLesson(next).into())),
            (None, None) => None,
        };
        let wave = lesson.offers_wave.then(|| (tr!("Step through the wave"), WAVE.event.into()));
        let again = view.open_question().is_none().then(|| (tr!("Start again"), LessonAction::Start(lesson).into()));
        let buttons = [onward, wave, again, Some((tr!("Close"), LessonAction::End.into()))].into_iter().flatten();
        let leads = is_due && (next < lesson.trials.len() || lesson_id.next().is_some());
        buttons_ui(ui, buttons.map(|(text, request)| (text.to_owned(), request)).collect(), leads, requests);
    });
}

fn question_ui(ui: &mut Ui, view: SnakeView, palette: &Palette, requests: &mut Requests) {
    let Some(question) = view.open_question() else { return };
    ui.label(prose(ui, tr!(question.text), 14.0).color(rgb(palette.route)));
    let ways = view.board.position().turns();
    buttons_ui(
        ui,
        ways.map(|way| (capitalised(way.in_words()), LessonAction::Answer(way).into())).collect(),
        false,
        requests,
    );
    ui.separator();
}
