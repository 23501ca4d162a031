//! A step of a trace, and its variables, in words.

use itertools::Itertools;
use tailchaser_common::{count, words};

use super::{
    Glyph, TracePlayback,
    record::{CALLS, Change, Held, ItemId, ValueId},
    roles::Content,
};
use crate::program::Expect;

/// The name of the row and the layer that hold what `solve` returned.
pub const RETURNED: &str = msgid!("returned");
/// As many items of a collection as a row lists.
const MAX_LISTED: usize = 24;
const MAX_CLAUSES: usize = 2;
const MAX_QUOTED_LETTERS: usize = 70;

/// One variable in the list beside the maze.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// As the program has it.
    pub name: String,
    /// There is none for the maze, or for what is not drawn.
    pub glyph: Option<Glyph>,
    /// As in `deque of 3`.
    pub summary: String,
    /// Whether its items have an order that is worth listing, at this step or another.
    pub has_list: bool,
    /// Those at the two ends, if it has many.
    items: Vec<String>,
    count: usize,
    /// The name by which to hide it, if there is anything to hide.
    pub hides_as: Option<String>,
    /// Whether the name means anything at this step.
    pub is_in_scope: bool,
    /// Whether the user has hidden it.
    pub is_hidden: bool,
    /// Whether it holds a grid that is not the maze.
    pub could_be_maze: bool,
    /// Whether it holds the maze.
    pub is_maze: bool,
}

impl Row {
    /// Its items in about this many letters. Both ends stay, since either may be where the next item comes out.
    pub fn list(&self, letters: usize) -> String {
        let with = |shown: usize| match (&self.items[..shown / 2], &self.items[self.items.len() - shown.div_ceil(2)..])
        {
            _ if shown == self.count => self.items.join(" "),
            (first, last) => format!("{} … {}", first.join(" "), last.join(" ")).trim().to_owned(),
        };
        (0..=self.items.len()).rev().map(with).find(|list| list.chars().count() <= letters).unwrap_or_default()
    }
}

impl TracePlayback {
    /// Every variable that is or may be of interest, in an order that stays the same.
    pub fn rows(&self) -> Vec<Row> {
        let returned = self.returned_path().map(|path| Row {
            name: RETURNED.to_owned(),
            glyph: Some(Glyph::Line(0)),
            summary: count::cells(path.len()),
            is_in_scope: true,
            ..Row::default()
        });
        returned.into_iter().chain(self.analysis.groups.iter().map(|group| self.row(group))).collect()
    }

