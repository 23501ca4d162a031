//! Works out the `plural=` rule of a catalogue, which is an expression of C in `n`.
//!
//! The crates `gettext` and `tr` both give wrong forms for Russian's rule as gettext's tools write it.

type Operator = (&'static str, fn(u64, u64) -> u64);

/// The loosest first.
const OPERATORS: [&[Operator]; 5] = [
    &[("||", |a, b| u64::from(a != 0 || b != 0))],
    &[("&&", |a, b| u64::from(a != 0 && b != 0))],
    &[("==", |a, b| u64::from(a == b)), ("!=", |a, b| u64::from(a != b))],
    &[
        ("<=", |a, b| u64::from(a <= b)),
        (">=", |a, b| u64::from(a >= b)),
        ("<", |a, b| u64::from(a < b)),
        (">", |a, b| u64::from(a > b)),
    ],
    &[("%", |a, b| a.checked_rem(b).unwrap_or(a))],
];

/// The form for `n` things, unless the rule is malformed.
pub fn form(rule: &str, n: u64) -> Option<u64> {
    let mut parser = Parser { rest: rule, n };
    parser.choice().filter(|_| parser.rest.trim().is_empty())
}

struct Parser<'a> {
    rest: &'a str,
    n: u64,
}

impl Parser<'_> {
    fn take(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn choice(&mut self) -> Option<u64> {
        let condition = self.operation(0)?;
        if !self.take("?") {
            return Some(condition);
        }
        let (first, second) = (self.choice().filter(|_| self.take(":"))?, self.choice()?);
        Some(if condition != 0 { first } else { second })
    }

    fn operation(&mut self, level: usize) -> Option<u64> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        let mut value = self.operation(level + 1)?;
        while let Some((_, apply)) = operators.iter().find(|(token, _)| self.take(token)) {
            value = apply(value, self.operation(level + 1)?);
        }
        Some(value)
    }

    fn operand(&mut self) -> Option<u64> {
        if self.take("(") {
            return self.choice().filter(|_| self.take(")"));
        } else if self.take("n") {
            return Some(self.n);
        }
        let text = self.rest.trim_start();
        self.rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
        text[..text.len() - self.rest.len()].parse().ok()
    }
}
