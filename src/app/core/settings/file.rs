//! The settings file: versioned TOML in the platform's usual folder, written whole or not at all.

use std::io;

use anyhow::{Context, Result, anyhow, bail};
use bevy::prelude::Resource;
use tailchaser_common::files;
use toml::{Table, Value};

use super::Settings;
use crate::app::platform::location::Location;

const VERSION: i64 = 1;
/// Room for a best score on every size of board.
const MAX_BYTES: u64 = 4 << 20;

#[derive(Resource, Default)]
pub struct SettingsFile {
    /// `None` where the file is to be left alone.
    location: Option<Location>,
    /// The settings as this window last read or wrote them.
    stored: Settings,
}

enum ReadError {
    /// The file may be sound, so it stays where it is.
    Unusable(anyhow::Error),
    Damaged(String),
}

impl SettingsFile {
    /// The settings at `location`, or the defaults and something to tell the user.
    pub fn load(location: Option<Location>) -> (Self, Settings, Option<anyhow::Error>) {
        let Some(location) = location else { return (Self::default(), Settings::default(), None) };
        let (stored, usable, warning) = match read(&location) {
            Ok((_, settings)) => (settings, true, None),
            Err(ReadError::Unusable(error)) => (Settings::default(), false, Some(left_alone(error, &location))),
            Err(ReadError::Damaged(cause)) => match location.set_aside() {
                Ok(kept) => {
                    let warning = anyhow!(tr!("The settings were damaged ({cause}). They are kept as {kept}"));
                    (Settings::default(), true, Some(warning))
                }
                Err(error) => (Settings::default(), false, Some(left_alone(anyhow!(error).context(cause), &location))),
            },
        };
        (Self { location: usable.then_some(location), stored: stored.clone() }, stored, warning)
    }

    /// A write of what has changed since the last time, over the file as it is then. So a second window
    /// undoes nothing of the first, and keys that this release does not know stay.
    pub fn changes(&mut self, settings: &Settings) -> Option<impl FnOnce() -> Result<()> + Send + use<>> {
        let location = self.location.as_ref().filter(|_| *settings != self.stored)?.clone();
        let (before, after) = (std::mem::replace(&mut self.stored, settings.clone()), settings.clone());
        Some(move || write(&location, &before, &after).with_context(|| location.to_string()))
    }
}

fn left_alone(error: anyhow::Error, location: &Location) -> anyhow::Error {
    error.context(tr!("The settings in {location} are left alone, and nothing will be saved"))
}

fn read(location: &Location) -> Result<(Table, Settings), ReadError> {
    let bytes = match location.read(MAX_BYTES) {
        Ok(bytes) => bytes
            .ok_or_else(|| ReadError::Damaged(tr!("the file is over {megabytes} MB", megabytes = MAX_BYTES >> 20)))?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        Err(error) => return Err(ReadError::Unusable(error.into())),
    };
    let text = files::text(&bytes);
    let damaged = |error: toml::de::Error| {
        let line =
            error.span().map_or(1, |span| 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count());
        ReadError::Damaged(tr!("line {line}: {message}", message = error.message().trim()))
    };
    let table: Table = toml::from_str(&text).map_err(damaged)?;
    match table.get("version").and_then(Value::as_integer) {
        Some(newer) if newer > VERSION => Err(ReadError::Unusable(anyhow!(tr!("a newer release wrote them")))),
        _ => Ok((table, toml::from_str(&text).map_err(damaged)?)),
    }
}

fn write(location: &Location, before: &Settings, after: &Settings) -> Result<()> {
    let (mut table, _) = match read(location) {
        Ok(found) => found,
        Err(ReadError::Unusable(error)) => return Err(error),
        Err(ReadError::Damaged(cause)) => bail!(tr!("the file has been damaged since the start ({cause})")),
    };
    merge(&mut table, &Table::try_from(before)?, Table::try_from(after)?);
    table.insert("version".to_owned(), VERSION.into());
    Ok(location.keep(&toml::to_string(&table)?)?)
}

