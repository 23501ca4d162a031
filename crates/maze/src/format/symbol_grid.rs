//! The grid of symbols that every kind of file is read as.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::{count, words::grouped};
use tailchaser_grid::{Cell, Size};

use super::table::{Syntax, symbol};
use super::text::{has_word, line_of, offset};
use super::{MAX_SIDE, ReadError, fault, no_maze, not_a_cell, too_large};

const MAX_SYMBOLS: usize = 100;
/// No symbol has this index.
const UNFAMILIAR: u8 = u8::MAX;

/// The two numbers that a text gives for the entrance, and for the exit.
pub(super) type Pairs = [Option<[u16; 2]>; 2];
/// Where a row stands in its text, and the [symbols](symbol) of its fields.
pub(super) type Row<'a> = Result<(&'a str, String), ReadError>;

/// What a symbol stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
#[expect(missing_docs, reason = "the names of the roles say it all")]
pub enum Role {
    Wall,
    Passage,
    /// A passage with this cost.
    Costly(u8),
    Entrance,
    Exit,
}

/// A character or a colour that a file uses for cells.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Symbol {
    /// One character, or the name of a colour.
    pub name: String,
    /// How many cells have it.
    pub count: usize,
    /// `None` for one that no legend knows.
    pub role: Option<Role>,
    /// The line and character of its first two cells, in a text.
    pub(super) positions: Vec<(usize, usize)>,
}

/// One reading of a file: its cells as symbols, and the legend that gives each symbol a role.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct SymbolGrid {
    /// Such as "a picture".
    pub(super) form: String,
    /// In cells.
    pub size: Size,
    /// Each cell's index in `symbols`, in reading order. The readings of one grid share them.
    pub(super) cells: Arc<Vec<u8>>,
    /// The legend.
    pub symbols: Vec<Symbol>,
    /// The ends that are given other than by a mark.
    pub(super) entrance: Option<Cell>,
    pub(super) exits: Vec<Cell>,
    /// Whether `entrance` is the green cell of a PNG that we wrote, and so a mark all the same.
    pub(super) is_entrance_painted: bool,
    /// A line that may give ends, until they are placed.
    pub(super) stated: Option<(usize, Pairs)>,
    /// Why the user must be asked, even if there is no other reading.
    pub doubts: Vec<String>,
    /// What was chosen in reading it, in words and as flags.
    pub(super) notes: Vec<String>,
    pub(super) flags: Vec<String>,
}

impl SymbolGrid {
    /// Counts the cells of each symbol, and leaves out those that have none.
    pub(super) fn new(form: &str, size: Size, mut cells: Vec<u8>, mut symbols: Vec<Symbol>) -> Self {
        // With one tally, each cell of a run would wait for the last to be counted.
        let (mut tallies, (eights, rest)) = ([[0_u32; 8]; 256], cells.as_chunks::<8>());
        let mut count =
            |cells: &[u8]| (0..8).zip(cells).for_each(|(lane, &index)| tallies[usize::from(index)][lane] += 1);
        eights.iter().for_each(|eight| count(eight));
        count(rest);
        symbols.iter_mut().zip(tallies).for_each(|(symbol, tally)| symbol.count += tally.iter().sum::<u32>() as usize);
        let kept_before = |index| symbols[..index].iter().filter(|symbol| symbol.count > 0).count() as u8;
        let new_indices = Vec::from_iter((0..symbols.len()).map(kept_before));
        if symbols.iter().any(|symbol| symbol.count == 0) {
            cells.iter_mut().for_each(|index| *index = new_indices[usize::from(*index)]);
        }
        symbols.retain(|symbol| symbol.count > 0);
        let (form, cells) = (form.into(), cells.into());
        let (entrance, exits, is_entrance_painted, stated, doubts, notes, flags) = Default::default();
        Self { form, size, cells, symbols, entrance, exits, is_entrance_painted, stated, doubts, notes, flags }
    }

    /// The index of a cell's symbol.
    pub(super) fn at(&self, cell: Cell) -> usize {
        self.cells[self.size.index(cell)].into()
    }

