//! The languages that Tailchaser speaks: English, and one for each gettext catalogue in `locales`.

#![cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window chooses among them"))]

#[cfg(test)]
#[cfg(feature = "gui")]
pub(crate) mod tests;

use std::{
    str::FromStr,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use itertools::Itertools;
use tailchaser_common::language::{self, Catalogue};

/// Each code, with what `build/locales.rs` makes of its catalogue. English is first, and has none.
const CATALOGUES: &[(&str, &str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/locales.rs"));
const OWN_NAME: &str = msgid!("English");

static CURRENT: AtomicUsize = AtomicUsize::new(0);
static READ: [OnceLock<Catalogue>; CATALOGUES.len()] = [const { OnceLock::new() }; _];

/// The default is English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Language(usize);

#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("a language is one of {codes}", codes = Language::all().map(Language::code).join(", ")))]
pub(crate) struct UnknownLanguage;

impl Language {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CATALOGUES.len()).map(Self)
    }

    /// The first that we speak of the user's languages, such as `zh-CN` and `en-US`, or else English.
    pub fn first_of(tags: impl IntoIterator<Item = String>) -> Self {
        tags.into_iter().find_map(|tag| tag.parse().ok()).unwrap_or_default()
    }

    pub fn current() -> Self {
        Self(CURRENT.load(Relaxed))
    }

    /// Makes it the language of the whole process.
    pub fn speak(self) {
        CURRENT.store(self.0, Relaxed);
        language::set_catalogue(self.catalogue());
    }

    /// For flags, links and the settings.
    pub fn code(self) -> &'static str {
        CATALOGUES[self.0].0
    }

    /// As its speakers write it.
    pub fn name(self) -> &'static str {
        self.translate(OWN_NAME)
    }

    /// Whether or not it is the current language.
    pub fn translate(self, message: &str) -> &str {
        self.catalogue().and_then(|catalogue| catalogue.find("", message)).unwrap_or(message)
    }

    /// It is read when it is first needed.
    fn catalogue(self) -> Option<&'static Catalogue> {
        let (_, entries, plural_forms) = CATALOGUES[self.0];
        (!entries.is_empty()).then(|| READ[self.0].get_or_init(|| Catalogue::new(entries, plural_forms)))
    }
}

impl FromStr for Language {
    type Err = UnknownLanguage;

    /// A catalogue for the region, as in `pt_BR`, comes before one for the whole language.
    fn from_str(tag: &str) -> Result<Self, Self::Err> {
        let tag = tag.trim().replace('-', "_");
        let named = |code: &str| Self::all().find(|language| language.code().eq_ignore_ascii_case(code));
        named(&tag).or_else(|| named(tag.split(['_', '.']).next()?)).ok_or(UnknownLanguage)
    }
}
