//! Saving the maze, and asking before an edited one is lost.

use anyhow::Context;
use bevy::prelude::*;
use tailchaser_common::words::paragraph;
use tailchaser_maze::Format;
use tailchaser_render::export::{Paper, Worksheet};

use super::{MODE, document::Document, lessons::GoTo, session::MazeSession};
use crate::app::{
    core::{
        keys::{self, Shortcut},
        notices::Notices,
        question::Question,
        quit::{self, Quit},
        requests::Request,
    },
    files::save,
    platform::{
        CONFIRMS_SAVING,
        file_choice::{DialogOptions, DialogPurpose},
    },
    tasks::writing::Contents,
};

/// With what waits for the maze to be saved, if anything does.
#[derive(Event, Clone)]
pub struct SaveMaze(Option<Request>);

pub const SAVE: Shortcut<SaveMaze> = Shortcut::new("Ctrl+S", msgid!("Save the maze"), SaveMaze(None));

#[derive(Event, Clone, Copy)]
pub struct SaveWorksheet;

/// A file holds all of this version of the maze.
#[derive(Event, Clone)]
struct Saved {
    version: u64,
    name: String,
    waiting: Option<Request>,
}

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, msgid!("Files")).key(SAVE);
    app.add_observer(save).add_observer(save_worksheet).add_observer(note_saved);
    // The later guard asks first.
    quit::guard(app, ask_about_set_aside);
    quit::guard(app, |In(quit): In<Quit>, session: Single<&MazeSession>| ask_first(&session.editor, quit));
}

/// The question to ask before `loss` goes ahead, if the maze on show has changes that are in no file.
pub fn ask_first(document: &Document, loss: impl Into<Request>) -> Option<Question> {
    let loss = loss.into();
    let (headline, detail, [save, go_on]) = match document.source.downloaded_version == Some(document.version()) {
        false => (
            tr!("Save your maze first?"),
            tr!("It has changes that are in no file."),
            [tr!("Save…"), tr!("Don't save")],
        ),
        true => (
            tr!("Is your maze in your downloads?"),
            tr!("A browser does not tell a page whether a download was kept or cancelled."),
            [tr!("Download again…"), tr!("It is there")],
        ),
    };
    let replies = vec![(save, SaveMaze(Some(loss.clone())).into()), (go_on, loss), (tr!("Cancel"), Request::NOTHING)];
    document.has_unsaved_changes().then(|| Question { headline, detail: detail.to_owned(), replies })
}

fn ask_about_set_aside(In(quit): In<Quit>, session: Single<&MazeSession>) -> Option<Question> {
    let mut question = ask_first(&session.set_aside.as_ref()?.editor, quit)?;
    question.detail = paragraph([tr!("A lesson has put it aside."), &question.detail]);
    question.replies.first_mut()?.1 = Request::from(GoTo(None)).then(SaveMaze(Some(quit.into())));
    Some(question)
}

fn save(asked: On<SaveMaze>, session: Single<&MazeSession>, mut commands: Commands) {
    let dialog = DialogOptions {
        title: tr!("Save the maze as .txt, .png, .matrix, .csv, .tsv, .json or .map"),
        purpose: DialogPurpose::Save(format!("{}.txt", session.name())),
        extensions: Format::ALL.iter().map(|format| format.extension()).collect(),
    };
    // What waits is for the editor's maze, even while a script's is on show.
    if let Some(maze) = session.script_maze().filter(|_| asked.0.is_none()) {
        return commands.queue(save::save(dialog, Contents::Maze(maze.clone()), |_| Request::NOTHING));
    }
    let (maze, version, waiting) = (session.editor.maze().clone(), session.editor.version(), asked.0.clone());
    commands.queue(save::save(dialog, Contents::Maze(maze), move |location| {
        Saved { version, name: location.stem(), waiting: waiting.clone() }.into()
    }));
}

fn save_worksheet(
    _: On<SaveWorksheet>,
    session: Single<&MazeSession>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let Some(generator) = session.catalog.generators().get(session.recipe.generator).cloned() else { return };
    let (maze, solver) = (session.recipe.options, session.solver().clone());
    let purpose = DialogPurpose::Save(format!("worksheet-{}-{}.pdf", solver.name(), maze.size));
    let sheet = Worksheet { count: 4, generator, maze, solver, search: session.options, paper: Paper::A4 };
    if notices.report(sheet.mazes().context(tr!("Cannot make that worksheet"))).is_some() {
        let dialog = DialogOptions { title: tr!("Save the worksheet as .pdf"), purpose, extensions: vec!["pdf"] };
        commands.queue(save::save(dialog, Contents::Worksheet(sheet), |_| Request::NOTHING));
    }
}

/// A maze that is still not known to be saved is asked about again.
fn note_saved(saved: On<Saved>, mut session: Single<&mut MazeSession>, mut commands: Commands) {
    if session.editor.version() != saved.version {
        return;
    }
    if CONFIRMS_SAVING {
        session.editor.mark_saved();
    } else {
        session.editor.source.downloaded_version = Some(saved.version);
    }
    session.editor.source.name.clone_from(&saved.name);
    if let Some(loss) = saved.waiting.clone() {
        commands.queue(ask_first(&session.editor, loss.clone()).map_or(loss, Request::from));
    }
}
