//! A picture as a sheet, whose symbols are the names of its colours.

use super::{
    picture::{Picture, Shade},
    sheet::{Role, Sheet, Symbol},
};

impl From<Picture> for Sheet {
    fn from(Picture { size, cells, entrance, exit, noted_ends, doubts }: Picture) -> Self {
        let mut counts = [0; Shade::ALL.len()];
        cells.iter().for_each(|&shade| counts[shade as usize] += 1);
        let symbol = |shade: Shade| {
            let role = match Some(shade) {
                end if end == entrance => Role::Entrance,
                end if end == exit => Role::Exit,
                _ if shade.is_wall() => Role::Wall,
                _ => Role::Passage,
            };
            Symbol { name: shade.name().into(), count: counts[shade as usize], role: Some(role), places: Vec::new() }
        };
        let symbols = Shade::ALL.into_iter().map(symbol).filter(|symbol| symbol.count > 0).collect();
        let places = Shade::ALL.map(|shade| counts[..shade as usize].iter().filter(|&&count| count > 0).count() as u8);
        let sheet =
            Self::new("a picture", size, cells.into_iter().map(|shade| places[shade as usize]).collect(), symbols);
        // A note may be older than the picture's sides.
        let (entrance, exits) = noted_ends.unzip();
        let exits = exits.into_iter().flatten().filter(|&exit| size.contains(exit)).collect();
        Self { entrance: entrance.filter(|&cell| size.contains(cell)), exits, doubts, ..sheet }
    }
}
