//! Short messages that say where a file went, or why something failed. They end with their mode.

use std::time::Duration;

use bevy::{prelude::*, time::TimeSystems};
use tailchaser_common::words::{paragraph, sentence};

use super::requests::Request;

const NEWS_LASTS: Duration = Duration::from_secs(6);
const FAILURE_LASTS: Duration = Duration::from_secs(30);
const MAX_FAILURES: usize = 3;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(First, expire.after(TimeSystems)).add_observer(notify);
}

/// A button's text, and what it asks for.
pub type NoticeButton = (&'static str, Request);

#[derive(Event, Clone)]
pub enum Notify {
    News(String),
    /// News that makes the failures before it old.
    Success(String),
    Failure(String, Option<NoticeButton>),
    /// Takes the failure with this index off the screen.
    Dismiss(usize),
}

pub struct Notice {
    pub text: String,
    pub offer: Option<NoticeButton>,
    left: Duration,
    is_fresh: bool,
}

#[derive(Resource, Default)]
pub struct Notices {
    news: Option<Notice>,
    failures: Vec<Notice>,
}

impl Notices {
    pub fn tell(&mut self, text: String) {
        self.news = Some(Notice { text, offer: None, left: NEWS_LASTS, is_fresh: true });
    }

    /// As [`tell`](Self::tell), after any news of this same frame.
    pub fn add(&mut self, text: String) {
        let fresh = self.news.take().filter(|news| news.is_fresh);
        self.tell(paragraph([fresh.map_or(String::new(), |news| sentence(&news.text)), text]));
    }

    pub fn fail(&mut self, error: &anyhow::Error) {
        self.add_failure(format!("{error:#}"), None);
    }

    fn add_failure(&mut self, text: String, offer: Option<NoticeButton>) {
        self.failures.retain(|other| other.text != text);
        self.failures.drain(..self.failures.len().saturating_sub(MAX_FAILURES - 1));
        self.failures.push(Notice { text, offer, left: FAILURE_LASTS, is_fresh: true });
    }

    /// The value, or a notice of why there is none.
    pub fn report<T>(&mut self, result: anyhow::Result<T>) -> Option<T> {
        result.inspect_err(|error| self.fail(error)).ok()
    }

    pub fn news(&self) -> Option<&str> {
        self.news.as_ref().map(|news| &*news.text)
    }

    pub fn failures(&self) -> &[Notice] {
        &self.failures
    }

    pub fn clear_failures(&mut self) {
        self.failures.clear();
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }
}

pub fn failure(error: anyhow::Error) -> Request {
    Notify::Failure(format!("{error:#}"), None).into()
}

fn notify(asked: On<Notify>, mut notices: ResMut<Notices>) {
    match asked.clone() {
        Notify::News(text) => notices.tell(text),
        Notify::Success(text) => {
            notices.clear_failures();
            notices.tell(text);
        }
        Notify::Failure(text, offer) => notices.add_failure(text, offer),
        Notify::Dismiss(index) if index < notices.failures.len() => _ = notices.failures.remove(index),
        Notify::Dismiss(_) => {}
    }
}

fn expire(time: Res<Time<Real>>, mut notices: ResMut<Notices>) {
    let has_run_out = |notice: &mut Notice| {
        (notice.left, notice.is_fresh) = (notice.left.saturating_sub(time.delta()), false);
        notice.left.is_zero()
    };
    notices.news.take_if(has_run_out);
    notices.failures.retain_mut(|notice| !has_run_out(notice));
}
