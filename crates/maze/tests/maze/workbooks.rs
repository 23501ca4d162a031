//! Excel workbooks, and pyamaze's list of rooms.

use std::io::{Cursor, Write};

use tailchaser_maze::{Maze, ReadOptions};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::questions::readings;

/// The cells of a drawing from B3 on, with nothing for a space and a number for a digit.
fn worksheet(drawing: &str) -> String {
    let row = |(number, line): (usize, &str)| {
        let cell = |(column, letter): (char, char)| match letter {
            ' ' => String::new(),
            '0'..='9' => format!("<c r='{column}{number}'><v>{letter}</v></c>"),
            _ => format!("<c r='{column}{number}' t='inlineStr'><is><t>{letter}</t></is></c>"),
        };
        format!("<row r='{number}'>{}</row>", String::from_iter(('B'..).zip(line.chars()).map(cell)))
    };
    (3..).zip(drawing.lines()).map(row).collect()
}

fn workbook(worksheets: &[String]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: String| {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    };
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut sheets, mut links) = (String::new(), String::new());
    for (id, rows) in (1..).zip(worksheets) {
        sheets += &format!("<sheet name='Week {id}' sheetId='{id}' r:id='r{id}'/>");
        links += &format!("<Relationship Id='r{id}' Type='{kind}/worksheet' Target='worksheets/{id}.xml'/>");
        add(&format!("xl/worksheets/{id}.xml"), format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"));
    }
    let root = format!("<Relationship Id='r' Type='{kind}/officeDocument' Target='xl/workbook.xml'/>");
    add("_rels/.rels", format!("<Relationships>{root}</Relationships>"));
    add("xl/workbook.xml", format!("<workbook xmlns:r='{kind}'><sheets>{sheets}</sheets></workbook>"));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_gives_the_maze_of_each_worksheet_that_has_one() {
    let [drawn, matrix] = ["#####\n#S# #\n#  E#\n#####", "0010\n1010\n0000"];
    let note = "<row r='1'><c r='A1' t='inlineStr'><is><t>Due on Monday</t></is></c></row>".to_owned();
    assert_eq!(readings(&workbook(&[note, String::new(), worksheet(drawn)])), [drawn.parse().unwrap()]);
    let both = workbook(&[drawn, matrix].map(worksheet));
    assert_eq!(readings(&both), [drawn, matrix].map(|text| text.parse().unwrap()));
    assert!(Maze::read(&both[..], &ReadOptions::default()).unwrap_err().to_string().contains("\"Week 2\""));
}

#[test]
fn a_workbook_that_is_empty_damaged_or_huge_is_refused() {
    let far = "<row r='1'><c r='A1'><v>1</v></c></row><row r='999999'><c r='XFD999999'><v>1</v></c></row>";
    for (bytes, message) in [
        (workbook(&[String::new()]), "fill colours are not read"),
        (workbook(&[worksheet("S  \n   \n  E")]), "fill colours are not read"),
        (workbook(&[worksheet("S E")])[..200].to_vec(), "cannot be read as an .xlsx file"),
        (workbook(&[far.into()]), "over 64 MB"),
        (workbook(&[" ".repeat(65 << 20)]), "over 64 MB"),
        (workbook(&[worksheet("####\n#S?#\n####")]), "line 4: \"?\""),
    ] {
        let error = Maze::read(&bytes[..], &ReadOptions::default()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn pyamaze_rooms_are_walked_from_the_last_to_the_first() {
    let text = "  cell  ,E,W,N,S\r\n\"(1, 1)\",1,0,0,1\r\n\"(2, 1)\",0,0,1,0\r\n\"(1, 2)\",1,1,0,0\r\n\
                \"(2, 2)\",1,0,0,0\r\n\"(1, 3)\",0,1,0,1\r\n\"(2, 3)\",0,1,1,0\r\n";
    let meant: Maze = "#######\n#E    #\n# ### #\n# #  S#\n#######".parse().unwrap();
    assert_eq!(readings(text.as_bytes()), std::slice::from_ref(&meant));
    let disputed = readings(text.replace("\"(2, 1)\",0", "\"(2, 1)\",1").as_bytes());
    assert_eq!(disputed, [meant, "#######\n#E    #\n# ### #\n#    S#\n#######".parse().unwrap()]);
    assert!(text[..text.len() - 5].parse::<Maze>().unwrap_err().to_string().contains("a whole line for each room"));
}

#[test]
fn a_column_of_notes_is_refused_at_its_first_note() {
    for note in ["start here", "1 = wall"] {
        let text = format!("1,1,1,1,,\n1,0,0,1,,{note}\n1,0,0,1,,\n1,1,1,1,,");
        for text in [text.replace(',', "\t"), text] {
            let error = text.parse::<Maze>().unwrap_err().to_string();
            assert!(error.starts_with(&format!("line 2: {note:?}")) && error.contains("note, move it"), "{error}");
        }
    }
}
