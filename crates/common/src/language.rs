//! The one place where a message and its facts become a sentence, in the language that the program speaks.
//!
//! A message is written in English where it is used, inside [`tr!`] or [`plural!`], and a gettext catalogue translates
//! it. With no catalogue, as in a library, it stays English.

use std::{
    borrow::Cow,
    fmt::{Display, Write},
    sync::{PoisonError, RwLock},
};

pub use tr::Translator;

static TRANSLATOR: RwLock<Option<&'static dyn Translator>> = RwLock::new(None);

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

/// Changes the language of every thread. `None` is English.
pub fn set_translator(translator: Option<&'static dyn Translator>) {
    *TRANSLATOR.write().unwrap_or_else(PoisonError::into_inner) = translator;
}

fn translator() -> Option<&'static dyn Translator> {
    *TRANSLATOR.read().unwrap_or_else(PoisonError::into_inner)
}

/// What `find` gets from the catalogue, unless that has been left empty.
pub fn look_up<'a>(
    translator: Option<&'static dyn Translator>,
    english: &'a str,
    find: impl FnOnce(&'static dyn Translator) -> Cow<'a, str>,
) -> &'a str {
    match translator.map(find) {
        Some(Cow::Borrowed(found)) if !found.is_empty() => found,
        _ => english,
    }
}

/// What [`tr!`] looks a message up with. One that the catalogue lacks stays as it is.
pub fn translate<'a>(context: Option<&'a str>, message: &'a str) -> &'a str {
    look_up(translator(), message, |translator| translator.translate(message, context))
}

/// What [`plural!`] looks a message up with.
pub fn translate_plural<'a>(count: u64, one: &'a str, many: &'a str) -> &'a str {
    look_up(translator(), if count == 1 { one } else { many }, |translator| {
        translator.ntranslate(count, one, many, None)
    })
}

/// The message with each `{name}` replaced by that fact. Other braces stay, and so do those within a fact.
pub fn fill(message: &str, facts: &[(&str, &dyn Display)]) -> String {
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
    fn the_macros_read_like_format() {
        let (name, share) = ("bfs", 0.25);
        assert_eq!(tr!("{name} won {share:.1} of {games}", games = 2 + 2), "bfs won 0.2 of 4");
        assert_eq!(
            [1, 1200].map(|rows| plural!(rows, "a row of {name}", "{n} rows of {name}")),
            ["a row of bfs", "1,200 rows of bfs"]
        );
    }
}
