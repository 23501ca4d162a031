//! Saving the maze, and asking before an edited one is lost.

use anyhow::Result;
use bevy::prelude::*;

use super::{MODE, study::Study};
use crate::{
    app::{
        core::{
            keys::{self, Shortcut},
            question::Question,
            quit::{self, Quit},
            requests::{Askable, Request},
        },
        files::save::{self, Saveable},
        platform::wanted::{Kind, Purpose, Wanted},
    },
    maze::{Format, Maze},
};

#[derive(Event, Clone, Copy)]
pub struct SaveMaze;

pub const SAVE: Shortcut<SaveMaze> = Shortcut::new("Ctrl+S", "Save the maze", SaveMaze);

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, "Files").key(SAVE);
    app.add_observer(|_: On<SaveMaze>, mut commands: Commands| commands.queue(save_and(Request::nothing())));
    quit::guard(app, |In(quit): In<Quit>, study: Single<&Study>| ask_first(&study, quit));
}

/// The question to ask before `loss` goes ahead, if the maze has changes that are in no file.
pub fn ask_first(study: &Study, loss: impl Askable + Copy) -> Option<Question> {
    study.editor.has_unsaved_changes().then(|| Question {
        headline: "Save your maze first?",
        detail: "It has changes that are in no file.".to_owned(),
        replies: vec![("Save…", save_and(loss.into())), ("Don't save", loss.into()), ("Cancel", Request::nothing())],
    })
}

/// `next` follows only if the file holds all of the maze as it is by then.
fn save_and(next: Request) -> Request {
    Request::new(|world| {
        let Ok((entity, study)) = world.query::<(Entity, &Study)>().single(world) else { return };
        let (maze, version) = (study.editor.maze().clone(), study.editor.version());
        let wanted = Wanted {
            title: "Save the maze as .txt, .png, .matrix, .csv, .tsv, .json or .map",
            purpose: Purpose::Save(format!("{}.txt", study.name)),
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

    fn encode(&self, file_name: &str, bytes: &mut Vec<u8>) -> Result<Option<String>> {
        let format = Format::for_path(file_name.as_ref())?;
        self.write(bytes, format)?;
        Ok(self.lost_in(format).map(|lost| lost.to_string()))
    }
}

fn note_saved(entity: Entity, version: u64, name: String, next: Request) -> Request {
    Request::new(move |world| {
        if let Some(mut study) = world.get_mut::<Study>(entity).filter(|study| study.editor.version() == version) {
            study.editor.mark_saved();
            study.name = name;
            next.apply(world);
        }
    })
}