    /// `None` outside the grid, and for a symbol that no legend knows.
    pub fn role(&self, cell: Cell) -> Option<Role> {
        self.size.contains(cell).then(|| self.symbols[self.at(cell)].role).flatten()
    }

    pub(super) fn is_open(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.role(cell) != Some(Role::Wall)
    }

    pub(super) fn cells_with(&self, role: Role) -> impl Iterator<Item = Cell> {
        self.cells_where(move |symbol| symbol.role == Some(role))
    }

    pub(super) fn cells_where(&self, is_wanted: impl Fn(&Symbol) -> bool) -> impl Iterator<Item = Cell> {
        let counts = Vec::from_iter(self.symbols.iter().map(|symbol| if is_wanted(symbol) { symbol.count } else { 0 }));
        let (count, width) = (counts.iter().sum(), usize::from(self.size.width()));
        let found = self.cells.iter().enumerate().filter(move |&(_, &symbol)| counts[usize::from(symbol)] > 0);
        found.take(count).map(move |(index, _)| Cell::new((index / width) as u16, (index % width) as u16))
    }
}

/// Collects the rows of a text, and holds every form to the same checks.
pub(super) fn from_rows<'a>(
    text: &str,
    syntax: Syntax,
    rows: impl Iterator<Item = Row<'a>>,
) -> Result<SymbolGrid, ReadError> {
    let (mut cells, mut letters, mut symbols, mut first) = (Vec::new(), Vec::new(), Vec::new(), None);
    // The index of each ASCII letter whose positions have been noted. Most rows have no other.
    let mut familiar = [UNFAMILIAR; 256];
    for (height, row) in rows.enumerate() {
        let ((row, own), before) = (row?, cells.len());
        cells.extend(own.as_bytes()[..own.len().min(MAX_SIDE + 1)].iter().map(|&byte| familiar[usize::from(byte)]));
        let is_familiar = !cells[before..].contains(&UNFAMILIAR);
        if !is_familiar {
            cells.truncate(before);
        }
        for letter in own.chars().take(if is_familiar { 0 } else { MAX_SIDE + 1 }) {
            let index = letters.iter().position(|&known| known == letter).unwrap_or(letters.len());
            if index == letters.len() {
                letters.push(letter);
                symbols.push(Symbol::new(letter, None));
            }
            if symbols[index].positions.len() < 2 {
                let field = syntax.cells(row, 0).find(|field| symbol(field) == letter).unwrap_or(row);
                let position = text[..offset(text, field)].chars().rev().take_while(|&one| one != '\n').count();
                symbols[index].positions.push((line_of(text, field), position + 1));
                if letter == '\0' || index == MAX_SYMBOLS {
                    let advice = if has_word(field) {
                        tr!("a cell is one symbol. If it is a note, move it above or below the maze")
                    } else {
                        tr!("a cell is one symbol")
                    };
                    return Err(not_a_cell(field, symbols[index].positions[0], advice));
                }
            } else if letter.is_ascii() {
                familiar[letter as usize] = index as u8;
            }
            cells.push(index as u8);
        }
        let (expected, first) = *first.get_or_insert((cells.len(), row));

        let error = match cells.len() - before {
            width if width > MAX_SIDE => {
                too_large(tr!("there are more than {most} cells in this row", most = MAX_SIDE))
            }
            width if width != expected => fault(tr!(
                "this row has {cells}, but the row on line {line} has {expected}",
                cells = count::cells(width),
                line = line_of(text, first),
                expected = grouped(expected as u64)
            )),
            1.. if height == MAX_SIDE => too_large(tr!("there are more than {most} rows", most = MAX_SIDE)),
            _ => continue,
        };
        return Err(error.on(line_of(text, row)));
    }
    let size = first.and_then(|(width, _)| Size::new(width, cells.len().checked_div(width)?).ok());
    let form = if syntax.is_drawn() { tr!("a drawing") } else { tr!("a matrix") };
    Ok(SymbolGrid::new(form, size.ok_or_else(no_maze)?, cells, symbols))
}
