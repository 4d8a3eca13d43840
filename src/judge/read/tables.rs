//! Moves whose parts are marked off already: tables with a header, and JSON.

use serde_json::Value;

use super::boards::Tower;
use super::tokens::{Kind, Token, tokenize};
use super::vocabulary::Sense;

/// The separator and the header of a table that names its source and target columns.
pub struct Table {
    separator: u8,
    header: Vec<String>,
}

impl Table {
    pub fn from_header(line: &str) -> Option<Self> {
        b",;\t| ".iter().find_map(|&separator| {
            let header = cells(line, separator);
            let columns = |sense| header.iter().filter(|key| role(key) == Some(sense)).count();
            let is_header = |cell: &String| {
                cell.len() < 30
                    && tokenize(cell, &[]).iter().all(|token| {
                        token.kind != Kind::Number
                            && (token.text.len() > 1 || token.kind != Kind::Name || cell.len() == 1)
                    })
            };
            let known = header.iter().filter(|key| role(key).is_some()).count();
            let fits = (columns(Sense::From), columns(Sense::To)) == (1, 1)
                && header.iter().all(is_header);
            (fits
                && (separator != b' ' || known + 1 >= header.len())
                && !line.contains(['>', '→', '{', '[']))
            .then_some(Self { separator, header })
        })
    }

    /// What matters in a line beside the table: whether it states a total.
    pub fn aside(&self, line: &str) -> Vec<Token> {
        let is_header = cells(line, self.separator) == self.header;
        let plain = |token: Token| {
            if token.kind == Kind::Number || token.means(Sense::Total) {
                token
            } else {
                Token::new(Kind::Word, "", 0)
            }
        };
        tokenize(line, &[])
            .into_iter()
            .filter(|token| token.kind != Kind::Mark && !is_header)
            .map(plain)
            .collect()
    }

    /// The tokens of a row. `None` for a line that is no row of this table.
    pub fn row(&self, line: &str) -> Option<Vec<Token>> {
        let cells = cells(line, self.separator);
        let fields: Vec<(&str, &str)> = self
            .header
            .iter()
            .zip(&cells)
            .map(|(key, cell)| (key.as_str(), cell.as_str()))
            .collect();
        let has_peg = fields.iter().any(|(key, cell)| {
            matches!(role(key), Some(Sense::From | Sense::To))
                && !cell.trim_matches(['-', ':', '—', '=', '+']).is_empty()
        });
        let is_total = tokenize(cells.first()?, &[]).iter().any(|token| token.means(Sense::Total));
        let has_spill = cells.iter().skip(self.header.len()).any(|cell| !cell.is_empty());
        (has_peg && cells != self.header && !is_total && !has_spill).then(|| keyed(&fields))
    }
}

fn cells(line: &str, separator: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .buffer_capacity(256)
        .from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    let is_markdown = separator == b'|';
    let tidy = |cell: &str| {
        undefuse(cell.trim().trim_matches(|c| is_markdown && "*`".contains(c))).to_owned()
    };
    record.iter().map(tidy).filter(|cell| separator != b' ' || !cell.is_empty()).collect()
}

/// What a header or a key says of its column.
fn role(key: &str) -> Option<Sense> {
    let words = tokenize(key, &[]);
    let said = |sense| words.iter().any(|word| word.means(sense)).then_some(sense);
    let named = |place, sense| said(place).map(|_| sense);
    // `to` outranks the `de` of `tour de destination`.
    let end = said(Sense::To)
        .or(named(Sense::Last, Sense::To))
        .or(said(Sense::From))
        .or(named(Sense::First, Sense::From));
    said(Sense::Disc).filter(|_| said(Sense::To).is_none()).or(end).or(said(Sense::Counter))
}

/// Spells fields as a sentence: a word for each key that we know, then the value.
fn keyed(fields: &[(&str, &str)]) -> Vec<Token> {
    let has_ends = fields.iter().any(|(key, _)| matches!(role(key), Some(Sense::From | Sense::To)));
    let mut tokens = Vec::new();
    for &(key, cell) in fields {
        let inner = tokenize(cell, &[]);
        let number = || inner.iter().find(|token| token.kind == Kind::Number).cloned();
        let whole =
            cell.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok()).unwrap_or(cell);
        let value = |kind| Some(Token::new(kind, whole, 0)).filter(|_| !cell.is_empty());
        let (word, value) = match role(key) {
            Some(Sense::From) => ("from", value(Kind::Name)),
            Some(Sense::To) => ("to", value(Kind::Name)),
            Some(Sense::Disc) => ("disc", number()),
            Some(_) => continue,
            None if whole.parse::<i64>().is_ok() => (key, value(Kind::Number)),
            None if has_ends => continue,
            None if !key.is_empty() && inner.len() > 2 => {
                tokens.extend(inner);
                continue;
            }
            None => (key, value(Kind::Name)),
        };
        tokens.extend(
            (!word.is_empty()).then(|| Token::new(Kind::Word, word, 0)).into_iter().chain(value),
        );
    }
    tokens
}

/// What one item of a JSON list is.
pub enum Item {
    Line(String),
    Row(Vec<Token>),
    Board(Vec<Tower>),
}

pub fn item(value: &Value) -> Item {
    let entries = entries(value);
    let tower =
        |value: &Value| value.as_array()?.iter().map(Value::as_i64).collect::<Option<Vec<_>>>();
    let board = entries.iter().map(|&(key, value)| {
        Some((Some(key.to_owned()).filter(|key| !key.is_empty()), tower(value)?))
    });
    if let Some(board) = board.collect::<Option<Vec<_>>>().filter(|board| {
        board.len() >= 3
            || (value.is_object()
                && board.iter().any(|(key, _)| key.as_deref().is_some_and(|key| key.len() == 1)))
    }) {
        return Item::Board(board);
    }
    let scalar = |value: &Value| {
        value.as_str().map(String::from).or(value.is_number().then(|| value.to_string()))
    };
    let mut fields: Vec<_> =
        entries.iter().filter_map(|&(key, value)| Some((key, scalar(value)?))).collect();
    if let Some(text) = scalar(value) {
        return Item::Line(text);
    }
    // As in {"step": 1, "move": {...}} or {"step": 1, "state": [...]}.
    let has_ends = fields.iter().any(|(key, _)| role(key) == Some(Sense::To));
    for (_, inner) in
        entries.iter().filter(|(_, inner)| !has_ends && (inner.is_array() || inner.is_object()))
    {
        match item(inner) {
            Item::Board(_) if fields.iter().any(|(_, text)| text.len() > 3) => {}
            Item::Row(_) if inner.is_array() && value.is_array() => fields.extend(
                self::entries(inner)
                    .into_iter()
                    .filter_map(|(key, value)| Some((key, scalar(value)?))),
            ),
            found => return found,
        }
    }
    Item::Row(keyed(&fields.iter().map(|(key, text)| (*key, text.as_str())).collect::<Vec<_>>()))
}

fn entries(value: &Value) -> Vec<(&str, &Value)> {
    match value {
        Value::Array(items) => items.iter().map(|item| ("", item)).collect(),
        Value::Object(map) => map.iter().map(|(key, item)| (key.as_str(), item)).collect(),
        _ => Vec::new(),
    }
}

/// Takes off the apostrophe that keeps a spreadsheet from running a cell as a formula.
fn undefuse(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| crate::model::words::is_formula(rest)).unwrap_or(cell)
}
