//! A file inside a link: compressed with zlib, whose checksum finds any damage, and spelt in URL-safe Base64.

use std::io::{self, Write};

use anyhow::{Context, Result};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use crate::files;

/// The most that a file in a link unpacks to. So little is read within a frame.
const MAX_BYTES: u64 = 1 << 20;

/// What `write` gives, unless that is more than a link may hold. It is stopped as soon as it is.
pub(super) fn written(write: impl FnOnce(&mut &mut [u8]) -> io::Result<()>) -> Option<Vec<u8>> {
    let mut file = vec![0; MAX_BYTES as usize];
    let mut room = &mut file[..];
    write(&mut room).ok()?;
    let unused = room.len();
    file.truncate(file.len() - unused);
    Some(file)
}

pub(super) fn pack(file: &[u8]) -> Option<String> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    packer.write_all(file).ok()?;
    Some(BASE64_URL_SAFE_NO_PAD.encode(packer.finish().ok()?))
}

pub(super) fn unpack(text: &str) -> Result<Vec<u8>> {
    let packed = BASE64_URL_SAFE_NO_PAD.decode(text).ok();
    let file = packed.and_then(|packed| files::read_at_most(ZlibDecoder::new(&packed[..]), MAX_BYTES).ok());
    file.context("it is cut off or damaged")?.with_context(|| format!("it holds over {} MB", MAX_BYTES >> 20))
}
