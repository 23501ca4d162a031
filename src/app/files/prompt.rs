//! A plain way to name a file, for a system with no dialog of its own.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, Key, Modal, RichText, ScrollArea, TextEdit, Ui};

use crate::app::{
    core::{activity::Activity, frame::FrameSystems, job::Job, question::Question, requests::Requests},
    platform::{
        HAS_FOLDERS,
        file_choice::{DialogAnswer, DialogOptions, DialogPurpose, PathInfo},
        file_dialog,
        location::Location,
    },
    ui::{double_click, fields::select_start, theme},
};

pub fn plugin(app: &mut App) {
    if HAS_FOLDERS {
        app.add_systems(Update, take_path_info.run_if(resource_exists::<Prompt>).in_set(FrameSystems::Input));
    }
}

/// It exists while the prompt is open.
#[derive(Resource)]
pub struct Prompt {
    options: DialogOptions,
    folder: Location,
    listed: Vec<String>,
    typed: String,
    error: Option<String>,
    job: Option<Job<PathInfo>>,
}

impl Prompt {
    pub fn new(options: DialogOptions, folder: Option<Location>) -> Self {
        let typed = if let DialogPurpose::Save(name) = &options.purpose { name.clone() } else { String::new() };
        let folder = folder.unwrap_or_else(|| Location::named("."));
        let mut prompt = Self { options, folder, listed: Vec::new(), typed, error: None, job: None };
        prompt.inspect("");
        prompt
    }

    fn inspect(&mut self, name: &str) {
        let (folder, name, options) = (self.folder.clone(), name.to_owned(), self.options.clone());
        self.job = Some(Job::start(async move || file_dialog::inspect(&folder, &name, &options)));
    }
}

fn take_path_info(
    mut prompt: ResMut<Prompt>,
    mut requests: ResMut<Requests>,
    mut activity: ResMut<Activity>,
    mut commands: Commands,
) {
    activity.moves_if(prompt.job.is_some());
    let Some(info) = prompt.job.as_mut().and_then(Job::poll) else { return };
    (prompt.job, prompt.error) = (None, None);
    let is_saving = matches!(prompt.options.purpose, DialogPurpose::Save(_));
    match info {
        Err(error) => prompt.error = Some(format!("{error:#}")),
        Ok(PathInfo { location, listed: None, exists: true }) if is_saving => {
            let detail = tr!("{name} exists, and what it holds would be lost.", name = location.file_name());
            let replace = (tr!("Replace it"), DialogAnswer::Chosen(location).into());
            let replies = vec![(tr!("Keep it"), DialogAnswer::Cancelled.into()), replace];
            commands.remove_resource::<Prompt>();
            requests.send(Question { headline: tr!("Replace that file?"), detail, replies });
        }
        Ok(PathInfo { location, listed: None, .. }) => requests.send(DialogAnswer::Chosen(location)),
        Ok(PathInfo { location: folder, listed: Some(listed), .. }) => {
            // What was typed is used up if it named this folder, and stays if it is a file's name to be.
            if !is_saving || prompt.typed.contains(['/', '~']) || prompt.typed == folder.file_name() {
                prompt.typed.clear();
            }
            (prompt.folder, prompt.listed) = (folder, listed);
        }
    }
}

pub fn prompt_ui(InMut(ui): InMut<Ui>, mut prompt: If<ResMut<Prompt>>, mut requests: ResMut<Requests>) {
    let room = ui.ctx().viewport_rect().size();
    let shown = Modal::new("file prompt".into()).frame(theme::dialog_frame(ui.ctx())).show(ui.ctx(), |ui| {
        ui.set_width((room.x - 60.0).min(520.0));
        ui.add(egui::Label::new(RichText::new(prompt.options.title).size(17.0)).truncate());
        ui.add(egui::Label::new(RichText::new(prompt.folder.to_string()).weak()).truncate());
        list_ui(ui, &mut prompt, (room.y - 210.0).clamp(24.0, 300.0));
        name_ui(ui, &mut prompt, &mut requests);
    });
    requests.send_if(shown.should_close(), DialogAnswer::Cancelled);
}

fn list_ui(ui: &mut Ui, prompt: &mut Prompt, height: f32) {
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().id_salt(&prompt.folder).max_height(height).min_scrolled_height(height);
        list.auto_shrink(false).show_rows(ui, ui.spacing().interact_size.y, prompt.listed.len(), |ui, rows| {
            for name in &prompt.listed[rows] {
                let entry = ui.add(Button::selectable(*name == prompt.typed, name).truncate());
                // A folder opens at the first click, and another list then stands in its place.
                double_click::allow(ui, &entry, (&prompt.folder, name));
                clicked = entry.clicked().then(|| (name.clone(), entry.double_clicked())).or(clicked.take());
            }
        });
    });
    match clicked {
        Some((name, twice)) if twice || name.ends_with('/') => prompt.inspect(&name),
        Some((name, _)) => prompt.typed = name,
        None => {}
    }
}

fn name_ui(ui: &mut Ui, prompt: &mut Prompt, requests: &mut Requests) {
    let field =
        TextEdit::singleline(&mut prompt.typed).hint_text(tr!("a name or a whole path")).desired_width(f32::INFINITY);
    let label = ui.weak(tr!("Name"));
    let field = ui.add(field.margin(egui::vec2(6.0, 4.0))).labelled_by(label.id);
    double_click::allow(ui, &field, tr!("Name"));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
        let stem = prompt.typed.rsplit_once('.').map_or(&*prompt.typed, |(stem, _)| stem);
        select_start(ui, field.id, stem);
    }
    if let Some(error) = &prompt.error {
        ui.add(egui::Label::new(RichText::new(error).small().color(ui.visuals().error_fg_color)).truncate());
    }
    let verb = match prompt.options.purpose {
        DialogPurpose::Open => tr!("Open"),
        DialogPurpose::Save(_) => tr!("Save"),
        DialogPurpose::Folder => tr!("Choose"),
    };
    ui.horizontal(|ui| {
        if ui.add(Button::new(verb).selected(true)).clicked() || is_entered {
            if matches!(prompt.options.purpose, DialogPurpose::Folder) && prompt.typed.is_empty() {
                requests.send(DialogAnswer::Chosen(prompt.folder.clone()));
            } else {
                prompt.inspect(&prompt.typed.clone());
            }
        }
        requests.send_if(ui.button(tr!("Cancel")).clicked(), DialogAnswer::Cancelled);
    });
}
