//! Shortcuts. Each is declared once, beside what it asks for, and the keyboard, the tooltips and the help read it.

mod press;

use bevy::{
    ecs::system::SystemId,
    input::keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    prelude::*,
};

use self::press::Press;
use super::{
    frame::FrameSystems,
    mode::Mode,
    requests::{Request, RequestEvent, Requests},
};
use crate::app::platform;

pub fn plugin(app: &mut App) {
    app.init_resource::<Keymap>()
        .init_resource::<KeyOwner>()
        .add_message::<KeyboardInput>()
        .add_message::<KeyboardFocusLost>()
        .add_systems(Update, read_keys.in_set(FrameSystems::Input))
        .add_observer(|press: On<Press>, mut commands: Commands| {
            commands.run_system_cached_with(dispatch, press.clone())
        });
}

/// The entry with this index in the mode's list, from 0. The digit keys ask for it.
#[derive(Event, Clone, Copy)]
pub struct Choose(pub usize);

/// Escape, when nothing but the mode itself has anything open.
#[derive(Event, Clone, Copy)]
pub struct Dismiss;

#[derive(Clone, Copy)]
pub struct Shortcut<E> {
    /// Names with spaces between, such as `"Ctrl+Y Ctrl+Shift+Z"`.
    pub keys: &'static str,
    /// In English.
    what: &'static str,
    pub event: E,
    repeats: bool,
}

impl<E> Shortcut<E> {
    pub const fn new(keys: &'static str, what: &'static str, event: E) -> Self {
        Self { keys, what, event, repeats: false }
    }

    /// One that a held key repeats.
    pub const fn repeating(keys: &'static str, what: &'static str, event: E) -> Self {
        Self { keys, what, event, repeats: true }
    }

    pub fn first_key(&self) -> &'static str {
        usable(self.keys).next().map_or("", in_words)
    }

    /// What it does, in the current language.
    pub fn what(&self) -> &'static str {
        tr!(self.what)
    }

    pub fn tooltip(&self) -> String {
        usable(self.keys)
            .next()
            .map(in_words)
            .map_or_else(|| self.what().to_owned(), |key| format!("{}  [ {key} ]", self.what()))
    }
}

/// The keys as they are on this system.
fn usable(keys: &'static str) -> impl Iterator<Item = &'static str> {
    keys.split_whitespace().filter_map(platform::keys::remap)
}

/// Most keys are known by what is printed on them.
pub fn in_words(key: &'static str) -> &'static str {
    match key {
        "Space" => tr!("Space"),
        "Enter" => tr!("Enter"),
        "Left" => tr!("key" => "Left"),
        "Right" => tr!("key" => "Right"),
        _ => key,
    }
}

/// A line of the help.
pub struct Binding {
    /// `None` for one that holds in every mode.
    pub mode: Option<Mode>,
    pub heading: &'static str,
    pub keys: &'static str,
    pub what: &'static str,
    repeats: bool,
    /// `None` for a line that only tells of something, such as a drag.
    request: Option<Box<dyn Fn() -> Request + Send + Sync>>,
}

#[derive(Resource, Default)]
pub struct Keymap {
    bindings: Vec<Binding>,
    /// Systems that see a key first, and say whether they took it.
    claims: Vec<SystemId<In<KeyCode>, bool>>,
}

/// Adds lines under one heading.
pub struct Binder<'a> {
    keymap: &'a mut Keymap,
    mode: Option<Mode>,
    heading: &'static str,
}

pub fn bind<'a>(app: &'a mut App, mode: impl Into<Option<Mode>>, heading: &'static str) -> Binder<'a> {
    Binder { keymap: app.world_mut().resource_mut::<Keymap>().into_inner(), mode: mode.into(), heading }
}

pub fn claim<Marker>(app: &mut App, system: impl IntoSystem<In<KeyCode>, bool, Marker> + 'static) {
    let claim = app.register_system(system);
    app.world_mut().resource_mut::<Keymap>().claims.push(claim);
}

impl Binder<'_> {
    pub fn key<E: RequestEvent>(self, Shortcut { keys, what, event, repeats }: Shortcut<E>) -> Self {
        let (mode, heading) = (self.mode, self.heading);
        let request = Box::new(move || event.clone().into());
        if usable(keys).next().is_some() {
            self.keymap.bindings.push(Binding { mode, heading, keys, what, repeats, request: Some(request) });
        }
        self
    }

    pub fn note(self, keys: &'static str, what: &'static str) -> Self {
        let (mode, heading) = (self.mode, self.heading);
        self.keymap.bindings.push(Binding { mode, heading, keys, what, repeats: false, request: None });
        self
    }
}

impl Binding {
    /// The keys that really ask for something.
    pub fn bound_keys(&self) -> impl Iterator<Item = &'static str> {
        usable(self.keys).filter(|_| self.request.is_some())
    }
}

impl Keymap {
    pub fn in_mode(&self, mode: Mode) -> impl Iterator<Item = &Binding> {
        let own = self.bindings.iter().filter(move |binding| binding.mode == Some(mode));
        own.chain(self.bindings.iter().filter(|binding| binding.mode.is_none()))
    }

    fn find(&self, mode: Mode, name: &str) -> Option<&Binding> {
        self.in_mode(mode).find(|binding| binding.bound_keys().any(|key| key.eq_ignore_ascii_case(name)))
    }

    /// Whether its modifier makes it another key than the one in its place.
    fn is_chord(&self, mode: Mode, press: &Press) -> bool {
        press.has_control()
            || press.names().iter().any(|name| name.starts_with("Shift+") && self.find(mode, name).is_some())
    }

    fn request(&self, mode: Mode, press: &Press) -> Option<Request> {
        for name in press.names() {
            if let Ok(digit @ 1..) = name.parse::<usize>() {
                return (!press.is_repeat).then(|| Choose(digit - 1).into());
            }
            if let Some(binding) = self.find(mode, &name) {
                return binding.request.as_ref().filter(|_| binding.repeats || !press.is_repeat).map(|make| make());
            }
        }
        None
    }
}

/// Who the keyboard is talking to, as the panels last saw it.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub enum KeyOwner {
    #[default]
    Game,
    /// A control reached with Tab. It takes Space, Enter and Escape.
    Control,
    /// An open menu. It takes Escape.
    Menu,
    /// A text field or a question.
    Panel,
}

impl KeyOwner {
    fn takes(self, key: &Key) -> bool {
        match self {
            Self::Game => false,
            Self::Control => matches!(key, Key::Space | Key::Enter | Key::Escape),
            Self::Menu => *key == Key::Escape,
            Self::Panel => true,
        }
    }
}

/// Follows the modifiers key by key, since Ctrl and a letter can come and go within one frame.
fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    owner: Res<KeyOwner>,
    mut held: Local<press::Modifiers>,
    mut requests: ResMut<Requests>,
) {
    for key in keys.read() {
        if let Some(press) = held.follow(key).filter(|_| !owner.takes(&key.logical_key)) {
            requests.send(press);
        }
    }
    if focus_lost.read().count() > 0 {
        *held = default();
    }
}

/// What a key means is settled only now, as the key before it may have changed the mode.
fn dispatch(In(press): In<Press>, world: &mut World) {
    let claims = world.resource::<Keymap>().claims.clone();
    let mode = *world.resource::<State<Mode>>().get();
    if !world.resource::<Keymap>().is_chord(mode, &press)
        && claims.into_iter().any(|claim| world.run_system_with(claim, press.key_code).unwrap_or(false))
    {
        return;
    }
    if let Some(request) = world.resource::<Keymap>().request(mode, &press) {
        request.apply(world);
    }
}
