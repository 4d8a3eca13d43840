//! Lists in brackets: JSON, and the literals of other languages.

use std::collections::BTreeMap;

use serde_json::Deserializer;
use serde_json::value::RawValue;

use crate::model::{TooLarge, limits};

pub fn is_in(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(1 << 20)];
    let has = |start| head.contains(start);
    head.trim_start().starts_with('{')
        || ["[[", "[(", "[{", "[\n", "{\n", "((", "{\""].into_iter().any(has)
}

/// How many brackets are open after `text`, if `depth` were before.
pub fn depth_after(depth: usize, text: &str) -> Result<usize, TooLarge> {
    text.bytes().try_fold(depth, |depth, byte| match byte {
        b'[' | b'{' | b'(' if depth == limits::NESTING => Err(TooLarge::Nesting),
        b'[' | b'{' | b'(' => Ok(depth + 1),
        b']' | b'}' | b')' => Ok(depth.saturating_sub(1)),
        _ => Ok(depth),
    })
}

/// Joins the lines of each item of a pretty-printed list, and keeps the items' line numbers.
pub fn item_per_line(text: &str) -> Result<String, TooLarge> {
    let (mut joined, mut depth, mut owed) = (String::new(), 0, 0);
    for line in text.lines() {
        (depth, owed) = (depth_after(depth, line)?, owed + 1);
        joined.push_str(line);
        joined.push_str(&if depth > 1 {
            " ".into()
        } else {
            "\n".repeat(std::mem::take(&mut owed))
        });
    }
    Ok(joined)
}

/// What looks like a JSON list, or the likeliest list in a JSON object such as `{"moves": [...]}`.
pub fn json_list(text: &str) -> Option<&str> {
    let text = text.trim();
    if let Some(inside) = text.strip_prefix('[') {
        return Some(text)
            .filter(|_| !inside.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    }
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(text).ok()?;
    let lists = fields.into_iter().filter_map(|(key, field)| {
        let is_named = ["move", "step", "solution"].iter().any(|w| key.to_lowercase().contains(w));
        Some((is_named, json_list(field.get())?))
    });
    lists.max_by_key(|(is_named, list)| (*is_named, list.len())).map(|(_, list)| list)
}

/// The items of a JSON list, one at a time. From where it is no JSON, they are `None`.
pub fn items(list: &str) -> impl Iterator<Item = Option<&str>> {
    let mut rest = list;
    std::iter::from_fn(move || {
        if rest.strip_prefix('[').unwrap_or(rest).trim() == "]" {
            return None;
        }
        let mut item = || {
            let after = rest.strip_prefix(if rest.len() == list.len() { '[' } else { ',' })?;
            let mut values = Deserializer::from_str(after).into_iter::<&RawValue>();
            let value = values.next()?.ok()?;
            rest = after[values.byte_offset()..].trim_start();
            Some(value.get())
        };
        Some(item())
    })
}
