//! The question that is asked before work is lost.

use bevy_egui::egui::{Button, Context, Frame, Key, Modal, RichText};

use crate::app::{
    intent::{Intent, Intents},
    sheets::{AtStake, Reply},
};

pub(super) fn ui(context: &Context, stake: AtStake, intents: &mut Intents) {
    let (question, detail, replies): (_, _, &[_]) = match stake {
        AtStake::Maze => (
            "Save your maze first?",
            "It has changes that are in no file.",
            &[("Save…", Reply::Save), ("Don't save", Reply::Discard), ("Cancel", Reply::Cancel)],
        ),
        AtStake::Export => (
            "Quit before the clip is written?",
            "An unfinished recording or export leaves no file.",
            &[("Stay", Reply::Cancel), ("Quit", Reply::Discard)],
        ),
    };
    let frame = Frame::popup(&context.global_style()).inner_margin(18).corner_radius(10);
    let shown = Modal::new("question".into()).frame(frame).show(context, |ui| {
        ui.label(RichText::new(question).size(18.0));
        ui.weak(detail);
        ui.add_space(6.0);
        ui.horizontal_wrapped(|ui| {
            for (place, &(text, reply)) in replies.iter().enumerate() {
                if ui.add(Button::new(text).selected(place == 0)).clicked() {
                    intents.push(Intent::Reply(reply));
                }
            }
        });
    });
    if shown.should_close() {
        intents.push(Intent::Reply(Reply::Cancel));
    } else if context.input(|input| input.key_pressed(Key::Enter))
        && context.memory(|memory| memory.focused()).is_none()
    {
        intents.push(Intent::Reply(replies[0].1));
    }
}
