//! Moves given as one board after another.

use std::borrow::Cow;
use std::ops::Range;

use super::tokens::{Kind, Token, tokenize};
use crate::judge::Reading;
use crate::model::{Error, Label, Peg, ReadError, Result};

/// A tower as written, with its peg's label if it has one.
pub type Tower = (Option<String>, Vec<i64>);

#[derive(Default)]
pub struct Boards {
    /// How many towers make a board, if the text has boards made of lists.
    width: Option<usize>,
    has_grids: bool,
    towers: Vec<Tower>,
    rows: Vec<Vec<Option<i64>>>,
    last: Vec<Vec<i64>>,
    is_top_first: Option<bool>,
    pub reading: Reading,
    /// Boards may only illustrate a list of moves, so a fault counts only if they are all there is.
    pub fault: Option<Error>,
}

impl Boards {
    /// Looks for boards in the first lines: lists that hold the same discs again and again.
    pub fn new(head: &[&str]) -> Self {
        let lines = head.iter().map(|line| &line[..line.floor_char_boundary(20_000)]);
        let towers: Vec<Vec<i64>> = lines
            .flat_map(|line| find_towers(&tokenize(line, &[])))
            .map(|(_, tower)| tower.1)
            .take(1000)
            .collect();
        let discs = |board: &[Vec<i64>]| {
            let mut discs = board.concat();
            discs.sort_unstable();
            Some(discs).filter(|discs| {
                !discs.is_empty() && discs.windows(2).all(|pair| pair[0] + 1 == pair[1])
            })
        };
        let fitting = |width: usize| {
            towers
                .chunks_exact(width)
                .take_while(|board| {
                    discs(board).is_some() && discs(board) == discs(&towers[..width])
                })
                .count()
        };
        let width = (3..=26).rev().max_by_key(|&width| fitting(width) * width);
        let width = width.filter(|&width| {
            fitting(width) >= 3 || (fitting(width) > 0 && towers.iter().any(Vec::is_empty))
        });
        let has_grids =
            head.windows(2).any(|pair| grid_row(pair[0]).is_some() && is_floor(pair[1]));
        Self { width, has_grids, ..Self::default() }
    }

    pub fn are_expected(&self) -> bool {
        self.width.is_some() || self.has_grids
    }

    /// Takes whatever belongs to a board out of a line.
    pub fn take<'a>(&mut self, line: &'a str, number: usize) -> Cow<'a, str> {
        if self.has_grids
            && let Some(row) = grid_row(line)
        {
            self.rows.push(row);
            return "".into();
        }
        if self.has_grids && is_floor(line) && !self.rows.is_empty() {
            let rows = std::mem::take(&mut self.rows);
            self.add(
                (0..rows[0].len())
                    .map(|peg| (None, rows.iter().rev().filter_map(|row| *row.get(peg)?).collect()))
                    .collect(),
                number,
            );
            return "".into();
        }
        let Some(width) = self.width else { return line.into() };
        let (mut rest, mut done) = (String::new(), 0);
        for (span, tower) in find_towers(&tokenize(line, &[])) {
            rest.push_str(&line[done..span.start.max(done)]);
            done = span.end;
            self.towers.push(tower);
            if self.towers.len() == width {
                let board = std::mem::take(&mut self.towers);
                self.add(board, number);
            }
        }
        (rest + &line[done..]).into()
    }

    pub fn add(&mut self, board: Vec<Tower>, line: usize) {
        if self.fault.is_none() {
            self.fault = self.try_add(board, line).err();
        }
    }

    fn try_add(&mut self, board: Vec<Tower>, line: usize) -> Result<()> {
        let is_first = self.reading.first_board.is_none();
        if is_first {
            self.reading.by_place = board.iter().enumerate().any(|(index, (label, _))| {
                label.is_none() || board[..index].iter().any(|other| other.0 == *label)
            });
        }
        if self.is_top_first.is_none()
            && let Some((_, tower)) = board.iter().find(|(_, tower)| tower.len() > 1)
        {
            self.is_top_first = Some(tower[0] < tower[1]);
            self.reading
                .notes
                .extend((tower[0] < tower[1]).then(|| "The towers are written top first.".into()));
        }
        let mut towers = vec![Vec::new(); 26];
        for (place, (label, mut tower)) in (0..).zip(board) {
            let label = label
                .filter(|_| !self.reading.by_place)
                .map_or(Label::Number(place), |label| super::label(&label));
            if self.is_top_first == Some(true) {
                tower.reverse();
            }
            towers[usize::from(self.reading.peg(label, line)?)] = tower;
        }
        if is_first {
            self.reading.first_board = Some((towers.clone(), line));
        } else if let Some((disc, source, target)) =
            difference(&self.last, &towers).map_err(|why| ReadError::at(line, why))?
        {
            let [source, target] =
                [source, target].map(|peg| self.reading.labels[usize::from(peg)].0.clone());
            let step = self.reading.written(Some(disc), source, target, line)?;
            self.reading.push(step, Some(line))?;
        }
        self.last = towers;
        Ok(())
    }

    pub fn finish(mut self, line: usize) -> Result<Reading> {
        if !self.towers.is_empty() || !self.rows.is_empty() {
            self.fault.get_or_insert(ReadError::at(line, "the last board is cut short"));
        }
        let pegs = self.reading.labels.len();
        self.reading.first_board.iter_mut().for_each(|(board, _)| board.truncate(pegs));
        self.fault.map_or(Ok(self.reading), Err)
    }
}

