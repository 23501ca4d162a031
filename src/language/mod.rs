//! The languages that Tailchaser speaks: English, and one for each gettext catalogue in `locales`.

#[cfg(all(test, feature = "gui"))]
pub(crate) mod tests;

use std::{
    str::FromStr,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use itertools::Itertools;
use tailchaser_common::language::{self, Translator};
use tr::PoTranslator;

/// Each code with its catalogue, as `build.rs` lists them. English is first, and has none.
const CATALOGUES: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/locales.rs"));
const OWN_NAME: &str = msgid!("English");

static CURRENT: AtomicUsize = AtomicUsize::new(0);
static TRANSLATORS: [OnceLock<Option<PoTranslator>>; CATALOGUES.len()] = [const { OnceLock::new() }; _];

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
        language::set_translator(self.translator());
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
    pub fn translate(self, message: &'static str) -> &'static str {
        language::look_up(self.translator(), message, |translator| translator.translate(message, None))
    }

    /// A catalogue is read when it is first needed.
    fn translator(self) -> Option<&'static dyn Translator> {
        let catalogue = Some(CATALOGUES[self.0].1).filter(|text| !text.is_empty())?;
        // `tr` overlooks the rule for plurals if a space comes before it, as it does in what gettext's tools write.
        let read = || PoTranslator::from_vec_u8(catalogue.replacen("; plural=", ";plural=", 1).into()).ok();
        Some(TRANSLATORS[self.0].get_or_init(read).as_ref()?)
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
