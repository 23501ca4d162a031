//! The `key=value` pairs of a link, each of which must be used once.

use std::{collections::BTreeMap, str::FromStr};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::packing;

/// The longest key or plain value, so that a message which quotes one stays short.
const MAX_PLAIN_LETTERS: usize = 200;

pub(super) struct Fields(BTreeMap<String, String>);

impl Fields {
    pub fn split(text: &str) -> Result<Self> {
        let mut fields = BTreeMap::new();
        for (key, value) in form_urlencoded::parse(text.as_bytes()) {
            let key: String = key.to_lowercase().chars().take(MAX_PLAIN_LETTERS).collect();
            ensure!(!fields.contains_key(&key), tr!("it gives {key} twice"));
            fields.insert(key, value.into_owned());
        }
        Ok(Self(fields))
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn take<T>(&mut self, key: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.take_any(key, |value| {
            ensure!(value.chars().count() <= MAX_PLAIN_LETTERS, tr!("it is too long"));
            read(value.trim())
        })
    }

    pub fn parse<T: FromStr<Err: ToString>>(&mut self, key: &str) -> Result<Option<T>> {
        self.take(key, |value| value.parse().map_err(|error: T::Err| anyhow!(error.to_string())))
    }

    pub fn number<T: FromStr>(&mut self, key: &str) -> Result<Option<T>> {
        self.take(key, |value| {
            value.parse().ok().context(tr!("it must be a whole number, from 0 up, and not too large"))
        })
    }

    /// A value that is a packed file. That is text, since a picture could unpack to far more.
    pub fn file<T>(&mut self, key: &str, read: impl FnOnce(&[u8]) -> Result<T>) -> Result<Option<T>> {
        self.take_any(key, |value| {
            read(String::from_utf8(packing::unpack(value)?).context(tr!("it is not text"))?.as_bytes())
        })
    }

    fn take_any<T>(&mut self, key: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.0.remove(key).map(|value| read(&value).with_context(|| tr!("its {key} is wrong"))).transpose()
    }

    /// A key that is left over is a slip, or asks for something that this release cannot show.
    pub fn finish(&self) -> Result<()> {
        self.0.keys().next().map_or(Ok(()), |key| bail!(tr!("'{key}' has no meaning in it")))
    }
}
