//! Finding the names of pegs that are neither letters, numbers nor words that we know.

use std::collections::{BTreeMap, BTreeSet};

use super::tokens::{Kind, Token, split, tokenize};
use super::vocabulary::Sense;

/// Sentences that begin alike are taken as `wording NAME wording NAME wording`. Each token that
/// they all have is tried as the middle wording, and the one that leaves the fewest names wins.
pub fn discover(lines: &[&str]) -> Vec<String> {
    let tokenized: Vec<(&str, Vec<Token>)> = lines
        .iter()
        .filter_map(|line| line.get(..line.floor_char_boundary(2000)))
        .map(|line| (line, tokenize(line, &[])))
        .collect();
    let mut families: BTreeMap<&str, Vec<(&str, &[Token])>> = BTreeMap::new();
    for (line, tokens) in &tokenized {
        for sentence in sentences(tokens) {
            // Sentences that begin with a name, as in `Paris -> Rome`, are known by their arrow.
            let arrow = sentence.iter().find(|token| {
                token.kind == Kind::Word && !token.text.starts_with(char::is_alphabetic)
            });
            let first = sentence.iter().find(|token| token.kind == Kind::Word);
            for key in [arrow.or(first), sentence.iter().find(|token| token.kind == Kind::Mark)] {
                families
                    .entry(key.map_or("", |token| &token.folded))
                    .or_default()
                    .push((line, sentence));
            }
        }
    }
    let mut families: Vec<_> = families.into_values().collect();
    families.sort_by_key(|family| std::cmp::Reverse(family.len()));
    families.iter().take(4).find_map(|family| names_in(family)).unwrap_or_default()
}

/// With no names known yet, a line of many moves is cut where its first word comes again.
fn sentences(tokens: &[Token]) -> Vec<&[Token]> {
    let again = |token: &Token| {
        token.kind == Kind::Word && token.folded == tokens[0].folded && !token.means(Sense::To)
    };
    let is_list =
        tokens.iter().filter(|token| token.means(Sense::To) || token.is_any_of(")]")).count() >= 3;
    if is_list && tokens.iter().filter(|token| token.is_any_of(",;")).count() >= 2 {
        let ends = if tokens.iter().any(|token| token.is_any_of(")]")) { ")]" } else { ",;" };
        return tokens
            .split(|token| token.is_any_of(ends))
            .map(|piece| {
                &piece[piece.iter().take_while(|token| token.kind == Kind::Mark).count()..]
            })
            .filter(|piece| !piece.is_empty())
            .collect();
    }
    if is_list { tokens.chunk_by(|_, token| !again(token)).collect() } else { split(tokens) }
}

fn names_in(family: &[(&str, &[Token])]) -> Option<Vec<String>> {
    let model = family.first()?.1;
    let attempt = |middle: usize| {
        let nth =
            model[..middle].iter().filter(|token| token.folded == model[middle].folded).count();
        let cut = |tokens: &[Token]| {
            (0..tokens.len()).filter(|&index| tokens[index].folded == model[middle].folded).nth(nth)
        };
        let cuts: Vec<_> = family
            .iter()
            .filter_map(|&(line, tokens)| Some((line, tokens, cut(tokens)?)))
            .collect();
        let left =
            varying(cuts.iter().map(|&(line, tokens, cut)| (line, &tokens[..cut])).collect())?;
        let right =
            varying(cuts.iter().map(|&(line, tokens, cut)| (line, &tokens[cut + 1..])).collect())?;
        // A peg is now a source and now a target. Failing that, the words must say "from ... to".
        let is_spelled_out = cuts.len() <= 4
            && model[middle].means(Sense::To)
            && model.iter().all(|token| token.kind != Kind::Name)
            && (model.len() == 3
                || model[middle].text == ">"
                || model.iter().any(|token| token.means(Sense::From)));
        let is_likely =
            cuts.len() * 2 > family.len() && (!left.is_disjoint(&right) || is_spelled_out);
        is_likely.then(|| &left | &right)
    };
    let names = (1..model.len().min(40))
        .filter(|&index| !model[index].is_value())
        .filter_map(attempt)
        .min_by_key(|names| (names.len(), names.iter().map(|name| name.len()).sum::<usize>()))?;
    // `C (the largest)` is no name, if `C` is one.
    let holds_another = |name: &str| {
        tokenize(name, &[])
            .iter()
            .any(|token| token.text != name && names.contains(token.text.as_str()))
    };
    Some(names.iter().filter(|name| !holds_another(name)).map(|&name| name.into()).collect())
}

/// What is left of the parts without the beginning and the end that they share.
fn varying<'a>(parts: Vec<(&'a str, &[Token])>) -> Option<BTreeSet<&'a str>> {
    let same = |a: &Token, b: &Token| {
        a.folded == b.folded || (a.kind, b.kind) == (Kind::Number, Kind::Number)
    };
    let (line, model) = *parts.first()?;
    let head = parts
        .iter()
        .map(|(_, part)| part.iter().zip(model).take_while(|(a, b)| same(a, b)).count())
        .min()?;
    let tail = parts
        .iter()
        .map(|(_, part)| {
            part[head..]
                .iter()
                .rev()
                .zip(model[head..].iter().rev())
                .take_while(|(a, b)| same(a, b))
                .count()
        })
        .min()?;
    if parts.iter().all(|(_, part)| part.len() == head) {
        let last = model
            .iter()
            .rfind(|token| token.kind != Kind::Mark)
            .filter(|token| token.kind == Kind::Word)?;
        return Some([&line[last.span.clone()]].into());
    }
    let name = |&(line, part): &(&'a str, &[Token])| {
        let name = &part[head..part.len() - tail];
        Some(&line[name.first()?.span.start..name.last()?.span.end])
    };
    parts.iter().map(name).collect()
}
