//! Excel workbooks. Each worksheet is read as the text that copying its cells would give.

use std::collections::HashMap;
use std::error::Error;
use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, Xlsx};
use itertools::Itertools;

use super::{ReadError, ReadOptions, SymbolGrid, fault, read_text};

/// For the unpacked files and the text made of them, which is room for about a million cells.
const MAX_BYTES: usize = 64 << 20;

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Vec<SymbolGrid>, ReadError> {
    let damaged = |error| fault(tr!("it cannot be read as an .xlsx file: {error}"));
    let read = |(name, text): (String, String)| {
        let mut grids = read_text(&text, options)?;
        grids.iter_mut().for_each(|grid| grid.notes.push(tr!("on the worksheet {name:?}")));
        Ok(grids)
    };
    let is_maze = |grid: &SymbolGrid| grid.is_known(options) && grid.size.height() > 1;
    let texts = texts(bytes).map_err(damaged)?.into_iter();
    let has_only_ends = |text: &str| text.split_whitespace().all(|cell| "SsEeGg".contains(cell));
    let all = texts.filter(|(_, text)| !has_only_ends(text)).map(read);
    let (mazes, others): (Vec<_>, Vec<_>) = all.partition(|grids| grids.iter().flatten().any(is_maze));
    let no_walls = tr!("no cell of the workbook holds a wall, and fill colours are not read. Type # in each wall");
    let first = others.into_iter().next().unwrap_or(Err(fault(no_walls)));
    if mazes.is_empty() { first } else { mazes.into_iter().flatten_ok().collect() }
}

/// Each worksheet's name, and its rows with tabs between the cells.
fn texts(bytes: &[u8]) -> Result<Vec<(String, String)>, Box<dyn Error>> {
    let (mut archive, mut used) = (zip::ZipArchive::new(Cursor::new(bytes))?, 0);
    let mut spend = |bytes: usize| {
        used = bytes.saturating_add(used);
        if used > MAX_BYTES {
            Err(tr!("it unpacks to over {megabytes} MB", megabytes = MAX_BYTES >> 20))
        } else {
            Ok(())
        }
    };
    // The sizes that an archive states may be false.
    for index in 0..archive.len() {
        spend(io::copy(&mut archive.by_index(index)?.take(MAX_BYTES as u64 + 1), &mut io::sink())? as usize)?;
    }
    let (mut workbook, mut texts) = (Xlsx::new(Cursor::new(bytes))?, Vec::new());
    for name in workbook.sheet_names() {
        // A chart has no cells.
        let (Ok(mut reader), mut values) = (workbook.worksheet_cells_reader(&name), HashMap::new()) else { continue };
        while let Some(cell) = reader.next_cell()? {
            let value = Data::from(cell.get_value().clone()).to_string().replace(['\t', '\n', '\r'], " ");
            spend(value.len())?;
            values.extend((!value.is_empty()).then_some((cell.get_position(), value)));
        }
        let Some((left, right)) = values.keys().map(|at| at.1).minmax().into_option() else { continue };
        let last = values.keys().map(|at| at.0).max().unwrap_or(0);
        spend((last as usize).saturating_add(1).saturating_mul(((right - left) as usize).saturating_add(1)))?;
        let line = |row| (left..=right).map(|column| values.get(&(row, column)).map_or("", |value| value)).join("\t");
        texts.push((name, (0..=last).map(line).join("\n")));
    }
    Ok(texts)
}
