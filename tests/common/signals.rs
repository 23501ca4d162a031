//! Signals, for the tests of every command.

use std::{
    os::unix::process::CommandExt,
    process::{Child, Command},
};

/// Starts a command that ignores no signal, even if these tests run as a background job or under `nohup`.
pub fn spawn_with_default_signals(command: &mut Command) -> Child {
    let reset = || {
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            // SAFETY: it installs no handler.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
        }
        Ok(())
    };
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe { command.pre_exec(reset) }.spawn().unwrap()
}

pub fn send(child: &Child, signal: i32) {
    // SAFETY: it touches no memory.
    assert_eq!(unsafe { libc::kill(child.id().cast_signed(), signal) }, 0);
}
