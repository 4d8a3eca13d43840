//! Cutting text into numbers, possible pegs, words and marks.

use std::ops::Range;

use super::vocabulary::{Sense, fold, senses};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Number,
    /// Might be a peg: a single letter, a name such as `left`, or a label that is known.
    Name,
    Word,
    Mark,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    pub folded: String,
    pub span: Range<usize>,
}

impl Token {
    pub fn new(kind: Kind, text: &str, at: usize) -> Self {
        Self { kind, text: text.into(), folded: fold(text), span: at..at + text.len() }
    }

    /// Whether this may differ from one move to the next.
    pub fn is_value(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Name)
    }

    pub fn means(&self, sense: Sense) -> bool {
        // A single letter that might be a peg is left in peace: Spanish has both a peg and a word `a`.
        (self.kind != Kind::Name || self.folded.chars().count() > 1 || !self.folded.is_ascii())
            && senses(&self.folded).contains(&sense)
    }

    pub fn number(&self) -> Option<i64> {
        self.folded.parse().ok()
    }

    pub fn is_any_of(&self, marks: &str) -> bool {
        self.kind == Kind::Mark && marks.contains(&self.folded)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Digit,
    Letter,
    /// Of a script that does not set its words apart.
    Unspaced,
    Other,
}

fn class(c: char) -> Class {
    match c {
        '0'..='9' | '０'..='９' | '٠'..='٩' | '۰'..='۹' | '०'..='९' => Class::Digit,
        '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' => {
            Class::Unspaced
        }
        '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}' => Class::Letter,
        _ if c.is_alphabetic() => Class::Letter,
        _ => Class::Other,
    }
}

/// `labels` are taken whole wherever they stand, whatever they are made of.
pub fn tokenize(text: &str, labels: &[String]) -> Vec<Token> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let (before, rest) = (text[..at].chars().next_back(), &text[at..]);
        let (kind, length) = if let Some(label) = label_at(before, rest, labels) {
            (Some(Kind::Name), label)
        } else if rest.starts_with("\x1b[") {
            (None, rest.find(|c: char| c.is_ascii_alphabetic()).map_or(1, |end| end + 1))
        } else {
            next_token(before, first, rest)
        };
        tokens.extend(kind.map(|kind| Token::new(kind, &rest[..length], at)));
        at += length;
    }
    tokens
}

fn label_at(before: Option<char>, rest: &str, labels: &[String]) -> Option<usize> {
    let joined = |a: Option<char>, b: Option<char>| {
        a.zip(b).is_some_and(|(a, b)| {
            class(a) == class(b) && matches!(class(a), Class::Digit | Class::Letter)
        })
    };
    let fits = |label: &&String| {
        rest.get(..label.len()).is_some_and(|here| here.eq_ignore_ascii_case(label))
            && !joined(before, label.chars().next())
            && !joined(label.chars().next_back(), rest[label.len()..].chars().next())
    };
    labels.iter().filter(fits).map(String::len).max()
}

fn next_token(before: Option<char>, first: char, rest: &str) -> (Option<Kind>, usize) {
    let run = |text: &str, wanted| text.find(|c| class(c) != wanted).unwrap_or(text.len());
    let (one, after) = (first.len_utf8(), &rest[first.len_utf8()..]);
    let length = match class(first) {
        Class::Digit => return (Some(Kind::Number), run(rest, Class::Digit)),
        Class::Other
            if first == '-'
                && before == Some(' ')
                && run(after, Class::Digit) > 0
                && !after[run(after, Class::Digit)..].starts_with('-') =>
        {
            return (Some(Kind::Number), 1 + run(after, Class::Digit));
        }
        Class::Other if first.is_whitespace() => return (None, one),
        Class::Other => {
            return (
                Some(if senses(&fold(&rest[..one])).is_empty() { Kind::Mark } else { Kind::Word }),
                one,
            );
        }
        Class::Unspaced => {
            let ends = rest.char_indices().take(3).map(|(at, c)| at + c.len_utf8());
            ends.filter(|&end| !senses(&rest[..end]).is_empty()).last().unwrap_or(one)
        }
        Class::Letter => word_length(before, &rest[..run(rest, Class::Letter)]),
    };
    let (word, follows) = (fold(&rest[..length]), rest[length..].chars().next().map(class));
    if before.map(class) == Some(Class::Digit) && ["st", "nd", "rd", "th"].contains(&word.as_str())
    {
        return (None, length);
    }
    let is_letter = length == one
        && (word.is_ascii() || first.is_uppercase())
        && before != Some('’')
        && follows != Some(Class::Digit);
    let is_name = senses(&word)
        .iter()
        .any(|sense| matches!(sense, Sense::First | Sense::Middle | Sense::Last));
    (Some(if is_letter || is_name { Kind::Name } else { Kind::Word }), length)
}

