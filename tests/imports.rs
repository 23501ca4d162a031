//! No files of the window or of `export` import each other in a circle, apart from a module and its own children,
//! and the window's layers import only downwards.

#![allow(clippy::unwrap_used)]

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use pathfinding::prelude::strongly_connected_components;

/// Lowest first.
const LAYERS: [&str; 10] =
    ["platform", "core", "ui", "board", "sound", "records", "files", "capture", "modes", "shell"];

type Module = Vec<String>;

/// Each file's module with its text, less comments and tests.
fn sources(folder: &Path, module: &[String], found: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let inner = if name == "mod" { module.to_vec() } else { [module, std::slice::from_ref(&name)].concat() };
        if name != "tests" && path.is_dir() {
            sources(&path, &inner, found);
        } else if name != "tests" && path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(path).unwrap();
            let code =
                text.lines().take_while(|line| *line != "mod tests {").map(|line| line.split("//").next().unwrap());
            found.insert(inner, code.collect::<Vec<_>>().join("\n"));
        }
    }
}

/// Every path that a module names from `crate`, `super`, `self` or `use`, made absolute.
fn paths(module: &Module, text: &str) -> Vec<Module> {
    let spaced = ["::", "{", "}", ",", ";", "(", ")", "<", ">"]
        .iter()
        .fold(text.to_owned(), |text, mark| text.replace(mark, &format!(" {mark} ")));
    let (mut found, mut groups, mut path, mut previous) = (Vec::new(), Vec::<Module>::new(), None::<Module>, "");
    for word in spaced.split_whitespace() {
        let goes_on = previous == "::" || (!groups.is_empty() && ["{", ","].contains(&previous));
        match word {
            "::" => {}
            "{" if previous == "::" => groups.extend(path.take()),
            "}" | "," if !groups.is_empty() => {
                found.extend(path.take());
                groups.truncate(groups.len() - usize::from(word == "}"));
            }
            _ => {
                if !goes_on {
                    found.extend(path.take());
                    path = (previous == "use" || ["crate", "super"].contains(&word)).then(|| module.clone());
                }
                path = path.or_else(|| groups.last().cloned().filter(|_| goes_on));
                match (&mut path, word) {
                    (Some(path), "crate") => path.clear(),
                    (Some(path), "super") => _ = path.pop(),
                    (Some(path), name) if name != "self" => path.push(name.to_owned()),
                    _ => {}
                }
            }
        }
        previous = word;
    }
    found
}

/// The files that each file imports from. A name that a parent only hands on counts for the file that it came from.
fn imports(sources: &BTreeMap<Module, String>) -> BTreeMap<&Module, BTreeSet<&Module>> {
    let named: BTreeMap<_, _> = sources.iter().map(|(module, text)| (module, paths(module, text))).collect();
    let file_of =
        |path: &Module| (1..=path.len()).rev().find_map(|length| Some(sources.get_key_value(&path[..length])?.0));
    let origin = |path: &Module| {
        let file = file_of(path)?;
        let handed_on = named[file].iter().find(|other| other.last() == path.get(file.len()));
        handed_on.and_then(file_of).or(Some(file))
    };
    named.iter().map(|(&module, paths)| (module, paths.iter().filter_map(origin).collect())).collect()
}

fn circles(sources: &BTreeMap<Module, String>) -> Vec<Vec<&Module>> {
    let imports = imports(sources);
    let are_kin = |one: &Module, other: &Module| one.starts_with(other) || other.starts_with(one);
    let strangers =
        |module: &&Module| imports[module].iter().copied().filter(|other| !are_kin(module, other)).collect::<Vec<_>>();
    let groups = strongly_connected_components(&sources.keys().collect::<Vec<_>>(), strangers);
    groups.into_iter().filter(|group| group.len() > 1).collect()
}

fn project() -> BTreeMap<Module, String> {
    let mut found = BTreeMap::new();
    for top in ["app", "export"] {
        sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(top), &[top.to_owned()], &mut found);
    }
    found
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(circles(&project()), Vec::<Vec<&Module>>::new());
}

#[test]
fn a_circle_is_found_even_through_a_name_that_a_parent_hands_on() {
    let mut sources = project();
    let film = ["export", "film"].map(str::to_owned).to_vec();
    sources.get_mut(&film).unwrap().push_str(" use super::{Format, MazeShot};");
    assert!(circles(&sources).concat().contains(&&film));
}

#[test]
fn the_layers_of_the_window_import_only_downwards_and_no_mode_imports_another() {
    let sources = project();
    let layer = |module: &Module| {
        LAYERS.iter().position(|layer| module[0] == "app" && module.get(1).is_some_and(|own| own == layer))
    };
    let mode = |module: &Module| module.get(2).filter(|_| module[1] == "modes").cloned();
    let mut checked = 0;
    for (module, used) in imports(&sources).into_iter().filter(|(module, _)| layer(module).is_some()) {
        for other in used.into_iter().filter(|other| layer(other).is_some()) {
            assert!(layer(other) <= layer(module), "{module:?} imports {other:?}");
            assert!(
                mode(module).zip(mode(other)).is_none_or(|(own, other)| own == other),
                "{module:?} imports {other:?}"
            );
            checked += 1;
        }
    }
    assert!(checked > 100);
}
