//! Finds the messages in the project's Rust, Python, JavaScript and exercises.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{TokenStream, TokenTree};

use crate::exercise::{
    COURSE, Subject,
    translation::{reword_code, reword_task},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Message {
    pub context: Option<String>,
    pub text: String,
    pub plural: Option<String>,
}

fn plain(text: &str) -> Message {
    Message { text: text.to_owned(), ..Message::default() }
}

/// Tests are left out.
pub fn files(folder: &str, ending: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path()).filter(|path| path.file_stem().unwrap() != "tests");
    let within = |path: PathBuf| if path.is_dir() { files(path.to_str().unwrap(), ending) } else { vec![path] };
    paths.flat_map(within).filter(|path| path.extension().is_some_and(|own| own == ending)).collect()
}

/// The messages of a Rust file, and its other strings.
#[derive(Default)]
pub struct Strings {
    pub marked: Vec<Message>,
    pub unmarked: Vec<String>,
}

impl Strings {
    pub fn of(file: &Path) -> Self {
        let mut strings = Self::default();
        strings.read(fs::read_to_string(file).unwrap().parse().unwrap(), "");
        strings
    }

    /// `name` is the word before these brackets.
    fn read(&mut self, tokens: TokenStream, name: &str) {
        let tokens = Vec::from_iter(tokens);
        let string = |token: &TokenTree| syn::parse2::<syn::LitStr>(token.clone().into()).ok().map(|text| text.value());
        let (mut strings, mut word) = (tokens.iter().filter_map(string), String::new());
        let has_context = tokens.get(1).is_some_and(|token| token.to_string() == "=");
        match name {
            "tests" => return,
            ".expect" if tokens.len() < 3 => return,
            "#" if tokens.first().is_some_and(|token| token.to_string() != "error") => return,
            "tr!" | "msgid!" => {
                let context = has_context.then(|| strings.next()).flatten();
                self.marked.extend(strings.next().map(|text| Message { context, text, plural: None }));
            }
            "plural!" => {
                self.marked.push(Message { context: None, text: strings.next().unwrap(), plural: strings.next() })
            }
            _ => self.unmarked.extend(strings),
        }
        for token in &tokens {
            match token {
                TokenTree::Group(group) => self.read(group.stream(), &std::mem::take(&mut word)),
                TokenTree::Punct(mark) if mark.as_char() == '!' && word != "#" => word.push('!'),
                TokenTree::Punct(mark) if mark.as_char() == '!' => {}
                TokenTree::Ident(method) if word == "." => word = format!(".{method}"),
                other => word = other.to_string(),
            }
        }
    }
}

/// The first arguments of `tr` and `msgid`, which have no escapes in them.
fn in_script(file: &Path) -> Vec<Message> {
    let source = fs::read_to_string(file).unwrap();
    let calls = source.match_indices("tr(").chain(source.match_indices("msgid("));
    let calls = calls.filter(|&(at, _)| !source[..at].ends_with(char::is_alphanumeric));
    let message = |(at, name): (usize, &str)| {
        let rest = source[at + name.len()..].trim_start();
        let quote = rest.chars().next().filter(|quote| "\"'".contains(*quote))?;
        rest[1..].split(quote).next().map(plain)
    };
    calls.filter_map(message).collect()
}

pub fn messages() -> BTreeSet<Message> {
    let packages = ["common", "grid", "maze", "program", "render", "snake"].map(|name| format!("crates/{name}/src"));
    let rust = packages.iter().map(String::as_str).chain(["src"]).flat_map(|folder| files(folder, "rs"));
    let mut all = BTreeSet::from_iter(rust.flat_map(|file| Strings::of(&file).marked));
    let scripts = [files("crates/program/runner", "py"), files("web/site", "js"), files("web/sandbox", "js")];
    all.extend(scripts.concat().iter().flat_map(|file| in_script(file)));
    let mut note = |passage: &str| {
        all.insert(plain(passage));
        passage.to_owned()
    };
    for exercise in &COURSE {
        assert_eq!(reword_task(exercise.text, &mut note), exercise.text.replace('\r', ""));
    }
    for starter in COURSE.iter().map(|one| one.starter).chain([Subject::Maze, Subject::Snake].map(Subject::starter)) {
        assert_eq!(reword_code(starter, &mut note), starter.replace('\r', ""));
    }
    all
}
