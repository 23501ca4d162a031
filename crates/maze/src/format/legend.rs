//! Which symbol has which role: by convention, by the outer wall, or as the user says.

use itertools::Itertools;
use tailchaser_common::words;
use tailchaser_grid::Cell;

use super::{ReadError, ReadOptions, Role, SymbolGrid, fault, symbol_grid::Symbol};
use crate::ends;

/// Of those that a file has, the commonest in its outer wall is the wall.
const WALLS: &str = "#█%Xx*+W▓■⬛🧱1";
/// Where it has no 0, the first group that a file has any of is its passages.
const PASSAGES: [&str; 5] = [" .", "-", "_", "Oo", "·░□⬜"];
/// For the entrance and the exit: marks, and other marks that count where a file has none of those and one of these.
const ENDS: [(Role, &str, &str); 2] = [(Role::Entrance, "Ss", "AaPp@1🐭"), (Role::Exit, "EeGg", "BbFfTtDd2🧀")];

impl Symbol {
    pub(super) fn new(name: impl ToString, role: Option<Role>) -> Self {
        Self { name: name.to_string(), role, count: 0, positions: Vec::new() }
    }

    /// Whether a list of letters, or of colours with commas between, has it.
    pub(super) fn is_in(&self, list: &str) -> bool {
        match self.name.chars().count() {
            1 => list.contains(&self.name),
            _ => list.split(',').any(|name| name.trim().eq_ignore_ascii_case(&self.name)),
        }
    }

    /// Its name, or "blank" for a space.
    pub fn label(&self) -> &str {
        if self.name == " " { tr!("blank") } else { &self.name }
    }
}

impl SymbolGrid {
    /// Gives the role to each of these symbols that has none yet, and says whether there was any.
    pub(super) fn assign(&mut self, role: Role, symbols: &str) -> bool {
        let free = self.symbols.iter_mut().filter(|symbol| symbol.role.is_none() && symbol.is_in(symbols));
        free.map(|symbol| symbol.role = Some(role)).count() > 0
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.symbols.iter().any(|symbol| symbol.role == Some(role))
    }

    pub(super) fn is(&self, name: &str, role: Role) -> bool {
        self.symbols.iter().any(|symbol| symbol.role == Some(role) && symbol.name == name)
    }

    pub(super) fn unknown(&self) -> impl Iterator<Item = &Symbol> {
        self.symbols.iter().filter(|symbol| symbol.role.is_none())
    }

    /// Whether every symbol has a role, or gets one from the options.
    pub(super) fn is_known(&self, options: &ReadOptions) -> bool {
        let marks = [&options.entrance_mark, &options.exit_marks];
        let is_named = |symbol: &Symbol| marks.into_iter().flatten().any(|list| symbol.is_in(list));
        options.wall.is_some() || self.unknown().all(is_named)
    }

    pub(super) fn count(&self, symbols: &str) -> usize {
        self.symbols.iter().filter(|symbol| symbol.is_in(symbols)).map(|symbol| symbol.count).sum()
    }

    /// The usual legend of a text, for the symbols that have no role yet.
    pub(super) fn assign_usual(&mut self, has_costs: bool) {
        if has_costs {
            (1..=9).for_each(|cost| _ = self.assign(Role::Costly(cost), &cost.to_string()));
            self.assign(Role::Wall, "#█0");
        } else if self.count("%") > 0 && self.count("Pp") == 1 && self.count("SsEe") == 0 {
            // In Pacman the food is the goal, and ghosts and capsules are in nobody's way.
            self.assign(Role::Wall, "%");
            self.assign(Role::Exit, ".");
            self.assign(Role::Passage, " GgOo");
        } else if self.count("SFHG") == self.size.area() && (self.count("F") > 1 || self.count("H") > 0) {
            // A FrozenLake has frozen floor and holes.
            self.assign(Role::Wall, "H");
            self.assign(Role::Passage, "F");
        } else if self.symbols.iter().all(|symbol| symbol.role.is_none()) {
            self.assign_wall();
        }
        // Our own marks, 2 and 3, are passages only in a matrix.
        let is_matrix = self.symbols.iter().all(|symbol| symbol.role != Some(Role::Wall) || symbol.is_in("1"));
        [if is_matrix { "023" } else { "0" }].into_iter().chain(PASSAGES).any(|one| self.assign(Role::Passage, one));
        for (role, marks, others) in ENDS {
            let lone: String = others.chars().filter(|other| self.count(&other.to_string()) == 1).collect();
            _ = self.assign(role, marks) || lone.chars().any(|other| self.assign(role, &other.to_string()));
        }
    }

