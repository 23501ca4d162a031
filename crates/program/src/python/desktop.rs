//! Finding the computer's Python.

use std::{
    io,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::files;

use super::PythonError;
use crate::{Process, Received};

/// The runner needs no more than this.
const OLDEST: (u32, u32) = (3, 9);
/// On Windows, `python` may only be an advertisement for the Store.
const USUAL_NAMES: [&str; 3] = if cfg!(windows) { ["python", "py", "python3"] } else { ["python3", "python", "py"] };
const TIME_TO_ANSWER: Duration = Duration::from_secs(20);
/// `-c` puts the working folder first on the path, where a user's `random.py` would stand in for Python's own.
const FORGET_FOLDER: &str = "import sys;sys.path[:]=filter(None,sys.path)";
/// It also runs under Python 2.
const QUESTION: &str = "import json,sys;print(json.dumps([sys.executable,sys.version_info[:2]]))";

/// An interpreter that is known to work.
#[derive(Clone, Debug)]
pub struct Python {
    executable: PathBuf,
}

impl Python {
    /// The interpreter that the user has `chosen`, or else the first on the PATH that is new enough.
    pub fn find(chosen: Option<&Path>) -> Result<Self, PythonError> {
        if let Some(chosen) = chosen {
            return Self::ask(chosen);
        }
        let mut failure = PythonError::Missing;
        for name in USUAL_NAMES {
            match Self::ask(name.as_ref()) {
                Ok(python) => return Ok(python),
                Err(old @ PythonError::TooOld(..)) => failure = old,
                Err(_) => {}
            }
        }
        Err(failure)
    }

    /// A command that runs `code`. It leaves no `__pycache__` among the user's files.
    pub(crate) fn running(&self, code: &str) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(["-B", "-c", &format!("{FORGET_FOLDER};{code}")]);
        command
    }

    /// It asks for the real file, because a launcher such as pyenv's takes longer to start than Python does.
    fn ask(name: &Path) -> Result<Self, PythonError> {
        let unusable = |cause: String| PythonError::Unusable { name: name.to_owned(), cause };
        let mut command = Command::new(name);
        command.args(["-c", &format!("{FORGET_FOLDER};{QUESTION}")]).stderr(std::process::Stdio::null());
        let mut process = Process::start(command).map_err(|error| unusable(tr!("it does not start ({error})")))?;
        let (started, mut output) = (Instant::now(), Vec::new());
        while started.elapsed() < TIME_TO_ANSWER
            && output.len() < 1 << 16
            && !matches!(process.receive(&mut output, Duration::from_millis(50)), Received::End(_))
        {}
        let answer = files::text(&output).lines().find_map(|line| serde_json::from_str(line).ok());
        let (executable, version): (PathBuf, (u32, u32)) =
            answer.ok_or_else(|| unusable(tr!("it does not answer as Python does").to_owned()))?;
        if version < OLDEST { Err(PythonError::TooOld(version.0, version.1)) } else { Ok(Self { executable }) }
    }
}

impl BorshSerialize for Python {
    fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
        self.executable.to_string_lossy().serialize(writer)
    }
}

impl BorshDeserialize for Python {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        Ok(Self { executable: String::deserialize_reader(reader)?.into() })
    }
}
