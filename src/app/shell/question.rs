//! The open question, over everything else.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Modal, RichText, Ui};

use crate::app::{
    core::{
        question::{OpenQuestion, Reply},
        requests::Requests,
    },
    ui::{focus, theme},
};

/// It gives `None` if there is no question.
pub fn question_ui(InMut(ui): InMut<Ui>, open: Res<OpenQuestion>, mut requests: ResMut<Requests>) -> Option<()> {
    let (question, context) = (open.as_ref().as_ref()?, ui.ctx());
    let shown = Modal::new("question".into()).frame(theme::dialog_frame(context)).show(context, |ui| {
        ui.set_max_width((context.viewport_rect().width() - 50.0).min(340.0));
        ui.label(RichText::new(question.headline).size(18.0));
        ui.weak(&question.detail);
        ui.add_space(6.0);
        ui.horizontal_wrapped(|ui| {
            for (index, &(text, _)) in question.replies.iter().enumerate() {
                requests.send_if(ui.add(Button::new(text).selected(index == 0)).clicked(), Reply(Some(index)));
            }
        });
    });
    if shown.should_close() {
        requests.send(Reply(None));
    } else if focus::is_enter_free(context) {
        requests.send(Reply(Some(0)));
    }
    Some(())
}
