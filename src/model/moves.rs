//! A puzzle's discs, and a move of one of them.

use std::fmt;

use super::{Peg, Size};

/// One of a puzzle's discs. They are numbered from 1, the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Disc(u16);

impl Disc {
    /// The disc with `index` smaller ones.
    #[expect(clippy::cast_possible_truncation, reason = "a puzzle has at most 1,000 discs")]
    pub const fn at(index: usize) -> Self {
        Self(index as u16 + 1)
    }

    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }

    pub const fn number(self) -> u16 {
        self.0
    }

    pub const fn size(self) -> Size {
        self.0 as Size
    }
}

impl fmt::Display for Disc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub disc: Disc,
    pub source: Peg,
    pub target: Peg,
}

impl Move {
    pub const fn new(disc: Disc, source: Peg, target: Peg) -> Self {
        Self { disc, source, target }
    }

    /// The move that takes this one back.
    pub const fn reversed(self) -> Self {
        Self::new(self.disc, self.target, self.source)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn discs_are_indexed_from_0_and_numbered_from_1() {
        let disc = Disc::at(999);
        assert_eq!((disc.index(), disc.number(), disc.size()), (999, 1000, 1000));
        assert_eq!(disc.to_string(), "1000");
    }
}
