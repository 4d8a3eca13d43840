//! Moves whose parts are marked off already: tables with a header, and JSON.

use serde_json::Value;

use super::boards::Tower;
use super::tokens::{Kind, Token, tokenize};
use super::vocabulary::Sense;
use crate::model::words::is_formula;

/// The header, and so the columns, of a table that names its source and its target.
pub struct Table {
    separator: u8,
    header: Vec<String>,
}

impl Table {
    pub fn find(head: &[&str]) -> Option<Self> {
        let is_foreign = |c: char| c.is_ascii_digit() || "{[<>←→=".contains(c);
        let lines =
            head.iter().take(20).filter(|line| line.len() < 300 && !line.contains(is_foreign));
        let tables = lines.flat_map(|line| {
            b",;\t|& ".map(|separator| Self { separator, header: cells(line, separator) })
        });
        tables.filter(Self::has_header).find(|table| {
            let rows = head.iter().filter(|line| line.len() < 1000).map(|line| table.cells(line));
            let mut rows =
                rows.filter(|row| *row != table.header && row.len() == table.header.len());
            // `src,dst` over `src,tmp` is the first move, and no header.
            let is_peg = |cell: &String| is_end(cell) && table.header.contains(cell);
            let is_ours = table.header == ["disc", "source", "target"];
            is_ours || rows.clone().next().is_some() && !rows.any(|row| row.iter().any(is_peg))
        })
    }

    fn has_header(&self) -> bool {
        let columns = |sense| self.header.iter().filter(|key| role(key) == sense).count();
        (columns(Some(Sense::From)), columns(Some(Sense::To))) == (1, 1)
            && self.header.iter().all(|cell| cell.len() < 40)
            && (self.separator != b' ' || columns(None) <= 1 && !self.header.contains(&"A".into()))
    }

    /// A printed data frame has no header over its first column, the row numbers.
    fn cells(&self, line: &str) -> Vec<String> {
        let mut cells = cells(line, self.separator);
        if self.separator.is_ascii_whitespace()
            && cells.len() == self.header.len() + 1
            && cells[0].parse::<u32>().is_ok()
        {
            cells.remove(0);
        }
        cells
    }

    pub fn is_header(&self, line: &str) -> bool {
        cells(line, self.separator) == self.header
    }

    /// The tokens of a row. `None` for a title, a rule, a total or the header.
    pub fn row(&self, line: &str) -> Option<Vec<Token>> {
        let cells = self.cells(line);
        let fields: Vec<_> = self.header.iter().cloned().zip(cells.iter().cloned()).collect();
        let has_peg = fields.iter().any(|(key, cell)| {
            is_end(key) && !cell.trim_matches(['-', ':', '—', '–', '=', '+']).is_empty()
        });
        let first = tokenize(cells.first()?, &[]);
        let is_title = cells[1..].iter().all(String::is_empty)
            && !matches!(&first[..], [peg] if peg.is_value());
        let is_prose = is_title
            || first.iter().any(|token| token.means(Sense::Total))
            || cells.iter().skip(self.header.len()).any(|cell| !cell.is_empty());
        (has_peg && cells != self.header && !is_prose).then(|| spelled(fields))
    }
}

fn cells(line: &str, separator: u8) -> Vec<String> {
    let line =
        line.split("\\\\").next().filter(|_| separator == b'&').unwrap_or(line).trim_matches(' ');
    let cells: Vec<String> = if line.contains('"') {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).buffer_capacity(256);
        let record = builder.from_reader(line.as_bytes()).into_records().flatten().next();
        record.unwrap_or_default().iter().map(String::from).collect()
    } else if separator == b'\t' && !line.contains('\t') {
        line.split("  ").filter(|cell| !cell.is_empty()).map(String::from).collect() // lined up
    } else {
        line.split(char::from(separator)).map(String::from).collect()
    };
    let is_markup = |c| separator == b'|' && "*`".contains(c);
    let tidy = |cell: &String| undefuse(cell.trim().trim_matches(is_markup)).to_owned();
    cells.iter().map(tidy).filter(|cell| separator != b' ' || !cell.is_empty()).collect()
}