/// Puts into `file` whatever differs between `before` and `after`.
fn merge(file: &mut Table, before: &Table, after: Table) {
    file.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    for (key, value) in after.into_iter().filter(|(key, value)| before.get(key) != Some(value)) {
        match (file.get_mut(&key), value) {
            (Some(Value::Table(file)), Value::Table(after)) => {
                merge(file, before.get(&key).and_then(Value::as_table).unwrap_or(&Table::new()), after);
            }
            (_, value) => _ = file.insert(key, value),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::{
        fs,
        path::{Path, PathBuf},
    };

    use tailchaser_grid::{Cell, Grid};
    use tailchaser_render::scene::{Overlay, Theme};
    use tailchaser_snake::playthrough::Speed;

    use super::*;
    use crate::app::core::settings::board_key;

    const VERSION_1: &str = include_str!("../../../../tests/fixtures/settings-v1.toml");

    fn load(path: &Path) -> (SettingsFile, Settings, Option<anyhow::Error>) {
        SettingsFile::load(Some(Location::named(path.to_str().unwrap())))
    }

    fn save(file: &mut SettingsFile, settings: &Settings) {
        file.changes(settings).map(|write| write()).transpose().unwrap();
    }

    fn folder_with(text: &str) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        fs::write(&path, text).unwrap();
        (folder, path)
    }

    #[test]
    fn version_1_opens_whole_however_an_editor_saved_it() {
        for text in [VERSION_1.to_owned(), format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))] {
            let (_folder, path) = folder_with(&text);
            let (_, settings, warning) = load(&path);
            assert!(warning.is_none());
            assert_eq!((settings.watching_speed, settings.preferences.palette), (Speed::Max, Theme::ColourBlind));
            let mut written: Table = VERSION_1.parse().unwrap();
            written.remove("version");
            written["overlays"].as_table_mut().unwrap().insert("why".to_owned(), true.into());
            assert_eq!(Table::try_from(&settings).unwrap(), written);
        }
    }

    #[test]
    fn the_key_of_a_level_never_changes() {
        let mut grid = Grid::open("4x3".parse().unwrap());
        assert_eq!(board_key(&grid), "4x3");
        grid.set_wall(Cell::new(1, 2), true);
        assert_eq!(board_key(&grid), "4x3-ed74208a");
    }

    #[test]
    fn a_damaged_file_is_set_aside_and_never_over_another() {
        let (folder, path) = folder_with("");
        for (number, text) in [(1, "version = 1\nsize = \"2x2\""), (2, "effort = 3\n[overl")] {
            fs::write(&path, text).unwrap();
            let (mut file, mut settings, warning) = load(&path);
            assert!(warning.unwrap().to_string().contains("line 2"));
            assert_eq!(settings, Settings::default());
            settings.overlays.set(Overlay::Tour, true);
            save(&mut file, &settings);
            let kept = folder.path().join(format!("settings.damaged-{number}.toml"));
            assert_eq!(fs::read_to_string(kept).unwrap(), text);
            assert_eq!(load(&path).1, settings);
        }
    }

    #[test]
    fn a_newer_file_is_left_alone() {
        let (_folder, path) = folder_with("version = 2\nsize = [1, 2]");
        let (mut file, mut settings, warning) = load(&path);
        assert!(format!("{:#}", warning.unwrap()).contains("newer release"));
        settings.overlays.set(Overlay::Tour, true);
        save(&mut file, &settings);
        assert_eq!(fs::read_to_string(path).unwrap(), "version = 2\nsize = [1, 2]");
    }

    #[test]
    fn a_choice_that_is_taken_back_leaves_the_file() {
        let (_folder, path) = folder_with("[preferences]\ncapture_folder = 'clips'\nside_panel_folded = true");
        let (mut file, settings, _) = load(&path);
        assert_ne!(settings, Settings::default());
        save(&mut file, &Settings::default());
        assert_eq!(load(&path).1, Settings::default());
    }

    #[test]
    fn two_windows_keep_each_others_changes() {
        let (_folder, path) = folder_with("later_key = true");
        let [(mut first_file, mut first, _), (mut second_file, mut second, _)] = [(); 2].map(|()| load(&path));
        first.preferences.palette = Theme::Light;
        first.play.size = "9x9".parse().unwrap();
        first.lessons_done.insert("bfs".to_owned(), true);
        save(&mut first_file, &first);
        second.lessons_done.insert("tour".to_owned(), true);
        second.preferences.countdown = false;
        second.preferences.volume_percent = Some(7);
        save(&mut second_file, &second);

        let both = load(&path).1;
        assert_eq!((both.preferences.palette, both.preferences.countdown), (Theme::Light, false));
        assert_eq!((both.play.size.width(), both.preferences.volume_percent), (9, Some(7)));
        assert_eq!(Vec::from_iter(both.lessons_done.keys()), ["bfs", "tour"]);
        assert!(fs::read_to_string(path).unwrap().contains("later_key = true"));
    }
}
