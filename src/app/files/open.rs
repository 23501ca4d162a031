//! Opening a file or pasted text.

use bevy::prelude::*;
use tailchaser_common::files;
use tailchaser_maze::{self as maze, SymbolGrid};

use super::{
    choose::ChooseFile,
    import,
    links::OpenLink,
    programs::{self, ProgramsArrived, ShowSolver},
};
use crate::{
    app::{
        board::setup::OpenLevel,
        core::{
            frame::FrameSystems,
            job::{self, BackgroundJob, JobLabel},
            keys::{self, KeyOwner, Shortcut},
            mode::{Mode, SwitchMode},
            notices::Notices,
            question::OpenQuestion,
            requests::{Request, Requests},
        },
        platform::{
            Arrival, arrivals, clipboard,
            file_choice::{DialogOptions, DialogPurpose},
            location::Location,
        },
        tasks::{
            self,
            reading::{OpenedFile, ReadAs},
        },
    },
    exercise::Subject,
    link,
};

pub const OPEN: Shortcut<OpenFile> =
    Shortcut::new("Ctrl+O", msgid!("Open a replay, a maze or a Python program"), OpenFile);
pub const PASTE: Shortcut<Paste> = Shortcut::new("Ctrl+V", msgid!("Paste a maze, a replay or a link"), Paste);

pub fn plugin(app: &mut App) {
    keys::bind(app, None, msgid!("Files")).key(OPEN).key(PASTE);
    app.add_plugins(arrivals::plugin)
        .add_systems(Update, read_arrivals.in_set(FrameSystems::Input))
        .add_observer(ask_for_file)
        .add_observer(ask_for_level)
        .add_observer(|_: On<Paste>, mut commands: Commands| commands.queue(ask_clipboard))
        .add_observer(open)
        .add_observer(read_programs)
        .add_observer(read_level);
}

#[derive(Event, Clone, Copy)]
pub struct OpenFile;

#[derive(Event, Clone, Copy)]
pub struct Paste;

/// On the job that reads. A later one takes its place, so the file asked for last is the one that opens.
#[derive(Component)]
struct ReadsFile;

#[derive(Event, Clone)]
struct ReadLevel {
    location: Location,
    widen: bool,
}

#[derive(Event, Clone)]
struct ReadPrograms(Vec<Location>);

fn dialog_options(title: &'static str) -> DialogOptions {
    // A replay ends in .json, as a maze may.
    let mut extensions = Vec::from_iter(maze::Format::ALL.iter().map(|format| format.extension()));
    extensions.extend(["py", "maze", "maz", "num", "lay", "xlsx", "svg", "jpg", "jpeg", "gif", "bmp"]);
    DialogOptions { title, purpose: DialogPurpose::Open, extensions }
}

fn ask_for_file(_: On<OpenFile>, mut commands: Commands) {
    commands.trigger(ChooseFile::new(dialog_options(OPEN.what()), Arrival::File));
}

fn ask_for_level(asked: On<OpenLevel>, mode: Res<State<Mode>>, mut commands: Commands) {
    let (widen, back) = (asked.widen, SwitchMode::To(*mode.get()));
    let read = move |location| Request::from(back).then(ReadLevel { location, widen });
    commands.trigger(ChooseFile::new(dialog_options(tr!("Open a maze as a level")), read));
}

fn ask_clipboard(world: &mut World) {
    let read = clipboard::read(world);
    world.spawn(BackgroundJob::start(tr!("Cannot paste"), async || Ok(Arrival::Pasted(read().await?).into())));
}

/// An arrival waits for an open question to be answered, since it may need to ask one of its own.
fn read_arrivals(
    mut arrivals: MessageReader<Arrival>,
    owner: Res<KeyOwner>,
    question: Res<OpenQuestion>,
    mut waiting: Local<Option<Request>>,
    mut requests: ResMut<Requests>,
) {
    let is_typing = |arrival: &&Arrival| matches!(arrival, Arrival::Pasted(_)) && *owner == KeyOwner::Panel;
    let arrivals: Vec<&Arrival> = arrivals.read().collect();
    let files = arrivals.iter().filter_map(|arrival| if let Arrival::File(file) = arrival { Some(file) } else { None });
    let latest = match &files.filter(|file| file.is_python()).cloned().collect::<Vec<_>>()[..] {
        several @ [_, _, ..] => Some(ReadPrograms(several.to_vec()).into()),
        _ => arrivals.last().copied().filter(|arrival| !is_typing(arrival)).cloned().map(Request::from),
    };
    *waiting = latest.or(waiting.take());
    requests.send_any(waiting.take_if(|_| question.is_none()));
}