/// Takes off the apostrophe that keeps a spreadsheet from running a cell as a formula.
pub fn undefuse(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell)
}

/// What a header or a key says of its column.
fn role(key: &str) -> Option<Sense> {
    let words = tokenize(key, &[]);
    // `to` outranks the `de` of `tour de destination`, and the disc of `disc to move` both.
    let senses = [Sense::Disc, Sense::To, Sense::Last, Sense::From, Sense::First, Sense::Counter];
    senses.into_iter().find(|&sense| words.iter().any(|word| word.means(sense))).map(|sense| {
        match sense {
            Sense::Last => Sense::To,
            Sense::First => Sense::From,
            other => other,
        }
    })
}

fn is_end(key: &str) -> bool {
    matches!(role(key), Some(Sense::From | Sense::To))
}

/// Spells (key, value) fields as a sentence, for the one machine that reads sentences.
pub fn spelled(mut fields: Vec<(String, String)>) -> Vec<Token> {
    let has_ends = fields.iter().any(|(key, _)| is_end(key));
    fields.sort_by_cached_key(|(key, _)| role(key).map(|sense| sense as u8));
    let spell = |(key, cell): (String, String)| {
        let cell = cell.strip_suffix(".0").filter(|n| n.parse::<i64>().is_ok()).unwrap_or(&cell);
        let (word, inner) = (|text| Token::new(Kind::Word, text, 0), tokenize(cell, &[]));
        let value = |kind| Token::new(kind, cell, 0);
        match role(&key) {
            _ if cell.is_empty() => vec![],
            Some(Sense::From) => vec![word("from"), value(Kind::Name)],
            Some(Sense::To) => vec![word("to"), value(Kind::Name)],
            Some(Sense::Disc) => {
                let number = inner.into_iter().find(|token| token.kind == Kind::Number);
                number.map_or(vec![], |number| vec![word("disc"), number])
            }
            None if cell.parse::<i64>().is_ok() => vec![value(Kind::Number)],
            None if !has_ends && key.is_empty() => vec![value(Kind::Name)],
            None if !has_ends && inner.len() == 1 => vec![word(&key), value(Kind::Name)],
            None if !has_ends => {
                inner.into_iter().filter(|token| token.kind != Kind::Mark).collect()
            }
            _ => vec![],
        }
    };
    fields.into_iter().flat_map(spell).collect()
}

/// Collects the numbers and texts of a JSON value, each with its key, and the boards in it.
pub fn flatten(
    key: &str,
    value: &Value,
    fields: &mut Vec<(String, String)>,
    boards: &mut Vec<Vec<Tower>>,
) {
    let entries: Vec<(&str, &Value)> = match value {
        Value::Array(items) => items.iter().map(|item| ("", item)).collect(),
        Value::Object(map) => map.iter().map(|(key, item)| (key.as_str(), item)).collect(),
        Value::String(text) => return fields.push((key.into(), text.clone())),
        Value::Number(number) => return fields.push((key.into(), number.to_string())),
        _ => return,
    };
    let number =
        |disc: &Value| disc.to_string().trim_matches('"').trim_end_matches(".0").parse().ok();
    let tower = |&(key, value): &(&str, &Value)| {
        let discs: Option<Vec<i64>> = value.as_array()?.iter().map(number).collect();
        Some(((!key.is_empty()).then(|| key.to_owned()), discs?))
    };
    let is_board = entries.len() >= 3 || entries.iter().any(|(key, _)| key.len() == 1);
    match entries.iter().map(tower).collect::<Option<Vec<Tower>>>() {
        Some(board) if is_board => boards.push(board),
        _ => entries.iter().for_each(|(key, value)| flatten(key, value, fields, boards)),
    }
}
