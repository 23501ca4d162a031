//! The game as a file: a replay, a recording or an export.

use bevy::prelude::*;

use super::{
    MODE,
    session::{Seen, SnakeReadOnly},
};
use crate::{
    app::{
        board::{overlays::Gathered, viewport::Gliding},
        capture::subject::{ClipChoices, Filming, StartExport},
        core::keys::{self, Shortcut},
        files::save::{self, Contents},
        platform::dialog::{Kind, Purpose, Wanted},
    },
    export::{Caption, Export, Shot, SnakeOptions, SnakeShot},
    game::Outcome,
    scene::{Overlays, PixelSize},
};

#[derive(Event, Clone, Copy)]
pub struct SaveReplay;

pub const SAVE: Shortcut<SaveReplay> = Shortcut::new("Ctrl+S", "Save the replay", SaveReplay);

pub fn plugin(app: &mut App) {
    keys::bind(app, MODE, "Files").key(SAVE);
    app.add_observer(save_replay);
}

fn file_stem(seen: Seen) -> String {
    format!("snake-{}-seed-{}", seen.present().position().size(), seen.present().seed())
}

fn save_replay(_: On<SaveReplay>, snake: Single<SnakeReadOnly>, mut commands: Commands) {
    let (replay, name) = (snake.seen().replay().into_owned(), format!("{}.json", file_stem(snake.seen())));
    let kinds = vec![Kind { name: "Replays", extensions: vec!["json"] }];
    commands.queue(save::save(Wanted { title: SAVE.what, purpose: Purpose::Save(name), kinds }, move |place| {
        let mut bytes = Vec::new();
        replay.write(&mut bytes)?;
        Ok(Contents { bytes, then: save::saved("the replay", place) })
    }));
}

pub struct Game;

fn seen(subject: EntityRef<'_>) -> Option<Seen<'_>> {
    Some(subject.get_components::<SnakeReadOnly>().ok()?.seen())
}

impl Filming for Game {
    fn file_stem(&self, subject: EntityRef) -> Option<String> {
        seen(subject).map(file_stem)
    }

    fn moves(&self, subject: EntityRef) -> Option<u64> {
        Some(seen(subject)?.replay().move_count())
    }

    fn clip_size(&self, subject: EntityRef, choices: &ClipChoices) -> Option<PixelSize> {
        let size = seen(subject)?.board.position().size();
        Some(SnakeShot::picture_size(size, choices.options.cell_pixels, choices.caption, choices.format))
    }

    fn shot(&self, subject: EntityRef, choices: &ClipChoices) -> Option<Box<dyn Shot>> {
        let seen = seen(subject)?;
        Some(Box::new(SnakeShot {
            position: seen.board.position().clone(),
            glide: **subject.get::<Gliding>()?,
            overlays: Overlays::clone(subject.get::<Gathered>()?),
            palette: choices.options.palette,
            caption: choices.caption.then(|| caption(seen)),
        }))
    }

    fn export(&self, subject: EntityRef, choices: &ClipChoices) -> Option<StartExport> {
        let snake = subject.get_components::<SnakeReadOnly>().ok()?;
        let (replay, catalog) = (snake.seen().replay().into_owned(), snake.session.setup.catalog.clone());
        let (from, to) = snake.subject.range.unzip();
        let shown =
            SnakeOptions { from: from.unwrap_or(0), to, caption: choices.caption, overlays: snake.overlays.choice };
        Some(Box::new(move |options, place| Export::replay(replay, &catalog, shown, options, place)))
    }
}

/// It names whoever chose the move that is on show.
fn caption(seen: Seen) -> Caption {
    let (replay, is_past) = (seen.replay(), seen.session.is_reviewing());
    let recorded = replay.player_at(seen.board.position().moves()).filter(|_| is_past || seen.session.opened);
    Caption {
        player: recorded.map_or(seen.present().player().name(), |switch| &switch.name).to_owned(),
        outcome: if is_past { Outcome::Unfinished } else { seen.present().outcome() },
    }
}
