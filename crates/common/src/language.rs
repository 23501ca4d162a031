//! The one place where a message and its facts become a sentence, in the language that the program speaks.
//!
//! A message is written in English where it is used, inside [`tr!`] or [`plural!`], and a gettext catalogue translates
//! it. With no catalogue, as in a library, it stays English.

use std::{
    collections::HashMap,
    fmt::{Display, Write},
    sync::{PoisonError, RwLock},
};

use crate::words;

static CURRENT: RwLock<Option<&'static Catalogue>> = RwLock::new(None);

/// Marks a text for translation where [`tr!`] cannot run, as in a constant. Pass it to `tr!` where it is shown.
#[macro_export]
macro_rules! msgid {
    ($context:literal => $message:literal) => {
        $message
    };
    ($message:literal) => {
        $message
    };
}

/// The translations of one language.
pub struct Catalogue {
    /// By context and message. There is one for each plural form.
    translations: HashMap<(&'static str, &'static str), Vec<&'static str>>,
    plural_forms: &'static [u8],
}

impl Catalogue {
    /// Each of `entries` ends in `\x1e`, and has `\x1f` between its context, its message and its translations.
    ///
    /// `plural_forms` gives the form for each count below 200. A larger count goes by its last two digits.
    pub fn new(entries: &'static str, plural_forms: &'static [u8]) -> Self {
        let entry = |entry: &'static str| {
            let mut fields = entry.split('\x1f');
            Some(((fields.next()?, fields.next()?), fields.collect()))
        };
        Self { translations: entries.split('\x1e').filter_map(entry).collect(), plural_forms }
    }

    /// The context is empty for most messages.
    pub fn find(&self, context: &str, message: &str) -> Option<&'static str> {
        self.form(context, message, 0)
    }

    fn find_plural(&self, one: &str, count: u64) -> Option<&'static str> {
        self.form("", one, *self.plural_forms.get(count.min(100 + count % 100) as usize)?)
    }

    fn form(&self, context: &str, message: &str, form: u8) -> Option<&'static str> {
        let translations: &HashMap<(&str, &str), Vec<&'static str>> = &self.translations;
        translations.get(&(context, message))?.get(usize::from(form)).copied()
    }
}

/// Changes the language of every thread. `None` is English.
pub fn set_catalogue(catalogue: Option<&'static Catalogue>) {
    *CURRENT.write().unwrap_or_else(PoisonError::into_inner) = catalogue;
}

fn catalogue() -> Option<&'static Catalogue> {
    *CURRENT.read().unwrap_or_else(PoisonError::into_inner)
}

/// What [`tr!`] calls for a message with no facts. One that the catalogue lacks stays as it is.
pub fn translate(message: &str) -> &str {
    translate_in("", message)
}

/// As [`translate`], with a context.
pub fn translate_in<'a>(context: &str, message: &'a str) -> &'a str {
    catalogue().and_then(|catalogue| catalogue.find(context, message)).unwrap_or(message)
}

/// What [`tr!`] calls for a message with facts. They are in the order in which the English first names them.
pub fn format(message: &str, facts: &[&dyn Display]) -> String {
    format_in("", message, facts)
}

/// As [`format()`], with a context.
pub fn format_in(context: &str, message: &str, facts: &[&dyn Display]) -> String {
    fill(translate_in(context, message), &named(Vec::new(), message, facts))
}

/// What [`plural!`] calls.
pub fn format_plural(count: u64, one: &str, many: &str, facts: &[&dyn Display]) -> String {
    let text = catalogue().and_then(|catalogue| catalogue.find_plural(one, count));
    fill(text.unwrap_or(if count == 1 { one } else { many }), &named(vec![("n", &words::grouped(count))], many, facts))
}

type Fact<'a> = (&'a str, &'a dyn Display);

/// Adds each fact to those `known`, with the next new name in the message.
fn named<'a>(mut known: Vec<Fact<'a>>, message: &'a str, facts: &[&'a dyn Display]) -> Vec<Fact<'a>> {
    let mut facts = facts.iter();
    for (name, _) in message.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
        if known.iter().all(|fact| fact.0 != name) {
            known.extend(facts.next().map(|&fact| (name, fact)));
        }
    }
    known
}

/// The message with each `{name}` replaced by that fact. Other braces stay, and so do those within a fact.
pub fn fill(message: &str, facts: &[Fact<'_>]) -> String {
    let mut pieces = message.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let fact_of = |name| facts.iter().find(|fact| fact.0 == name);
        let _ = match piece.split_once('}').and_then(|(name, rest)| Some((fact_of(name)?.1, rest))) {
            Some((fact, rest)) => write!(text, "{fact}{rest}"),
            None => write!(text, "{{{piece}"),
        };
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn facts_go_where_the_message_puts_them_and_stay_text() {
        assert_eq!(fill("{b}、{a}、{b} {c} {", &[("a", &"{b}"), ("b", &2)]), "2、{b}、2 {c} {");
    }

    #[test]
    fn a_catalogue_goes_by_context_and_by_the_languages_own_plurals() {
        let forms = Vec::from_iter((0..200).map(|count| u8::from(count % 10 != 1 || count % 100 == 11)));
        let catalogue = Catalogue::new("\x1fmax\x1fa\x1espeed\x1fmax\x1fb\x1e\x1frow\x1fc\x1fd\x1e", forms.leak());
        assert_eq!(["", "speed", "size"].map(|context| catalogue.find(context, "max")), [Some("a"), Some("b"), None]);
        assert_eq!([1, 11, 21, 1011, 1021].map(|count| catalogue.find_plural("row", count).unwrap()).concat(), "cdcdc");
    }

    #[test]
    fn the_macros_read_like_format() {
        let (name, share) = ("bfs", 0.25);
        assert_eq!(tr!("{name} won {share:.1} of {games}", games = 2 + 2), "bfs won 0.2 of 4");
        assert_eq!(tr!("{z}, {a}, {z} and {name}", a = 1, z = 2), "2, 1, 2 and bfs");
        assert_eq!(
            [1, 1200].map(|rows| plural!(rows, "a row of {name}", "{n} rows of {name}")),
            ["a row of bfs", "1,200 rows of bfs"]
        );
    }
}
