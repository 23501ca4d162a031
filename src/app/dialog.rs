//! The file dialog.

use bevy::prelude::Resource;
use bevy_egui::egui;
use egui_file_dialog::{DialogState, FileDialog};

use super::intent::{FileUse, Intent, Intents};

#[derive(Resource, Default)]
pub(super) struct Dialog {
    open: Option<(FileUse, FileDialog)>,
    /// Where the last file was, so that the next dialog starts there.
    folder: Option<std::path::PathBuf>,
}

impl Dialog {
    /// Asks for a file. One to be written is offered the name `stem`, with the usual extension.
    pub fn ask(&mut self, file_use: FileUse, stem: &str) {
        let (title, extension) = match file_use {
            FileUse::Dropped | FileUse::OpenReplay => ("Open a replay", None),
            FileUse::SaveReplay => ("Save the replay", Some("json")),
            FileUse::OpenMaze => ("Open a maze", None),
            FileUse::SaveMaze => ("Save the maze as .txt, .png, .matrix, .csv, .tsv, .json or .map", Some("txt")),
            FileUse::OpenLevel { .. } => ("Open a maze as a level", None),
            FileUse::SaveResults(extension) => ("Save the results as .csv or .json", Some(extension)),
            FileUse::Export(format) => ("Export as .gif, .mp4, .webm or .png", Some(format.extension())),
        };
        let mut dialog =
            FileDialog::new().title(title).show_search(false).anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO);
        if let Some(folder) = &self.folder {
            dialog = dialog.initial_directory(folder.clone());
        }
        match extension {
            Some(extension) => {
                dialog = dialog.default_file_name(&format!("{stem}.{extension}"));
                dialog.save_file();
            }
            None => dialog.pick_file(),
        }
        self.open = Some((file_use, dialog));
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn ui(&mut self, context: &egui::Context, intents: &mut Intents) {
        let Some((file_use, dialog)) = &mut self.open else { return };
        dialog.update(context);
        if let Some(path) = dialog.take_picked() {
            self.folder = path.parent().map(Into::into);
            intents.push(Intent::File(*file_use, path));
        }
        if *dialog.state() != DialogState::Open {
            self.open = None;
        }
    }
}