    fn row(&self, group: &[usize]) -> Row {
        let (record, maze) = (self.record(), self.analysis.maze_grid.as_ref().map(|maze_grid| maze_grid.name as usize));
        let name = group.iter().copied().find(|&name| self.shown(name) != Held::Nothing).unwrap_or(group[0]);
        let (variable, role) = (&record.variables[name], self.analysis.roles[name].as_ref());
        let value = self
            .shown(name)
            .value()
            .or(variable.bindings.first().and_then(|(_, held)| held.value()))
            .map(|value| record.value(value));
        let (is_maze, size) = (group.iter().any(|&name| Some(name) == maze), value.and_then(|value| value.size));
        let (kind, count) = (value.map_or("", |value| &value.kind), self.items_of(name).count());
        let is_in_scope = self.shown(name) != Held::Nothing;
        let is_unmarked = !self.analysis.is_marked[name];
        let role = role.filter(|role| !is_maze && (role.content != Content::Marks || !is_unmarked));
        let is_drawn = self.layers().iter().any(|layer| layer.name == variable.name);
        let summary = match (role.map(|role| role.content), size) {
            (_, Some(size)) if is_maze => tr!("the maze, {size}"),
            (None, Some(size)) => tr!("grid of {size}, not drawn"),
            (None, _) => tr!("{kind}, not drawn", kind = if kind.is_empty() { tr!("numbers") } else { kind }),
            _ if !is_in_scope => String::new(),
            (Some(Content::Marks), _) => {
                let layer = self.layers().iter().find(|layer| layer.name == variable.name).filter(|_| is_drawn);
                layer.map_or(tr!("grid").to_owned(), |layer| tr!("grid, {count} marked", count = layer.cells.len()))
            }
            _ if matches!(self.shown(name), Held::Item(_)) => {
                self.items_of(name).map(|item| record.item_text(item, "")).join("")
            }
            _ if kind == CALLS => plural!(count, "{n} call", "{n} calls"),
            _ => tr!("{kind} of {count}"),
        };
        let summary =
            if is_in_scope && self.numbered() == Some(group[0]) { tr!("{summary}, numbers shown") } else { summary };
        let lists = role.is_some_and(|role| matches!(role.glyph, Glyph::Line(_) | Glyph::Ring(_)) && !role.is_passing);
        Row {
            name: variable.name.clone(),
            glyph: role.map(|role| role.glyph),
            summary,
            has_list: lists,
            items: if lists { self.listed(name, kind, count) } else { Vec::new() },
            count,
            hides_as: (role.is_some() || (is_maze && !is_unmarked)).then(|| {
                let mut names = group.iter().map(|&name| &record.variables[name].name);
                names.find(|name| self.view.hidden.contains(name)).unwrap_or(&variable.name).clone()
            }),
            is_in_scope,
            is_hidden: self.is_hidden(name),
            is_maze,
            could_be_maze: size.is_some() && !is_maze && role.is_none_or(|role| role.content == Content::Marks),
        }
    }

    fn listed(&self, name: usize, kind: &str, count: usize) -> Vec<String> {
        let (first, last) = (count.min(MAX_LISTED) / 2, count.min(MAX_LISTED).div_ceil(2));
        let last = self.items_of(name).rev().take(last).collect_vec().into_iter().rev();
        self.items_of(name).take(first).chain(last).map(|item| self.record().item_text(item, kind)).collect()
    }

    /// The present step in one line. The last step's tells how the program ended.
    pub fn sentence(&self) -> String {
        let Some(line) = self.current_line().filter(|_| !self.is_finished()) else {
            return if self.is_finished() { self.ending() } else { tr!("ready to run {name}", name = self.trace.name) };
        };
        let clauses = self.clauses();
        let source = || words::plain_line(self.trace.source.get(line).map_or("", String::as_str), MAX_QUOTED_LETTERS);
        let message = if clauses.is_empty() { source() } else { words::clauses(clauses.iter().take(MAX_CLAUSES)) };
        tr!("line {line}: {message}", line = line + 1)
    }

    /// Whether the program ended as it should, as far as can be told.
    pub fn has_ended_well(&self) -> bool {
        let is_right = |maze| self.trace.answer.fault(maze, Expect::Any).is_none();
        self.trace.answer.error.is_none() && self.trace.given.as_ref().is_none_or(is_right)
    }

    /// How the program ended.
    pub fn ending(&self) -> String {
        let (answer, given) = (&self.trace.answer, self.trace.given.as_ref());
        let fault = |expect| given.and_then(|maze| answer.fault(maze, expect)).map(|fault| fault.message);
        let best = if given.is_some_and(crate::Maze::has_costs) { Expect::Cheapest } else { Expect::Shortest };
        match (&answer.error, fault(Expect::Any), answer.path.as_deref().unwrap_or_default()) {
            (Some(error), ..) => error.to_string(),
            (_, Some(fault), _) => fault,
            _ if self.analysis.maze_grid.is_none() => {
                tr!("the program has ended, and none of its variables held a grid").to_owned()
            }
            _ if given.is_none() => tr!("the program has ended").to_owned(),
            (.., []) => tr!("it found no path, and there is none").to_owned(),
            (.., path) => match fault(best) {
                Some(detour) => {
                    tr!("it found a path. {detour}", detour = words::sentence(words::split_first_sentence(&detour).0))
                }
                None if best == Expect::Cheapest => {
                    tr!("it found a cheapest path, of {moves}", moves = count::moves(path.len() - 1))
                }
                None => tr!("it found a shortest path, of {moves}", moves = count::moves(path.len() - 1)),
            },
        }
    }

