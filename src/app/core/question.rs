//! A question that must be answered before anything else is done.

use bevy::prelude::*;

use super::requests::Request;

pub fn plugin(app: &mut App) {
    app.init_resource::<OpenQuestion>().add_observer(reply);
}

/// Something else needs the user, so a game that a human steers must wait.
#[derive(Event, Clone, Copy)]
pub struct Interrupt;

/// The board is to be seen, so a drawer over it must close.
#[derive(Event, Clone, Copy)]
pub struct Uncover;

pub struct Question {
    pub headline: &'static str,
    pub detail: String,
    /// Each button's text, and what it asks for. Enter takes the first.
    pub replies: Vec<(&'static str, Request)>,
}

#[derive(Resource, Default, Deref)]
pub struct OpenQuestion(Option<Question>);

/// The place of the reply that was chosen, or `None` to do nothing.
#[derive(Event, Clone, Copy)]
pub struct Reply(pub Option<usize>);

impl From<Question> for Request {
    fn from(question: Question) -> Self {
        Self::new(|world| question.apply(world))
    }
}

impl Command for Question {
    type Out = ();

    fn apply(self, world: &mut World) {
        // The one that the user is reading stays.
        world.resource_mut::<OpenQuestion>().0.get_or_insert(self);
        world.trigger(Interrupt);
    }
}

fn reply(reply: On<Reply>, mut open: ResMut<OpenQuestion>, mut commands: Commands) {
    let chosen = open.0.take().zip(reply.0).and_then(|(question, place)| question.replies.into_iter().nth(place));
    if let Some((_, request)) = chosen {
        commands.queue(request);
    }
}