/// Where letters are run together, capitals part them: `fromAtoCMove`, `AC`.
fn word_length(before: Option<char>, letters: &str) -> usize {
    let chars: Vec<(usize, char)> = letters.char_indices().take(64).collect();
    let is_lower = |index: usize| chars.get(index).is_some_and(|(_, c)| c.is_lowercase());
    let cut = (1..chars.len()).find(|&index| {
        chars[index].1.is_uppercase() && (is_lower(index - 1) || is_lower(index + 1))
    });
    let (first, end) = (chars[0].1, cut.map_or(letters.len(), |index| chars[index].0));
    let is_peg_and_word = first.is_uppercase()
        && before.is_some_and(char::is_lowercase)
        && senses(&letters[first.len_utf8()..end]).contains(&Sense::To);
    let is_two_pegs = letters.len() == 2 && letters.chars().all(|c| "ABCXYZ".contains(c));
    if is_peg_and_word || is_two_pegs { first.len_utf8() } else { end }
}

/// Cuts a line that holds several moves into one piece for each.
pub fn split(tokens: &[Token]) -> Vec<&[Token]> {
    let (mut sentences, mut start, mut values) = (Vec::new(), 0, 0);
    for (index, pair) in tokens.windows(2).enumerate() {
        values += usize::from(pair[0].is_value());
        if values >= 2
            && pair[0].is_any_of(".!?。")
            && pair[1].kind == Kind::Word
            && !pair[1].text.starts_with(char::is_lowercase)
        {
            sentences.push(&tokens[start..=index]);
            (start, values) = (index + 1, 0);
        }
    }
    sentences.push(&tokens[start..]);
    sentences.into_iter().flat_map(repeats).collect()
}

/// Finds the longest stretch in which the same few values, with the same words between them, come
/// again and again. What is before and after it is a piece too.
fn repeats(tokens: &[Token]) -> Vec<&[Token]> {
    let at: Vec<usize> = (0..tokens.len()).filter(|&index| tokens[index].is_value()).collect();
    let gap = |value: usize| tokens[at[value] + 1..at[value + 1]].iter().map(|token| &token.folded);
    let alike = |a: usize, b: usize, period: usize| {
        (0..period).all(|i| {
            tokens[at[a + i]].kind == tokens[at[b + i]].kind
                && (i + 1 == period || gap(a + i).eq(gap(b + i)))
        })
    };
    let is_bare = (2..at.len()).all(|value| gap(value - 1).eq(gap(0)));
    let mut best = (0, 0, 0);
    for (period, first) in (2..=6).flat_map(|period| (0..4).map(move |first| (period, first))) {
        let is_pair_of_twins = |start: usize| {
            is_bare && period == 2 && tokens[at[start]].text == tokens[at[start + 1]].text
        };
        let starts = (first..at.len().saturating_sub(period - 1)).step_by(period);
        let count = starts
            .take_while(|&start| alike(first, start, period) && !is_pair_of_twins(start))
            .count();
        if count >= 2 && count * period > best.0 * best.1 {
            best = (count, period, first);
        }
    }
    // Four or five values might be a single move: `1, 1, 1, 3` or `Step 1: disc 1 from 1 to 3`.
    let (count, period, first) = best;
    if count * period < 6 && (count == 0 || is_bare || gap(first).len() == 0) {
        return vec![tokens];
    }
    // Between two moves, cut at the punctuation, or else before the word that the first move begins with.
    let opening = tokens[if first == 0 { 0 } else { at[first - 1] + 1 }..]
        .iter()
        .find(|token| token.kind != Kind::Mark)
        .map(|token| &token.folded);
    let cut = |value: usize| {
        let mut between = at[value - 1] + 1..=at[value];
        let mark = between.clone().find(|&index| tokens[index].is_any_of(".,;:、。|"));
        mark.or_else(|| between.find(|&index| Some(&tokens[index].folded) == opening))
            .unwrap_or(at[value - 1] + 1)
    };
    let mut cuts: Vec<usize> = (1..count).map(|piece| cut(first + piece * period)).collect();
    // The first move has as many words in front as the second, and the last as many behind as the first.
    let words = |range: Range<usize>| range.filter(|&index| tokens[index].kind != Kind::Mark);
    let (ahead, behind) = (
        words(cuts[0]..at[first + period]).count(),
        words(at[first + period - 1] + 1..cuts[0]).count(),
    );
    cuts.insert(0, words(0..at[first]).nth_back(ahead).map_or(0, |before| before + 1));
    cuts.push(
        words(at[first + count * period - 1] + 1..tokens.len()).nth(behind).unwrap_or(tokens.len()),
    );
    let cuts: Vec<usize> = [0].into_iter().chain(cuts).chain([tokens.len()]).collect();
    cuts.windows(2).filter(|pair| pair[0] < pair[1]).map(|pair| &tokens[pair[0]..pair[1]]).collect()
}
