//! The files that we write ourselves. Their exact form marks off any label, even `=1+1` or `to`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::tables::undefuse;
use super::tokens::{Kind, Token, tokenize};
use super::{HEAD, label, names};
use crate::judge::Reading;
use crate::model::{Label, Poll};

/// `None` unless the whole text is in one of our formats, with no labels but those given, if any.
pub fn read(text: &str, labels: &[Label], poll: Poll) -> Option<Reading> {
    let known: Vec<String> = labels.iter().map(Label::to_string).collect();
    let is_label = |text: &str| known.is_empty() || known.iter().any(|label| label == text);
    let mut reading = Reading::default();
    let mut add = |[disc, source, target]: [&str; 3], line: usize| {
        let disc = disc.parse().ok().filter(|_| is_label(source) && is_label(target))?;
        let step = reading.written(Some(disc), label(source), label(target), line).ok()?;
        reading.push(step, Some(line)).ok()?;
        if reading.moves.len().is_multiple_of(1 << 12) { poll().ok() } else { Some(()) }
    };
    let are_all = |class: fn(u8) -> bool| {
        known.iter().all(|label| label.len() == 1 && label.bytes().all(class))
    };
    let are_usual =
        are_all(|byte| byte.is_ascii_uppercase()) || are_all(|byte| byte.is_ascii_digit());
    if are_usual && !(known.is_empty() && has_odd_labels(text)?) {
        return None; // the usual way is quicker, and knows that columns may be in any order
    } else if text.starts_with("Move disc ") {
        text.lines().zip(1..).try_for_each(|(line, at)| add(sentence(line, is_label)?, at))?;
    } else if text.starts_with("disc,source,target\n") {
        for (record, line) in csv::Reader::from_reader(text.as_bytes()).into_records().zip(2..) {
            let record = record.ok()?;
            add([0, 1, 2].map(|at| undefuse(&record[at])), line)?;
        }
    } else {
        // A longer list would take too much memory this way, and so is cut off and fails here.
        let rows: Vec<[Value; 3]> =
            serde_json::from_str(text.get(..text.len().min(1 << 24))?).ok()?;
        let are_steps = rows.len() > 2 && rows.iter().zip(1..).all(|(row, step)| row[0] == step);
        for row in rows.iter().filter(|_| !are_steps) {
            let cells =
                row.each_ref().map(|cell| cell.as_str().map_or(cell.to_string(), String::from));
            add(cells.each_ref().map(String::as_str), 1)?;
        }
    }
    Some(reading).filter(|reading| !reading.moves.is_empty())
}

/// The disc, the source and the target.
fn sentence(line: &str, is_label: impl Fn(&str) -> bool) -> Option<[&str; 3]> {
    let (disc, pegs) = line.strip_prefix("Move disc ")?.split_once(" from ")?;
    let cuts = (1..pegs.len()).filter_map(|at| pegs.split_at_checked(at));
    cuts.filter_map(|(source, rest)| Some([disc, source, rest.strip_prefix(" to ")?]))
        .find(|[_, source, target]| is_label(source) && is_label(target))
}

/// In `from rod A to rod C` and `from A to C using B`, the labels are not odd: they are A and C.
fn has_odd_labels(text: &str) -> Option<bool> {
    let head: Vec<&str> = text.lines().take(HEAD).collect();
    let sentences: Vec<_> =
        head.iter().map(|line| sentence(line, |_| true)).collect::<Option<_>>()?;
    let [sources, targets] =
        [1, 2].map(|at| sentences.iter().map(|s| s[at]).collect::<BTreeSet<_>>());
    let names = names::discover(&head);
    let peg = |word| tokenize(word, &names).into_iter().next().filter(Token::is_value);
    let pegs =
        sources.union(&targets).map(|label| label.split(' ').filter_map(peg).map(|t| t.kind));
    let kinds: Vec<Vec<Kind>> = pegs.map(Iterator::collect).collect();
    let is_plain = kinds.iter().all(|own| own.len() == 1 && *own == kinds[0]);
    let has_remarks = sources.is_disjoint(&targets) && !kinds.iter().any(Vec::is_empty);
    Some(!is_plain && !has_remarks)
}
