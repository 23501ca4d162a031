//! The names of pictures and clips. The browser says where they go.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use super::location::Location;

pub fn usual_folder() -> Location {
    Location::named(tr!("your downloads"))
}

#[derive(Clone, Default)]
pub struct CaptureNames(Arc<AtomicU32>);

impl CaptureNames {
    pub fn next(&self, _folder: Option<&str>, extension: &str) -> io::Result<Location> {
        Ok(Location::named(&format!("tailchaser-{:03}.{extension}", self.0.fetch_add(1, Relaxed) + 1)))
    }
}
