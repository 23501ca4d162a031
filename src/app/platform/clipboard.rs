use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiClipboard;

#[derive(SystemParam)]
pub struct Clipboard<'w>(Option<ResMut<'w, EguiClipboard>>);

impl Clipboard<'_> {
    pub fn text(&mut self) -> Option<String> {
        self.0.as_mut()?.get_text()
    }
}