fn open(arrival: On<Arrival>, mut commands: Commands) {
    match arrival.clone() {
        Arrival::File(location) => _ = read_file(&mut commands, tr!("Cannot open"), location, ReadAs::Maze),
        Arrival::Link(text) => commands.trigger(OpenLink(text)),
        Arrival::Pasted(text) if link::is_in(&text) => commands.trigger(OpenLink(text)),
        Arrival::Pasted(text) => {
            let read = async || import::show(tasks::READ_TEXT.run(text).await?, ReadAs::Maze, "pasted".to_owned());
            start_reading(&mut commands, BackgroundJob::start(tr!("Cannot paste that"), read), tr!("what was pasted"));
        }
    }
}

/// The level is for the mode that asked, so it is cancelled if that mode is left.
fn read_level(asked: On<ReadLevel>, mode: Res<State<Mode>>, mut commands: Commands) {
    let job =
        read_file(&mut commands, tr!("Cannot play on"), asked.location.clone(), ReadAs::Level { widen: asked.widen });
    commands.entity(job).insert(DespawnOnExit(*mode.get()));
}

fn read_programs(asked: On<ReadPrograms>, mut commands: Commands) {
    let locations = asked.0.clone();
    let read = async move || {
        let mut programs = Vec::new();
        for location in &locations {
            programs.extend(tasks::READ_PROGRAMS.run(location.clone()).await?);
        }
        Ok(ProgramsArrived { otherwise: programs::offer(programs.clone(), &locations, None), programs }.into())
    };
    start_reading(&mut commands, BackgroundJob::start(tr!("Cannot open those"), read), tr!("the programs"));
}

fn read_file(commands: &mut Commands, failure: &str, location: Location, purpose: ReadAs) -> Entity {
    let (failure, file_name, name) = (format!("{failure} {location}"), location.file_name(), location.stem());
    let read = async move || {
        if purpose == ReadAs::Maze && location.is_folder() {
            return Ok(ReadPrograms(vec![location]).into());
        }
        let opened = tasks::READ_FILE.run((location.clone(), purpose)).await;
        // A file that is too large for a program may still hold a maze.
        let program = match purpose == ReadAs::Maze && location.is_python() {
            true => tasks::READ_PROGRAMS.run(location.clone()).await.ok().and_then(|mut one| one.pop()),
            false => None,
        };
        let snake = program.clone().filter(|file| Subject::of(&files::text(file.source())) == Subject::Snake);
        let solver = program.filter(programs::is_code);
        // A program's table of directions can pass for a small maze.
        let is_large =
            |symbols: &SymbolGrid| symbols.maze().is_ok_and(|maze| maze.size().width().min(maze.size().height()) > 3);
        let holds_maze = matches!(&opened, Ok(OpenedFile::Maze(readings, _)) if readings.iter().any(is_large));
        let is_sure = matches!(opened, Ok(OpenedFile::Maze(_, Some(_))));
        let arrived = |file, otherwise| Request::from(ProgramsArrived { programs: vec![file], otherwise });
        match (opened.and_then(|opened| import::show(opened, purpose, name)), solver) {
            (maze, solver) if let Some(snake) = snake => {
                let maze = maze.ok().filter(|_| is_sure);
                let as_solver = |maze| solver.map_or(Request::NOTHING, |file| ShowSolver(file, None).into()).then(maze);
                Ok(arrived(snake.clone(), programs::offer(vec![snake], &[location], maze.map(as_solver))))
            }
            // Running it settles any doubt about its maze, so the question waits until it is asked for.
            (maze, Some(file)) => Ok(match maze.ok().filter(|_| holds_maze) {
                Some(maze) if is_sure => arrived(file.clone(), ShowSolver(file, None).into()).then(maze),
                question => arrived(file.clone(), ShowSolver(file, question).into()),
            }),
            (Err(error), _) if location.is_python() && purpose == ReadAs::Maze => {
                Err(error.context(tr!("it defines no function move(game), and cannot be read as a maze")))
            }
            (shown, _) => shown,
        }
    };
    start_reading(commands, BackgroundJob::start(failure, read), &file_name)
}

fn start_reading(commands: &mut Commands, job: BackgroundJob, what: &str) -> Entity {
    commands.queue(job::cancel_all::<ReadsFile>);
    commands.queue(|world: &mut World| world.resource_mut::<Notices>().clear_failures());
    commands.spawn((job, JobLabel(tr!("Opening {what}…")), ReadsFile)).id()
}
