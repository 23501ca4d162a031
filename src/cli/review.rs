//! `tailchaser review`

use std::{
    io::{self, Write},
    path::PathBuf,
    task::Poll,
};

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde_json::{Value, json};
use tailchaser_common::{
    count,
    words::{capitalised, grouped, paragraph, sentence},
};
use tailchaser_grid::Direction;
use tailchaser_snake::{
    game::Outcome,
    replay::Replay,
    review::{self, LastChance, Reason, Rescue, SearchBudget, Stall, StrategyRerun},
    strategy::Catalog,
};

use super::inputs;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The replay; - for standard input
    file: PathBuf,
    /// Tell of the position after this many moves: why the next was made, and what each move would lead to
    #[arg(long = "move", value_name = "N", allow_negative_numbers = true)]
    moves: Option<u64>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// The same findings for a program and for a reader.
pub(super) struct Report {
    pub json: Value,
    pub lines: Vec<String>,
}

impl Report {
    /// Of the position after this many moves, or else of the whole game.
    pub fn of(replay: &Replay, catalog: &Catalog, moves: Option<u64>) -> Result<Self> {
        moves.map_or_else(|| Ok(whole_game(replay, catalog)), |moves| one_move(replay, catalog, moves))
    }
}

pub(super) fn main(args: Args, catalog: Catalog) -> Result<()> {
    let report = Report::of(&inputs::replay(&args.file)?, &catalog, args.moves)?;
    Ok(writeln!(io::stdout(), "{}", if args.json { report.json.to_string() } else { report.lines.join("\n") })?)
}

fn whole_game(replay: &Replay, catalog: &Catalog) -> Report {
    let (outcome, moves) = (replay.outcome(), replay.move_count());
    let (last_chance, milestones) = (LastChance::of(replay), review::milestones(replay, catalog, 0));
    let length = grouped(replay.position_at(moves).length() as u64);
    let (stall, failure) = (Stall::of(replay), replay.failure());
    let ending = capitalised(if failure.is_some() { tr!("failed") } else { outcome.in_words() });
    let mut lines = vec![tr!("{ending} after {moves}, at length {length}.", moves = count::moves(moves))];
    lines.extend(failure.map(ToString::to_string));
    if let Some(stall) = &stall {
        lines.extend([sentence(&stall.headline()), stall.rescue_note()]);
    }
    match &last_chance {
        Some(chance) => lines.extend([
            sentence(&chance.headline(&replay.position_at(chance.moves))),
            chance.proof_note().to_owned(),
            tr!("The way out: {letters}", letters = letters(&chance.way_out.moves)),
        ]),
        None if outcome == Outcome::Died => {
            lines.push(tr!("No way out was found, even from its first position.").to_owned())
        }
        None => {}
    }
    lines.extend((!milestones.is_empty()).then(|| tr!("Marks, by the moves made:").to_owned()));
    lines.extend(milestones.iter().map(|(moves, mark)| format!("{:>9}  {}", grouped(*moves), tr!(mark.name()))));

    let last_chance = last_chance.map(|chance| {
        let (played, way_out) = (chance.played.direction.to_string(), letters(&chance.way_out.moves));
        json!({"move": chance.moves, "played": played, "way_out": way_out, "proven": chance.is_proven})
    });
    let marks: Vec<Value> =
        milestones.iter().map(|(moves, mark)| json!({"move": moves, "mark": mark.name()})).collect();
    let looped = stall.as_ref().and_then(|stall| Some(json!({"from": stall.moves, "period": stall.period?})));
    let planner_wins =
        stall.and_then(|stall| (stall.rescue != Rescue::Unknown).then_some(stall.rescue == Rescue::Wins));
    let json = json!({"outcome": outcome, "moves": moves, "last_chance": last_chance, "loop": looped,
        "planner_wins": planner_wins, "failure": failure, "marks": marks});
    Report { json, lines }
}

fn one_move(replay: &Replay, catalog: &Catalog, moves: u64) -> Result<Report> {
    ensure!(
        moves <= replay.move_count(),
        tr!("the replay ends at move {last}, before move {moves}", last = replay.move_count())
    );
    let (position, mut rerun) = (replay.position_at(moves), StrategyRerun::default());
    let reason = loop {
        if let Poll::Ready(explained) = rerun.explained(replay, catalog, moves) {
            break explained.map(|explained| Reason::of(&position, &explained));
        }
    };
    let (played, choices) = (replay.moves().get(moves as usize), review::choices(&position, SearchBudget::THOROUGH));

    let mut lines = vec![match played {
        Some(played) => {
            tr!("After move {moves}, it went {played}.", moves = grouped(moves), played = played.in_words())
        }
        None => tr!(
            "After move {moves}, the replay ends: {outcome}.",
            moves = grouped(moves),
            outcome = replay.outcome().in_words()
        ),
    }];
    lines.extend(reason.iter().map(|reason| paragraph([&sentence(&reason.headline), &reason.detail])));
    let note = replay.note_at(moves).cloned().unwrap_or_default();
    lines.extend((!note.path.is_empty()).then(|| tr!("Its path: {cells}", cells = note.path.iter().join(" "))));
    lines.extend((!note.marks.is_empty()).then(|| tr!("It marked {cells}.", cells = count::cells(note.marks.len()))));
    lines.extend(choices.iter().map(|choice| format!("  {}", sentence(&choice.sentence(&position)))));

    let option =
        |choice: &review::Choice| json!({"direction": choice.direction.to_string(), "verdict": choice.verdict.name()});
    let (reason, detail) = reason.map(|reason| (reason.headline, reason.detail)).unzip();
    let (played, options) = (played.map(Direction::to_string), choices.iter().map(option).collect::<Value>());
    let mut json = json!({"move": moves, "played": played, "reason": reason, "detail": detail, "options": options});
    if !note.is_empty() {
        (json["path"], json["marks"]) = (json!(note.path), json!(note.marks));
    }
    Ok(Report { json, lines })
}

fn letters(moves: &[Direction]) -> String {
    moves.iter().map(|direction| direction.letter()).collect()
}
