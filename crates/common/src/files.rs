//! Reading input within a limit, and writing output whole or not at all.

use std::{
    borrow::Cow,
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::{self, BufWriter, Read, Write},
    path::{self, Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// All of `source`, or `None` if it holds more than `limit` bytes.
pub fn read_at_most(source: impl Read, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

/// The text of a file, in UTF-8 unless a byte order mark says otherwise.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// A file's name without its folder and extension.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether a name ends so, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// A file being written. An older file of that name stays as it was until [`commit`](Self::commit).
pub enum Output {
    /// Its draft is made at the first write, so that a program that is killed before then leaves none.
    Atomic(PathBuf, Option<Draft>),
    /// A device, a pipe or a file that a program has open, which must be written to and not replaced.
    Direct(BufWriter<File>),
}

impl Output {
    /// Tries the file, so that an unwritable path is found before the work is done.
    pub fn create(path: &Path) -> io::Result<Self> {
        let path = match Target::of(path)? {
            Target::Name(path) => path,
            Target::Descriptor(path) => return Ok(Self::Direct(BufWriter::new(open_descriptor(&path)?))),
        };
        // A rename would also replace a file that the user may not write to.
        match File::options().write(true).open(&path) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Self::Direct(BufWriter::new(file))),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => drop(Draft::of(&path)?),
        }
        Ok(Self::Atomic(path, None))
    }

    /// Puts the finished file in place.
    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Atomic(path, draft) => draft.map_or_else(|| Draft::of(&path), Ok)?.commit(&path),
            Self::Direct(mut file) => file.flush(),
        }
    }

    fn writer(&mut self) -> io::Result<&mut dyn Write> {
        Ok(match self {
            Self::Atomic(_, Some(draft)) => &mut draft.file,
            Self::Atomic(path, none) => &mut none.insert(Draft::of(path)?).file,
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

/// Whether an [`Output`] of this name would take the place of what a file holds.
pub fn would_replace(path: &Path) -> bool {
    let is_filled = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    is_filled && !matches!(Target::of(path), Ok(Target::Descriptor(_)))
}

/// Whether a file of this kind may be saved at `path`. A name with no ending may be a program's, so it must be free.
pub fn may_hold(path: &Path, extension: &str) -> bool {
    has_extension(path, extension) || (path.extension().is_none() && !would_replace(path))
}

/// Where a name leads once its links are followed.
enum Target {
    /// No link. There need be no file of this name yet.
    Name(PathBuf),
    /// An entry of `/dev/fd` or `/proc/PID/fd`. It looks like a link, but stands for a file as a program has it open.
    Descriptor(PathBuf),
}

impl Target {
    fn of(path: &Path) -> io::Result<Self> {
        // The system's own refusals come first: a loop, or a stranger's link in a shared folder.
        if let Some(error) = path.metadata().err().filter(|error| error.kind() != io::ErrorKind::NotFound) {
            return Err(error);
        }
        let mut path = path.to_owned();
        for _ in 0..=MAX_LINKS {
            // `Path` takes `new/` and `new/.` for `new`.
            let is_folder = matches!(path.to_string_lossy().rsplit(path::is_separator).next(), Some("" | "."));
            let Some(name) = path.file_name().filter(|_| !is_folder) else {
                return Err(io::Error::new(io::ErrorKind::IsADirectory, tr!("that is the name of a folder")));
            };
            let folder = path::absolute(path.with_file_name("."))?;
            // Some drives on Windows have no canonical name.
            let folder = folder.canonicalize().unwrap_or(folder);
            let whole = folder.join(name);
            if folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd")) {
                return Ok(Self::Descriptor(whole));
            }
            match whole.read_link() {
                Ok(next) => path = folder.join(next),
                Err(_) => return Ok(Self::Name(whole)),
            }
        }
        Err(io::Error::other(tr!("it leads through too many links")))
    }
}

/// One of our own descriptors is duplicated. Opened anew it would have a position of its own, so that what the
/// shell or we write to it next would overwrite the output.
fn open_descriptor(path: &Path) -> io::Result<File> {
    #[cfg(unix)]
    if ["/dev/fd", "/proc/self"].iter().any(|ours| fs::canonicalize(ours).is_ok_and(|ours| path.starts_with(ours)))
        && let Some(number) = path.file_name().and_then(|name| name.to_str()?.parse().ok())
    {
        // SAFETY: `fcntl` only fails on a descriptor that is not open, and nothing else owns the one that it makes.
        let mut file: File = match unsafe { libc::fcntl(number, libc::F_DUPFD_CLOEXEC, 0) } {
            -1 => return Err(io::Error::last_os_error()),
            copy => unsafe { std::os::fd::FromRawFd::from_raw_fd(copy) },
        };
        // This fails if it is open only for reading.
        return file.write(&[]).map(|_| file);
    }
    File::options().append(true).open(path)
}

/// A file's new contents. Dropping it leaves nothing behind.
pub struct Draft {
    file: BufWriter<AtomicWriteFile>,
    /// The library's own draft is 8 bytes longer than the name it is given, so it gets a short one beside the file.
    stand_in: PathBuf,
}

impl Draft {
    /// With the mode of the file at `path`, if there is one, and its owner where that is allowed.
    fn of(path: &Path) -> io::Result<Self> {
        let stand_in = path.with_file_name(format!(".tailchaser-{:016x}", RandomState::new().hash_one(path)));
        let file = AtomicWriteFile::open(&stand_in)?;
        #[cfg(unix)]
        if let Ok(older) = path.metadata() {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&*file, Some(older.uid()), Some(older.gid()))
                .or_else(|_| fchown(&*file, None, Some(older.gid())));
            file.set_permissions(older.permissions())?;
        }
        Ok(Self { file: BufWriter::new(file), stand_in })
    }

    fn commit(self, path: &Path) -> io::Result<()> {
        let file = self.file.into_inner().map_err(io::IntoInnerError::into_error)?;
        let renamed = file.commit().and_then(|()| fs::rename(&self.stand_in, path));
        renamed.inspect_err(|_| _ = fs::remove_file(&self.stand_in))?;
        // So that the new name outlasts a power cut. Not every system can do that for a folder.
        let _ = File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
        Ok(())
    }
}
