//! The usual output of Windows or macOS, whose mixers both take floats.

use std::{
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use anyhow::{Context, Result};
use cpal::{
    ErrorKind, Stream,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use super::Mixer;

const MOMENT: Duration = Duration::from_millis(5);

pub struct Device {
    rate: u32,
    errors: Receiver<cpal::Error>,
    _stream: Stream,
}

impl Device {
    pub fn open(mixer: Mixer) -> Result<Self> {
        let device = cpal::default_host().default_output_device().context("there is no output device")?;
        let config = device.default_output_config()?.config();
        let ((report, errors), rate, channels) = (mpsc::channel(), config.sample_rate, config.channels.into());
        let fill = move |frames: &mut [f32], _: &_| mixer.fill(frames, channels);
        let stream = device.build_output_stream(config, fill, move |error| drop(report.send(error)), None)?;
        stream.play()?;
        Ok(Self { rate, errors, _stream: stream })
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The system takes the samples by itself, so this only waits for a failure that ends the stream.
    pub fn play_a_moment(&mut self) -> Result<()> {
        let is_passing = |error: &cpal::Error| {
            matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied)
        };
        self.errors
            .recv_timeout(MOMENT)
            .ok()
            .filter(|error| !is_passing(error))
            .map_or(Ok(()), |error| Err(error.into()))
    }
}
