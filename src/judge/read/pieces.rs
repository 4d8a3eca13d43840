//! Cutting a line that holds several moves into one piece for each.

use std::ops::Range;

use super::tokens::{Kind, Token};
use super::vocabulary::Sense;

pub fn split(tokens: &[Token]) -> Vec<&[Token]> {
    items(tokens).flat_map(repeats).flat_map(sentences).flat_map(repeats).collect()
}

/// Cuts after the `)` of `(A, C), (A, B)`.
fn items(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let (mut at, mut values) = (0, 0);
    tokens.chunk_by(move |end, _| {
        (at, values) = (at + 1, values + usize::from(end.is_value()));
        let next = tokens[at..].iter().take(3).find(|t| !t.is_any_of(",;") && t.kind != Kind::Word);
        let is_opened = tokens[at].kind == Kind::Mark && next.is_some_and(|t| t.is_any_of("([{"));
        let is_over = values >= 2 && end.is_any_of(")]}") && is_opened;
        values = if is_over { 0 } else { values };
        !is_over
    })
}

fn sentences(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let mut values = 0;
    tokens.chunk_by(move |end, next| {
        values += usize::from(end.is_value());
        let is_opening = next.kind != Kind::Number && !next.text.starts_with(char::is_lowercase);
        let is_over =
            values >= 2 && (end.is_any_of(".!?。") && is_opening || next.means(Sense::Then));
        values = if is_over { 0 } else { values };
        !is_over
    })
}

/// A stretch in which `period` values, with the same words between them, come `count` times.
#[derive(Clone, Copy)]
struct Rhythm {
    first: usize,
    period: usize,
    count: usize,
}

/// The longest rhythm among the values, which are at the indexes `at`.
fn rhythm(tokens: &[Token], at: &[usize]) -> Option<Rhythm> {
    let value = |n: usize| &tokens[at[n]];
    let gap = |n: usize| tokens[at[n] + 1..at[n + 1]].iter().map(|token| &token.folded);
    let is_bare = (2..at.len()).all(|n| gap(n - 1).eq(gap(0)));
    let measure = |first: usize, period: usize| {
        let repeats = |&start: &usize| {
            let are_twins = is_bare && period == 2 && value(start).text == value(start + 1).text;
            !are_twins
                && (0..period).all(|n| value(start + n).kind == value(first + n).kind)
                && (0..period - 1).all(|n| gap(start + n).eq(gap(first + n)))
        };
        let starts = (first..at.len().saturating_sub(period - 1)).step_by(period);
        Rhythm { first, period, count: starts.take_while(repeats).count() }
    };
    let all = (2..=6).rev().flat_map(|period| (0..4).rev().map(move |first| (first, period)));
    // Four or five values might be a single move: `1, 1, 1, 3`, or `src=A, dst=C`.
    let is_list = |r: &Rhythm| {
        let is_uniform = (0..at.len()).all(|n| value(n).family() == value(0).family());
        let mut between = tokens[at[r.first]..at[r.first + 1]].iter().skip(1);
        let is_plain =
            is_uniform && r.period * r.count == at.len() && gap(0).all(|m| m != "=" && m != ":");
        r.count * r.period >= 6
            || !is_bare && (is_plain || between.any(|word| word.means(Sense::To)))
    };
    // A judge's count of the moves comes first.
    let is_counted = |r: &Rhythm| r.first == 1 && value(0).folded == r.count.to_string();
    all.map(|(first, period)| measure(first, period))
        .filter(|r| r.count >= 2 && is_list(r))
        .max_by_key(|r| r.count * r.period + usize::from(is_counted(r)))
}

/// The beats of the rhythm, and what is before and after them.
fn repeats(tokens: &[Token]) -> Vec<&[Token]> {
    let at: Vec<usize> = (0..tokens.len()).filter(|&index| tokens[index].is_value()).collect();
    let Some(Rhythm { first, period, count }) = rhythm(tokens, &at) else { return vec![tokens] };
    let words = |range: Range<usize>| range.filter(|&index| tokens[index].kind != Kind::Mark);
    let before = |value: usize| value.checked_sub(1).map_or(0, |value| at[value] + 1)..at[value];
    // Between two moves, cut at the punctuation, or else before the word that the first began with.
    let opening = words(before(first)).next().map(|index| &tokens[index].folded);
    let cut = |value: usize| {
        let mark = before(value).find(|&index| tokens[index].is_any_of(".,;:、。|)]}"));
        let word = before(value).find(|&index| Some(&tokens[index].folded) == opening);
        mark.or(word).unwrap_or(before(value).start)
    };
    // The first move has as many words in front as the second, and the last as many behind as the first.
    let (second, gap) = (cut(first + period), before(first + period));
    let (behind, ahead) = (words(gap.start..second).count(), words(second..gap.end).count());
    let start = words(0..at[first]).nth_back(ahead).map_or(0, |index| index + 1);
    let end = words(at[first + count * period - 1] + 1..tokens.len()).nth(behind);
    let mut cuts = vec![0, start];
    cuts.extend((1..count).map(|beat| cut(first + beat * period)));
    cuts.extend([end.unwrap_or(tokens.len()), tokens.len()]);
    cuts.dedup();
    cuts.windows(2).map(|pair| &tokens[pair[0]..pair[1]]).collect()
}
