//! The settings that the user can change.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Label, RichText, Slider, Ui};
use tailchaser_render::scene::Theme;

use super::dialogs::{Dialog, ToggleDialog};
use crate::app::{core::requests::Request, files::open::OpenFile};
use crate::app::{
    core::{
        job::BackgroundJob,
        keys::Shortcut,
        language::ChooseLanguage,
        requests::{self, Requests},
        settings::{Preferences, SetPreferences, Settings},
    },
    files::choose::ChooseFile,
    platform::{
        HAS_FOLDERS, Platform, captures,
        file_choice::{DialogOptions, DialogPurpose},
        file_dialog,
        location::Location,
    },
    sound::{MUTE, TryVolume},
    ui::{
        fields::{picker_ui, slider_row_ui},
        widgets::section_ui,
    },
};
use crate::language::Language;

const SCALE_STEP: u16 = 25;
const WIDTH: f32 = 330.0;

#[derive(Event, Clone, Copy)]
pub struct ToggleFullScreen;

pub const FULL_SCREEN: Shortcut<ToggleFullScreen> = Shortcut::new("F11", msgid!("Full screen"), ToggleFullScreen);

/// Where captures go unless the user chooses, to show them.
#[derive(Event, Resource, Clone, Default)]
pub struct UsualFolder(String);

#[derive(Event, Clone)]
struct SetCaptureFolder(Location);

pub fn plugin(app: &mut App) {
    let find = async || Ok(UsualFolder(captures::usual_folder().to_string()).into());
    app.world_mut().spawn(BackgroundJob::start(tr!("Cannot find a folder for pictures"), find));
    app.init_resource::<UsualFolder>().add_observer(requests::store::<UsualFolder>);
    app.add_observer(|asked: On<SetCaptureFolder>, mut settings: ResMut<Settings>| {
        settings.preferences.capture_folder = Some(asked.0.to_string())
    });
    app.add_observer(|_: On<ToggleFullScreen>, mut settings: ResMut<Settings>| {
        settings.preferences.full_screen ^= true
    });
}

/// The other languages' names are in a menu, so that the site fetches no font for them until it is opened.
fn language_ui(ui: &mut Ui, requests: &mut Requests) {
    picker_ui(
        ui,
        tr!("Language"),
        Language::current().name(),
        tr!("The language of the window, its lessons and its clips"),
        |ui| {
            requests.send_if(ui.button(tr!("As the system")).clicked(), ChooseLanguage(None));
            for language in Language::all() {
                let item = ui.selectable_label(language == Language::current(), language.name());
                requests.send_if(item.clicked(), ChooseLanguage(Some(language)));
            }
        },
    );
}

pub fn settings_ui(
    InMut(ui): InMut<Ui>,
    settings: Res<Settings>,
    platform: Res<Platform>,
    usual: Res<UsualFolder>,
    mut requests: ResMut<Requests>,
) {
    let mut new = settings.preferences.clone();
    ui.set_width(WIDTH.min(ui.ctx().viewport_rect().width() - 64.0));
    language_ui(ui, &mut requests);
    section_ui(ui, tr!("Look"));
    ui.horizontal_wrapped(|ui| {
        Theme::ALL.into_iter().for_each(|(theme, name)| _ = ui.selectable_value(&mut new.palette, theme, tr!(name)))
    });
    ui.horizontal_wrapped(|ui| {
        let percent = (100.0 * new.ui_scale()).round() as u16;
        for (text, scaled) in [(tr!("Smaller"), percent - SCALE_STEP), (tr!("Larger"), percent + SCALE_STEP)] {
            if ui.add_enabled(Preferences::UI_SCALES.contains(&scaled), Button::new(text)).clicked() {
                new.ui_scale_percent = scaled;
            }
        }
        ui.weak(tr!("Panels at {percent}%"));
    });
    if platform.has_full_screen {
        ui.checkbox(&mut new.full_screen, tr!("Full screen")).on_hover_text(FULL_SCREEN.tooltip());
    }

    let mut is_calm = new.is_calm();
    if ui
        .checkbox(&mut is_calm, tr!("Reduce motion"))
        .on_hover_text(tr!("No sparks, shaking, gaping or swallowing"))
        .changed()
    {
        new.reduce_motion = Some(is_calm);
    }

    section_ui(ui, tr!("Sound"));
    let is_volume_chosen = volume_ui(ui, &mut new);

    section_ui(ui, tr!("Playing by hand"));
    ui.checkbox(&mut new.speed_rises_with_length, tr!("Speed rises with length"))
        .on_hover_text(tr!("By 2% for each food, up to two and a half times the chosen speed"));
    ui.checkbox(&mut new.countdown, tr!("Count down after a pause"));

    if HAS_FOLDERS {
        section_ui(ui, tr!("Pictures and clips go to"));
        capture_folder_ui(ui, &mut new.capture_folder, &usual.0, &mut requests);
    }
    if file_dialog::MAY_BE_MISSING {
        ui.checkbox(&mut new.plain_file_prompt, tr!("Ask for files without the system's dialog"));
    }
    section_ui(ui, tr!("Your records, progress, settings and code"));
    ui.horizontal_wrapped(|ui| {
        requests.send_if(ui.button(tr!("Save a copy…")).clicked(), super::backup::SaveBackup);
        let restore = Request::from(ToggleDialog(Dialog::Settings)).then(OpenFile);
        requests.send_if(ui.button(tr!("Bring a copy back…")).clicked(), restore);
    });
    if platform.settings.is_none() {
        ui.add_space(5.0);
        ui.weak(tr!("Nothing can be stored here, so settings and records last only until you leave."));
    }
    requests.send_if(new != settings.preferences, SetPreferences(new));
    requests.send_if(is_volume_chosen, TryVolume);
    ui.add_space(8.0);
    requests.send_if(ui.button(tr!("About Tailchaser")).clicked(), ToggleDialog(Dialog::About));
}

/// It says whether the user has just settled on a volume.
fn volume_ui(ui: &mut Ui, new: &mut Preferences) -> bool {
    let mut percent = new.volume_percent.unwrap_or(Preferences::USUAL_VOLUME_PERCENT);
    let shown = format!("{percent}%");
    let slider = slider_row_ui(ui, tr!("Volume"), Slider::new(&mut percent, 0..=100).step_by(5.0), &shown);
    if slider.changed() {
        (new.volume_percent, new.muted) = (Some(percent), false);
    }
    ui.checkbox(&mut new.muted, tr!("Mute")).on_hover_text(MUTE.tooltip());
    slider.drag_stopped() || (slider.changed() && !slider.dragged())
}

fn capture_folder_ui(ui: &mut Ui, folder: &mut Option<String>, usual: &str, requests: &mut Requests) {
    ui.add(Label::new(RichText::new(folder.as_deref().unwrap_or(usual))).wrap());
    ui.horizontal_wrapped(|ui| {
        let title = tr!("Choose where pictures and clips go");
        let options = DialogOptions { title, purpose: DialogPurpose::Folder, extensions: Vec::new() };
        requests.send_if(ui.button(tr!("Choose a folder…")).clicked(), ChooseFile::new(options, SetCaptureFolder));
        if ui.add_enabled(folder.is_some(), Button::new(tr!("Use the usual one"))).clicked() {
            *folder = None;
        }
    });
}
