//! Where an export's bytes go.

use std::{
    io::{self, BufWriter, Write},
    path::Path,
};

use tailchaser_common::files::Output;

pub trait Destination {
    /// Its ending picks the format.
    fn name(&self) -> &Path;

    fn open(&self) -> io::Result<Box<dyn OutputFile>>;
}

/// A file being written. Dropping it leaves nothing behind.
pub trait OutputFile: Write {
    fn commit(self: Box<Self>) -> io::Result<()>;
}

impl<P: AsRef<Path>> Destination for P {
    fn name(&self) -> &Path {
        self.as_ref()
    }

    fn open(&self) -> io::Result<Box<dyn OutputFile>> {
        Ok(Box::new(Output::create(self.as_ref())?))
    }
}

impl<File: OutputFile> OutputFile for BufWriter<File> {
    fn commit(self: Box<Self>) -> io::Result<()> {
        Box::new(self.into_inner().map_err(io::IntoInnerError::into_error)?).commit()
    }
}

impl OutputFile for Output {
    fn commit(self: Box<Self>) -> io::Result<()> {
        (*self).commit()
    }
}
