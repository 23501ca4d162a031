//! PulseAudio, or PipeWire in its place, through `pulse/simple.h`. The library is loaded at run time, so that
//! building needs no `-dev` package and a system without it is only silent.

use std::{
    ffi::{c_char, c_int, c_void},
    ptr::{NonNull, null, null_mut},
    sync::LazyLock,
};

use anyhow::{Context, Result, ensure};
use libloading::Library;

use super::Mixer;

const RATE: u32 = 48_000;
/// Ten milliseconds.
const CHUNK: usize = RATE as usize / 100;
/// The delay to ask for, from the mixer to the speaker.
const CHUNKS_AHEAD: usize = 5;

const STREAM_PLAYBACK: c_int = 1;
const SAMPLE_FLOAT32: c_int = if cfg!(target_endian = "little") { 5 } else { 6 };

#[repr(C)]
struct SampleSpec {
    format: c_int,
    rate: u32,
    channels: u8,
}

/// `maxlength`, `tlength`, `prebuf`, `minreq` and `fragsize`, in bytes. The greatest value leaves one to the server.
type BufferAttr = [u32; 5];

type New = unsafe extern "C" fn(
    server: *const c_char,
    name: *const c_char,
    direction: c_int,
    device: *const c_char,
    stream_name: *const c_char,
    spec: &SampleSpec,
    channel_map: *const c_void,
    buffer: &BufferAttr,
    error: *mut c_int,
) -> Option<NonNull<c_void>>;
type Write = unsafe extern "C" fn(stream: NonNull<c_void>, data: *const f32, bytes: usize, error: *mut c_int) -> c_int;
type Free = unsafe extern "C" fn(stream: NonNull<c_void>);

// SAFETY: loading it runs nothing that has a precondition. It is never unloaded, so its functions stay valid.
static LIBRARY: LazyLock<Option<Library>> = LazyLock::new(|| unsafe { Library::new("libpulse-simple.so.0") }.ok());

pub struct Device {
    stream: NonNull<c_void>,
    write: Write,
    free: Free,
    mixer: Mixer,
}

impl Device {
    pub fn open(mixer: Mixer) -> Result<Self> {
        let library = LIBRARY.as_ref().context("libpulse-simple is not installed")?;
        let spec = SampleSpec { format: SAMPLE_FLOAT32, rate: RATE, channels: 1 };
        let buffer = [u32::MAX, (CHUNKS_AHEAD * size_of::<[f32; CHUNK]>()) as u32, u32::MAX, u32::MAX, u32::MAX];
        // SAFETY: the types are those of the header, which allows each of these pointers to be null.
        unsafe {
            let (write, free) = (*library.get(b"pa_simple_write")?, *library.get(b"pa_simple_free")?);
            let (new, name) = (library.get::<New>(b"pa_simple_new")?, c"Tailchaser".as_ptr());
            let stream = new(null(), name, STREAM_PLAYBACK, null(), name, &spec, null(), &buffer, null_mut());
            Ok(Self { stream: stream.context("no sound server answers")?, write, free, mixer })
        }
    }

    pub fn rate(&self) -> u32 {
        RATE
    }

    /// It waits until the server has room.
    pub fn play_a_moment(&mut self) -> Result<()> {
        let mut chunk = [0.0; CHUNK];
        self.mixer.fill(&mut chunk, 1);
        // SAFETY: the stream is open, and the chunk has that many bytes.
        let status = unsafe { (self.write)(self.stream, chunk.as_ptr(), size_of_val(&chunk), null_mut()) };
        ensure!(status >= 0, "the sound server has gone");
        Ok(())
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the stream is open, and is not used again.
        unsafe { (self.free)(self.stream) }
    }
}
