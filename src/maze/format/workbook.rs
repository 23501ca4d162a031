//! Excel workbooks. Each worksheet is read as the text that copying its cells would give.

use std::{
    collections::HashMap,
    error::Error,
    io::{self, Cursor, Read},
};

use calamine::{Data, Reader, Xlsx};

use super::{Fault, ReadError, ReadOptions, read_text, sheet::Sheet};

/// For the unpacked files and the text made of them, which is room for about a million cells.
const MAX_BYTES: usize = 64 << 20;

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Vec<Sheet>, ReadError> {
    let texts =
        texts(bytes).map_err(|error| Fault::Malformed(format!("it cannot be read as an .xlsx file: {error}")))?;
    let (mut mazes, mut first) = (Vec::new(), None);
    for (name, text) in &texts {
        let mut sheets = read_text(text, options);
        sheets.iter_mut().flatten().for_each(|sheet| sheet.notes.push(format!("on the worksheet {name:?}")));
        match sheets {
            Ok(sheets) if sheets.iter().any(|sheet| sheet.is_known(options) && sheet.size.height() > 1) => {
                mazes.extend(sheets);
            }
            other => _ = first.get_or_insert(other),
        }
    }
    if mazes.is_empty() { first.unwrap_or(Err(Fault::NoValues.into())) } else { Ok(mazes) }
}

/// Each worksheet's name, and its rows with tabs between the cells.
fn texts(bytes: &[u8]) -> Result<Vec<(String, String)>, Box<dyn Error>> {
    let (mut archive, mut used) = (zip::ZipArchive::new(Cursor::new(bytes))?, 0);
    let mut spend = |bytes: usize| {
        used = bytes.saturating_add(used);
        if used > MAX_BYTES { Err(format!("it unpacks to over {} MB", MAX_BYTES >> 20)) } else { Ok(()) }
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
        let (rows, columns) = (values.keys().map(|at| at.0), values.keys().map(|at| at.1));
        let (Some(last), Some((left, right))) = (rows.max(), columns.clone().min().zip(columns.max())) else {
            continue;
        };
        spend((last as usize).saturating_mul((right - left) as usize + 1).saturating_add(right as usize))?;
        let line =
            |row| Vec::from_iter((left..=right).map(|column| values.get(&(row, column)).map_or("", |value| value)));
        texts.push((name, (0..=last).map(|row| line(row).join("\t") + "\n").collect()));
    }
    Ok(texts)
}
