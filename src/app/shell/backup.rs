//! All that the user has stored, as one file that any Tailchaser can take in. That loses nothing which is there.

use std::{collections::BTreeMap, sync::Arc};

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tailchaser_snake::replay::Replay;

use crate::app::{
    core::{
        job::BackgroundJob,
        notices::{self, Notify},
        question::Question,
        requests::Request,
        settings::{Preferences, Settings},
    },
    editor::{self, Editor},
    files::{import::BackupOpened, save},
    platform::{
        Day, Platform,
        file_choice::{DialogOptions, DialogPurpose},
    },
    records::Records,
    tasks::writing::Contents,
};

const VERSION: u32 = 1;

pub fn plugin(app: &mut App) {
    app.add_observer(save_backup).add_observer(read).add_observer(restore);
}

#[derive(Event, Clone, Copy)]
pub struct SaveBackup;

#[derive(Serialize, Deserialize)]
struct Backup {
    tailchaser_backup: u32,
    /// As in their own file.
    settings: String,
    /// Each replay's text, by the name of its file.
    records: BTreeMap<String, String>,
    code: BTreeMap<String, editor::Contents>,
}

struct Checked {
    settings: Settings,
    records: Vec<(String, Replay)>,
    code: BTreeMap<String, editor::Contents>,
}

#[derive(Event, Clone)]
struct Restore {
    backup: Arc<Checked>,
    takes_settings: bool,
}

fn text_of(settings: &Settings, records: &Records, code: BTreeMap<String, editor::Contents>) -> Result<String> {
    let record = |(name, game): (String, &Replay)| {
        let mut text = Vec::new();
        game.write(&mut text)?;
        anyhow::Ok((name, String::from_utf8(text)?))
    };
    Ok(serde_json::to_string_pretty(&Backup {
        tailchaser_backup: VERSION,
        settings: toml::to_string(settings)?,
        records: records.by_name().map(record).collect::<Result<_>>()?,
        code,
    })?)
}

fn save_backup(
    _: On<SaveBackup>,
    settings: Res<Settings>,
    records: Res<Records>,
    editor: Res<Editor>,
    platform: Res<Platform>,
    mut commands: Commands,
) {
    let purpose = DialogPurpose::Save(format!("tailchaser-{}.json", Day::today()));
    let options = DialogOptions { title: tr!("Save a copy of your data"), purpose, extensions: vec!["json"] };
    let text = text_of(&settings, &records, editor.written(&platform)).context(tr!("Cannot save your data"));
    commands.queue(
        text.map_or_else(notices::failure, |text| save::save(options, Contents::Backup(text), |_| Request::NOTHING)),
    );
}

fn check(text: &str) -> Result<Checked> {
    #[derive(Deserialize)]
    struct Version {
        tailchaser_backup: u32,
    }

    let Version { tailchaser_backup } = serde_json::from_str(text).context(tr!("it is damaged"))?;
    ensure!(tailchaser_backup <= VERSION, tr!("a newer release wrote it: upgrade Tailchaser"));
    let Backup { settings, records, mut code, .. } = serde_json::from_str(text).context(tr!("it is damaged"))?;
    ensure!(
        code.values().all(|draft| draft.code.len() <= 2 * editor::MAX_CODE_BYTES),
        tr!("some of its code is too long")
    );
    // It may be someone else's copy.
    code.values_mut().for_each(|draft| draft.is_foreign = true);
    let record = |(name, text): (String, String)| anyhow::Ok((name, Replay::read(text.as_bytes())?));
    Ok(Checked {
        settings: toml::from_str(&settings).context(tr!("its settings are damaged"))?,
        records: records
            .into_iter()
            .map(record)
            .collect::<Result<_>>()
            .context(tr!("one of its records is damaged"))?,
        code,
    })
}

fn read(opened: On<BackupOpened>, mut commands: Commands) {
    let text = opened.0.clone();
    commands.spawn(BackgroundJob::start(tr!("Cannot bring that copy back"), async move || {
        let backup = Arc::new(check(&text)?);
        let (records, code) = (
            plural!(backup.records.len(), "{n} record", "{n} records"),
            plural!(backup.code.len(), "{n} program", "{n} programs"),
        );
        let detail = tr!(
            "It has {records}, {code} and your progress, which are added to what is here. Its settings replace these."
        );
        let restore = |takes_settings| Restore { backup: Arc::clone(&backup), takes_settings }.into();
        let replies = vec![
            (tr!("Bring it back"), restore(true)),
            (tr!("But keep my settings"), restore(false)),
            (tr!("Cancel"), Request::NOTHING),
        ];
        Ok(Question { headline: tr!("Bring this copy back?"), detail, replies }.into())
    }));
}

fn restore(
    asked: On<Restore>,
    mut settings: ResMut<Settings>,
    mut records: ResMut<Records>,
    mut editor: ResMut<Editor>,
    mut commands: Commands,
) {
    let (backup, own) = (&asked.backup, settings.clone());
    if asked.takes_settings {
        // These belong to this computer and its screen.
        let Preferences { capture_folder, full_screen, ui_scale_percent, plain_file_prompt, .. } =
            own.preferences.clone();
        let theirs = backup.settings.preferences.clone();
        let preferences = Preferences { capture_folder, full_screen, ui_scale_percent, plain_file_prompt, ..theirs };
        *settings = Settings {
            preferences,
            window_size: own.window_size,
            open_code: own.open_code.clone(),
            ..backup.settings.clone()
        };
    }
    settings.lessons_done = greatest(own.lessons_done, &backup.settings.lessons_done);
    settings.exercises_done = greatest(own.exercises_done, &backup.settings.exercises_done);
    settings.best_scores = greatest(own.best_scores, &backup.settings.best_scores);
    let better = backup.records.iter().filter(|(name, game)| records.offer_named(name, game)).count();
    let new = backup.code.iter().filter(|(key, contents)| editor.add((*key).clone(), (*contents).clone())).count();
    let (better, new) = (plural!(better, "{n} record", "{n} records"), plural!(new, "{n} program", "{n} programs"));
    commands.trigger(Notify::Success(tr!("Brought back {better}, {new} and your progress.")));
}

fn greatest<T: Ord + Copy>(mut own: BTreeMap<String, T>, other: &BTreeMap<String, T>) -> BTreeMap<String, T> {
    for (key, &value) in other {
        own.entry(key.clone()).and_modify(|own| *own = value.max(*own)).or_insert(value);
    }
    own
}
