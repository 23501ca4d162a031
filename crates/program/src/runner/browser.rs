//! The runner as a process of `web/site/python.js`, which keeps its clock and limits its memory. Nothing here waits.

use std::{cell::RefCell, collections::BTreeMap, io, time::Duration};

use wasm_bindgen::prelude::*;

use super::{Arrival, Limits, Purpose};
use crate::{Console, Program, Python};

/// The site has no flags that would raise its limits.
pub const MORE_TIME: &str = "";
pub const MORE_MEMORY: &str = "";

type OnPrint = Closure<dyn Fn(u32, Vec<u8>)>;

// A process is known by its number, so that a strategy that holds one is `Send`.
#[wasm_bindgen(raw_module = "./python.js")]
extern "C" {
    #[wasm_bindgen(js_name = startProcess)]
    fn start_process(
        module: &str,
        file_name: &str,
        source: &[u8],
        call_seconds: f64,
        loading_seconds: f64,
        megabytes: u32,
        on_print: &OnPrint,
    ) -> u32;
    #[wasm_bindgen(js_name = sendToProcess)]
    fn send_to_process(process: u32, line: &[u8]);
    #[wasm_bindgen(js_name = receiveFromProcess)]
    fn receive_from_process(process: u32) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = endOfProcess)]
    fn end_of_process(process: u32) -> Option<String>;
    #[wasm_bindgen(js_name = killProcess)]
    fn kill_process(process: u32);
}

thread_local! {
    static CONSOLES: RefCell<BTreeMap<u32, Console>> = RefCell::default();
    static ON_PRINT: OnPrint = Closure::new(|process, printed: Vec<u8>| {
        CONSOLES.with_borrow(|consoles| _ = consoles.get(&process).map(|console| console.read_from(&*printed)));
    });
}

pub struct Interpreter {
    process: u32,
}

impl Interpreter {
    pub fn start(
        purpose: Purpose,
        program: &Program,
        _: &Python,
        limits: Limits,
        console: &Console,
    ) -> io::Result<Self> {
        let module = match purpose {
            Purpose::Snake => "snake",
            Purpose::Checking => "checking",
            Purpose::Tracing => "tracing",
        };
        let name = program.path().file_name().unwrap_or_default().to_string_lossy();
        let (call, loading) = (limits.time.as_secs_f64(), limits.loading_time().as_secs_f64());
        let process = ON_PRINT
            .with(|on_print| start_process(module, &name, program.source(), call, loading, limits.megabytes, on_print));
        CONSOLES.with_borrow_mut(|consoles| consoles.insert(process, console.clone()));
        Ok(Self { process })
    }

    pub fn send(&mut self, line: &[u8]) {
        send_to_process(self.process, line);
    }

    pub fn restart_clock(&mut self) {}

    pub fn watch_memory(&mut self, _process: u32) -> io::Result<()> {
        Ok(())
    }

    pub fn receive(&mut self, output: &mut Vec<u8>, _wait: Duration, _limit: Duration) -> Arrival {
        if let Some(bytes) = receive_from_process(self.process) {
            output.extend(bytes);
            return Arrival::Output;
        }
        match end_of_process(self.process).as_deref() {
            None => Arrival::Nothing,
            Some("time") => Arrival::OutOfTime,
            Some("memory") => Arrival::OutOfMemory,
            Some(cause) => Arrival::End(super::plain(tr!(cause))),
        }
    }

    /// Nothing that it might save on its way out would be kept.
    pub fn finish(self) {}
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        kill_process(self.process);
        CONSOLES.with_borrow_mut(|consoles| consoles.remove(&self.process));
    }
}
