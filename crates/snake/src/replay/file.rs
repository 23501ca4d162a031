//! The JSON form of a replay, and the check of every move in it against the rules.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use serde::{Deserialize, Serialize};
use tailchaser_common::{files, words};
use tailchaser_grid::{Cell, Direction, Grid, Size};

use super::{MAX_MOVES, Replay, Switch};
use crate::{
    game::{self, FoodCount, Outcome, Position, Rules, Seed, Step},
    strategy::{MAX_NAME_LETTERS, Note, StrategyFailure},
};

const FORMAT: &str = "tailchaser-replay";
/// Version 1 is only read. It has no `wrap` or `foods_at_once`, and so holds only classic games.
const CLASSIC_VERSION: u64 = 1;
const VERSION: u64 = 2;

/// The size of the largest replay file that is read.
pub const MAX_BYTES: u64 = 64 << 20;

/// Why a file is not a replay.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is past a limit.
    #[error("{}", tr!("it is too large: a replay holds at most {moves} moves and {megabytes} MB", megabytes = MAX_BYTES >> 20, moves = MAX_MOVES))]
    TooLarge,
    /// It holds nothing.
    #[error("{}", tr!("the file is empty"))]
    Empty,
    /// It ends in mid-air.
    #[error("{}", tr!("it is cut off at line {line}, column {column}"))]
    CutOff {
        /// The last line, counted from 1.
        line: usize,
        /// The last column.
        column: usize,
    },
    /// It is some other kind of file.
    #[error("{}", tr!("it is not a replay, which is JSON with \"format\": \"{format}\"", format = FORMAT))]
    NotAReplay,
    /// A later release wrote it.
    #[error("{}", tr!("it has format version {found}, and this release reads up to version {version}: upgrade Tailchaser", version = VERSION, found = _0))]
    NewerVersion(u64),
    /// A field is missing or makes no sense.
    #[error("{}", tr!("it is damaged: {cause}", cause = _0))]
    Damaged(String),
    /// A move breaks the rules.
    #[error("{}", tr!("move {number} is illegal: {cause}"))]
    Illegal {
        /// The move, counted from 1.
        number: u64,
        /// The rule that it breaks.
        cause: String,
    },
}

/// Read first and alone, so that other JSON is not called damaged, whatever its fields hold.
#[derive(Deserialize)]
struct FormatField {
    format: String,
}

/// Read next, so that a newer format is named as such whatever else it changed.
#[derive(Deserialize)]
struct VersionField {
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct ReplayFile {
    format: String,
    version: u64,
    width: usize,
    height: usize,
    wrap: Option<bool>,
    foods_at_once: Option<FoodCount>,
    walls: Vec<Cell>,
    seed: Seed,
    snake: Vec<Cell>,
    foods: Vec<Cell>,
    moves: String,
    strategies: Vec<Switch>,
    outcome: Outcome,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    failure: Option<StrategyFailure>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<StoredNote>,
}

#[derive(Serialize, Deserialize)]
struct StoredNote {
    #[serde(rename = "move")]
    moves: u64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    say: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    path: Vec<Cell>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<Cell>,
}

impl Replay {
    /// Writes the replay as JSON.
    pub fn write(&self, mut destination: impl Write) -> io::Result<()> {
        let size = self.grid.size();
        let stored = |(moves, note): (u64, &Note)| {
            let Note { say, path, marks } = note.clone();
            StoredNote { moves, say, path, marks }
        };
        let fields = ReplayFile {
            format: FORMAT.to_owned(),
            version: VERSION,
            width: size.width().into(),
            height: size.height().into(),
            wrap: Some(self.rules.wraps()),
            foods_at_once: Some(self.rules.foods()),
            walls: self.grid.walls().collect(),
            seed: self.seed,
            snake: self.snake.clone(),
            foods: self.foods.clone(),
            moves: self.moves.iter().map(|direction| direction.letter()).collect(),
            strategies: self.switches.clone(),
            outcome: self.outcome,
            failure: self.failure.clone(),
            notes: self.notes.iter().map(stored).collect(),
        };
        serde_json::to_writer(&mut destination, &fields)?;
        writeln!(destination)
    }

    /// Reads a replay, and checks every move against the rules.
    pub fn read(source: impl Read) -> Result<Self, ReplayError> {
        let bytes = files::read_at_most(source, MAX_BYTES)?.ok_or(ReplayError::TooLarge)?;
        let text = files::text(&bytes);
        match text.trim_start().chars().next() {
            None => return Err(ReplayError::Empty),
            Some('{') => {}
            Some(_) => return Err(ReplayError::NotAReplay),
        }
        match serde_json::from_str::<FormatField>(&text) {
            Ok(kind) if kind.format == FORMAT => {}
            // Braces also hold mazes, so broken JSON is a replay only if it says so or ends too soon to tell.
            Err(error) if error.is_eof() || (error.is_syntax() && text.contains(FORMAT)) => {
                return Err(json_error(error));
            }
            _ => return Err(ReplayError::NotAReplay),
        }
        match serde_json::from_str::<VersionField>(&text).map_err(json_error)?.version {
            CLASSIC_VERSION..=VERSION => serde_json::from_str::<ReplayFile>(&text).map_err(json_error)?.check(),
            newer if newer > VERSION => Err(ReplayError::NewerVersion(newer)),
            _ => Err(damaged(tr!("it names no known version"))),
        }
    }

