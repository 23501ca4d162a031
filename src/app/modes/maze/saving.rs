//! Saving the maze, and asking before an edited one is lost.

use anyhow::Result;
use bevy::prelude::*;
use tailchaser_maze::{Format, Maze};

use super::{MODE, document::Document, study::Study};
use crate::app::{
    core::{
        keys::{self, Shortcut},
        question::Question,
        quit::{self, Quit},
        requests::{Askable, Request},
    },
    files::save::{self, Saveable},
    platform::{
        CONFIRMS_SAVING,
        wanted::{Kind, Purpose, Wanted},
    },
};

#[derive(Event, Clone, Copy)]
pub struct SaveMaze;

pub const SAVE: Shortcut<SaveMaze> = Shortcut::new("Ctrl+S", "Save the maze", SaveMaze);

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, "Files").key(SAVE);
    app.add_observer(|_: On<SaveMaze>, mut commands: Commands| commands.queue(save_then(|_| Request::nothing())));
    // The later guard asks first.
    quit::guard(app, ask_about_set_aside);
    quit::guard(app, |In(quit): In<Quit>, study: Single<&Study>| ask_first(&study.editor, quit));
}

/// The question to ask before `loss` goes ahead, if the maze on show has changes that are in no file.
pub fn ask_first(document: &Document, loss: impl Askable + Copy) -> Option<Question> {
    let (headline, detail, [save, go_on]) = match document.source.downloaded_version == Some(document.version()) {
        false => ("Save your maze first?", "It has changes that are in no file.", ["Save…", "Don't save"]),
        true => (
            "Is your maze in your downloads?",
            "A browser does not tell a page whether a download was kept or cancelled.",
            ["Download again…", "It is there"],
        ),
    };
    let replies = vec![(save, save_and(loss)), (go_on, loss.into()), ("Cancel", Request::nothing())];
    document.has_unsaved_changes().then(|| Question { headline, detail: detail.to_owned(), replies })
}

fn ask_about_set_aside(In(quit): In<Quit>, study: Single<(Entity, &Study)>) -> Option<Question> {
    let (entity, study) = *study;
    let mut question = ask_first(&study.set_aside.as_ref()?.editor, quit)?;
    question.detail = format!("A lesson has put it aside. {}", question.detail);
    let animation =
        move |world: &mut World| world.get_mut::<Study>(entity).into_iter().for_each(|mut study| study.close_lesson());
    question.replies.first_mut()?.1 = Request::new(animation).then(save_and(quit));
    Some(question)
}

/// A maze that is still not known to be saved is asked about again.
fn save_and(loss: impl Askable + Copy) -> Request {
    save_then(move |document| ask_first(document, loss).map_or(loss.into(), Request::from))
}

/// `next` follows only if the file holds all of the maze as it is by then.
fn save_then(next: impl FnOnce(&Document) -> Request + Send + Sync + 'static) -> Request {
    Request::new(|world| {
        let Ok((entity, study)) = world.query::<(Entity, &Study)>().single(world) else { return };
        let (maze, version) = (study.editor.maze().clone(), study.editor.version());
        let wanted = Wanted {
            title: "Save the maze as .txt, .png, .matrix, .csv, .tsv, .json or .map",
            purpose: Purpose::Save(format!("{}.txt", study.name())),
            kinds: vec![Kind {
                name: "Mazes",
                extensions: Format::ALL.iter().map(|format| format.extension()).collect(),
            }],
        };
        save::save(wanted, maze, move |place| note_saved(entity, version, place.stem(), next)).apply(world);
    })
}

impl Saveable for Maze {
    const NAME: &str = "the maze";

    fn encode(&self, file_name: &str, bytes: &mut Vec<u8>) -> Result<()> {
        Ok(self.write(bytes, Format::for_path(file_name.as_ref())?)?)
    }

    fn loss(&self, file_name: &str) -> Option<String> {
        Some(self.lost_in(Format::for_path(file_name.as_ref()).ok()?)?.to_string())
    }
}

fn note_saved(
    entity: Entity,
    version: u64,
    name: String,
    next: impl FnOnce(&Document) -> Request + Send + Sync + 'static,
) -> Request {
    Request::new(move |world| {
        let Some(mut study) = world.get_mut::<Study>(entity).filter(|study| study.editor.version() == version) else {
            return;
        };
        if CONFIRMS_SAVING {
            study.editor.mark_saved();
        } else {
            study.editor.source.downloaded_version = Some(version);
        }
        study.editor.source.name = name;
        next(&study.editor).apply(world);
    })
}
