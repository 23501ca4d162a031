//! Changing a sheet's legend by hand, as the window's preview does.

use super::sheet::{Role, Sheet};

impl Sheet {
    /// Gives this role, and a doubt, to each symbol that no legend knows.
    pub(crate) fn doubt_unknown(&mut self, role: Role) {
        for symbol in self.symbols.iter_mut().filter(|symbol| symbol.role.is_none()) {
            let (line, character) = symbol.places.first().copied().unwrap_or_default();
            self.doubts.push(format!("no legend knows {}, at character {character} of line {line}", symbol.label()));
            symbol.role = Some(role);
        }
    }

    /// There is one entrance, so any other mark of it becomes a passage.
    pub(crate) fn give(&mut self, place: usize, role: Role) {
        for (index, symbol) in self.symbols.iter_mut().enumerate() {
            if index == place {
                symbol.role = Some(role);
            } else if role == Role::Entrance && symbol.role == Some(role) {
                symbol.role = Some(Role::Passage);
            }
        }
    }

    pub(crate) fn invert(&mut self) {
        for symbol in &mut self.symbols {
            symbol.role = match symbol.role {
                Some(Role::Wall) => Some(Role::Passage),
                Some(Role::Passage) => Some(Role::Wall),
                other => other,
            };
        }
    }
}
