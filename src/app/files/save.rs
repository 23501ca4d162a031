//! Writing a file, whole or not at all.

use anyhow::Result;

use super::choose::choose;
use crate::app::{
    core::{
        job::{Doing, Errand, Writing},
        notices::{self, Notices},
        requests::Request,
    },
    platform::{dialog::Wanted, place::Place},
};

/// What to write, and what follows once it is written.
pub struct Contents {
    pub bytes: Vec<u8>,
    pub then: Request,
}

/// Asks for a place, and writes there what `encode` makes for it in a job.
pub fn save(wanted: Wanted, encode: impl FnOnce(&Place) -> Result<Contents> + Send + Sync + 'static) -> Request {
    choose(wanted, |place| {
        Request::new(|world| {
            let doing = Doing(format!("Saving {}…", place.file_name()));
            let errand = Errand::start(format!("Cannot write {place}"), move || {
                let Contents { bytes, then } = encode(&place)?;
                Ok(place.write(&bytes).map(|()| then)?)
            });
            world.spawn((errand, doing, Writing));
        })
    })
}

/// The news that a file is written, which makes earlier failures old.
pub fn saved(what: &str, place: &Place) -> Request {
    Request::new(|world| world.resource_mut::<Notices>().clear_failures())
        .then(notices::news(format!("Saved {what} as {place}")))
}
