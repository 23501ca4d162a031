//! Gives the program its translations, its licence notices, and on Windows its icon and manifest.

mod locales;
mod plural_rule;

use std::{
    env, fs, io,
    path::{self, PathBuf},
};

fn main() -> io::Result<()> {
    link_resources();
    let out = env::var_os("OUT_DIR").map(PathBuf::from).ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(out.join("locales.rs"), locales::compile()?)?;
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

/// Microsoft's linker takes compiled resources as they are, so no other tool is needed. `packaging/icons` makes them.
fn link_resources() {
    let resources = path::absolute("packaging/windows/tailchaser.res").unwrap_or_default();
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|toolchain| toolchain == "msvc") && resources.is_file() {
        println!("cargo::rerun-if-changed={}", resources.display());
        println!("cargo::rustc-link-arg-bins={}", resources.display());
    }
}
