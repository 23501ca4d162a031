//! Why a bot did not get going, where its file tells more than the system's error does.

use std::{
    env,
    fs::File,
    io::Read,
    path::{self, Path, PathBuf},
};

use tailchaser_common::files;

/// More than any system reads of a `#!` line.
const HEAD_BYTES: u64 = 1024;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// These take a carriage return for part of a word, where most interpreters pass over it.
const SHELLS: [&str; 5] = ["sh", "bash", "dash", "ksh", "zsh"];

/// Why the system refused to start `program`.
pub(super) fn failed_start(program: &str) -> Option<String> {
    let Some(file) = locate(program) else { return misnamed(program) };
    let head = head(&file)?;
    let is_text = !head.contains(&0);
    if cfg!(windows) {
        return is_text
            .then(|| tr!("it is a script: put its interpreter before it, as in \"python bot.py\"").to_owned());
    }
    if !is_executable(&file) {
        let file = file.to_string_lossy();
        return Some(tr!("it is not executable: run chmod +x {file}", file = shlex::try_quote(&file).ok()?));
    }
    match head.strip_prefix(BYTE_ORDER_MARK) {
        Some(rest) if rest.starts_with(b"#!") => {
            Some(tr!("a byte order mark hides its #! line: save it without one").into())
        }
        _ if head.starts_with(b"#!") => bad_first_line(&file, &head),
        _ => is_text
            .then(|| tr!("it has no #! line: add one such as #!/bin/sh, or put its interpreter before it").into()),
    }
}

/// Why a program that did start left before its first answer. `env` or a shell starts, and then meets the fault.
pub(super) fn early_exit(program: &str, arguments: &[String]) -> Option<String> {
    if SHELLS.iter().any(|shell| Path::new(program).ends_with(shell)) {
        let script = Path::new(arguments.iter().find(|argument| !argument.starts_with('-'))?);
        return crlf(script, &head(script)?);
    }
    let file = locate(program)?;
    bad_first_line(&file, &head(&file)?)
}

/// For a name that leads to no file.
fn misnamed(program: &str) -> Option<String> {
    if !is_bare(program) {
        return Path::new(program).is_dir().then(|| tr!("it is a folder").to_owned());
    }
    let is_here = ["", env::consts::EXE_SUFFIX].iter().any(|suffix| Path::new(&format!("{program}{suffix}")).is_file());
    is_here.then(|| {
        tr!(
            "it is not on the PATH; for the file in this folder, write {file}",
            file = format!(".{}{program}", path::MAIN_SEPARATOR)
        )
    })
}

fn bad_first_line(script: &Path, head: &[u8]) -> Option<String> {
    let line = files::text(head.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?);
    crlf(script, head).or_else(|| {
        let mut words = line.split_ascii_whitespace();
        let first = words.next()?;
        // Options and settings change where `env` looks.
        let is_plain = |word: &&str| Path::new(first).ends_with("env") && !word.starts_with('-') && !word.contains('=');
        let missing =
            [Some(first), words.next().filter(is_plain)].into_iter().flatten().find(|name| locate(name).is_none())?;
        Some(tr!("its #! line names the interpreter {missing:?}, which is not there"))
    })
}

fn crlf(script: &Path, head: &[u8]) -> Option<String> {
    let has_crlf = head.split_inclusive(|&byte| byte == b'\n').next()?.ends_with(b"\r\n");
    has_crlf
        .then(|| tr!("the first line of {script} ends in CRLF: save it with LF line ends", script = script.display()))
}

fn is_bare(program: &str) -> bool {
    !program.contains(path::is_separator)
}

/// The file that the system takes `program` to mean: on the PATH, the first that can be run, or else the first.
fn locate(program: &str) -> Option<PathBuf> {
    if !is_bare(program) {
        return Some(PathBuf::from(program)).filter(|file| file.is_file());
    }
    let folders = env::var_os("PATH")?;
    let files = env::split_paths(&folders).map(|folder| folder.join(program)).filter(|file| file.is_file());
    files.min_by_key(|file| !is_executable(file))
}

fn head(file: &Path) -> Option<Vec<u8>> {
    let mut head = Vec::new();
    // Opening a pipe could block.
    file.is_file().then(|| File::open(file)?.take(HEAD_BYTES).read_to_end(&mut head))?.ok()?;
    Some(head)
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;

    file.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(_: &Path) -> bool {
    true
}
