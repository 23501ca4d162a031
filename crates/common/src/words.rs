//! Numbers in sentences.

/// A whole number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    thousands::Separable::separate_with_commas(&number)
}

/// A count with its noun: `1 move`, `1,200 moves`.
pub fn counted(count: usize, thing: &str) -> String {
    format!("{} {thing}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// The text with its first letter in upper case, if that is ASCII.
pub fn capitalised(text: impl ToString) -> String {
    let mut text = text.to_string();
    text.get_mut(..1).map(str::make_ascii_uppercase);
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn thousands_are_grouped() {
        assert_eq!([0, 999, 1000, 1_002_030].map(super::grouped), ["0", "999", "1,000", "1,002,030"]);
    }
}