/// The disc, source and target of the move between two boards, or `None` if they are the same.
pub fn difference(
    before: &[Vec<i64>],
    after: &[Vec<i64>],
) -> Result<Option<(i64, u8, u8)>, &'static str> {
    let changed: Vec<usize> = (0..before.len()).filter(|&peg| before[peg] != after[peg]).collect();
    let (source, target) = match changed[..] {
        [] => return Ok(None),
        [a, b] if before[a].len() > after[a].len() => (a, b),
        [a, b] => (b, a),
        _ => (0, 0),
    };
    let without = |tower: &[i64], disc| {
        tower.iter().copied().filter(|&other| other != disc).collect::<Vec<_>>()
    };
    let moved = before[source].iter().copied().find(|&disc| {
        after[target].contains(&disc)
            && without(&before[source], disc) == after[source]
            && without(&after[target], disc) == before[target]
            && (after[target].last() == Some(&disc) || before[target].last() < Some(&disc))
    });
    moved
        .map(|disc| Some((disc, Peg::at(source).0, Peg::at(target).0)))
        .ok_or("no single move leads from the board before to this one")
}

fn is_floor(line: &str) -> bool {
    line.trim().len() >= 7 && line.trim().chars().all(|c| c == '_')
}

/// A row of our own text board: `| 1 |   | 2 |`.
fn grid_row(line: &str) -> Option<Vec<Option<i64>>> {
    let cells = line.trim().strip_prefix('|')?.strip_suffix('|')?.split('|').map(str::trim);
    cells
        .map(|cell| if cell.is_empty() { Some(None) } else { cell.parse().ok().map(Some) })
        .collect()
}

/// `[3, 2]`, `'A': (3, 2)` and `A: 3, 2`, each with the text that it takes up.
fn find_towers(tokens: &[Token]) -> Vec<(Range<usize>, Tower)> {
    let tower_at = |open: usize| {
        let inside = tokens[open + 1..]
            .iter()
            .take_while(|token| {
                token.kind == Kind::Number || token.is_any_of(",") || token.folded == "empty"
            })
            .count();
        let (close, previous) = (tokens.get(open + 1 + inside), tokens[..open].last());
        let is_call = inside == 0
            && previous.is_some_and(|word| {
                word.kind == Kind::Word && word.span.end == tokens[open].span.start
            });
        let is_list = tokens[open].is_any_of("[(")
            && close.is_some_and(|close| close.is_any_of("])") && !(is_call && close.text == ")"));
        let is_bare = tokens[open].is_any_of(":")
            && previous.is_some_and(|peg| peg.kind == Kind::Name)
            && close.is_none_or(|next| {
                next.is_any_of(".|;")
                    || tokens.get(open + 2 + inside).is_some_and(|colon| colon.is_any_of(":"))
            });
        if !is_list && !is_bare {
            return None;
        }
        let mut before = tokens[..=open].iter().rev().take(6).filter(|token| {
            !token.is_any_of("'\"([") && !["tower", "deque"].contains(&token.folded.as_str())
        });
        let label = before.next().and_then(|token| {
            if token.is_any_of(":=") {
                before.next()
            } else {
                Some(token).filter(|token| token.kind == Kind::Name)
            }
        });
        let discs = tokens[open + 1..][..inside].iter().filter_map(Token::number).collect();
        let start = label
            .filter(|label| {
                label.kind != Kind::Number
                    && (is_bare || !tokens[..open].iter().any(|token| token.folded == ">"))
            })
            .unwrap_or(&tokens[open])
            .span
            .start;
        Some((
            start..tokens[open + inside + usize::from(is_list)].span.end,
            (label.map(|label| label.text.clone()), discs),
        ))
    };
    (0..tokens.len()).filter(|&open| tokens[open].is_any_of("[(:")).filter_map(tower_at).collect()
}
