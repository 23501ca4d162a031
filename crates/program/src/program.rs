//! A user's Python file.

use std::{
    collections::HashMap,
    fs::{self, File},
    io,
    path::{self, Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::SystemTime,
};

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::{files, words};

const MAX_MEGABYTES: u64 = 16;
/// For typed code whose name is of no use as a file's.
const USUAL_NAME: &str = "program.py";

/// A Python file as it was when it was read, so that an edit cannot change a benchmark that is under way.
#[derive(Clone, Debug)]
pub struct Program {
    path: PathBuf,
    source: Arc<[u8]>,
    is_typed: bool,
    /// The file, and those beside it that it has imported, each as it was first seen.
    versions: Arc<Mutex<HashMap<PathBuf, Option<Version>>>>,
}

/// When a file was written, and its size.
type Version = (SystemTime, u64);

/// Why there is no program to run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProgramError {
    /// It could not be read.
    #[error("{}", tr!("cannot open {path}: {cause}", path = _0.display(), cause = _1))]
    Io(PathBuf, io::Error),
    /// It is past the limit.
    #[error("{}", tr!("cannot open {path}: a program has at most {most} MB", most = MAX_MEGABYTES, path = _0.display()))]
    TooLarge(PathBuf),
    /// A folder holds none.
    #[error("{}", tr!("the folder {path} holds no .py file", path = _0.display()))]
    EmptyFolder(PathBuf),
}

impl Program {
    /// Reads a file. Nothing in it is run.
    pub fn open(path: &Path) -> Result<Self, ProgramError> {
        let unreadable = |error| ProgramError::Io(path.to_owned(), error);
        let version = version_of(path);
        let source = File::open(path).and_then(|file| files::read_at_most(file, MAX_MEGABYTES << 20));
        let source = source.map_err(unreadable)?.ok_or_else(|| ProgramError::TooLarge(path.to_owned()))?;
        let path = path::absolute(path).map_err(unreadable)?;
        let versions = Arc::new(Mutex::new([(path.clone(), version)].into()));
        Ok(Self { path, source: source.into(), is_typed: false, versions })
    }

    /// Code that is in no file, because it was typed, came in a link, or was dropped on the site.
    ///
    /// The name may come from a stranger, so any folders in it are dropped.
    pub fn of_text(file_name: &str, source: &[u8]) -> Self {
        let name = file_name.rsplit(['/', '\\', ':']).next().unwrap_or_default().replace(char::is_control, "");
        let name = if name.trim_matches(['.', ' ']).is_empty() { USUAL_NAME } else { &name };
        Self { path: name.into(), source: source.into(), is_typed: true, versions: Arc::default() }
    }

    /// Reads these files, each once. A folder stands for every `.py` in it, in order of name.
    pub fn open_all(paths: &[PathBuf]) -> Result<Vec<Self>, ProgramError> {
        let mut programs: Vec<Self> = Vec::new();
        for path in paths {
            for file in if path.is_dir() { files_in(path)? } else { vec![path.clone()] } {
                let program = Self::open(&file)?;
                programs.extend(programs.iter().all(|other| other.path != program.path).then_some(program));
            }
        }
        Ok(programs)
    }

    /// Whether it is [in no file](Self::of_text).
    pub fn is_typed(&self) -> bool {
        self.is_typed
    }

    /// Where it was read from, from the root. Typed code has only its name.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether both are from one reading of one file.
    pub fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.versions, &other.versions)
    }

    /// The file as it is now, if it or a neighbour that it imported has been saved. An editor may remove a file for a
    /// moment, so one that cannot be read counts as unchanged.
    pub fn saved_since(&self) -> Option<Self> {
        let versions = self.versions.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let has_changed = versions.iter().any(|(path, &seen)| version_of(path).is_some_and(|now| Some(now) != seen));
        has_changed.then(|| Self::open(&self.path).ok()).flatten()
    }

    /// The bytes of the file.
    pub fn source(&self) -> &[u8] {
        &self.source
    }

    /// The line of this file that the cause of a [`Fault`](crate::Fault) names, as in "line 4 of mine.py".
    ///
    /// If the fault lies in another file and its details follow, this is the last line here that led to it.
    pub fn line_named_in(&self, cause: &str) -> Option<u32> {
        let name = words::plain_line(&self.path.file_name()?.to_string_lossy(), usize::MAX);
        // The runner's own message, with a gap for the number.
        let place = tr!("line {line} of {file}", line = '\0', file = name);
        let (before, after) = place.split_once('\0')?;
        let is_in_a_name = |letter: char| letter.is_alphanumeric() || "_.-/\\".contains(letter);
        let named_in = |text: &str| {
            text.match_indices(before).find_map(|(start, _)| {
                let (number, rest) = text[start + before.len()..].split_once(after)?;
                number
                    .parse()
                    .ok()
                    .filter(|_| !text[..start].ends_with(is_in_a_name) && !rest.starts_with(is_in_a_name))
            })
        };
        let mut lines = cause.lines();
        named_in(lines.next()?).or_else(|| lines.rev().find_map(named_in))
    }

    pub(crate) fn add_imported(&self, file: PathBuf) {
        if self.is_typed {
            return;
        }
        let version = version_of(&file);
        self.versions.lock().unwrap_or_else(PoisonError::into_inner).entry(file).or_insert(version);
    }
}

/// A copy knows nothing of the disk, so it is never [saved since](Program::saved_since).
impl BorshSerialize for Program {
    fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
        (self.path.to_string_lossy(), self.source(), self.is_typed).serialize(writer)
    }
}

impl BorshDeserialize for Program {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        let (path, source, is_typed): (String, Vec<u8>, bool) = BorshDeserialize::deserialize_reader(reader)?;
        Ok(Self { path: path.into(), source: source.into(), is_typed, versions: Arc::default() })
    }
}

fn version_of(path: &Path) -> Option<Version> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, ProgramError> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = paths.map_err(|error| ProgramError::Io(folder.to_owned(), error))?;
    // A zip from a Mac has a hidden `._name.py` beside each file.
    paths.retain(|path| files::has_extension(path, "py") && !files::stem(path).starts_with('.') && path.is_file());
    paths.sort();
    if paths.is_empty() { Err(ProgramError::EmptyFolder(folder.to_owned())) } else { Ok(paths) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_code_is_named_without_folders() {
        for (given, kept) in [("a.py", "a.py"), ("../a.py", "a.py"), ("C:\\b\\a\0.py", "a.py"), ("..", USUAL_NAME)] {
            assert_eq!(Program::of_text(given, b"").path(), Path::new(kept));
        }
    }

    #[test]
    fn a_cause_names_only_lines_of_the_program_itself() {
        let line = |cause| Program::of_text("mine.py", b"").line_named_in(cause);
        assert_eq!(line("line 4 of mine.py: ValueError: line 9 of mine.py"), Some(4));
        assert_eq!(line("it passed the time limit of 5 s for a call, at line 7 of mine.py"), Some(7));
        assert_eq!(line("line 1 of aid.py: KeyError\n  line 2 of mine.py: f()\n  line 8 of mine.py: g()"), Some(8));
        assert_eq!(line("line 4 of mine.pyx: KeyError"), None);
        assert_eq!(line(""), None);
    }
}
