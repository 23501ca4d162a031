//! A file inside a link: compressed with zlib, whose checksum finds any damage, and spelt in URL-safe Base64.

use std::io::{self, Write};

use anyhow::{Context, Result};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use tailchaser_common::files;

use super::MAX_LETTERS;

/// The most that a file in a link unpacks to. So little is read within a frame.
const MAX_BYTES: u64 = 1 << 20;

/// What `write` gives, unless that is more than a link may hold. It is stopped as soon as it is.
pub(super) fn written(write: impl FnOnce(&mut &mut [u8]) -> io::Result<()>) -> Option<Vec<u8>> {
    filled(MAX_BYTES as usize, write)
}

fn filled(most: usize, write: impl FnOnce(&mut &mut [u8]) -> io::Result<()>) -> Option<Vec<u8>> {
    let mut file = vec![0; most];
    let mut room = &mut file[..];
    write(&mut room).ok()?;
    let unused = room.len();
    file.truncate(file.len() - unused);
    Some(file)
}

pub(super) fn pack(file: &[u8]) -> Option<String> {
    let packed = filled(MAX_LETTERS * 3 / 4, |room| {
        let mut packer = ZlibEncoder::new(room, Compression::default());
        packer.write_all(file).and_then(|()| packer.try_finish())
    });
    Some(BASE64_URL_SAFE_NO_PAD.encode(packed?))
}

pub(super) fn unpack(text: &str) -> Result<Vec<u8>> {
    let packed = BASE64_URL_SAFE_NO_PAD.decode(text).ok();
    let file = packed.and_then(|packed| files::read_at_most(ZlibDecoder::new(&packed[..]), MAX_BYTES).ok());
    file.context(tr!("it is cut off or damaged"))?
        .with_context(|| tr!("it holds over {megabytes} MB", megabytes = MAX_BYTES >> 20))
}
