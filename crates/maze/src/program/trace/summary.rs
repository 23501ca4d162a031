//! A whole trace in figures, for scripts.

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;
use tailchaser_common::words;

use super::{TracePlayback, TraceView, record::Step, roles::Content};
use crate::program::Raised;

/// What `maze run --json` prints.
#[derive(Serialize)]
#[expect(missing_docs, reason = "the manual describes each field")]
pub struct Summary<'a> {
    pub program: &'a str,
    pub maze: Option<&'a str>,
    pub width: Option<u16>,
    pub height: Option<u16>,
    pub walls: Vec<Value>,
    pub steps: usize,
    pub printed: &'a str,
    pub path: Option<&'a [[i32; 2]]>,
    pub error: Option<&'a Raised>,
    pub variables: Vec<CellsSummary<'a>>,
    pub grids: Vec<GridSummary<'a>>,
    pub not_drawn: Vec<&'a str>,
}

/// A variable that held cells.
#[derive(Serialize)]
pub struct CellsSummary<'a> {
    pub name: &'a str,
    pub largest: usize,
    pub column_first: bool,
}

/// A variable that held a grid.
#[derive(Serialize)]
pub struct GridSummary<'a> {
    pub name: &'a str,
    pub last: Vec<Vec<Value>>,
}

impl TracePlayback {
    /// Refuses a view that names a variable which the program lacks. One that ended early may have had no chance.
    pub fn check_names(&self, view: &TraceView) -> anyhow::Result<()> {
        let Summary { variables, grids, error, .. } = self.summary();
        let grids = grids.iter().map(|grid| grid.name).collect_vec();
        let all = grids.iter().copied().chain(variables.iter().map(|variable| variable.name)).collect_vec();
        let wanted = view.hidden.iter().map(|name| (name, tr!("cells or a grid"), &all));
        for (name, what, known) in wanted.chain(view.maze.variable.iter().map(|name| (name, tr!("a grid"), &grids))) {
            let list = if known.is_empty() {
                tr!("none does").to_owned()
            } else {
                tr!("these do: {names}", names = words::list(known))
            };
            anyhow::ensure!(
                error.is_some() || known.contains(&&**name),
                tr!("no variable called {name} holds {what}; {list}")
            );
        }
        let is_there = |wall: &String| {
            (0..self.record().symbols.len() as u32).any(|symbol| self.record().symbol_text(symbol) == *wall)
        };
        match view.maze.wall.as_ref().filter(|wall| !is_there(wall) && error.is_none()) {
            Some(wall) => anyhow::bail!(tr!("no grid holds the symbol {wall}")),
            None => Ok(()),
        }
    }

    /// It is the same at every step.
    pub fn summary(&self) -> Summary<'_> {
        let (trace, record, maze_grid) = (&*self.trace, self.record(), self.analysis.maze_grid.as_ref());
        let symbols: Vec<Value> =
            record.symbols.iter().map(|json| serde_json::from_str(json).unwrap_or_default()).collect();
        let (mut variables, mut grids) = (Vec::new(), Vec::new());
        for (variable, role) in record.variables.iter().zip(&self.analysis.roles) {
            let name = &*variable.name;
            let mut values = variable.bindings.iter().rev().filter_map(|(_, held)| Some(record.value(held.value()?)));
            if let Some(role) = role.as_ref().filter(|role| role.content != Content::Marks) {
                let column_first = role.axes == super::sample::Axes::ColumnFirst;
                variables.push(CellsSummary { name, largest: variable.largest, column_first });
            } else if let Some((grid, size)) = values.find_map(|value| Some((value, value.size?))) {
                let row = |row: &[u32]| row.iter().map(|&symbol| symbols[symbol as usize].clone()).collect();
                grids.push(GridSummary {
                    name,
                    last: grid.symbols_before(Step::MAX).chunks(size.width().into()).map(row).collect(),
                });
            }
        }
        let size = maze_grid.and_then(|maze_grid| maze_grid.span_at(self.analysis.main_step)).map(|span| span.size);
        let not_drawn = self.analysis.groups.iter().flatten().filter(|&&name| self.analysis.roles[name].is_none());
        Summary {
            program: &trace.name,
            maze: maze_grid.and_then(|maze_grid| Some(&*record.variables.get(maze_grid.name as usize)?.name)),
            width: size.map(|size| size.width()),
            height: size.map(|size| size.height()),
            walls: maze_grid
                .iter()
                .flat_map(|maze_grid| &maze_grid.walls)
                .map(|&symbol| symbols[symbol as usize].clone())
                .collect(),
            steps: record.last_step() as usize - 1,
            printed: &record.printed,
            path: trace.answer.path.as_deref(),
            error: trace.answer.error.as_ref(),
            variables,
            grids,
            not_drawn: not_drawn.map(|&name| &*record.variables[name].name).collect(),
        }
    }
}
