//! A search step by step: as plain lines, or as a table that holds all that a pupil would work out by hand.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use comfy_table::{Table, presets};
use serde::{Serialize, Serializer, ser::SerializeSeq};
use tailchaser_common::{language, words::grouped};
use tailchaser_maze::{Coordinates, Event, Frontier, Maze, Measure, Playback, SearchOptions, Solution, Solver};

/// Each row lists the frontier, so a table grows much faster than the search.
const MAX_ROWS: usize = 10_000;
const MAX_LISTED: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Trace {
    /// A line for each step, such as `5 pop 4,1`
    Lines,
    /// A Markdown table, with each step's numbers and the frontier after it
    Table,
    /// That table with each step's sentence, and nothing else
    Csv,
}

/// Writes a numbered line for each step, and one more for how the search ends.
pub(super) fn lines(maze: &Maze, solver: &Solver, options: SearchOptions, out: &mut impl Write) -> Result<Solution> {
    let mut step = 0;
    Ok(write_each(maze, solver, options, |event| {
        step += 1;
        if event.is_step() { writeln!(out, "{step} {event}") } else { writeln!(out, "{event}") }
    })?)
}

/// The events of a search as a list of strings. It searches while it is serialized, so that no event is held.
pub(super) struct JsonSteps<'a> {
    pub maze: &'a Maze,
    pub solver: &'a Solver,
    pub options: SearchOptions,
}

impl Serialize for JsonSteps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        write_each(self.maze, self.solver, self.options, |event| list.serialize_element(&format_args!("{event}")))?;
        list.end()
    }
}

/// Searches, and hands each event to `write` until that fails.
fn write_each<E>(
    maze: &Maze,
    solver: &Solver,
    options: SearchOptions,
    mut write: impl FnMut(Event) -> Result<(), E>,
) -> Result<Solution, E> {
    let mut written = Ok(());
    let solution = solver.watch(maze, options, |event| {
        if written.is_ok() {
            written = write(event);
        }
    });
    written.map(|()| solution)
}

pub(super) fn table(mut search: Playback, form: Trace, out: &mut impl Write) -> Result<Solution> {
    let steps = search.step_count();
    let (count, most) = (grouped(steps as u64), grouped(MAX_ROWS as u64));
    ensure!(
        steps <= MAX_ROWS,
        tr!("the search has {count} steps, and a table at most {most}: plain --trace has no limit")
    );
    let mut rows = Vec::new();
    for step in 1..=steps {
        search.seek(step);
        let mut row = columns(&search, form);
        row.extend((form == Trace::Csv).then(|| ("sentence".to_owned(), search.sentence())));
        let (headings, values): (Vec<_>, Vec<_>) = row.into_iter().unzip();
        rows.extend(rows.is_empty().then_some(headings).into_iter().chain([values]));
    }
    if form == Trace::Csv {
        let mut writer = csv::Writer::from_writer(Vec::new());
        rows.iter().try_for_each(|row| writer.write_record(row))?;
        out.write_all(&writer.into_inner().map_err(io::Error::other)?)?;
    } else if let [headings, rows @ ..] = &rows[..] {
        writeln!(out, "{}\n", Table::new().load_preset(presets::ASCII_MARKDOWN).set_header(headings).add_rows(rows))?;
    }
    Ok(search.solution().clone())
}

/// Each heading, with what the present step has under it. Scripts read a CSV, so only its sentences are translated.
fn columns(search: &Playback, form: Trace) -> Vec<(String, String)> {
    let word = |name: &'static str| if form == Trace::Csv { name } else { tr!(name) };
    let (event, frontier) = (search.event(), search.solver().frontier());
    let coordinates = |cell: Option<_>| cell.map(|cell| Coordinates(cell).to_string()).unwrap_or_default();
    let from = match event {
        Some(Event::Push { from, .. } | Event::Walk { from, .. }) => from,
        _ => None,
    };
    let verb = |event: Event| if form == Trace::Csv { event.verb() } else { event.verb_in_words(frontier) };
    let mut columns = vec![
        (msgid!("step"), search.step().to_string()),
        (msgid!("action"), event.map_or("", verb).to_owned()),
        (msgid!("cell"), coordinates(search.current())),
        (msgid!("from"), coordinates(from)),
    ];
    let (measure, score) = (search.solver().measure(), search.current().and_then(|cell| search.score(cell)));
    if measure == Some(Measure::Total) {
        let parts = score.and_then(|score| score.parts).unwrap_or_default();
        columns.extend(["g", "h"].into_iter().zip(parts.map(|part| part.to_string())));
    }
    columns.extend(measure.map(|measure| (measure.name(), score.map(|one| one.value.to_string()).unwrap_or_default())));
    let listed = (frontier != Frontier::Nothing).then(|| {
        let first = word(frontier.first_label());
        let heading = word(msgid!("{frontier} afterwards, {first} first"));
        (language::fill(heading, &[("frontier", &word(frontier.name())), ("first", &first)]), waiting(search))
    });
    columns.into_iter().map(|(heading, value)| (word(heading).to_owned(), value)).chain(listed).collect()
}

fn waiting(search: &Playback) -> String {
    let entry = |cell| match search.score(cell).filter(|_| search.solver().frontier() == Frontier::Heap) {
        Some(score) => format!("{}:{}", Coordinates(cell), score.value),
        None => Coordinates(cell).to_string(),
    };
    let more = search.frontier_len().checked_sub(MAX_LISTED + 1).map(|more| format!("and {} more", more + 1));
    let entries = search.frontier(0..MAX_LISTED).into_iter().map(entry);
    entries.chain(more).collect::<Vec<_>>().join(" ")
}
