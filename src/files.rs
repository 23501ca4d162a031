//! Reading input within a limit, and writing output whole or not at all.

use std::{
    borrow::Cow,
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{self, Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

/// All of `source`, or `None` if it holds more than `limit` bytes.
pub(crate) fn read_at_most(source: impl Read, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

/// The text of a file, in UTF-8 unless a byte order mark says otherwise.
pub(crate) fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// A file's name without its folder and extension.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether a name ends so, in any letter case.
pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// A file being written. An older file of that name stays as it was until [`commit`](Self::commit).
pub(crate) enum Output {
    /// Its draft is made at the first write, so that a program that is killed before then leaves none.
    Atomic(PathBuf, Option<BufWriter<AtomicWriteFile>>),
    /// A device or a pipe, which must be written to and not replaced.
    Direct(BufWriter<File>),
}

impl Output {
    /// Tries the file, so that an unwritable path is found before the work is done.
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        // `Path` takes `new/` and `new/.` for `new`.
        if matches!(path.to_string_lossy().rsplit(path::is_separator).next(), Some("" | ".")) {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "that is the name of a folder"));
        }
        let mut path = path.to_owned();
        if fs::metadata(&path).is_ok() {
            // A rename would also replace a file that the user may not write to, or a link to one.
            let file = File::options().write(true).open(&path)?;
            if !file.metadata()?.is_file() {
                return Ok(Self::Direct(BufWriter::new(file)));
            }
            path = path.canonicalize()?;
        }
        AtomicWriteFile::open(&path)?.discard()?;
        Ok(Self::Atomic(path, None))
    }

    /// Puts the finished file in place.
    pub(crate) fn commit(self) -> io::Result<()> {
        match self {
            Self::Atomic(path, None) => AtomicWriteFile::open(path)?.commit(),
            Self::Atomic(_, Some(draft)) => draft.into_inner().map_err(io::IntoInnerError::into_error)?.commit(),
            Self::Direct(mut file) => file.flush(),
        }
    }

    fn writer(&mut self) -> io::Result<&mut dyn Write> {
        Ok(match self {
            Self::Atomic(_, Some(draft)) => draft,
            Self::Atomic(path, none) => none.insert(BufWriter::new(AtomicWriteFile::open(path)?)),
            Self::Direct(file) => file,
        })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer()?.flush()
    }
}
