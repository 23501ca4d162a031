//! Moving AI scenario files: a line for each search, with the cost of its cheapest path.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use tailchaser_common::files;
use tailchaser_grid::{Cell, Size};

const MAX_BYTES: u64 = 64 << 20;

pub(super) struct Scenario {
    pub line: usize,
    pub map: String,
    pub size: Size,
    pub entrance: Cell,
    pub exit: Cell,
    pub cost: f64,
}

pub(super) fn read(path: &Path) -> Result<Vec<Scenario>> {
    let bytes = files::read_at_most(File::open(path)?, MAX_BYTES)?;
    let bytes = bytes.with_context(|| tr!("it is over {megabytes} MB", megabytes = MAX_BYTES >> 20))?;
    let text = files::text(&bytes).replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r'])).map(|(number, line)| (number, fields(line)));
    let mut lines = lines.filter(|(_, fields)| !fields.is_empty()).peekable();
    lines.next_if(|(_, fields)| fields[0].eq_ignore_ascii_case("version"));
    let scenarios = lines.map(|(line, fields)| scenario(line, &fields).with_context(|| tr!("line {line}")));
    let scenarios = scenarios.collect::<Result<Vec<_>>>()?;
    ensure!(!scenarios.is_empty(), tr!("it holds no scenario"));
    Ok(scenarios)
}

fn fields(line: &str) -> Vec<&str> {
    let fields = line.split(|letter: char| letter.is_whitespace() || ",;\"".contains(letter));
    fields.filter(|field| !field.is_empty()).take(64).collect()
}

fn scenario(line: usize, fields: &[&str]) -> Result<Scenario> {
    let [_bucket, map @ .., width, height, start_x, start_y, goal_x, goal_y, cost] = fields else {
        bail!(tr!("a scenario has a bucket, a map, its width and height, the start's x and y, the goal's, and a cost"));
    };
    let number = |field: &str| field.parse::<u16>().with_context(|| tr!("{field:.20} is not a column or a row"));
    let is_cost = |cost: &f64| cost.is_finite() && *cost >= 0.0;
    Ok(Scenario {
        line,
        map: map.join(" "),
        size: Size::new(number(width)?.into(), number(height)?.into())?,
        entrance: Cell::new(number(start_y)?, number(start_x)?),
        exit: Cell::new(number(goal_y)?, number(goal_x)?),
        cost: cost.parse().ok().filter(is_cost).with_context(|| tr!("{cost:.20} is not a cost"))?,
    })
}

/// Where the map is: as the scenario file names it, from that file's folder or from here, or else beside that file.
pub(super) fn find_map(map: &str, scenario_file: &Path) -> Result<PathBuf> {
    let folder = scenario_file.parent().unwrap_or(Path::new(""));
    let beside = folder.join(map.rsplit(['/', '\\']).next().unwrap_or(map));
    let found = [folder.join(map), map.into(), beside.clone()].into_iter().find(|path| path.is_file());
    found.with_context(|| tr!("its map is neither at {map} nor at {beside}", beside = beside.display()))
}
