//! The clipboard. Each function returns what a job is to wait for, since a browser answers only later.

use anyhow::{Context, Result};
use bevy::prelude::World;
use bevy_egui::EguiClipboard;

pub fn read(world: &mut World) -> impl AsyncFnOnce() -> Result<String> + Send + use<> {
    let text = world.get_resource_mut::<EguiClipboard>().and_then(|mut clipboard| clipboard.get_text());
    async || text.context(tr!("the clipboard holds no text"))
}

pub fn write_link(world: &mut World, link: &str) -> impl AsyncFnOnce() -> Result<()> + Send + use<> {
    let written = world.get_resource_mut::<EguiClipboard>().map(|mut clipboard| clipboard.set_text(link));
    async move || written.context(tr!("there is no clipboard"))
}
