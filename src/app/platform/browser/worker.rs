//! A worker's end of a task.

use std::panic;

use anyhow::Result;
use tailchaser_common::progress::Progress;
use wasm_bindgen::prelude::*;

use crate::{
    app::platform::work::{Portable, Task},
    language::Language,
};

type Server = dyn Fn(String, Vec<u8>) -> Result<Vec<u8>, JsError>;

#[wasm_bindgen(raw_module = "./tasks.js")]
extern "C" {
    #[wasm_bindgen(js_name = serve)]
    fn serve_with(server: &Closure<Server>);
    #[wasm_bindgen(js_name = noteProgress)]
    fn note_progress(added: f64, total: f64);
    #[wasm_bindgen(js_name = noteCrash)]
    fn note_crash(cause: &str);
}

/// From now on, hands each task's name and input to `run`.
pub fn serve(run: fn(&str, Vec<u8>) -> Result<Vec<u8>>) {
    panic::set_hook(Box::new(|panic| note_crash(panic.payload_as_str().unwrap_or(tr!("with no message")))));
    super::fonts::fetch_when_needed();
    let server = Closure::<Server>::new(move |name: String, input| {
        run(&name, input).map_err(|error| JsError::new(&format!("{error:#}")))
    });
    serve_with(&server);
    server.forget();
}

impl<I: Portable, O: Portable> Task<I, O> {
    pub fn call_packed(&self, bytes: Vec<u8>) -> Result<Vec<u8>> {
        let (language, input): (String, I) = borsh::from_slice(&bytes)?;
        language.parse::<Language>()?.speak();
        drop(bytes);
        let progress = Progress::with_listener(|added, total| note_progress(added as f64, total as f64));
        Ok(borsh::to_vec(&self.call(input, &progress)?)?)
    }
}
