//! The whole window but its screen: keys go in, frames are stepped, and the state is looked at.

mod allocation;
mod compare;
mod maze;
mod remembering;
mod snake;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};

use super::{
    intent::{Intent, Intents},
    notices::Notices,
    snake::SnakeMode,
};
use crate::{
    game::Seed,
    grid::Grid,
    launch::Launch,
    playthrough::{Player, Playthrough},
    strategy::Catalog,
};

const FRAME: Duration = Duration::from_micros(15_625);
/// Only there to end a test that would otherwise never end.
const HANG: Duration = Duration::from_secs(120);

struct Headless(App);

fn player(name: &str) -> Player {
    Catalog::default().find(name).map_or(Player::Human, |entry| entry.clone().into())
}

fn choose(name: &str) -> Intent {
    Intent::Choose(Catalog::default().entries().iter().position(|entry| entry.name() == name).unwrap())
}

fn launch(name: &str, size: &str, seed: u64) -> Launch {
    let grid = Some((Grid::open(size.parse().unwrap()), String::new()));
    Launch { player: Some(player(name)), grid, seed: Some(Seed(seed)), ..Launch::default() }
}

impl Headless {
    fn new(launch: Launch) -> Self {
        Self::with_settings(launch, None)
    }

    fn with_settings(launch: Launch, settings: Option<PathBuf>) -> Self {
        let mut app = App::new();
        app.add_plugins(TimePlugin).insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        super::add_simulation(&mut app, launch, settings).unwrap();
        app.update();
        Self(app)
    }

    fn get<T: Resource>(&self) -> &T {
        self.0.world().resource()
    }

    fn game(&self) -> &Playthrough {
        self.get::<SnakeMode>().present()
    }

    fn moves(&self) -> String {
        self.get::<SnakeMode>().replay().moves().iter().map(|direction| direction.letter()).collect()
    }

    fn notices(&self) -> String {
        self.get::<Notices>().shown().iter().map(|notice| &*notice.text).collect()
    }

    /// Applies an intent, in a frame of its own.
    fn ask(&mut self, intent: impl Into<Intent>) {
        self.0.world_mut().resource_mut::<Intents>().push(intent);
        self.0.update();
    }

    /// Presses keys, all within one frame.
    fn press(&mut self, keys: &[KeyCode]) {
        for &key_code in keys {
            let (logical_key, state, window) = (Key::Dead(None), ButtonState::Pressed, Entity::PLACEHOLDER);
            self.0.world_mut().write_message(KeyboardInput {
                key_code,
                logical_key,
                state,
                text: None,
                repeat: false,
                window,
            });
        }
        self.0.update();
    }

    fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.0.update());
    }

    #[track_caller]
    fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(started.elapsed() < HANG, "it never happened");
            self.0.update();
        }
    }
}
