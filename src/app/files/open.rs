//! Reading a file or pasted text. Whether it is a replay or a maze is told from what it holds.

use anyhow::{Context, Result};
use bevy::prelude::*;
use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_maze as maze;
use tailchaser_snake::replay::{Replay, ReplayError};

use super::{
    choose::choose,
    draft::{Draft, Use},
    links,
};
use crate::{
    app::{
        board::setup::{OpenLevel, ShowGame},
        core::{
            frame::FrameSystems,
            job::{self, Doing, Errand},
            keys::{self, KeyOwner, Shortcut},
            mode::{Mode, SwitchMode},
            notices::Notices,
            requests::{Request, Requests},
        },
        platform::{
            Arrival, arrivals, clipboard,
            place::Place,
            wanted::{Kind, Purpose, Wanted},
            work,
        },
    },
    link,
};

pub const OPEN: Shortcut<OpenFile> = Shortcut::new("Ctrl+O", "Open a replay or a maze", OpenFile);
pub const PASTE: Shortcut<Paste> = Shortcut::new("Ctrl+V", "Paste a maze, a replay or a link", Paste);

pub fn plugin(app: &mut App) {
    keys::bind(app, None, "Files").key(OPEN).key(PASTE);
    app.add_plugins(arrivals::plugin)
        .add_systems(Update, read_arrivals.in_set(FrameSystems::Input))
        .add_observer(ask_for_file)
        .add_observer(ask_for_level)
        .add_observer(|_: On<Paste>, mut commands: Commands| commands.queue(ask_clipboard));
}

#[derive(Event, Clone, Copy)]
pub struct OpenFile;

#[derive(Event, Clone, Copy)]
pub struct Paste;

/// On the errand that reads. A later one takes its place, so the file asked for last is the one that opens.
#[derive(Component)]
struct Reading;

#[derive(BorshSerialize, BorshDeserialize)]
enum Document {
    Replay(Box<Replay>),
    Maze(Box<Draft>),
}

impl Document {
    fn read(bytes: &[u8]) -> Result<Self> {
        match Replay::read(bytes) {
            Ok(replay) => Ok(Self::Replay(Box::new(replay))),
            Err(ReplayError::NotAReplay | ReplayError::TooLarge) => {
                Ok(Self::Maze(Box::new(Draft::read(bytes, Use::Maze)?)))
            }
            Err(error) => Err(error.into()),
        }
    }

    fn show(self, name: String) -> Request {
        match self {
            Self::Replay(replay) => ShowGame::Replay(replay).into(),
            Self::Maze(draft) => draft.show(name),
        }
    }
}

fn wanted(title: &'static str, kind: &'static str) -> Wanted {
    // A replay ends in .json, as a maze may.
    let extensions = maze::Format::ALL
        .iter()
        .map(|format| format.extension())
        .chain(["maze", "maz", "num", "lay", "xlsx", "svg", "jpg", "jpeg", "gif", "bmp"])
        .collect();
    Wanted { title, purpose: Purpose::Open, kinds: vec![Kind { name: kind, extensions }] }
}

fn ask_for_file(_: On<OpenFile>, mut commands: Commands) {
    commands.queue(choose(wanted(OPEN.what, "Replays and mazes"), open));
}

fn ask_clipboard(world: &mut World) {
    let read = clipboard::read(world);
    world.spawn(Errand::start("Cannot paste", async || read().await.map(paste)));
}

fn read_arrivals(mut arrivals: MessageReader<Arrival>, owner: Res<KeyOwner>, mut requests: ResMut<Requests>) {
    match arrivals.read().last().cloned() {
        Some(Arrival::Dropped(place)) => requests.send(open(place)),
        Some(Arrival::Pasted(_)) if *owner == KeyOwner::Panel => {}
        Some(Arrival::Pasted(text)) => requests.send(paste(text)),
        Some(Arrival::Link(link)) => requests.send(Request::from(links::Navigate).then(links::open(link))),
        None => {}
    }
}

fn open(place: Place) -> Request {
    let (failure, file_name, name) = (format!("Cannot open {place}"), place.file_name(), place.stem());
    read(failure, &file_name, (), async || {
        Ok(work::apart(place, |place| Document::read(&bytes_of(&place)?)).await?.show(name))
    })
}

fn paste(text: String) -> Request {
    if link::is_in(&text) {
        return links::open(text);
    }
    read("Cannot paste that".to_owned(), "what was pasted", (), async || {
        Ok(work::apart(text, |text| Document::read(text.as_bytes())).await?.show("pasted".to_owned()))
    })
}

/// The level is for the mode that asked, so it is called off if that mode is left.
fn ask_for_level(asked: On<OpenLevel>, mode: Res<State<Mode>>, mut commands: Commands) {
    let (widen, mode) = (asked.widen, *mode.get());
    commands.queue(choose(wanted("Open a maze as a level", "Mazes"), move |place| {
        let (failure, file_name, name) = (format!("Cannot play on {place}"), place.file_name(), place.stem());
        let reading = read(failure, &file_name, DespawnOnExit(mode), async move || {
            let read = |(place, widen)| Draft::read(&bytes_of(&place)?, Use::Level { widen });
            Ok(work::apart((place, widen), read).await?.show(name))
        });
        Request::from(SwitchMode::To(mode)).then(reading)
    }));
}

fn bytes_of(place: &Place) -> Result<Vec<u8>> {
    place.read(maze::MAX_BYTES)?.with_context(|| format!("it is over {} MB", maze::MAX_BYTES >> 20))
}

/// `tag` goes on the errand.
fn read<Tag: Bundle, Work: AsyncFnOnce() -> Result<Request> + Send + Sync + 'static>(
    failure: String,
    what: &str,
    tag: Tag,
    work: Work,
) -> Request {
    let doing = Doing(format!("Opening {what}…"));
    Request::new(move |world| {
        job::call_off::<Reading>(world);
        world.resource_mut::<Notices>().clear_failures();
        world.spawn((Errand::start(failure, work), doing, Reading, tag));
    })
}
