//! The browser's file picker. What is saved becomes a download, with no question asked.

use anyhow::{Result, bail};
use bevy::prelude::World;
use wasm_bindgen::prelude::*;

use super::{
    fault,
    place::{Handed, Place},
};
use crate::app::platform::wanted::{Answer, Finding, Purpose, Wanted};

pub const MAY_BE_MISSING: bool = false;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn pick() -> Result<JsValue, JsValue>;
}

pub fn prepare(
    _: &mut World,
    wanted: &Wanted,
    _: Option<&Place>,
) -> impl AsyncFnOnce() -> Result<Answer> + Send + use<> {
    let purpose = wanted.purpose.clone();
    async || {
        Ok(match purpose {
            Purpose::Open => match pick().await.map_err(fault)? {
                file if file.is_undefined() => Answer::Cancelled,
                file => Answer::Chosen(file.unchecked_into::<Handed>().into()),
            },
            Purpose::Save(name) => Answer::Chosen(Place::named(&name)),
            Purpose::Folder => Answer::Cancelled,
        })
    }
}

pub fn look(_: &Place, _: &str, _: &Wanted) -> Result<Finding> {
    bail!("a page has no folders")
}
