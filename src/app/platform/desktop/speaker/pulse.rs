//! PulseAudio, or PipeWire in its place. It is spoken to directly, so building needs no `-dev` package.

use std::{fs, os::unix::net::UnixStream, thread, time::Duration};

use anyhow::{Context, Result, ensure};
use bevy::tasks::{block_on, poll_once};
use pulseaudio::{
    AsPlaybackSource, Client, PlaybackStream,
    protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec},
};

use super::Mixer;

const RATE: u32 = 48_000;
/// The delay to ask for, from the mixer to the speaker: 50 ms.
const DELAY_BYTES: u32 = RATE / 20 * size_of::<f32>() as u32;
const COOKIE_BYTES: usize = 256;
const MOMENT: Duration = Duration::from_millis(5);

pub struct Device(PlaybackStream);

impl Device {
    pub fn open(mixer: Mixer) -> Result<Self> {
        let sample_spec = SampleSpec { format: SampleFormat::Float32Le, channels: 1, sample_rate: RATE };
        let mut params = PlaybackStreamParams { sample_spec, channel_map: ChannelMap::mono(), ..Default::default() };
        (params.buffer_attr.target_length, params.flags.adjust_latency) = (DELAY_BYTES, true);
        let fill = move |buffer: &mut [u8]| {
            let mut samples = vec![0.0; buffer.len() / size_of::<f32>()];
            mixer.fill(&mut samples, 1);
            buffer.as_chunks_mut().0.iter_mut().zip(&samples).for_each(|(bytes, sample)| *bytes = sample.to_le_bytes());
            size_of_val(&samples[..])
        };
        let socket = UnixStream::connect(pulseaudio::socket_path_from_env().context("there is no sound server")?)?;
        // With no cookie file, `Client::from_env` sends an empty one, at which even an open server hangs up.
        let cookie = pulseaudio::cookie_path_from_env().map_or(Ok(vec![0; COOKIE_BYTES]), fs::read)?;
        let client = Client::new_unix(c"Tailchaser", socket, Some(cookie))?;
        Ok(Self(block_on(client.create_playback_stream(params, fill.as_playback_source()))?))
    }

    pub fn rate(&self) -> u32 {
        RATE
    }

    /// The server takes the samples by itself, so this only waits for a failure that ends the stream.
    pub fn play_a_moment(&mut self) -> Result<()> {
        thread::sleep(MOMENT);
        ensure!(block_on(poll_once(self.0.source_eof())).is_none(), "the sound server has gone");
        Ok(())
    }
}