    /// Failing a known wall, any symbol that makes up three quarters of the edge will do.
    fn assign_wall(&mut self) {
        let round = ends::edge(self.size).map(|cell| self.at(cell)).counts();
        let in_ring = |(index, symbol): &(usize, &Symbol)| (round.get(index).copied().unwrap_or(0), symbol.count);
        let is_open = |symbol: &Symbol| symbol.is_in(" .SsEeGg") || (symbol.is_in("023") && self.count(" .") == 0);
        let is_most = |one: &(usize, &Symbol)| 4 * in_ring(one).0 >= 3 * round.values().sum::<usize>();
        let known = self.symbols.iter().enumerate().filter(|(_, symbol)| symbol.is_in(WALLS)).max_by_key(in_ring);
        let outer = self.symbols.iter().enumerate().find(|one| is_most(one) && !is_open(one.1));
        if let Some(name) = known.or(outer).map(|(_, wall)| wall.name.clone()) {
            self.assign(Role::Wall, ["#█", "Xx"].into_iter().find(|alike| alike.contains(&name)).unwrap_or(&name));
        }
    }

    /// Takes the roles and ends that the options name in place of the file's own.
    pub(super) fn apply_options(&mut self, options: &ReadOptions) -> Result<(), ReadError> {
        let named =
            [(Role::Wall, &options.wall), (Role::Entrance, &options.entrance_mark), (Role::Exit, &options.exit_marks)];
        for (role, list) in named.into_iter().filter_map(|(role, list)| Some((role, list.as_deref()?))) {
            if self.count(list) == 0 && (role != Role::Wall || self.has(role) || self.unknown().next().is_some()) {
                return Err(fault(tr!("it has no {list:?}, but only {symbols}", symbols = self.list(|_| true))));
            }
            self.assign_only(role, list);
        }
        self.entrance = options.entrance.or(self.entrance);
        if !options.exits.is_empty() {
            self.exits.clone_from(&options.exits);
        }
        Ok(())
    }

    /// Gives the role to these symbols alone. Where they are the walls, no symbol stays unknown.
    pub(super) fn assign_only(&mut self, role: Role, list: &str) {
        for symbol in &mut self.symbols {
            if symbol.is_in(list) {
                symbol.role = Some(role);
            } else if symbol.role == Some(role) || (role == Role::Wall && symbol.role.is_none()) {
                symbol.role = Some(Role::Passage);
            }
        }
        self.forget_ends(Some(role));
    }

    /// Forgets the given ends that lie in a wall, and those of a role that marks have just taken over.
    pub(super) fn forget_ends(&mut self, marked: Option<Role>) {
        let stays = |cell: &Cell, role| marked != Some(role) && self.is_open(*cell);
        let exits = self.exits.iter().copied().filter(|exit| stays(exit, Role::Exit)).collect();
        (self.entrance, self.exits) = (self.entrance.filter(|cell| stays(cell, Role::Entrance)), exits);
    }

    /// Gives this role, and a doubt, to each symbol that no legend knows.
    pub fn assign_unknown(&mut self, role: Role) {
        for symbol in self.symbols.iter_mut().filter(|symbol| symbol.role.is_none()) {
            let label = symbol.label();
            self.doubts.push(match symbol.positions.first() {
                Some((line, at)) => tr!("no legend knows {label}, at character {at} of line {line}"),
                None => tr!("no legend knows {label}"),
            });
            symbol.role = Some(role);
        }
    }

    /// There is one entrance, so any other mark of it becomes a passage.
    pub fn set_role(&mut self, index: usize, role: Role) {
        if role == Role::Entrance {
            self.replace_roles(&[(Role::Entrance, Role::Passage)]);
        }
        self.symbols[index].role = Some(role);
        self.forget_ends(Some(role));
    }

    /// Swaps the walls and the passages.
    pub fn invert(&mut self) {
        self.replace_roles(&[(Role::Wall, Role::Passage), (Role::Passage, Role::Wall)]);
        self.forget_ends(None);
    }

    /// Of several exits, the first becomes the entrance.
    pub fn swap_ends(&mut self) {
        let Ok((entrance, exits)) = self.ends() else { return };
        self.replace_roles(&[(Role::Entrance, Role::Exit), (Role::Exit, Role::Entrance)]);
        (self.entrance, self.exits) = (exits.first().copied(), vec![entrance]);
    }

    fn replace_roles(&mut self, changes: &[(Role, Role)]) {
        for role in self.symbols.iter_mut().filter_map(|symbol| symbol.role.as_mut()) {
            *role = changes.iter().find(|(from, _)| from == role).map_or(*role, |&(_, to)| to);
        }
    }

    pub(super) fn list(&self, is_wanted: impl Fn(Option<Role>) -> bool) -> String {
        self.symbols.iter().filter(|symbol| is_wanted(symbol.role)).map(Symbol::label).join(" ")
    }

    /// Such as "wall #, passage blank, entrance S".
    pub(super) fn legend(&self) -> String {
        let kind = |role| match role {
            Role::Wall => tr!("wall"),
            Role::Passage => tr!("passage"),
            Role::Costly(_) => tr!("costs"),
            Role::Entrance => tr!("entrance"),
            Role::Exit => tr!("exit"),
        };
        let kinds = self.symbols.iter().filter_map(|symbol| symbol.role).sorted().map(kind).dedup();
        words::phrases(
            kinds.map(|name| format!("{name} {}", self.list(|role| role.is_some_and(|role| kind(role) == name)))),
        )
    }
}