    /// Reads the replay in a file.
    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        Self::read(File::open(path)?)
    }

    /// Writes the replay to a file, whole or not at all.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let mut output = files::Output::create(path)?;
        self.write(&mut output)?;
        output.commit()
    }
}

fn json_error(error: serde_json::Error) -> ReplayError {
    if error.is_eof() { ReplayError::CutOff { line: error.line(), column: error.column() } } else { damaged(error) }
}

fn safe_to_show(StrategyFailure { strategy, moves, cause }: StrategyFailure) -> StrategyFailure {
    let lines: Vec<String> = cause.lines().take(20).map(|line| words::plain_line(line, 1000)).collect();
    StrategyFailure { strategy: words::plain_line(&strategy, MAX_NAME_LETTERS), moves, cause: lines.join("\n  ") }
}

fn damaged(cause: impl ToString) -> ReplayError {
    ReplayError::Damaged(words::printable(&cause.to_string()))
}

impl ReplayFile {
    fn rules(&self) -> Result<Rules, ReplayError> {
        let rules =
            Rules::CLASSIC.with_wrap(self.wrap == Some(true)).with_foods(self.foods_at_once.unwrap_or_default());
        if self.version == CLASSIC_VERSION && !rules.is_classic() {
            return Err(damaged(tr!(
                "version {version} is for the classic rules, and it has {rules}",
                version = CLASSIC_VERSION
            )));
        }
        Ok(rules)
    }

    fn first_position(&self) -> Result<Position, ReplayError> {
        let size = Size::new(self.width, self.height).ok().and_then(|size| game::check_size(size).ok());
        let size = size.ok_or_else(|| {
            let (least, most) = (game::MIN_SIDE, game::MAX_SIDE);
            damaged(tr!(
                "a board is from {least}x{least} to {most}x{most}, not {width}x{height}",
                width = self.width,
                height = self.height
            ))
        })?;
        let mut grid = Grid::open(size);
        for &wall in &self.walls {
            if !size.contains(wall) {
                return Err(damaged(tr!("the wall at {wall} is off the board")));
            }
            grid.set_wall(wall, true);
        }
        let mut position = Position::with_rules(grid, &self.snake, self.rules()?)
            .map_err(|error| damaged(tr!("in the starting snake, {error}")))?;
        let mut foods = self.foods.iter();
        while position.lacks_food() || position.food().is_none() {
            let lack = if self.foods.is_empty() {
                tr!("it lists no food")
            } else {
                tr!("it lists too few foods to start with")
            };
            let food = foods.next().ok_or_else(|| damaged(lack))?;
            position.place_food(*food).map_err(|error| damaged(tr!("for the first food, {error}")))?;
        }
        Ok(position)
    }

    fn check(self) -> Result<Replay, ReplayError> {
        if self.moves.len() as u64 > MAX_MOVES {
            return Err(ReplayError::TooLarge);
        }
        let mut position = self.first_position()?;
        let mut replay = Replay::starting_at(&position, self.seed);
        for (number, letter) in (1..).zip(self.moves.chars().filter(|letter| !letter.is_whitespace())) {
            self.play(letter, &mut position, &mut replay).map_err(|cause| ReplayError::Illegal { number, cause })?;
        }
        if replay.foods.len() < self.foods.len() {
            return Err(damaged(tr!("it lists more food than ever appeared, so moves may be missing")));
        }

        let may_stall = replay.outcome == Outcome::Unfinished && replay.hunger() >= position.stall_limit();
        if self.outcome != replay.outcome && !(may_stall && self.outcome == Outcome::Stalled) {
            return Err(damaged(tr!(
                "its outcome is {stated}, but the moves give {played}",
                stated = self.outcome,
                played = replay.outcome
            )));
        }
        let starts = self.strategies.iter().map(|switch| switch.from_move);
        if !starts.chain([replay.move_count()]).is_sorted() {
            return Err(damaged(tr!("its strategies are out of order, or start after the last move")));
        }
        if !self.notes.iter().map(|note| note.moves).chain([replay.move_count()]).is_sorted_by(|one, next| one < next) {
            return Err(damaged(tr!("its notes are out of order, or are on moves that it lacks")));
        }
        for StoredNote { moves, say, path, marks } in self.notes {
            replay.notes.push(moves, Note::new(&say, path, marks, position.size()).into());
        }
        let end = (replay.move_count(), Outcome::Unfinished);
        let failure = self.failure.filter(|failure| (failure.moves, self.outcome) == end);
        Ok(Replay { switches: self.strategies, outcome: self.outcome, failure: failure.map(safe_to_show), ..replay })
    }

    fn play(&self, letter: char, position: &mut Position, replay: &mut Replay) -> Result<(), String> {
        let direction = Direction::from_letter(letter).ok_or_else(|| tr!("{letter:?} is not U, D, L or R"))?;
        if position.is_over() {
            return Err(tr!("the game had already ended").to_owned());
        }
        if direction == position.heading().opposite() {
            return Err(tr!("it reverses into the neck").to_owned());
        }
        let step = position.step(direction);
        replay.push_move(direction, (step == Step::Ate).then(|| position.head()), position.outcome());
        if position.lacks_food() {
            let &food = self.foods.get(replay.foods.len()).ok_or(tr!("it eats, and no further food is listed"))?;
            position.place_food(food).map_err(|error| tr!("for the food that follows it, {error}"))?;
            replay.push_food(food);
        }
        Ok(())
    }
}
