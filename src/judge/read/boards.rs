//! Moves given as one board after another.

use std::borrow::Cow;
use std::ops::Range;

use super::tokens::{Kind, Token, tokenize};
use super::vocabulary::Sense;
use crate::judge::Reading;
use crate::model::{Error, Label, Peg, ReadError, Result};

const PEG_WORDS: [&str; 6] = ["peg", "rod", "tower", "pole", "stack", "post"];

/// A tower as written, with its peg's label if it has one.
pub type Tower = (Option<String>, Vec<i64>);

#[derive(Default)]
pub struct Boards {
    /// How many towers make a board, if the text has boards made of lists.
    width: Option<usize>,
    has_grids: bool,
    /// In a Markdown table of boards: the label of each column that is a peg.
    columns: Vec<Option<String>>,
    towers: Vec<Tower>,
    rows: Vec<Vec<Option<i64>>>,
    last: Vec<Vec<i64>>,
    is_top_first: Option<bool>,
    reading: Reading,
    line: usize,
    /// Boards may only illustrate a list of moves, so a fault counts only if they are all there is.
    fault: Option<Error>,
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
        Self {
            width,
            has_grids,
            columns: head.iter().find_map(|line| peg_columns(line)).unwrap_or_default(),
            ..Self::default()
        }
    }

    pub fn are_expected(&self) -> bool {
        self.width.is_some() || self.has_grids || !self.columns.is_empty()
    }

    pub fn are_there(&self) -> bool {
        self.reading.first_board.is_some()
    }

    pub fn moves(&self) -> usize {
        self.reading.moves.len()
    }

    /// Takes whatever belongs to a board out of a line.
    pub fn take<'a>(&mut self, line: &'a str, number: usize) -> Cow<'a, str> {
        if self.has_grids
            && let Some(row) = grid_row(line)
        {
            self.rows.push(row);
            self.line = number;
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
        if !self.columns.is_empty() && line.split('|').count() == self.columns.len() {
            let cells = || line.split('|').zip(&self.columns);
            let discs = |cell| tokenize(cell, &[]).iter().filter_map(Token::number).collect();
            let board: Vec<Tower> = cells()
                .filter(|(_, peg)| peg.is_some())
                .map(|(cell, peg)| (peg.clone(), discs(cell)))
                .collect();
            let rest: Vec<&str> =
                cells().filter(|(_, peg)| peg.is_none()).map(|(cell, _)| cell).collect();
            if peg_columns(line).is_none() && board.iter().any(|(_, discs)| !discs.is_empty()) {
                self.add(board, number);
                return rest.join("|").into();
            }
        }
        let Some(width) = self.width else { return line.into() };
        let (mut rest, mut done) = (String::new(), 0);
        for (span, tower) in find_towers(&tokenize(line, &[])) {
            rest.push_str(&line[done..span.start.max(done)]);
            done = span.end;
            self.towers.push(tower);
            self.line = number;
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

    pub fn finish(mut self) -> Result<Reading> {
        if !self.towers.is_empty() || !self.rows.is_empty() {
            self.fault.get_or_insert(ReadError::at(self.line, "the last board is cut short"));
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

/// The header `| Step | A | B | C |` or `| Peg 1 | Peg 2 | Peg 3 |`.
fn peg_columns(line: &str) -> Option<Vec<Option<String>>> {
    let peg = |cell| match &tokenize(cell, &[])[..] {
        [peg] if peg.family() == 3 => Some(peg.text.clone()),
        [word, peg] if PEG_WORDS.contains(&word.folded.as_str()) => Some(peg.text.clone()),
        _ => None,
    };
    let columns: Vec<_> = line.get(..line.len().min(300))?.split('|').map(peg).collect();
    let pegs: Vec<&String> = columns.iter().flatten().collect();
    (pegs.len() >= 3 && pegs.is_sorted_by(|a, b| a < b) && !line.contains(':'))
        .then(|| columns.clone())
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
    let is_inside =
        |t: &&Token| t.kind == Kind::Number || t.is_any_of(",-–—_∅") || t.folded == "empty";
    let tower_at = |open: usize| {
        let end = open + 1 + tokens[open + 1..].iter().take_while(is_inside).count();
        let is = |at: usize, marks| tokens.get(at).is_some_and(|token| token.is_any_of(marks));
        let is_list = is(open, "[") && is(end, "]") || is(open, "(") && is(end, ")");
        let is_ended =
            end == tokens.len() || is(end, ".|;)") || is(end + 1, ":=") || is(end + 2, ":=");
        let is_label = match &tokens[..open] {
            [.., word, peg] if peg.kind == Kind::Number => {
                PEG_WORDS.contains(&word.folded.as_str())
            }
            before => before.last().is_some_and(|peg| peg.kind == Kind::Name),
        };
        let is_bare = is(open, ":=") && is_label && is_ended;
        // Between a label and its tower stand quotes, a colon, or the likes of `deque(`.
        let is_glue =
            |t: &&Token| t.is_any_of("'\"([*`") || t.folded == "tower" || t.folded == "deque";
        let mut before = tokens[..=open].iter().rev().take(7).filter(|token| !is_glue(token));
        let label = match before.next() {
            Some(token) if token.is_any_of(":=") => before.next(),
            token => token.filter(|token| token.kind == Kind::Name),
        };
        let discs = tokens[open..end].iter().filter_map(Token::number).collect();
        // In `A -> C: [3, 2] [] [1]` the first label is the move's, and has to stay.
        let is_target = |label: &Token| {
            let mut words = tokens.iter().rev().filter(|t| t.span.end <= label.span.start);
            let has_peer = is(end + 1, ",") && is(end + 3, ":=") || is(end + 2, ":=");
            !has_peer && words.next().is_some_and(|t| t.kind == Kind::Word && t.means(Sense::To))
        };
        let span = label.filter(|label| !is_target(label)).unwrap_or(&tokens[open]).span.start
            ..tokens.get(end - usize::from(!is_list))?.span.end;
        (is_list || is_bare).then(|| (span, (label.map(|label| label.text.clone()), discs)))
    };
    (0..tokens.len()).filter(|&open| tokens[open].is_any_of("[(:=")).filter_map(tower_at).collect()
}
