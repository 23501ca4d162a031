//! What the text above and below a grid says of it: its size, a count of mazes, and its ends.

use std::collections::BTreeSet;

use super::{
    sheet::Sheet,
    text::{end, filled_lines, numbers, offset, place},
};

const NAMES: [&str; 2] = ["start entrance entry source src", "exit goal end destination dest finish target"];
/// As in `startX`.
const SUFFIXES: [&str; 9] = ["", "x", "y", "row", "col", "pos", "position", "point", "cell"];

/// The lines of numbers beside a grid.
pub(super) struct Numbers<'a> {
    pub lines: Vec<&'a str>,
    pub has_size: bool,
    /// Whether they are nothing but a count, the size, the ends and closing zeros.
    pub are_accounted: bool,
}

/// Accounts for these lines of numbers, and notes in the sheet any ends that they or the two sides state.
pub(super) fn read<'a>(text: &str, sides: [&str; 2], lines: Vec<&'a str>, sheet: &mut Sheet) -> Numbers<'a> {
    let all: Vec<(u16, &str)> = lines.iter().flat_map(|&line| numbers(line).map(move |one| (one, line))).collect();
    let values: Vec<u32> = all.iter().map(|&(value, _)| value.into()).collect();
    let (width, height) = (u32::from(sheet.size.width()), u32::from(sheet.size.height()));
    let fit = |a, b| [a, b] == [width, height] || [b, a] == [width, height];
    let is_alone = |index: usize| lines.get(index).is_some_and(|line| numbers(line).count() == 1);
    let (skipped, rest) = match values[..] {
        [_, a, b, ref rest @ ..] if is_alone(0) && fit(a, b) && rest.len() != 3 => (3, rest),
        [a, b, ref rest @ ..] if fit(a, b) => (2, rest),
        [_, rows, ref rest @ ..] if is_alone(0) && is_alone(1) && rows == height => (2, rest),
        [rows, ref rest @ ..] if is_alone(0) && rows == height => (1, rest),
        // A size may count only the rooms, or leave out the outer wall.
        [a, b] if fit(2 * a + 1, 2 * b + 1) || fit(a + 2, b + 2) => (2, &[][..]),
        ref all => (0, all),
    };
    let pair = |a: u32, b: u32| Some([a as u16, b as u16]);
    let stated = match *rest {
        [] | [0 | 1] | [0, 0] => None,
        [a, b, c, d] | [a, b, c, d, 0, 0] | [a, b, c, d, 0] => Some([pair(a, b), pair(c, d)]),
        [1, a, b, c, d] if numbers(all[skipped].1).count() == 1 => Some([pair(a, b), pair(c, d)]),
        _ => Some([None; 2]),
    };
    sheet.stated = stated.map(|pairs| (place(text, all[skipped].1).0, pairs));
    if let Some((word, pairs)) = named_ends(sides) {
        let agree = stated.is_none_or(|stated| stated == pairs);
        sheet.stated = Some((place(text, word).0, pairs.map(|pair| pair.filter(|_| agree))));
    }
    Numbers { lines, has_size: skipped > 0, are_accounted: stated != Some([None; 2]) }
}

/// Such as `start = [4, 0]`, with the first name. An end that has one number, or two different pairs, leaves both open.
fn named_ends(sides: [&str; 2]) -> Option<(&str, [Option<[u16; 2]>; 2])> {
    let role = |word: &str| {
        let is_name = |name| word.to_lowercase().strip_prefix(name).is_some_and(|rest| SUFFIXES.contains(&rest));
        NAMES.iter().position(|names| names.split(' ').any(is_name))
    };
    let (mut first, mut pairs, mut is_vague) = (None, [BTreeSet::new(), BTreeSet::new()], [false; 2]);
    for side in sides {
        for (word, end_of) in words(side).filter_map(|word| Some((word, role(word)?))) {
            let after = &side[end(side, word)..];
            let after = &after[..after.floor_char_boundary(80)];
            let after =
                words(after).find(|word| role(word).is_some()).map_or(after, |next| &after[..offset(after, next)]);
            let is_open = after.lines().next().is_some_and(|line| line.trim_end().ends_with(['[', '{', '(']));
            let clause =
                after.split(|letter| ")]};#".contains(letter) || (letter == '\n' && !is_open)).next().unwrap_or("");
            let is_plain = words(clause).count() <= 3 && !clause.trim_end_matches(['.', ' ']).contains(['.', '/']);
            let is_label = word.starts_with(char::is_uppercase) && filled_lines(side).any(|line| line.trim() == word);
            match Vec::from_iter(numbers(clause))[..] {
                [a, b] if is_plain => _ = pairs[end_of].insert([a, b]),
                ref others if is_label || (is_plain && !others.is_empty()) => is_vague[end_of] = true,
                _ => continue,
            }
            first.get_or_insert(word);
        }
    }
    let is_clear =
        pairs.iter().zip(is_vague).all(|(pairs, is_vague)| pairs.len() == 1 || (pairs.is_empty() && !is_vague));
    Some((first?, pairs.map(|pairs| pairs.first().copied().filter(|_| is_clear))))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
}
