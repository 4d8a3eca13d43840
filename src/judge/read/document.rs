//! Finding the list in a whole text: in a Markdown fence, as JSON, or line by line.

use std::borrow::Cow;

use super::{Expected, HEAD, Reader, literal, no_moves, own};
use crate::judge::Reading;
use crate::model::{Error, Poll, ReadError, Result, TooLarge, limits};

/// Reads a whole text. A list in a Markdown fence outranks the prose around it.
pub fn read(text: &str, expected: Expected, poll: Poll) -> Result<Reading> {
    if text.len() > limits::TEXT {
        return Err(TooLarge::Text.into());
    }
    let mut interruption = Ok(());
    let mut watch = || poll().inspect_err(|_| interruption = Err(Error::Interrupted));
    if let Some(reading) = own::read(text, expected.labels, &mut watch) {
        return Ok(reading);
    }
    interruption?;
    let parts: Vec<&str> = text.splitn(201, "```").collect();
    // Blank lines stand in for what is left out, so that every line keeps its number.
    let only = |keep: &dyn Fn(usize) -> bool| -> String {
        let part = |(index, part): (usize, &&str)| match keep(index) {
            true if index % 2 == 1 && part.contains('\n') => {
                part.trim_start_matches(char::is_alphabetic).into()
            }
            true => (*part).into(),
            false => "\n".repeat(part.matches('\n').count()),
        };
        parts.iter().enumerate().map(part).collect()
    };
    let is_code = |index: usize| {
        ["def ", "return", "print", "function"].iter().any(|w| parts[index].contains(w))
    };
    let mut lists = Vec::new();
    for index in (1..parts.len()).step_by(2) {
        match read_plain(
            only(&|other| other == index && !is_code(index)).trim_end(),
            expected,
            poll,
        ) {
            Ok(list) => lists.extend(list.filter(|list| !list.moves.is_empty())),
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(_) if parts[index].contains("[]") => {} // the start beside the goal, say
            Err(error) => return Err(error),
        }
    }
    let differ = lists.iter().any(|list| lists.iter().any(|other| !begin_alike(list, other)));
    if differ
        && lists
            .iter()
            .all(|list| (list.moves.len() + 1).ilog2() < expected.discs.try_into().unwrap_or(0))
    {
        // None is long enough to be a solution, so they are its parts.
        lists = Vec::from_iter(read_plain(
            &only(&|index| index % 2 == 1 && !is_code(index)),
            expected,
            poll,
        )?);
    } else if differ {
        let message =
            "a second fenced list, with other moves, begins here; pass only the list that is meant";
        return Err(ReadError::at(lists[1].lines[0], message));
    }
    if let Some(mut list) = lists.into_iter().rev().max_by_key(|list| list.moves.len()) {
        list.notes.insert(0, "Only the fenced list was read.".into());
        return Ok(list);
    }
    if parts.len() > 1
        && let Some(list) = read_plain(&only(&|index| index % 2 == 0), expected, poll)?
    {
        return Ok(list);
    }
    read_plain(text, expected, poll)?.ok_or_else(|| no_moves(text))
}

/// A list may be said twice, even with other labels, or be begun as an example.
fn begin_alike(one: &Reading, other: &Reading) -> bool {
    let is_foreign = one.labels.iter().all(|a| other.labels.iter().all(|b| a.0 != b.0));
    let mut moves = one.moves.iter().zip(&other.moves);
    moves.all(|(a, b)| (a.source, a.target) == (b.source, b.target))
        && (is_foreign || one.labels.iter().zip(&other.labels).all(|(a, b)| a.0 == b.0))
}

fn read_plain(text: &str, expected: Expected, poll: Poll) -> Result<Option<Reading>> {
    let is_literal = literal::is_in(text);
    let unclosed = if is_literal { literal::depth_after(0, text)? } else { 0 };
    if let Some(list) = literal::json_list(text)
        && let Some(reader) = read_json(text, list, expected, poll)?
    {
        let is_empty = literal::items(list).next().is_none();
        return if is_empty { Ok(Some(Reading::default())) } else { reader.finish(poll) };
    } else if unclosed > 0 {
        let message = "the list is cut short: a bracket is never closed";
        return Err(ReadError::at(text.trim_end().lines().count(), message));
    }
    let text = if is_literal { literal::item_per_line(text)?.into() } else { Cow::from(text) };
    let head: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).take(HEAD).collect();
    let mut reader = Reader::new(&head, expected);
    text.lines().zip(1..).try_for_each(|(line, number)| reader.line(line, number, poll))?;
    reader.finish(poll)
}

/// `None` if `list`, which is a part of `text`, turns out to be no JSON.
fn read_json(text: &str, list: &str, expected: Expected, poll: Poll) -> Result<Option<Reader>> {
    let sentences =
        literal::items(list).take(HEAD).filter_map(|item| serde_json::from_str(item?).ok());
    let head: Vec<String> = sentences.collect();
    let mut reader = Reader::new(&head.iter().map(String::as_str).collect::<Vec<_>>(), expected);
    let (mut line, mut counted) = (1, 0);
    for item in literal::items(list) {
        let Some(item) = item else { return Ok(None) };
        let at = item.as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut counted, at)..at].matches('\n').count();
        match reader.json(item, line, poll) {
            Err(Error::Read(_)) if literal::items(list).take(HEAD).any(|item| item.is_none()) => {
                return Ok(None);
            }
            outcome => outcome?,
        }
    }
    Ok(Some(reader))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ctrl_c_inside_a_fence_of_boards_is_not_lost() {
        let (text, mut polls) = ("```\nA to B\nmoves = []\n```\nA to C", 0);
        let result = read(text, Expected { discs: 1, labels: &[] }, &mut || {
            polls += 1;
            if polls == 1 { Err(Error::Interrupted) } else { Ok(()) }
        });
        assert!(matches!(result, Err(Error::Interrupted)));
    }
}
