//! The browser's file picker. What is saved becomes a download, with no question asked.

use anyhow::{Result, bail};
use bevy::prelude::World;
use wasm_bindgen::prelude::*;

use super::{
    io_error,
    location::{Handed, Location},
};
use crate::app::platform::file_choice::{DialogAnswer, DialogOptions, DialogPurpose, PathInfo};

pub const MAY_BE_MISSING: bool = false;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn pick() -> Result<JsValue, JsValue>;
}

pub fn prepare(
    _: &mut World,
    options: &DialogOptions,
    _: Option<&Location>,
) -> impl AsyncFnOnce() -> Result<DialogAnswer> + Send + use<> {
    let purpose = options.purpose.clone();
    async || {
        Ok(match purpose {
            DialogPurpose::Open => match pick().await.map_err(io_error)? {
                file if file.is_undefined() => DialogAnswer::Cancelled,
                file => DialogAnswer::Chosen(file.unchecked_into::<Handed>().into()),
            },
            DialogPurpose::Save(name) => DialogAnswer::Chosen(Location::named(&name)),
            DialogPurpose::Folder => DialogAnswer::Cancelled,
        })
    }
}

pub fn inspect(_: &Location, _: &str, _: &DialogOptions) -> Result<PathInfo> {
    bail!(tr!("a page has no folders"))
}
