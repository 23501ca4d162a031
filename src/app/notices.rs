//! Short messages that say where a file went, or why something failed.

use std::path::Path;

use bevy::{prelude::*, time::TimeSystems};

use super::intent::Intent;

const MOST_SHOWN: usize = 3;
const NEWS_SECONDS: f32 = 6.0;
const FAILURE_SECONDS: f32 = 20.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(First, expire.after(TimeSystems));
}

pub(super) struct Notice {
    pub text: String,
    pub is_failure: bool,
    /// A button's text, and what it asks for.
    pub offer: Option<(&'static str, Intent)>,
    seconds_left: f32,
}

#[derive(Resource, Default)]
pub(super) struct Notices(Vec<Notice>);

impl Notices {
    pub fn news(&mut self, text: String) {
        self.push(Notice { text, is_failure: false, offer: None, seconds_left: NEWS_SECONDS });
    }

    pub fn saved(&mut self, what: &str, path: &Path) {
        let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        self.news(format!("Saved {what} as {}", whole.display()));
    }

    pub fn failure(&mut self, error: &anyhow::Error) {
        self.failure_with_offer(error, None);
    }

    pub fn failure_with_offer(&mut self, error: &anyhow::Error, offer: Option<(&'static str, Intent)>) {
        self.push(Notice { text: format!("{error:#}"), is_failure: true, offer, seconds_left: FAILURE_SECONDS });
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn clear_failures(&mut self) {
        self.0.retain(|notice| !notice.is_failure);
    }

    pub fn shown(&self) -> &[Notice] {
        &self.0
    }

    fn push(&mut self, notice: Notice) {
        self.0.retain(|other| other.text != notice.text);
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN - 1));
        self.0.push(notice);
    }
}

fn expire(time: Res<Time<Real>>, mut notices: ResMut<Notices>) {
    notices.0.retain_mut(|notice| {
        notice.seconds_left -= time.delta_secs();
        notice.seconds_left > 0.0
    });
}
