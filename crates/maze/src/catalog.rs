use std::io;

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::words;

use super::{Animation, Cost, Generator, Maze, SearchOptions, Solver, generator, solver};

/// The solvers and generators on offer. The default holds the built-in ones.
#[derive(Clone, Debug)]
pub struct Catalog {
    solvers: Vec<Solver>,
    generators: Vec<Generator>,
}

/// A name that is not in the [`Catalog`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("there is no {kind} named '{name}': choose from {known}"))]
pub struct UnknownName {
    kind: &'static str,
    name: String,
    known: String,
}

/// How one solver did on a maze.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
#[non_exhaustive]
pub struct SolverStats {
    /// The moves on its path, if it found one.
    pub path_length: Option<usize>,
    /// What that path costs.
    pub path_cost: Option<Cost>,
    /// The cells that it marked.
    pub visited: usize,
    /// The most cells that its stack, queue or heap held at once.
    pub largest_frontier: usize,
}

impl Default for Catalog {
    fn default() -> Self {
        Self { solvers: solver::built_in(), generators: generator::built_in() }
    }
}

impl Catalog {
    /// Adds a solver, in place of any other of that name.
    pub fn add_solver(&mut self, solver: Solver) {
        self.solvers.retain(|other| !other.name().eq_ignore_ascii_case(solver.name()));
        self.solvers.push(solver);
    }

    /// Adds a generator, in place of any other of that name.
    pub fn add_generator(&mut self, generator: Generator) {
        self.generators.retain(|other| !other.name().eq_ignore_ascii_case(generator.name()));
        self.generators.push(generator);
    }

    /// Every solver, in the order that the panel lists them.
    pub fn solvers(&self) -> &[Solver] {
        &self.solvers
    }

    /// Every generator, in the order that the panel lists them.
    pub fn generators(&self) -> &[Generator] {
        &self.generators
    }

    /// The solver of this name, in any letter case.
    pub fn solver(&self, name: &str) -> Result<&Solver, UnknownName> {
        find(tr!("solver"), &self.solvers, Solver::name, name)
    }

    /// The solvers in a list with commas, each once.
    pub fn solvers_named(&self, names: &str) -> Result<Vec<Solver>, UnknownName> {
        let list = if self.solver(names).is_ok() { vec![names] } else { names.split(',').collect() };
        let mut solvers: Vec<Solver> = Vec::new();
        for name in list {
            let solver = self.solver(name)?;
            solvers.extend(solvers.iter().all(|other| other.name() != solver.name()).then(|| solver.clone()));
        }
        Ok(solvers)
    }

    /// Like [`solvers_named`](Self::solvers_named), for as many as can be shown side by side.
    pub fn solvers_side_by_side(&self, names: &str) -> anyhow::Result<Vec<Solver>> {
        let (solvers, most) = (self.solvers_named(names)?, Animation::MAX_LANES);
        anyhow::ensure!(solvers.len() <= most, tr!("at most {most} solvers go side by side"));
        Ok(solvers)
    }

    /// The generator of this name, in any letter case.
    pub fn generator(&self, name: &str) -> Result<&Generator, UnknownName> {
        find(tr!("generator"), &self.generators, Generator::name, name)
    }
}

impl SolverStats {
    /// Runs `solver` on `maze`.
    pub fn of(solver: &Solver, maze: &Maze, options: SearchOptions) -> Self {
        let solution = solver.solve(maze, options);
        Self {
            path_length: solution.path_length(),
            path_cost: solution.path_cost(),
            visited: solution.visited(),
            largest_frontier: solution.largest_frontier(),
        }
    }
}

fn find<'a, T>(kind: &'static str, all: &'a [T], name_of: fn(&T) -> &str, name: &str) -> Result<&'a T, UnknownName> {
    all.iter().find(|item| name_of(item).eq_ignore_ascii_case(name.trim())).ok_or_else(|| UnknownName {
        kind,
        name: name.to_owned(),
        known: words::list(all.iter().map(name_of)),
    })
}

/// Solvers and generators hold code, so they go to a browser's worker by their names in the built-in catalog.
macro_rules! sent_by_name {
    ($($type:ty: $find:ident),*) => {$(
        impl BorshSerialize for $type {
            fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
                self.name().serialize(writer)
            }
        }

        impl BorshDeserialize for $type {
            fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
                Catalog::default().$find(&String::deserialize_reader(reader)?).cloned().map_err(io::Error::other)
            }
        }
    )*};
}

sent_by_name!(Solver: solver, Generator: generator);
