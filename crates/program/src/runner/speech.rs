//! What the runner says. It sends its own messages as data, so that they are translated with all the others.

use std::{collections::BTreeMap, fmt};

use serde::Deserialize;
use tailchaser_common::{language, words};

/// Applied at every level, because a fact may be repeated and may have facts of its own.
const MAX_LETTERS: usize = 1000;

/// What `tr` in `core.py` makes, or a plain text.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Words {
    /// Python's own words, or the program's.
    Plain(String),
    /// One of ours.
    Message {
        /// In English, with a `{name}` for each fact.
        message: String,
        /// By name.
        facts: BTreeMap<String, Words>,
    },
}

impl fmt::Display for Words {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(text) => formatter.write_str(&words::plain_line(text, MAX_LETTERS)),
            Self::Message { message, facts } => {
                let texts = Vec::from_iter(facts.values().map(Self::to_string));
                let facts = Vec::from_iter(facts.keys().zip(&texts).map(|(name, text)| (&**name, text as _)));
                let text = language::fill(tr!(&words::plain_line(message, MAX_LETTERS)), &facts);
                formatter.write_str(&words::plain_line(&text, MAX_LETTERS))
            }
        }
    }
}
