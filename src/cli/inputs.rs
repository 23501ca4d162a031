//! Keeps a command from writing over its own input.

use std::path::Path;

use anyhow::{Result, ensure};
use same_file::Handle;

use super::cannot_write;

/// Refuses an `output` that is the file `input` by any name. An input of `-` is whatever standard input comes from.
pub(super) fn refuse_overwrite(input: &Path, what_it_holds: &str, output: &Path) -> Result<()> {
    // Opening a pipe could wait for ever, and writing to one replaces nothing.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input == "-" { Handle::stdin().ok() } else { open(input) };
    let is_same = input.is_some() && input == open(output);
    ensure!(!is_same, "{}: it holds {what_it_holds}, which would be lost", cannot_write(output));
    Ok(())
}
