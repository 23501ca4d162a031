//! What the text above and below a grid says of it: its size, a count of mazes, its ends, and that it has costs.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;
use tailchaser_grid::Cell;

use super::symbol_grid::{Pairs, Role, SymbolGrid};
use super::text::{filled_lines, is_numbers, line_of, numbers};

/// A first line that says what `--costs` says. After it, `; entrance R,C` or `; exit R,C` names an end on a digit.
pub(super) const COSTS: &str = "# digits are costs";
/// What `maze solve` prints has its figures under the maze, with these words.
pub(super) const RESULT_WORDS: &str = "cells visited";
/// A name for an end with the numbers that follow it, such as `start = [4, 0]`, or alone on a line as a label.
static NAMED_END: LazyLock<Regex> = LazyLock::new(|| {
    let start = r"start|entrance|entry|source|src|sx|from \(";
    let exit = r"exit|goal|end|dest|destination|finish|target|to \(";
    let axis = "x|y|row|col|column|pos|position|point|cell";
    let gap = format!(r#"(?:[\s"':=(\[{{]|\b(?:{axis}|is|at|new)\b|[a-z_]+[({{])*"#);
    let numbered = format!(r"\b(?:(?<exit>{exit})|{start})_?(?:{axis})?\b{gap}\d+(?:,?{gap}\d+)?(?<fraction>[./]\d)?");
    let label = "^ *(?:Start|Entrance|Exit|Goal|Finish|START|EXIT) *$";
    Regex::new(&format!("(?i:{numbered})|(?m:{label})")).expect("the pattern is valid")
});
static PAIR: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b\d+(?:, *| +)\d+\b").expect("the pattern is valid"));
/// So many pairs beside a grid are a path or a program.
const MANY_PAIRS: usize = 5;

/// The line of [`COSTS`], if the text has one.
pub(super) fn costs_header(text: &str) -> Option<&str> {
    let starts_so = |line: &&str| {
        line.trim_start_matches([' ', '"']).get(..COSTS.len()).is_some_and(|start| start.eq_ignore_ascii_case(COSTS))
    };
    filled_lines(text).next().filter(starts_so)
}

pub(super) fn read_header(header: &str, grid: &mut SymbolGrid) {
    for part in header.split(';').skip(1) {
        match Vec::from_iter(numbers(part))[..] {
            [row, column] if part.contains("entrance") => grid.entrance = Some(Cell::new(row, column)),
            [row, column] => grid.exits.push(Cell::new(row, column)),
            _ => {}
        }
    }
    grid.exits.extend(Vec::from_iter(grid.cells_with(Role::Exit).filter(|_| !grid.exits.is_empty())));
}

/// Notes in the symbol grid the ends that these lines of numbers or the two sides state, or may. Says whether the lines
/// have its size, and whether they have no more than a count, that size, one or two ends and closing zeros.
pub(super) fn read(text: &str, sides: [&str; 2], lines: &[&str], grid: &mut SymbolGrid) -> (bool, bool) {
    let all = lines.iter().flat_map(|&line| numbers(line).map(move |number| (number, line)));
    let (values, lines_of_values): (Vec<u16>, Vec<&str>) = all.unzip();
    let (width, height) = (grid.size.width(), grid.size.height());
    let is_alone = |at: usize| lines_of_values.get(at).is_some_and(|line| numbers(line).count() == 1);
    let are_sides = |at, a, b| values.get(at..at + 2).is_some_and(|two| two == [a, b] || two == [b, a]);
    // A size alone may count only the rooms, or leave out the outer wall.
    let is_inner = || are_sides(0, width / 2, height / 2) || are_sides(0, width - 2, height - 2);
    let ends_of_size = [
        (2, are_sides(0, width, height) || (values.len() == 2 && width.min(height) > 3 && is_inner())),
        (3, is_alone(0) && are_sides(1, width, height)),
        (1, (is_alone(0) || values.len() == 5) && values[0] == height),
        (2, is_alone(0) && is_alone(1) && values[1] == height),
    ];
    let has_count = |at: usize| is_alone(at) && values[at] == 1 && values.len() != at + 4;
    let ends_from = |at: usize| match values[at + usize::from(has_count(at))..] {
        [] | [0] | [0, 0] => None,
        ref ends if ends.iter().any(|&number| number > width.max(height)) => Some([None; 2]),
        // A row of three, five or six cells is no ends.
        ref ends if ends.len() != 4 && ![1, 2, 4].contains(&numbers(lines_of_values[at]).count()) => Some([None; 2]),
        [a, b, c, d] | [a, b, c, d, 0] | [a, b, c, d, 0, 0] => Some([Some([a, b]), Some([c, d])]),
        _ => Some([None; 2]),
    };
    let sizes = ends_of_size.into_iter().filter_map(|(end, is_so)| is_so.then_some(end));
    let size = sizes.min_by_key(|&end| ends_from(end) == Some([None; 2]));
    let stated = ends_from(size.unwrap_or(0));
    grid.stated = stated.map(|pairs| (line_of(text, lines_of_values[size.unwrap_or(0)]), pairs));
    if let Some((name, pairs)) = named_ends(sides) {
        let agree = stated.is_none_or(|stated| stated == pairs);
        grid.stated = Some((line_of(text, name), if agree { pairs } else { [None; 2] }));
    }
    // A pair that could be a cell, and is neither the size nor an end, may be an end under a name of the user's own.
    let others = sides.into_iter().filter(|_| !sides[1].contains(RESULT_WORDS)).flat_map(str::lines);
    let others = others.filter(|line| !is_numbers(line) && !line.contains('-'));
    let pairs = others.flat_map(|line| PAIR.find_iter(line)).map(|pair| pair.as_str()).take(MANY_PAIRS).collect_vec();
    let is_known = |pair| pair == [width, height] || grid.stated.is_some_and(|ends| ends.1.contains(&Some(pair)));
    let is_loose = |[a, b]: [u16; 2]| a.max(b) <= width.max(height) && !is_known([a, b]) && [b, a] != [width, height];
    let loose = pairs.iter().find(|at| pairs.len() < MANY_PAIRS && numbers(at).collect_array().is_some_and(is_loose));
    grid.stated = loose.map(|pair| (line_of(text, pair), [None; 2])).or(grid.stated);
    (size.is_some(), stated != Some([None; 2]) || size.is_some_and(|end| values.len() == end + 2))
}

/// With the first name. An end that has no pair of numbers, or two different ones, leaves both ends open.
fn named_ends(sides: [&str; 2]) -> Option<(&str, Pairs)> {
    let found = sides.into_iter().flat_map(|side| NAMED_END.captures_iter(side));
    let found = found.filter(|found| found.name("fraction").is_none());
    let found = found.filter_map(|found| Some((found.name("exit").is_some(), found.get(0)?.as_str()))).collect_vec();
    let pair_of = |is_exit| {
        let own = found.iter().filter(|found| found.0 == is_exit).collect_vec();
        let pair = own.iter().filter_map(|found| numbers(found.1).collect_array()).all_equal_value().ok();
        (own.is_empty() || pair.is_some()).then_some(pair)
    };
    Some((found.first()?.1, pair_of(false).zip(pair_of(true)).map_or([None; 2], Into::into)))
}
