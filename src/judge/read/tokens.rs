//! Cutting text into numbers, possible pegs, words and marks.

use std::ops::Range;

use super::vocabulary::{PLACES, Sense, fold, senses};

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

    /// Pegs are all of one family. The higher it is, the likelier such a token is a peg.
    pub fn family(&self) -> u8 {
        match self.text.chars().count() {
            _ if self.kind == Kind::Number => 0,
            1 if self.text != self.text.to_lowercase() => 3,
            1 if self.text.is_ascii() => 1,
            _ => 2,
        }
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

/// The stretch of `line` that its `tokens` came from.
pub fn text_of<'a>(line: &'a str, tokens: &[Token]) -> &'a str {
    let ends = tokens.first().zip(tokens.last());
    ends.map_or("", |(first, last)| &line[first.span.start..last.span.end])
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
    let digits = run(after, Class::Digit);
    let is_minus = first == '-' && before == Some(' ') && !after[digits..].starts_with('-');
    let length = match class(first) {
        Class::Digit => return (Some(Kind::Number), one + digits),
        Class::Other if is_minus && digits > 0 => return (Some(Kind::Number), one + digits),
        Class::Other if first.is_whitespace() => return (None, one),
        Class::Other if senses(&fold(&rest[..one])).is_empty() => return (Some(Kind::Mark), one),
        Class::Other => return (Some(Kind::Word), one), // an arrow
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
        && !matches!(before, Some('’' | '\\'))
        && follows != Some(Class::Digit);
    let is_name = senses(&word).iter().any(|sense| PLACES.contains(sense));
    let length = length + if is_name { run(&rest[length..], Class::Digit) } else { 0 }; // `aux2`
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
