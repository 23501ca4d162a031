//! Changing a sheet's legend by hand, as the window's preview does.

use super::sheet::{Role, Sheet};

impl Sheet {
    /// Gives this role, and a doubt, to each symbol that no legend knows.
    pub(crate) fn doubt_unknown(&mut self, role: Role) {
        for symbol in self.symbols.iter_mut().filter(|symbol| symbol.role.is_none()) {
            let place = symbol.places.first().map(|(line, at)| format!(", at character {at} of line {line}"));
            self.doubts.push(format!("no legend knows {}{}", symbol.label(), place.unwrap_or_default()));
            symbol.role = Some(role);
        }
    }

    /// There is one entrance, so any other mark of it becomes a passage.
    pub(crate) fn give(&mut self, place: usize, role: Role) {
        if role == Role::Entrance {
            self.exchange(Role::Entrance, Role::Passage, false);
        }
        self.symbols[place].role = Some(role);
        self.forget_ends(Some(role));
    }

    pub(crate) fn invert(&mut self) {
        self.exchange(Role::Wall, Role::Passage, true);
        self.forget_ends(None);
    }

    /// Of several exits, the first becomes the entrance.
    pub(crate) fn swap_ends(&mut self) {
        let Ok((entrance, exits)) = self.ends() else { return };
        self.exchange(Role::Entrance, Role::Exit, true);
        (self.entrance, self.exits) = (exits.first().copied(), vec![entrance]);
    }

    fn exchange(&mut self, from: Role, to: Role, goes_both_ways: bool) {
        for role in self.symbols.iter_mut().filter_map(|symbol| symbol.role.as_mut()) {
            if *role == from {
                *role = to;
            } else if *role == to && goes_both_ways {
                *role = from;
            }
        }
    }
}
