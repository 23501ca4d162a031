//! A picture as a sheet, whose symbols are the names of its colours and the digits of its costs.

use super::{
    picture::{Picture, Shade},
    sheet::{Role, Sheet, Symbol},
};

impl From<Picture> for Sheet {
    fn from(Picture { size, cells, roles, costs, ends }: Picture) -> Self {
        let shades = Shade::ALL.map(|shade| (format!("{shade:?}").to_lowercase(), roles.get(&shade).copied()));
        let kinds = shades.into_iter().chain((2..=9).map(|cost| (cost.to_string(), Some(Role::Costly(cost)))));
        let mut symbols: Vec<_> = kinds.map(|(name, role)| Symbol { name, role, ..Symbol::default() }).collect();
        let mut cells: Vec<u8> = cells.into_iter().map(|shade| shade as u8).collect();
        for (kind, cost) in cells.iter_mut().zip(costs).filter(|(kind, _)| **kind == Shade::Light as u8) {
            *kind = if (2..=9).contains(&cost) { Shade::ALL.len() as u8 + cost - 2 } else { *kind };
        }
        cells.iter().for_each(|&kind| symbols[usize::from(kind)].count += 1);
        let place = |kind| symbols[..kind].iter().filter(|symbol| symbol.count > 0).count() as u8;
        let places: Vec<u8> = (0..symbols.len()).map(place).collect();
        cells.iter_mut().for_each(|kind| *kind = places[usize::from(*kind)]);
        symbols.retain(|symbol| symbol.count > 0);
        // A note may be older than the picture's sides.
        let (entrance, exits) = ends.unzip();
        let exits = exits.into_iter().flatten().filter(|&exit| size.contains(exit)).collect();
        let entrance = entrance.filter(|&cell| size.contains(cell));
        Self { entrance, exits, ..Self::new("a picture", size, cells, symbols) }
    }
}
