//! Users' code, run as a process that can neither block us nor outlive us.
//!
//! A [`Program`] is a Python file, and a [`Runner`] is a process that has loaded one. A bot is any other [`Process`].
//! On the desktop none of this is a sandbox: the limits stop mistakes, and the code has all the rights of the user. In
//! a browser a runner is Pyodide, in the sandbox of `web/sandbox`.

#[macro_use]
extern crate tailchaser_common;

mod console;
#[cfg(not(target_arch = "wasm32"))]
mod memory;
mod process;
mod program;
mod python;
mod runner;

pub use console::Console;
pub use process::{Finished, Process, Received};
pub use program::{Program, ProgramError};
pub use python::{Python, PythonError};
pub use runner::{Fault, Limits, Purpose, Reply, Runner, Words};
