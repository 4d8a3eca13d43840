//! Reading moves in whatever form people have them.
//!
//! There is no pattern for each spelling or language. The lines of a move list share a template:
//! what stays the same is wording, and what varies is a step, a disc or a peg. So we cut each line
//! into `tokens`, group the lines by their wording, and fit a `template` to each group; `sorting`
//! then tells the moves from the rest. `tables` and `boards` feed the same machine.

pub(super) mod boards;
mod names;
mod sorting;
mod tables;
mod template;
mod tokens;
pub(super) mod vocabulary;

use std::collections::HashMap;
use std::ops::Range;

use serde_json::Value;
use serde_json::value::RawValue;

use super::Reading;
use crate::model::{Label, Poll, ReadError, Result, TooLarge, limits, words};
use boards::Boards;
use sorting::{Row, Rows};
use tables::{Item, Table};
use tokens::{Kind, Token, split, tokenize};

/// How many lines are studied before any is read.
pub const HEAD: usize = 300;

/// What is known beforehand.
#[derive(Clone, Copy)]
pub struct Expected<'a> {
    pub discs: usize,
    pub labels: &'a [Label],
}

/// Reads a whole text. A list in a Markdown fence outranks the prose around it.
pub fn read(text: &str, expected: Expected, poll: Poll) -> Result<Reading> {
    if text.len() > limits::TEXT {
        return Err(TooLarge::Text.into());
    }
    let (mut prose, mut lists, mut fault) = (String::new(), Vec::<Reading>::new(), None);
    let parts: Vec<&str> =
        if text.contains("```") { text.split("```").take(1000).collect() } else { vec![text] };
    for (index, part) in parts.iter().enumerate().filter(|_| parts.len() > 1) {
        let is_code =
            ["def ", "return", "print", "function", "void "].iter().any(|word| part.contains(word));
        // Blank lines stand in for what is left out, so that every line keeps its number.
        let blank = |text: &str| "\n".repeat(text.matches('\n').count());
        if index % 2 == 1 && !is_code {
            let body = part
                .split_once('\n')
                .filter(|(tag, _)| tag.trim().chars().all(char::is_alphabetic))
                .map_or((*part).into(), |(_, body)| format!("\n{body}"));
            match read_plain(&(blank(&prose) + &body), expected, poll) {
                Ok(Some(list))
                    if !list.moves.is_empty()
                        && lists.iter().all(|other| {
                            other.moves.len() != list.moves.len()
                                || other
                                    .moves
                                    .iter()
                                    .zip(&list.moves)
                                    .any(|(a, b)| (a.source, a.target) != (b.source, b.target))
                        }) =>
                {
                    lists.push(list);
                }
                Err(error) => {
                    fault = fault.or(Some((
                        error,
                        Boards::new(&body.lines().collect::<Vec<_>>()).are_expected(),
                    )));
                }
                Ok(_) => {}
            }
        }
        prose += &if index % 2 == 0 { (*part).into() } else { blank(part) };
    }
    match (fault, lists.len()) {
        (Some((error, false)), _) => Err(error),
        (_, 1) => Ok(Reading {
            notes: [vec!["Only the fenced list was read.".into()], lists[0].notes.clone()].concat(),
            ..lists.remove(0)
        }),
        (_, 2..) => Err(ReadError::at(
            lists[1].lines[0],
            "a second fenced list, with other moves, begins here; pass only the list that is meant",
        )),
        (fault, _) => read_plain(if parts.len() > 1 { &prose } else { text }, expected, poll)?
            .ok_or_else(|| fault.map_or_else(|| no_moves(text), |(error, _)| error)),
    }
}

fn no_moves(text: &str) -> crate::model::Error {
    let text = text.trim();
    let is_file_name = !text.contains('\n')
        && text.rsplit_once('.').is_some_and(|(_, suffix)| {
            (1..=5).contains(&suffix.len()) && suffix.chars().all(|c| c.is_ascii_alphabetic())
        });
    ReadError::anywhere(match text {
        "" => "there are no moves: the text is empty".into(),
        _ if is_file_name => format!(
            "found no moves in the text '{0}'; to read the file of that name, pass Path('{0}')",
            words::excerpt(text)
        ),
        _ => format!(
            "found no moves in '{}'; a move names two pegs, as in 'A to C'. If the pegs have unusual names, pass pegs=",
            words::excerpt(text)
        ),
    })
}

