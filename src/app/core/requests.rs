//! What the user asked for, waiting to be carried out.
//!
//! A request is an event, heard by the observers of whichever mode or layer it concerns. They are carried out
//! one at a time, and a change of state counts at once, so three keys in one frame do what they would in three.

use std::sync::Arc;

use bevy::{ecs::event::GlobalTrigger, prelude::*};

use super::{activity::Activity, frame::FrameSystems};

pub fn plugin(app: &mut App) {
    app.init_resource::<Requests>().add_systems(Update, apply_requests.in_set(FrameSystems::Requests));
}

/// An event that can be requested.
pub trait RequestEvent: Clone + for<'a> Event<Trigger<'a> = GlobalTrigger> {}

impl<E: Clone + for<'a> Event<Trigger<'a> = GlobalTrigger>> RequestEvent for E {}

/// Lets events of different types wait in one list.
trait AnyEvent: Send + Sync {
    fn trigger(self: Arc<Self>, world: &mut World);
}

impl<E: RequestEvent> AnyEvent for E {
    fn trigger(self: Arc<Self>, world: &mut World) {
        world.trigger(Arc::unwrap_or_clone(self));
    }
}

/// Events to trigger, in order.
#[derive(Clone)]
pub struct Request(Vec<Arc<dyn AnyEvent>>);

impl Request {
    pub const NOTHING: Self = Self(Vec::new());

    /// This request, and then `next` in whatever mode it leads to.
    pub fn then(mut self, next: impl Into<Self>) -> Self {
        self.0.extend(next.into().0);
        self
    }
}

impl<E: RequestEvent> From<E> for Request {
    fn from(event: E) -> Self {
        Self(vec![Arc::new(event)])
    }
}

impl Command for Request {
    type Out = ();

    fn apply(self, world: &mut World) {
        for event in self.0 {
            event.trigger(world);
            world.flush();
            world.run_schedule(StateTransition);
        }
    }
}

#[derive(Resource, Default)]
pub struct Requests(Vec<Request>);

impl Requests {
    pub fn send(&mut self, request: impl Into<Request>) {
        self.0.push(request.into());
    }

    pub fn send_if(&mut self, is_wanted: bool, request: impl Into<Request>) {
        self.send_any(is_wanted.then_some(request));
    }

    pub fn send_any(&mut self, request: Option<impl Into<Request>>) {
        self.0.extend(request.map(Into::into));
    }
}

/// An observer that keeps the latest event of its type as a resource.
pub fn store<E: RequestEvent + Resource>(event: On<E>, mut commands: Commands) {
    commands.insert_resource(event.event().clone());
}

fn apply_requests(world: &mut World) {
    let waiting = std::mem::take(&mut world.resource_mut::<Requests>().0);
    world.resource_mut::<Activity>().moves_if(!waiting.is_empty());
    waiting.into_iter().for_each(|request| request.apply(world));
}
