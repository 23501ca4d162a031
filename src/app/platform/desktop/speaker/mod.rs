//! Sound goes out on a thread of its own, which holds the device only while there is something to hear.

#[cfg(target_os = "linux")]
#[path = "pulse.rs"]
mod device;
#[cfg(not(target_os = "linux"))]
#[path = "native.rs"]
mod device;
mod mixer;

use std::{
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use bevy::log::debug;

use self::{device::Device, mixer::Mixer};

/// The device is let go after this long without a sound. It is longer than any sound.
const LINGER: Duration = Duration::from_secs(8);
/// A device that is missing, or has gone, is looked for again after this long.
const RETRY: Duration = Duration::from_secs(3);

/// Makes the samples of one channel, for a number of them a second.
type Render = Box<dyn FnOnce(u32) -> Vec<f32> + Send>;

#[derive(Default)]
pub struct Speaker(Option<Sender<Render>>);

impl Speaker {
    /// It never waits. Where there is no device, nothing happens.
    pub fn play(&mut self, render: impl FnOnce(u32) -> Vec<f32> + Send + 'static) {
        let sender = self.0.get_or_insert_with(|| {
            let (sender, sounds) = mpsc::channel();
            drop(thread::Builder::new().name("sound".to_owned()).spawn(move || serve(&sounds)));
            sender
        });
        drop(sender.send(Box::new(render)));
    }
}

fn serve(sounds: &Receiver<Render>) {
    while let Ok(first) = sounds.recv() {
        if let Err(error) = play_until_quiet(first, sounds) {
            debug!("No sound: {error:#}");
            thread::sleep(RETRY);
            sounds.try_iter().for_each(drop);
        }
    }
}

fn play_until_quiet(first: Render, sounds: &Receiver<Render>) -> Result<()> {
    let mixer = Mixer::default();
    let (mut device, mut first, mut last_sound) = (Device::open(mixer.clone())?, Some(first), Instant::now());
    while last_sound.elapsed() < LINGER {
        for render in first.take().into_iter().chain(sounds.try_iter()) {
            mixer.add(&render(device.rate()));
            last_sound = Instant::now();
        }
        device.play_a_moment()?;
    }
    Ok(())
}
