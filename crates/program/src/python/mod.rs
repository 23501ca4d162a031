//! The interpreter that runs programs: the computer's own, or the site's.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod platform;

use std::path::PathBuf;

pub use platform::Python;

const HOW_TO_GET_ONE: &str = msgid!(
    "install Python 3.9 or later from https://www.python.org/downloads/ or with your \
    system's package manager, or name one with --python EXE"
);

/// Why no program can run.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PythonError {
    /// None of the usual names starts one.
    #[error("{}", tr!("no Python was found to run the program: {cure}", cure = tr!(HOW_TO_GET_ONE)))]
    Missing,
    /// The one that the user named does not start, or is no Python.
    #[error("{}", tr!("cannot use {name} as Python, because {cause}: {cure}", name = name.display(), cure = tr!(HOW_TO_GET_ONE)))]
    Unusable {
        /// As it was given.
        name: PathBuf,
        /// What it did.
        cause: String,
    },
    /// It has this major and minor version.
    #[error("{}", tr!("Python {major}.{minor} is too old to run the program: {cure}", major = _0, minor = _1, cure = tr!(HOW_TO_GET_ONE)))]
    TooOld(u32, u32),
}
