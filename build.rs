//! Gives the program its licence notices.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = env::var_os("OUT_DIR").map(PathBuf::from).ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(out.join("notices.txt"), notices()?)
}

/// What `packaging/notices` wrote. A build from source passes on nobody's code, and needs none.
fn notices() -> io::Result<String> {
    println!("cargo::rerun-if-env-changed=TAILCHASER_NOTICES");
    let Some(path) = env::var_os("TAILCHASER_NOTICES").filter(|path| !path.is_empty()).map(PathBuf::from) else {
        return Ok(String::new());
    };
    println!("cargo::rerun-if-changed={}", path.display());
    fs::read_to_string(&path)
        .map_err(|error| io::Error::other(format!("TAILCHASER_NOTICES names {}: {error}", path.display())))
}