fn read_plain(text: &str, expected: Expected, poll: Poll) -> Result<Option<Reading>> {
    check_nesting(text)?;
    if let Some(items) = json_list(text) {
        let head: Vec<String> = items
            .iter()
            .take(HEAD)
            .filter_map(|item| serde_json::from_str(item.get()).ok())
            .collect();
        let mut reader =
            Reader::new(&head.iter().map(String::as_str).collect::<Vec<_>>(), expected);
        let (mut line, mut counted) = (1, 0);
        for (index, item) in items.iter().enumerate() {
            let at = item.get().as_ptr().addr() - text.as_ptr().addr();
            line += text[std::mem::replace(&mut counted, at)..at].matches('\n').count();
            reader.json(item.get(), line)?;
            if index % 1024 == 0 {
                poll()?;
            }
        }
        return if items.is_empty() { Ok(Some(Reading::default())) } else { reader.finish() };
    }
    if text.trim_start().starts_with(['[', '{'])
        && text.matches(['[', '{']).count() > text.matches([']', '}']).count()
    {
        return Err(ReadError::at(
            text.trim_end().lines().count(),
            "the list is cut short: a bracket is never closed",
        ));
    }
    let mut reader = Reader::new(
        &text.lines().filter(|line| !line.trim().is_empty()).take(HEAD).collect::<Vec<_>>(),
        expected,
    );
    for (index, line) in text.lines().enumerate() {
        reader.line(line, index + 1, poll)?;
    }
    reader.finish()
}

/// The items of a JSON list, or of the longest list in a JSON object such as `{"moves": [...]}`.
fn json_list(text: &str) -> Option<Vec<&RawValue>> {
    let list = || {
        serde_json::from_str::<Vec<&RawValue>>(text).ok().filter(|items| {
            items
                .first()
                .is_none_or(|item| item.get().starts_with(['[', '{']) || item.get().len() > 4)
        })
    };
    list().or_else(|| {
        let fields: HashMap<String, &RawValue> = serde_json::from_str(text).ok()?;
        let rank = |key: &str| {
            ["move", "step", "solution"].iter().any(|word| key.to_lowercase().contains(word))
        };
        fields
            .iter()
            .filter_map(|(key, field)| {
                Some((rank(key), field.get().len(), key, json_list(field.get())?))
            })
            .max_by_key(|list| (list.0, list.1, list.2))
            .map(|list| list.3)
    })
}

fn check_nesting(text: &str) -> Result<(), TooLarge> {
    let mut depth = 0_usize;
    let is_literal = text.trim_start().starts_with(['[', '{', '(']);
    for byte in text.bytes().take_while(|_| is_literal) {
        depth = if b"[{(".contains(&byte) {
            depth + 1
        } else {
            depth.saturating_sub(usize::from(b"]})".contains(&byte)))
        };
        if depth > limits::NESTING {
            return Err(TooLarge::Nesting);
        }
    }
    Ok(())
}

/// A label as it stands in text: `1` is a number.
fn label(text: &str) -> Label {
    text.parse()
        .ok()
        .filter(|number: &i64| number.to_string() == text)
        .map_or_else(|| text.into(), Label::Number)
}

/// Takes lines one at a time. A long list repeats a few lines, so each is looked at only once.
pub struct Reader {
    discs: usize,
    labels: Vec<String>,
    is_case_kept: bool,
    table: Option<Table>,
    boards: Boards,
    rows: Rows,
    /// The rows of each line seen so far.
    seen: HashMap<String, Range<u32>>,
    line: usize,
}

impl Reader {
    pub fn new(head: &[&str], expected: Expected) -> Self {
        let given: Vec<String> = expected.labels.iter().map(Label::to_string).collect();
        let is_case_kept = given
            .iter()
            .any(|a| given.iter().any(|b| a != b && vocabulary::fold(a) == vocabulary::fold(b)));
        let are_numbers = given.iter().all(|label| label.parse::<u64>().is_ok());
        let mut labels = if are_numbers { Vec::new() } else { given };
        let table = head.iter().take(20).find_map(|line| {
            Table::from_header(line).filter(|table| {
                head.len() == 1
                    || head.iter().filter(|line| table.row(line).is_some()).count() * 4
                        > head.len().min(8)
            })
        });
        if labels.iter().all(|label| label.len() == 1) && table.is_none() {
            labels.extend(names::discover(head));
        }
        // Letters are tokens anyway, and a number in a label's place still has to count as a number.
        labels.retain(
            |label| !matches!(&tokenize(label, &[])[..], [token] if token.kind == Kind::Name),
        );
        Self {
            discs: expected.discs,
            labels,
            is_case_kept,
            table,
            boards: Boards::new(head),
            rows: Rows::default(),
            seen: HashMap::new(),
            line: 0,
        }
    }

