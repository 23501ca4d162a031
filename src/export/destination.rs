//! Where an export's bytes go.

use std::{io, path::Path};

use crate::files::Output;

pub(crate) trait Destination {
    /// Its ending picks the format.
    fn name(&self) -> &Path;

    fn open(&self) -> io::Result<Output>;
}

impl<P: AsRef<Path> + ?Sized> Destination for P {
    fn name(&self) -> &Path {
        self.as_ref()
    }

    fn open(&self) -> io::Result<Output> {
        Output::create(self.as_ref())
    }
}
