//! The clipboard, which a browser may ask the user about, or refuse.

use anyhow::{Context, Result};
use bevy::prelude::World;
use wasm_bindgen::prelude::*;

use super::io_error;

#[wasm_bindgen(raw_module = "./clipboard.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = readText)]
    async fn read_text() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = copyLink)]
    async fn copy_link(link: &str) -> Result<(), JsValue>;
}

pub fn read(_: &mut World) -> impl AsyncFnOnce() -> Result<String> + Send + use<> {
    async || read_text().await.map_err(io_error)?.as_string().context(tr!("the clipboard holds no text"))
}

pub fn write_link(_: &mut World, link: &str) -> impl AsyncFnOnce() -> Result<()> + Send + use<> {
    let link = link.to_owned();
    async move || Ok(copy_link(&link).await.map_err(io_error)?)
}
