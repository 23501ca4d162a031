use std::{fmt, io, sync::Arc};

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::words;

use super::{
    Effort, Strategy,
    external::{Host, program_entry},
};
use crate::playthrough::Player;

/// The most letters that are shown of a name that comes from a file or a flag.
pub const MAX_NAME_LETTERS: usize = 100;

/// The settings that a strategy is built with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// How hard to search.
    pub effort: Effort,
}

type Builder = dyn Fn(Options) -> Box<dyn Strategy> + Send + Sync;

/// A strategy's name, its description and the way to build it.
#[derive(Clone)]
pub struct Entry {
    name: Arc<str>,
    title: Option<&'static str>,
    summary: Arc<str>,
    builder: Arc<Builder>,
    options: Options,
    uses_effort: bool,
    is_external: bool,
    host: Option<Host>,
    promises_win: bool,
}

impl Entry {
    /// Describes a strategy. `summary` is one line on what it does, for the panel and `--help`.
    pub fn new<S: Strategy + 'static>(
        name: &str,
        summary: &str,
        build: impl Fn(Options) -> S + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            title: None,
            summary: summary.into(),
            builder: Arc::new(move |options| Box::new(build(options))),
            options: Options::default(),
            uses_effort: false,
            is_external: false,
            host: None,
            promises_win: false,
        }
    }

    /// Gives it the name that a textbook would, which the window shows beside its own.
    pub fn titled(self, title: &'static str) -> Self {
        Self { title: Some(title), ..self }
    }

    /// That, or else its [name](Self::name).
    pub fn title(&self) -> &str {
        self.title.map_or(&self.name, |title| tr!(title))
    }

    /// Declares that the strategy reads [`Options::effort`], so that results and replays name it.
    pub fn using_effort(self) -> Self {
        Self { uses_effort: true, ..self }
    }

    /// Declares that the strategy starts another program, so that no file that names it can run it.
    pub fn external(self) -> Self {
        Self { is_external: true, ..self }
    }

    /// Whether the strategy starts another program.
    pub fn is_external(&self) -> bool {
        self.is_external
    }

    pub(super) fn hosted_by(self, host: Host) -> Self {
        Self { host: Some(host), ..self.external() }
    }

    /// What keeps its processes, if it is a program or a bot.
    pub fn host(&self) -> Option<&Host> {
        self.host.as_ref()
    }

    pub(crate) fn promising_win(self) -> Self {
        Self { promises_win: true, ..self }
    }

    /// Whether the strategy wins wherever [`is_guaranteed`](super::is_guaranteed) says so.
    pub fn promises_win(&self) -> bool {
        self.promises_win
    }

    /// The same strategy, to be built with this effort.
    pub fn with_effort(mut self, effort: Effort) -> Self {
        self.options.effort = effort;
        self
    }

    /// The name that flags and results use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line on what the strategy does.
    pub fn summary(&self) -> &str {
        tr!(&self.summary)
    }

    /// The effort that the strategy is built with, if it has one.
    pub fn effort(&self) -> Option<Effort> {
        self.uses_effort.then_some(self.options.effort)
    }

    /// A fresh strategy.
    pub fn build(&self) -> Box<dyn Strategy> {
        (self.builder)(self.options)
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Entry").field("name", &self.name).finish_non_exhaustive()
    }
}

/// The strategies on offer. The default holds the built-in ones.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Catalog {
    entries: Vec<Entry>,
}

/// A name that is not in the [`Catalog`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("there is no strategy named '{name}': {choices}", choices = self.choices()))]
pub struct UnknownStrategy {
    name: String,
    known: Vec<String>,
}

impl UnknownStrategy {
    /// Such as "choose from bfs, wander".
    pub fn choices(&self) -> String {
        tr!("choose from {names}", names = words::list(&self.known))
    }
}

impl Default for Catalog {
    fn default() -> Self {
        Self { entries: super::built_in() }
    }
}

impl Catalog {
    /// The strategy that a file names, unless it is unknown or would start another program.
    pub fn named_by_file(&self, name: &str, effort: Option<Effort>) -> Option<Entry> {
        let entry = self.find(name).ok().filter(|entry| !entry.is_external)?;
        Some(entry.clone().with_effort(effort.unwrap_or_default()))
    }

    /// Adds a strategy, in place of any other of that name.
    pub fn add(&mut self, entry: Entry) {
        match self.entries.iter_mut().find(|other| other.name.eq_ignore_ascii_case(&entry.name)) {
            Some(other) => *other = entry,
            None => self.entries.push(entry),
        }
    }

    /// Whether a strategy has this name, or it stands for a human.
    pub fn is_taken(&self, name: &str) -> bool {
        self.find(name).is_ok() || name.eq_ignore_ascii_case(Player::HUMAN)
    }

    /// This name, with a number after it if it is [taken](Self::is_taken).
    pub fn unused_name(&self, name: &str) -> String {
        let mut names = std::iter::once(name.to_owned()).chain((2..).map(|number: u32| format!("{name}-{number}")));
        names.find(|name| !self.is_taken(name)).unwrap_or_default()
    }

    /// Every strategy, in the order that the panel lists them.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The strategy of this name, in any letter case.
    pub fn find(&self, name: &str) -> Result<&Entry, UnknownStrategy> {
        let found = self.entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| UnknownStrategy {
            name: name.to_owned(),
            known: self.entries.iter().map(|entry| entry.name().to_owned()).collect(),
        })
    }
}

/// It holds code, so it goes to a browser's worker by its name in the built-in catalog, or as a program's source.
impl BorshSerialize for Entry {
    fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
        (self.name(), self.effort(), self.host().and_then(Host::recipe)).serialize(writer)
    }
}

impl BorshDeserialize for Entry {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        let (name, effort, recipe): (String, _, _) = BorshDeserialize::deserialize_reader(reader)?;
        match recipe {
            Some((program, python, limits)) => Ok(program_entry(&name, program, &python, limits)),
            None => Catalog::default().named_by_file(&name, effort).ok_or(io::ErrorKind::NotFound.into()),
        }
    }
}
