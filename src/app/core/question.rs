//! A question that must be answered before anything else is done.

use bevy::prelude::*;

use super::requests::Request;

pub fn plugin(app: &mut App) {
    app.init_resource::<OpenQuestion>().add_observer(ask).add_observer(reply);
}

/// Something else needs the user, so a game that a human steers must wait.
#[derive(Event, Clone, Copy)]
pub struct Interrupt;

/// The board is to be seen, so a drawer over it must close.
#[derive(Event, Clone, Copy)]
pub struct CloseDrawer;

#[derive(Event, Clone)]
pub struct Question {
    pub headline: &'static str,
    pub detail: String,
    /// Each button's text, and what it asks for. Enter takes the first.
    pub replies: Vec<(&'static str, Request)>,
}

#[derive(Resource, Default, Deref)]
pub struct OpenQuestion(Option<Question>);

/// The index of the reply that was chosen, or `None` to do nothing.
#[derive(Event, Clone, Copy)]
pub struct Reply(pub Option<usize>);

fn ask(question: On<Question>, mut open: ResMut<OpenQuestion>, mut commands: Commands) {
    // The one that the user is reading stays.
    open.0.get_or_insert_with(|| question.clone());
    commands.trigger(Interrupt);
}

fn reply(reply: On<Reply>, mut open: ResMut<OpenQuestion>, mut commands: Commands) {
    let chosen = open.0.take().zip(reply.0).and_then(|(question, index)| question.replies.into_iter().nth(index));
    if let Some((_, request)) = chosen {
        commands.queue(request);
    }
}
