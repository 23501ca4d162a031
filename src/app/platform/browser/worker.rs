//! A worker's end of a task.

use std::{mem, panic};

use anyhow::Result;
use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::progress::Progress;
use wasm_bindgen::prelude::*;

/// A task that takes bytes and gives bytes. The page and its workers run one module, so its address is the same in all.
pub type Packed = fn(Vec<u8>) -> Result<Vec<u8>>;

type Server = dyn Fn(usize, Vec<u8>) -> Result<Vec<u8>, JsError>;

#[wasm_bindgen(raw_module = "./tasks.js")]
extern "C" {
    #[wasm_bindgen(js_name = serve)]
    fn serve_with(server: &Closure<Server>);
    #[wasm_bindgen(js_name = noteProgress)]
    fn note_progress(added: f64, total: f64);
    #[wasm_bindgen(js_name = noteCrash)]
    fn note_crash(cause: &str);
}

pub fn serve() {
    panic::set_hook(Box::new(|panic| note_crash(panic.payload_as_str().unwrap_or("with no message"))));
    let server = Closure::<Server>::new(|address, input| {
        // SAFETY: `tasks.js` only hands on what `packed` gave on the page.
        let task = unsafe { mem::transmute::<usize, Packed>(address) };
        task(input).map_err(|error| JsError::new(&format!("{error:#}")))
    });
    serve_with(&server);
    server.forget();
}

pub fn packed<I: BorshDeserialize, O: BorshSerialize, Task: Fn(I, &Progress) -> Result<O> + Copy>(_: Task) -> Packed {
    const { assert!(size_of::<Task>() == 0) };
    |bytes| {
        // SAFETY: the caller had one, and it is `Copy` and holds nothing.
        let task: Task = unsafe { mem::zeroed() };
        let input = borsh::from_slice(&bytes)?;
        drop(bytes);
        let output = task(input, &Progress::heard_by(|added, total| note_progress(added as f64, total as f64)))?;
        Ok(borsh::to_vec(&output)?)
    }
}
