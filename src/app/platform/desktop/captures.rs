//! Where pictures and clips go, and under what names.

use std::{
    collections::HashSet,
    env, io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use super::location::Location;

/// The working folder if someone chose to work there, and otherwise their pictures. It may block.
pub fn usual_folder() -> Location {
    let program = env::current_exe().ok();
    let incidental = [dirs::home_dir(), program.as_deref().and_then(Path::parent).map(Path::to_owned)];
    choose_folder(env::current_dir().ok(), &incidental, [dirs::picture_dir(), dirs::home_dir()])
}

/// A launcher or a double click starts a program at the root, or in an `incidental` folder.
fn choose_folder(
    working: Option<PathBuf>,
    incidental: &[Option<PathBuf>],
    fallbacks: [Option<PathBuf>; 2],
) -> Location {
    let chosen = working.clone().filter(|folder| folder.parent().is_some() && !incidental.contains(&working));
    let mut folders = chosen.into_iter().chain(fallbacks.into_iter().flatten());
    Location(folders.find(|folder| tempfile::tempfile_in(folder).is_ok()).or(working).unwrap_or_default())
}

/// The names given out so far. A clip's file appears only when it is whole, so a free name may be spoken for.
#[derive(Clone, Default)]
pub struct CaptureNames(Arc<Mutex<HashSet<Location>>>);

impl CaptureNames {
    /// A name that nothing has, in the folder that the user chose or the usual one. It may block.
    pub fn next(&self, folder: Option<&str>, extension: &str) -> io::Result<Location> {
        let folder = folder.map_or_else(usual_folder, Location::named);
        folder.make_folder().map_err(|error| io::Error::other(tr!("{folder}: {error}")))?;
        let mut given = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut names = (1..).map(|number: u32| folder.holding(&format!("tailchaser-{number:03}.{extension}")));
        names.find(|name| !name.exists() && given.insert(name.clone())).ok_or(io::ErrorKind::AlreadyExists.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_working_folder_is_used_only_if_it_was_chosen_and_takes_files() {
        let folders = [(); 3].map(|()| tempfile::tempdir().unwrap());
        let [work, home, pictures] = folders.each_ref().map(|folder| folder.path().to_owned());
        let chosen = |working: &Path, pictures: Option<PathBuf>| {
            choose_folder(Some(working.to_owned()), &[Some(home.clone())], [pictures, Some(home.clone())]).0
        };
        assert_eq!(chosen(&work, Some(pictures.clone())), work);
        for unfit in [&home, work.ancestors().last().unwrap(), &work.join("gone")] {
            assert_eq!(chosen(unfit, Some(pictures.clone())), pictures);
            assert_eq!(chosen(unfit, None), home);
        }
    }

    #[test]
    fn no_name_is_given_twice_or_taken_from_a_file() {
        let (folder, names) = (tempfile::tempdir().unwrap(), CaptureNames::default());
        std::fs::write(folder.path().join("tailchaser-002.gif"), "older").unwrap();
        let given = [(); 2].map(|()| names.next(folder.path().to_str(), "gif").unwrap().file_name());
        assert_eq!(given, ["tailchaser-001.gif", "tailchaser-003.gif"]);
    }
}
