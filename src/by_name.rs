//! Strategies, solvers and generators hold code, so they go between the page and a worker by name.

use std::{
    io::{self, Read, Write},
    sync::OnceLock,
};

use borsh::{BorshDeserialize, BorshSerialize};

use crate::{
    launch::Launch,
    maze::{self, Generator, Solver},
    strategy::{Catalog, Effort, Entry},
};

static CATALOGS: OnceLock<(Catalog, maze::Catalog)> = OnceLock::new();

pub(crate) fn learn(launch: &Launch) {
    CATALOGS.get_or_init(|| (launch.catalog.clone(), launch.mazes.clone()));
}

fn catalogs() -> io::Result<&'static (Catalog, maze::Catalog)> {
    CATALOGS.get().ok_or(io::ErrorKind::NotFound.into())
}

/// Sends a type as what `key` gives, from which `find` has it again.
macro_rules! by_name {
    ($type:ty, $key:ty, |$this:ident| $name:expr, |$found:pat_param| $find:expr) => {
        impl BorshSerialize for $type {
            fn serialize<W: Write>(&self, writer: &mut W) -> io::Result<()> {
                let $this = self;
                $name.serialize(writer)
            }
        }

        impl BorshDeserialize for $type {
            fn deserialize_reader<R: Read>(reader: &mut R) -> io::Result<Self> {
                let $found = <$key>::deserialize_reader(reader)?;
                Ok($find.clone())
            }
        }
    };
}

by_name!(Catalog, (), |_catalog| (), |()| catalogs()?.0);
by_name!(Solver, String, |solver| solver.name(), |name| catalogs()?.1.solver(&name).map_err(io::Error::other)?);
by_name!(Generator, String, |one| one.name(), |name| catalogs()?.1.generator(&name).map_err(io::Error::other)?);
by_name!(Entry, (String, Option<Effort>), |entry| (entry.name(), entry.effort()), |(name, effort)| {
    catalogs()?.0.named_by_file(&name, effort).ok_or(io::ErrorKind::NotFound)?
});
