//! A window to test.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    reflect::enums::DynamicEnum,
    state::app::StatesPlugin,
    time::{TimePlugin, TimeUpdateStrategy},
    window::FileDragAndDrop,
};
use bevy_egui::egui;
use egui_kittest::{Harness, kittest::Queryable};
use tailchaser_grid::Cell;
use tailchaser_maze::{Maze, Playback};
use tailchaser_snake::playthrough::Playthrough;

use crate::{
    app::{
        self,
        board::{game::Board, viewport::Viewport},
        core::{
            job::BackgroundJob,
            mode::{Active, Mode, SwitchMode},
            notices::Notices,
            question::OpenQuestion,
            requests::{Request, Requests},
            settings::Settings,
        },
        modes::{
            maze::session::MazeSession,
            play::session::PlaySession,
            snake::session::{SnakeReadOnly, SnakeSession, SnakeView},
        },
        platform::{Platform, location::Location},
        shell::layout::window_ui,
    },
    launch::Launch,
};

const FRAME: Duration = Duration::from_micros(15_625);
/// Only there to end a test that would otherwise never end.
const HANG: Duration = Duration::from_secs(120);

/// Its panels are laid out only by the methods that use them, which keeps long games quick.
#[derive(Deref, DerefMut)]
pub struct Window(Harness<'static, App>);

impl Window {
    pub fn new(launch: Launch) -> Self {
        Self::with(launch, None, |_| {})
    }

    pub fn in_mode(mode: Mode, launch: Launch) -> Self {
        let mut window = Self::new(launch);
        window.show(mode);
        window
    }

    /// With its settings, records and recovery copies in `folder`, once it has read them.
    pub fn in_folder(folder: &Path, launch: Launch) -> Self {
        let mut window = Self::with(launch, Some(&folder.join("settings.toml")), |_| {});
        window.finish_jobs();
        window
    }

    pub fn with(launch: Launch, settings: Option<&Path>, more: fn(&mut App)) -> Self {
        let mut app = App::new();
        // Most tests are of the controls themselves, so those are unfolded unless that would be stored.
        let is_unstored = settings.is_none();
        let settings = settings.map(|path| Location::named(path.to_str().unwrap()));
        app::prepare(&mut app, launch, Platform { settings, has_full_screen: true, ..default() }).unwrap();
        app.add_plugins((TimePlugin, StatesPlugin, app::program, more));
        app.world_mut().resource_mut::<Settings>().preferences.shows_all_options |= is_unstored;
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME)).update();
        let panels = |ui: &mut egui::Ui, app: &mut App| window_ui(ui.ctx(), app.world_mut());
        Self(Harness::builder().with_size([1280.0, 900.0]).build_ui_state(panels, app))
    }

    /// In physical pixels, with this many to a logical point.
    pub fn resize(&mut self, [width, height]: [u16; 2], scale: f32) {
        // A new scale would shrink the size too, if both came in one frame.
        self.set_pixels_per_point(scale).step();
        let size = egui::vec2(width.into(), height.into()) / scale;
        self.set_size(size);
        self.settle();
        assert!((self.ctx.viewport_rect().size() - size).length() < 1.0);
    }

    pub fn world(&mut self) -> &mut World {
        self.state_mut().world_mut()
    }

    pub fn resource<T: Resource>(&self) -> &T {
        self.state().world().resource()
    }

    pub fn all<T: Component>(&self) -> impl Iterator<Item = (EntityRef<'_>, &T)> {
        self.state().world().iter_entities().filter_map(|entity| Some((entity, entity.get::<T>()?)))
    }

    /// That of the mode on show.
    pub fn shown<T: Component>(&self) -> &T {
        self.all::<T>().find(|(entity, _)| entity.contains::<Active>()).unwrap().1
    }

    /// That of Watch mode.
    pub fn of_snake<T: Component>(&self) -> &T {
        self.all::<T>().find(|(entity, _)| entity.contains::<SnakeSession>()).unwrap().1
    }

    /// Whether nothing has changed them since the window opened, with no file for them.
    pub fn has_usual_settings(&self) -> bool {
        let mut usual = Settings::default();
        usual.preferences.shows_all_options = true;
        *self.resource::<Settings>() == usual
    }

    pub fn mode(&self) -> Mode {
        *self.resource::<State<Mode>>().get()
    }

    pub fn snake(&self) -> SnakeView<'_> {
        self.all::<SnakeSession>().next().unwrap().0.get_components::<SnakeReadOnly>().unwrap().view()
    }

    /// Play mode's while that is on show, and otherwise Watch mode's.
    pub fn game(&self) -> &Playthrough {
        let played = self.all::<PlaySession>().find(|(entity, _)| entity.contains::<Active>());
        played.map_or_else(|| self.snake().present(), |(entity, _)| &entity.get::<Board>().unwrap().game)
    }

    pub fn moves(&self) -> String {
        self.game().replay().unwrap().moves().iter().map(|direction| direction.letter()).collect()
    }

    /// The middle of a cell of Watch mode's board.
    pub fn centre_of(&mut self, cell: Cell) -> egui::Pos2 {
        self.settle();
        let middle = self.of_snake::<Viewport>().placement(self.game().position().size()).rect_of(cell).centre();
        egui::pos2(middle.x, middle.y) / self.ctx.pixels_per_point()
    }

    pub fn maze_session(&self) -> &MazeSession {
        self.all().next().unwrap().1
    }

    pub fn maze(&self) -> &Maze {
        self.maze_session().editor.maze()
    }

    pub fn has_unsaved_maze(&self) -> bool {
        self.maze_session().editor.has_unsaved_changes()
    }

    pub fn search(&mut self) -> &Playback {
        self.finish_jobs();
        self.wait_until(|window| window.maze_session().searches.playback().is_some());
        self.maze_session().searches.playback().unwrap()
    }

    pub fn notices(&self) -> String {
        let notices = self.resource::<Notices>();
        notices.failures().iter().map(|notice| &*notice.text).chain(notices.news()).collect()
    }

    /// Carries a request out, in a frame of its own.
    pub fn ask(&mut self, request: impl Into<Request>) {
        self.world().resource_mut::<Requests>().send(request);
        self.wait(1);
    }

    pub fn show(&mut self, mode: Mode) {
        self.ask(SwitchMode::To(mode));
    }

    /// Presses keys of a US keyboard, such as `"h Ctrl+z Up"`, all within one frame.
    pub fn press(&mut self, keys: &str) {
        for chord in keys.split(' ') {
            let keys: Vec<_> = if chord == "+" { vec![key("+")] } else { chord.split('+').map(key).collect() };
            self.hold(&keys);
        }
        self.wait(1);
    }

    /// Presses these together and lets them go, with no frame passing.
    pub fn hold(&mut self, keys: &[(KeyCode, Key)]) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            for (key_code, logical_key) in keys.iter().cloned() {
                let window = Entity::PLACEHOLDER;
                let input = KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
                self.world().write_message(input);
            }
        }
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.world().write_message(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: path.into() });
        self.step_and_finish_jobs();
    }

    /// Runs a few whole frames, panels included.
    pub fn settle(&mut self) {
        for _ in 0..3 {
            self.step();
            self.wait(1);
        }
        self.step();
    }

    /// Scrolls to the control with this label, and clicks it with the pointer.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.settle();
        self.get_by_label(label).scroll_to_me();
        self.settle();
        self.get_by_label(label).click();
        self.settle();
    }

    /// Types over the text field with this label, and presses Enter.
    #[track_caller]
    pub fn enter(&mut self, label: &str, text: &str) {
        self.settle();
        self.get_by_role_and_label(egui::accesskit::Role::TextInput, label).focus();
        self.settle();
        self.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
        self.event(egui::Event::Text(text.to_owned()));
        self.key_press(egui::Key::Enter);
        self.settle();
    }

    /// The code in the editor.
    pub fn code(&self) -> &str {
        self.resource::<app::editor::Editor>().draft().unwrap().code()
    }

    /// Pastes over all of that.
    pub fn write_code(&mut self, code: &str) {
        self.settle();
        self.get_by_label(tr!("Code")).focus();
        self.settle();
        self.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
        self.event(egui::Event::Paste(code.to_owned()));
        self.settle();
    }

    pub fn follow(&mut self, link: &str) {
        self.ask(app::platform::Arrival::Link(link.to_owned()));
        self.step_and_finish_jobs();
        self.settle();
    }

    /// Answers the file prompt, and waits for what follows.
    pub fn name_file(&mut self, path: &Path) {
        self.enter("Name", path.to_str().unwrap());
        self.wait_until(|window| !window.state().world().contains_resource::<app::files::prompt::Prompt>());
        self.finish_jobs();
        self.settle();
    }

    pub fn shows(&mut self, text: &str) -> bool {
        self.settle();
        self.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn wait_to_show(&mut self, text: &str) {
        let started = Instant::now();
        while !self.shows(text) {
            assert!(started.elapsed() < HANG, "{text} never showed");
        }
    }

    pub fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.state_mut().update());
    }

    #[track_caller]
    pub fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(started.elapsed() < HANG, "it never happened");
            self.wait(1);
        }
    }

    /// The frame starts the jobs that follow from the last change.
    pub fn step_and_finish_jobs(&mut self) {
        self.wait(1);
        self.finish_jobs();
    }

    /// Time stands still meanwhile, so that no notice runs out however slow the machine is.
    pub fn finish_jobs(&mut self) {
        self.world().insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        self.wait_until(|window| {
            window.all::<BackgroundJob>().next().is_none() || window.resource::<OpenQuestion>().is_some()
        });
        self.world().insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    }
}

pub fn left_button(pos: egui::Pos2, pressed: bool) -> egui::Event {
    egui::Event::PointerButton { pos, button: egui::PointerButton::Primary, pressed, modifiers: egui::Modifiers::NONE }
}

fn key(name: &str) -> (KeyCode, Key) {
    let typed = |code| (code, Key::Character(name.into()));
    let named = |name: &str| {
        let variant = DynamicEnum::new(name, ());
        KeyCode::from_reflect(&variant).zip(Key::from_reflect(&variant)).expect("no such key")
    };
    match name {
        "Ctrl" => (KeyCode::ControlLeft, Key::Control),
        "Shift" => (KeyCode::ShiftLeft, Key::Shift),
        "Up" | "Down" | "Left" | "Right" => named(&format!("Arrow{name}")),
        "a" => typed(KeyCode::KeyA),
        "d" => typed(KeyCode::KeyD),
        // The place of any other matters only on other layouts.
        _ if name.len() == 1 => typed(KeyCode::IntlRo),
        _ => named(name),
    }
}
