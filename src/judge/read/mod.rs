//! Reading moves in whatever form people have them.
//!
//! There is no pattern for each spelling or language. The lines of a move list share a template:
//! what stays the same is wording, and what varies is a step, a disc or a peg. So each line is cut
//! into `tokens` and `pieces`, the `rows` are grouped by their `wording`, and a `template` is
//! fitted to each group. `tables` feed the same machine; `boards` are compared with each other.

pub(super) mod boards;
mod document;
mod literal;
mod names;
mod own;
mod pieces;
mod rows;
mod tables;
mod template;
mod tokens;
pub(super) mod vocabulary;
mod wording;

use std::collections::HashMap;
use std::ops::Range;

use super::reading::{Reading, push_held};
use crate::model::{Error, Label, Poll, ReadError, Result, words};
use boards::Boards;
pub use document::read;
use rows::{Row, Rows};
use tables::Table;
use tokens::{text_of, tokenize};

/// How many lines are studied before any is read.
pub const HEAD: usize = 300;

/// What is known beforehand.
#[derive(Clone, Copy)]
pub struct Expected<'a> {
    pub discs: usize,
    pub labels: &'a [Label],
}

/// Takes lines one at a time. A long list repeats a few lines, so each is looked at only once.
pub struct Reader {
    discs: usize,
    /// The labels that the tokenizer would not take for pegs by itself.
    names: Vec<String>,
    table: Option<Table>,
    boards: Boards,
    rows: Rows,
    /// The rows of each line seen so far.
    seen: HashMap<String, Range<usize>>,
}

impl Reader {
    pub fn new(head: &[&str], expected: Expected) -> Self {
        let mut names: Vec<String> = expected.labels.iter().map(Label::to_string).collect();
        if names.iter().all(|label| label.len() == 1) {
            names.extend(names::discover(head));
        }
        names.retain(|name| !matches!(&tokenize(name, &[])[..], [token] if token.is_value()));
        let table = Table::find(head);
        let (boards, rows, seen) = (Boards::new(head), Rows::default(), HashMap::new());
        Self { discs: expected.discs, names, table, boards, rows, seen }
    }

    pub fn line(&mut self, line: &str, number: usize, poll: Poll) -> Result<()> {
        const WINDOW: usize = 1 << 14;
        let too_long = || {
            ReadError::at(
                number,
                "this line is too long; give each move or board a line of its own",
            )
        };
        if line.len() > 1 << 22 && (self.boards.are_expected() || self.table.is_some()) {
            return Err(too_long());
        } else if number.is_multiple_of(1 << 12) {
            poll()?;
        }
        let rest = self.boards.take(line, number);
        let mut rest = rest.trim();
        // A whole list on one line is taken a stretch at a time.
        while rest.len() > WINDOW {
            let tokens = tokenize(&rest[..rest.floor_char_boundary(WINDOW)], &self.names);
            let [whole @ .., [next, ..], _] = &pieces::split(&tokens)[..] else {
                return Err(too_long());
            };
            for piece in whole {
                self.add(text_of(rest, piece), number, poll, |_| vec![Row::piece(rest, piece)])?;
            }
            rest = &rest[next.span.start.max(rest.ceil_char_boundary(1))..];
        }
        self.add(rest, number, poll, |Self { table, names, .. }| {
            let tokens = tokenize(rest, names);
            match table.as_ref().and_then(|table| table.row(line)) {
                Some(row) => vec![Row::new(rest, &row, Some(true))],
                None if table.as_ref().is_some_and(|table| table.is_header(line)) => Vec::new(),
                None if table.is_some() => vec![Row::new(rest, &tokens, Some(false))],
                None => pieces::split(&tokens).iter().map(|p| Row::piece(rest, p)).collect(),
            }
        })
    }

