//! Closing the window, once everyone with work to lose has been asked.

use bevy::{ecs::system::SystemId, prelude::*, window::WindowCloseRequested};

use super::{frame::FrameSystems, question::Question, requests::Requests};

pub fn plugin(app: &mut App) {
    app.init_resource::<Guards>()
        .add_message::<WindowCloseRequested>()
        .add_systems(Update, read_close_button.in_set(FrameSystems::Input))
        .add_observer(quit);
}

#[derive(Event, Clone, Copy)]
pub struct Quit {
    guards_passed: usize,
}

impl Quit {
    pub const NOW: Self = Self { guards_passed: 0 };
}

/// There once the user has agreed to lose whatever is unsaved.
#[derive(Resource)]
pub struct QuitConfirmed;

#[derive(Resource, Default)]
struct Guards(Vec<SystemId<In<Quit>, Option<Question>>>);

/// Adds a system that may ask a question first. It is handed the request that goes on quitting.
pub fn guard<Marker>(app: &mut App, system: impl IntoSystem<In<Quit>, Option<Question>, Marker> + 'static) {
    let guard = app.register_system(system);
    // Modes are added last, and their work matters most.
    app.world_mut().resource_mut::<Guards>().0.insert(0, guard);
}

fn quit(quit: On<Quit>, mut commands: Commands) {
    let passed = quit.guards_passed;
    commands.queue(move |world: &mut World| match next_question(world, passed) {
        Some(question) => world.trigger(question),
        None => {
            world.insert_resource(QuitConfirmed);
            world.write_message(AppExit::Success);
        }
    });
}

pub fn would_ask(world: &mut World) -> bool {
    next_question(world, 0).is_some()
}

fn next_question(world: &mut World, passed: usize) -> Option<Question> {
    (passed..world.resource::<Guards>().0.len()).find_map(|index| {
        world.run_system_with(world.resource::<Guards>().0[index], Quit { guards_passed: index + 1 }).ok()?
    })
}

fn read_close_button(mut clicks: MessageReader<WindowCloseRequested>, mut requests: ResMut<Requests>) {
    requests.send_if(clicks.read().count() > 0, Quit::NOW);
}