    fn clauses(&self) -> Vec<String> {
        let (record, changes) = (self.record(), self.record().changes_of(self.record_step()));
        let name_of = |value| self.holder(value).map(|(name, role)| (&record.variables[name].name, role));
        let writes = changes.iter().filter_map(|change| match *change {
            Change::Write { value, cell, new, .. } => {
                Some((name_of(value).filter(|(_, role)| role.content == Content::Marks)?.0, cell, new))
            }
            _ => None,
        });
        let mut clauses = Vec::new();
        for (name, mut writes) in &writes.chunk_by(|(name, ..)| *name) {
            clauses.extend(writes.next().map(|(_, cell, symbol)| match writes.count() {
                0 => format!(
                    "{name}[{}][{}] = {}",
                    cell.row,
                    cell.column,
                    words::plain_line(&record.symbol_text(symbol), 20)
                ),
                more => tr!("{cells} of {name} change", cells = count::cells(more + 1)),
            }));
        }
        let is_bound = |value| {
            changes.iter().any(|change| matches!(change, Change::Bind { new, .. } if *new == Held::Value(value)))
        };
        for (value, moves) in
            changes.iter().flat_map(moves_of).into_group_map().into_iter().sorted_by_key(|(value, _)| *value)
        {
            let Some((name, _)) = name_of(value).filter(|(_, role)| role.content != Content::Marks) else { continue };
            let kind = &*record.value(value).kind;
            let net = moves.iter().copied().into_grouping_map().sum();
            let with = |sign: i32| {
                moves.iter().map(|&(item, _)| item).unique().filter(|item| net[item].signum() == sign).collect_vec()
            };
            let text = |items: &[ItemId]| match items {
                [item] => record.item_text(*item, kind),
                many => count::cells(many.len()),
            };
            let function = name.trim_end_matches("()");
            clauses.extend(match (&with(1)[..], &with(-1)[..]) {
                ([], []) => None,
                ([call], _) if kind == CALLS => Some(tr!("call {function}{arguments}", arguments = text(&[*call]))),
                (_, [call, ..]) if kind == CALLS => {
                    Some(tr!("{function}{arguments} returns", arguments = text(&[*call])))
                }
                (added, _) if is_bound(value) => Some(tr!("{name} holds {added}", added = text(added))),
                (added, []) => Some(tr!("add {added} to {name}", added = text(added))),
                ([], taken) => Some(tr!("take {taken} from {name}", taken = text(taken))),
                (added, _) => Some(tr!("{name} now has {added}", added = text(added))),
            });
        }
        let bytes: usize =
            changes.iter().map(|change| if let Change::Print { bytes } = change { *bytes as usize } else { 0 }).sum();
        let printed = words::plain_line(
            &words::without_colours(&self.printed()[self.printed().len() - bytes..]),
            MAX_QUOTED_LETTERS,
        );
        clauses.extend((!printed.is_empty()).then(|| tr!("print {printed}")));
        clauses
    }
}

/// The items that a change adds to a collection, with 1, and takes from it, with -1.
fn moves_of(change: &Change) -> Vec<(ValueId, (ItemId, i32))> {
    match *change {
        Change::Insert { value, item, .. } => vec![(value, (item, 1))],
        Change::Remove { value, item, .. } | Change::SwapRemove { value, item, .. } => vec![(value, (item, -1))],
        Change::Replace { value, old, new, .. } => vec![(value, (old, -1)), (value, (new, 1))],
        _ => Vec::new(),
    }
}

/// What to call the row or the layer of this name. Only ours is translated.
pub fn label(name: &str) -> &str {
    if name == RETURNED { tr!(RETURNED) } else { name }
}