    pub fn line(&mut self, line: &str, number: usize, poll: Poll) -> Result<()> {
        const WINDOW: usize = 1 << 14;
        if number.is_multiple_of(1 << 12) {
            poll()?;
        }
        let line = self.boards.take(line, number);
        let mut rest = line.trim();
        // A whole list on one line is taken a stretch at a time.
        while rest.len() > WINDOW {
            poll()?;
            let window = &rest[..rest.floor_char_boundary(WINDOW)];
            let tokens = tokenize(window, &self.labels);
            let [pieces @ .., cut, _] = &split(&tokens)[..] else {
                return Err(ReadError::at(number, "this line is very long, and no list of moves"));
            };
            for piece in pieces {
                self.add(text_of(window, piece), number, |_| vec![row(window, piece)])?;
            }
            rest = &rest[cut
                .first()
                .map_or(0, |token| token.span.start)
                .max(window.ceil_char_boundary(1))..];
        }
        self.add(rest, number, |reader| match &reader.table {
            Some(table) => vec![Row {
                text: rest.into(),
                tokens: table.row(rest).unwrap_or_else(|| table.aside(rest)),
                is_item: false,
            }],
            None => split(&tokenize(rest, &reader.labels))
                .into_iter()
                .map(|piece| row(rest, piece))
                .collect(),
        })
    }

    pub fn json(&mut self, json: &str, line: usize) -> Result<()> {
        if self.seen.contains_key(json) {
            return self.add(json, line, |_| Vec::new());
        }
        match tables::item(
            &serde_json::from_str::<Value>(json)
                .map_err(|error| ReadError::at(line, error.to_string()))?,
        ) {
            Item::Line(text) => {
                text.lines().try_for_each(|text| self.line(text, line, &mut || Ok(())))?;
            }
            Item::Row(tokens) => self.add(json, line, |_| {
                vec![Row { text: json.into(), tokens, is_item: !json.starts_with('{') }]
            })?,
            Item::Board(board) => self.boards.add(board, line),
        }
        Ok(())
    }

    fn add(&mut self, text: &str, line: usize, rows: impl FnOnce(&Self) -> Vec<Row>) -> Result<()> {
        // Step numbers make every line distinct. By now they have shown themselves, and can go.
        let stepless =
            (self.seen.len() > 2 * HEAD + 6 * limits::DISCS).then(|| without_step(text)).flatten();
        let key = stepless.as_deref().unwrap_or(text);
        let ids = if let Some(ids) = self.seen.get(key) {
            ids.clone()
        } else {
            let count = |rows: &Rows| u32::try_from(rows.distinct.len()).unwrap_or(u32::MAX);
            let (first, rows) = (count(&self.rows), rows(self));
            self.rows
                .distinct
                .extend(rows.into_iter().filter(|row| row.is_item || !row.tokens.is_empty()));
            if self.rows.distinct.len() > 100_000 {
                return Err(ReadError::at(
                    line,
                    "this is no list of moves: hardly two lines are alike",
                ));
            }
            self.seen.entry(key.into()).or_insert(first..count(&self.rows)).clone()
        };
        if self.rows.lines.len() < Reading::LINES_KEPT {
            self.rows.lines.extend(ids.clone().map(|_| line));
        }
        self.rows.order.extend(ids);
        self.line = line;
        if self.rows.order.len() > limits::HELD_MOVES {
            Err(TooLarge::Moves(self.rows.order.len().into()).into())
        } else {
            Ok(())
        }
    }

    /// Where a text has both moves and boards, the boards are its illustrations.
    pub fn finish(self) -> Result<Option<Reading>> {
        let (boards, has_boards) =
            (self.boards.reading.moves.len(), self.boards.reading.first_board.is_some());
        match self.rows.read(self.discs, self.is_case_kept) {
            Ok(Some(mut reading)) if reading.moves.len() * 2 > boards => {
                reading.notes.extend(
                    has_boards.then(|| "The boards between the moves were skipped.".into()),
                );
                Ok(Some(reading))
            }
            Ok(None) if !has_boards => {
                Ok(self.table.map(|_| Reading::default()).filter(|_| self.rows.order.is_empty()))
            }
            Err(error) if boards == 0 || self.rows.order.len() > boards => Err(error),
            _ => self.boards.finish(self.line).map(Some),
        }
    }

    pub fn finish_or_refuse(self, head: &str) -> Result<Reading> {
        self.finish()?.ok_or_else(|| no_moves(head))
    }
}

fn text_of<'a>(line: &'a str, tokens: &[Token]) -> &'a str {
    tokens
        .first()
        .zip(tokens.last())
        .map_or("", |(first, last)| &line[first.span.start..last.span.end])
}

fn row(line: &str, tokens: &[Token]) -> Row {
    Row {
        text: text_of(line, tokens).into(),
        tokens: tokens.iter().filter(|token| token.kind != Kind::Mark).cloned().collect(),
        is_item: false,
    }
}

/// The text without its first number of four or more digits.
fn without_step(text: &str) -> Option<String> {
    let start = text.as_bytes().windows(4).position(|four| four.iter().all(u8::is_ascii_digit))?;
    Some(
        [&text[..start], "\0", text[start..].trim_start_matches(|c: char| c.is_ascii_digit())]
            .concat(),
    )
}
