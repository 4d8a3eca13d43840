//! Pegs: an index inside the core, a label outside it.

use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use super::{PuzzleError, Result, TooLarge, limits, words};

/// A peg's place in the row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peg(pub u8);

impl Peg {
    #[expect(clippy::cast_possible_truncation, reason = "a puzzle has at most 26 pegs")]
    pub const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// What users call a peg.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Label {
    Number(i64),
    Text(Box<str>),
}

impl Label {
    /// With quotes around text, so that a message tells `1` from `'1'`.
    pub fn quoted(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => format!("'{}'", words::excerpt(text)),
        }
    }

    /// Keeping control characters out here keeps them out of every terminal, file and picture.
    fn is_printable(&self) -> bool {
        let unfit = |c: char| {
            c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
        };
        match self {
            Self::Number(_) => true,
            Self::Text(text) => !text.trim().is_empty() && !text.contains(unfit),
        }
    }
}

impl From<&str> for Label {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// A row of distinctly labelled pegs. Cloning shares the labels.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pegs(Arc<[Label]>);

impl Pegs {
    pub fn new(labels: Vec<Label>) -> Result<Self> {
        for (index, label) in labels.iter().enumerate().take(limits::PEGS) {
            if !label.is_printable() {
                return Err(PuzzleError::BadLabel(label.clone()).into());
            }
            // Compared as text, since 1 and '1' would be one peg in a saved file.
            if labels[..index].iter().any(|other| other.to_string() == label.to_string()) {
                return Err(PuzzleError::RepeatedLabel(label.clone()).into());
            }
        }
        Self::check_count(labels.len())?;
        Ok(Self(labels.into()))
    }

    /// A, B, C, ...
    pub fn lettered(count: usize) -> Result<Self> {
        Self::check_count(count)?;
        let letters = ('A'..='Z').map(|letter| Label::Text(letter.to_string().into()));
        Ok(Self(letters.take(count).collect()))
    }

    fn check_count(count: usize) -> Result<()> {
        match count {
            ..3 => Err(PuzzleError::TooFewPegs(count.into()).into()),
            3..=limits::PEGS => Ok(()),
            _ => Err(TooLarge::Pegs.into()),
        }
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = Peg> + Clone + use<> {
        (0..self.count()).map(Peg::at)
    }

    pub fn last(&self) -> Peg {
        Peg::at(self.count() - 1)
    }

    pub fn labels(&self) -> &[Label] {
        &self.0
    }

    pub fn find(&self, label: &Label) -> Result<Peg> {
        let index = self.0.iter().position(|known| known == label);
        index
            .map(Peg::at)
            .ok_or_else(|| PuzzleError::UnknownPeg(label.clone(), self.clone()).into())
    }

    /// Whether these are A, B, C, ... in that order.
    pub fn are_lettered(&self) -> bool {
        Self::lettered(self.count()).is_ok_and(|letters| letters == *self)
    }

    pub fn quoted(&self) -> String {
        words::join(self.0.iter().map(Label::quoted), ", ")
    }
}

impl Index<Peg> for Pegs {
    type Output = Label;

    fn index(&self, peg: Peg) -> &Label {
        &self.0[peg.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_3_to_26_pegs() {
        assert_eq!(
            [2, 3, 26, 27].map(|count| Pegs::lettered(count).is_ok()),
            [false, true, true, false]
        );
    }

    #[test]
    fn labels_are_printable_and_distinct_as_text() {
        let with = |label: &str| Pegs::new(vec![Label::Number(1), "B".into(), label.into()]);
        for bad in ["1", "B", "", " ", "a\nb", "\x1b[0m", "a\u{2028}"] {
            assert!(with(bad).is_err(), "{bad:?}");
        }
        let pegs = with("b").unwrap();
        assert_eq!(pegs.find(&"b".into()).unwrap(), pegs.last());
        assert_eq!(
            pegs.find(&"1".into()).unwrap_err().to_string(),
            "there is no peg '1'; the pegs are 1, 'B', 'b'"
        );
        assert!(!pegs.are_lettered() && Pegs::lettered(4).unwrap().are_lettered());
    }

    #[test]
    fn lettered_pegs_run_from_a() {
        let pegs = Pegs::lettered(3).unwrap();
        assert_eq!(pegs.labels(), ["A", "B", "C"].map(Label::from));
        assert_eq!(pegs[pegs.last()].to_string(), "C");
    }

    #[test]
    fn too_few_pegs_are_not_called_too_many() {
        let why = |count| Pegs::lettered(count).unwrap_err().to_string();
        assert_eq!(why(2), "a puzzle needs at least 3 pegs, not 2");
        assert!(why(27).starts_with("too many pegs"));
    }
}
