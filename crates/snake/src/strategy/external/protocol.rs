//! The position that a program or a bot is sent, and the answer that it gives.

use serde::Serialize;
use serde_json::Value;
use tailchaser_common::words;
use tailchaser_grid::{Cell, Direction, Size};
use tailchaser_program::Console;

use crate::{game::Position, strategy::Note};

/// As much of a bad answer as a message quotes.
const QUOTED_LETTERS: usize = 40;

#[derive(Serialize)]
struct Request<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'a str>,
    width: u16,
    height: u16,
    walls: &'a [Cell],
    snake: Vec<Cell>,
    food: Option<Cell>,
    foods: Vec<Cell>,
    wrap: bool,
    #[serde(rename = "move")]
    moves: u64,
}

/// The line that asks for a move, or tells the `outcome`. Finding the `walls` takes long, so the caller keeps them.
pub fn request(position: &Position, walls: &[Cell], outcome: Option<&str>) -> Vec<u8> {
    let request = Request {
        outcome,
        width: position.size().width(),
        height: position.size().height(),
        walls,
        snake: position.snake().collect(),
        food: position.food(),
        foods: position.foods().collect(),
        wrap: position.rules().wraps(),
        moves: position.moves(),
    };
    let mut line = serde_json::to_vec(&request).unwrap_or_default();
    line.push(b'\n');
    line
}

/// An answer.
#[derive(Debug, PartialEq, Eq)]
pub struct Reply {
    pub direction: Direction,
    pub note: Note,
    /// Whether a bot asks to be told the outcome, and kept for the next game.
    pub stays: bool,
}

impl Reply {
    /// A direction, or its first letter, in any letter case.
    pub fn of_word(word: &str) -> Result<Self, String> {
        let names = ["up", "down", "left", "right"].into_iter().zip(Direction::ALL);
        let is_meant = |name: &str| [name, &name[..1]].iter().any(|name| name.eq_ignore_ascii_case(word.trim()));
        let (_, direction) = names.into_iter().find(|(name, _)| is_meant(name)).ok_or_else(|| no_direction(word))?;
        Ok(Self { direction, note: Note::default(), stays: false })
    }

    /// An object. A key that means nothing here is passed over with a note, since a later release may know it.
    pub fn of_object(answer: &Value, size: Size, console: &Console) -> Result<Self, String> {
        const KEYS: [&str; 5] = ["move", "say", "path", "marks", "stay"];
        for key in answer.as_object().into_iter().flatten().map(|(key, _)| key).filter(|key| !KEYS.contains(&&***key)) {
            console.note(|name| tr!("{name} answered with {key}, which is ignored: an answer has \"move\", \"say\", \"path\" and \"marks\"", key = quoted(key)));
        }
        let word = match &answer["move"] {
            Value::String(word) => word,
            Value::Null => return Err(tr!("its answer has no \"move\"").to_owned()),
            other => return Err(no_direction(&other.to_string())),
        };
        let say = match &answer["say"] {
            Value::String(say) => say.clone(),
            Value::Null => String::new(),
            other => other.to_string(),
        };
        let note = Note::new(&say, cells(answer, "path")?, cells(answer, "marks")?, size);
        Ok(Self { note, stays: answer["stay"] == true, ..Self::of_word(word)? })
    }
}

/// A cell beyond any board becomes one that is merely off this one.
fn cells(answer: &Value, key: &str) -> Result<Vec<Cell>, String> {
    let coordinate = |number: &Value| {
        let whole = number.as_f64().filter(|number| number.fract() == 0.0)?;
        Some(if whole < 0.0 { u16::MAX } else { whole as u16 })
    };
    let cell = |cell: &Value| match cell.as_array().map(Vec::as_slice) {
        Some([row, column]) => Some(Cell::new(coordinate(row)?, coordinate(column)?)),
        _ => None,
    };
    let fault = |found: &Value| {
        let found = words::plain_line(&found.to_string(), QUOTED_LETTERS);
        tr!("its \"{key}\" must be a list of (row, column) pairs, and {found} is no such pair")
    };
    match &answer[key] {
        Value::Null => Ok(Vec::new()),
        Value::Array(list) => list.iter().map(|one| cell(one).ok_or_else(|| fault(one))).collect(),
        other => Err(fault(other)),
    }
}

fn no_direction(answer: &str) -> String {
    tr!("it answered {answer}, which is not up, down, left or right", answer = quoted(answer))
}

/// The start of the first line, escaped so that it cannot drive the terminal.
pub fn quoted(output: &str) -> String {
    let line = output.trim().lines().next().unwrap_or_default();
    format!("{:?}", line.chars().take(QUOTED_LETTERS).collect::<String>())
}
