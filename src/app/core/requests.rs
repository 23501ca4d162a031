//! What the user asked for, waiting to be carried out.
//!
//! A request is an event, heard by the observers of whichever mode or layer it concerns. They are carried out
//! one at a time, and a change of state counts at once, so three keys in one frame do what they would in three.

use bevy::{ecs::event::GlobalTrigger, prelude::*};

use super::{activity::Activity, frame::FrameSystems};

pub fn plugin(app: &mut App) {
    app.init_resource::<Requests>().add_systems(Update, carry_out.in_set(FrameSystems::Requests));
}

/// An event that can be asked for.
pub trait Askable: for<'a> Event<Trigger<'a> = GlobalTrigger> {}

impl<E: for<'a> Event<Trigger<'a> = GlobalTrigger>> Askable for E {}

pub struct Request(Box<dyn FnOnce(&mut World) + Send + Sync>);

impl Request {
    pub fn new(work: impl FnOnce(&mut World) + Send + Sync + 'static) -> Self {
        Self(Box::new(work))
    }

    pub fn nothing() -> Self {
        Self::new(|_| {})
    }

    /// This request, and then `next` in whatever mode it leads to.
    pub fn then(self, next: impl Into<Self>) -> Self {
        let next = next.into();
        Self::new(|world| [self, next].into_iter().for_each(|request| request.apply(world)))
    }
}

impl<E: Askable> From<E> for Request {
    fn from(event: E) -> Self {
        Self::new(|world| world.trigger(event))
    }
}

impl Command for Request {
    type Out = ();

    fn apply(self, world: &mut World) {
        self.0(world);
        world.flush();
        world.run_schedule(StateTransition);
    }
}

#[derive(Resource, Default)]
pub struct Requests(Vec<Request>);

impl Requests {
    pub fn send(&mut self, request: impl Into<Request>) {
        self.0.push(request.into());
    }

    pub fn send_any(&mut self, request: Option<impl Into<Request>>) {
        self.0.extend(request.map(Into::into));
    }
}

fn carry_out(world: &mut World) {
    let waiting = std::mem::take(&mut world.resource_mut::<Requests>().0);
    world.resource_mut::<Activity>().moves_if(!waiting.is_empty());
    waiting.into_iter().for_each(|request| request.apply(world));
}
