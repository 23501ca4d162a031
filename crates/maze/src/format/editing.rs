//! Changing a symbol grid's legend by hand, as the window's preview does.

use super::symbol_grid::{Role, SymbolGrid};

impl SymbolGrid {
    /// Gives this role, and a doubt, to each symbol that no legend knows.
    pub fn doubt_unknown(&mut self, role: Role) {
        for symbol in self.symbols.iter_mut().filter(|symbol| symbol.role.is_none()) {
            let place = symbol.places.first().map(|(line, at)| format!(", at character {at} of line {line}"));
            self.doubts.push(format!("no legend knows {}{}", symbol.label(), place.unwrap_or_default()));
            symbol.role = Some(role);
        }
    }

    /// There is one entrance, so any other mark of it becomes a passage.
    pub fn give(&mut self, place: usize, role: Role) {
        if role == Role::Entrance {
            self.recast(&[(Role::Entrance, Role::Passage)]);
        }
        self.symbols[place].role = Some(role);
        self.forget_ends(Some(role));
    }

    pub fn invert(&mut self) {
        self.recast(&[(Role::Wall, Role::Passage), (Role::Passage, Role::Wall)]);
        self.forget_ends(None);
    }

    /// Of several exits, the first becomes the entrance.
    pub fn swap_ends(&mut self) {
        let Ok((entrance, exits)) = self.ends() else { return };
        self.recast(&[(Role::Entrance, Role::Exit), (Role::Exit, Role::Entrance)]);
        (self.entrance, self.exits) = (exits.first().copied(), vec![entrance]);
    }

    fn recast(&mut self, changes: &[(Role, Role)]) {
        for role in self.symbols.iter_mut().filter_map(|symbol| symbol.role.as_mut()) {
            *role = changes.iter().find(|(from, _)| from == role).map_or(*role, |&(_, to)| to);
        }
    }
}