    /// Takes an item of a JSON list: a line, a move or a board.
    pub fn json(&mut self, json: &str, line: usize, poll: Poll) -> Result<()> {
        let (mut fields, mut boards) = (Vec::new(), Vec::new());
        if !self.seen.contains_key(json) {
            let value =
                serde_json::from_str(json).map_err(|e| ReadError::at(line, e.to_string()))?;
            if let serde_json::Value::String(text) = &value {
                return text.lines().try_for_each(|text| self.line(text, line, poll));
            }
            tables::flatten("", &value, &mut fields, &mut boards);
        }
        let has_board = boards.pop().map(|board| self.boards.add(board, line)).is_some();
        if has_board && fields.len() < 2 {
            return poll();
        }
        if fields.len() > 5 && fields.iter().all(|(key, _)| key.is_empty()) && !has_board {
            return Err(ReadError::at(line, "this is a list inside the list, and no single move"));
        }
        let is_move = (!has_board).then_some(true);
        self.add(json, line, poll, |_| vec![Row::new(json, &tables::spelled(fields), is_move)])
    }

    fn add(
        &mut self,
        text: &str,
        line: usize,
        poll: Poll,
        rows: impl FnOnce(&Self) -> Vec<Row>,
    ) -> Result<()> {
        // Step numbers make every line distinct. By now they have shown themselves, and can go.
        let stepless = (self.seen.len() > 9_000).then(|| without_step(text)).flatten();
        let key = stepless.as_deref().unwrap_or(text);
        let ids = if let Some(ids) = self.seen.get(key) {
            ids.clone()
        } else {
            let (first, rows) = (self.rows.distinct.len(), rows(self).into_iter());
            let rows = rows
                .filter(|row| row.is_move == Some(true) || row.is_gap() || !row.tokens.is_empty());
            self.rows.distinct.extend(rows.map(|row| Row { first_line: line, ..row }));
            if self.seen.len().max(first) > 100_000 {
                return Err(ReadError::at(
                    line,
                    "this is no list of moves: hardly two lines are alike",
                ));
            }
            self.seen.entry(key.into()).or_insert(first..self.rows.distinct.len()).clone()
        };
        for id in ids.flat_map(u32::try_from) {
            self.rows.lines.extend((self.rows.order.len() < Reading::LINES_KEPT).then_some(line));
            push_held(&mut self.rows.order, id)?;
            if self.rows.order.len() % (1 << 12) == 1 {
                poll()?;
            }
        }
        Ok(())
    }

    /// Where a text has both moves and boards, the boards are its illustrations.
    pub fn finish(self, poll: Poll) -> Result<Option<Reading>> {
        let (has_boards, shown) = (self.boards.are_there(), self.boards.moves());
        match self.rows.read(self.discs, poll) {
            Err(Error::Interrupted) => Err(Error::Interrupted),
            Ok(Some(mut reading)) if reading.moves.len() * 2 > shown => {
                reading.notes.extend(
                    has_boards.then(|| "The boards between the moves were skipped.".into()),
                );
                Ok(Some(reading))
            }
            Ok(None) if !has_boards => {
                Ok(self.table.filter(|_| self.rows.order.is_empty()).map(|_| Reading::default()))
            }
            Err(error) if shown == 0 || self.rows.order.len() > shown + 1 => Err(error),
            _ => self.boards.finish().map(Some),
        }
    }
}

pub fn no_moves(text: &str) -> Error {
    let (text, shown) = (text.trim(), words::excerpt(text.trim()));
    let suffix = text.rsplit_once('.').map_or("", |(_, suffix)| suffix);
    let is_file_name =
        (1..=5).contains(&suffix.len()) && suffix.chars().all(|c| c.is_ascii_alphabetic());
    ReadError::anywhere(match text {
        "" => "there are no moves: the text is empty".into(),
        _ if is_file_name && !text.contains('\n') => {
            format!(
                "found no moves in the text '{shown}'; to read the file of that name, pass Path('{shown}')"
            )
        }
        _ => format!(
            "found no moves in '{shown}'; a move names two pegs, as in 'A to C'. If the pegs have unusual names, pass pegs="
        ),
    })
}

/// A label as it stands in text: `1` is a number.
fn label(text: &str) -> Label {
    let number = text.parse().ok().filter(|number: &i64| number.to_string() == text);
    number.map_or_else(|| text.into(), Label::Number)
}

/// The text without its first number of four or more digits.
fn without_step(text: &str) -> Option<String> {
    let start = text.as_bytes().windows(4).position(|four| four.iter().all(u8::is_ascii_digit))?;
    Some(
        [&text[..start], "\0", text[start..].trim_start_matches(|c: char| c.is_ascii_digit())]
            .concat(),
    )
}
