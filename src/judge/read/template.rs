//! Rows with the same wording share a template. This tells which of its blanks are the source, the
//! target and the disc.

use std::collections::{HashMap, HashSet};

use super::tokens::{Kind, Token};
use super::vocabulary::Sense;

/// Where a template's rows have their move, as indexes of tokens.
#[derive(Clone, Copy)]
pub struct Template {
    pub source: usize,
    pub target: usize,
    pub disc: Option<usize>,
    /// How many words or arrows say which peg is the source.
    pub signs: usize,
    pub names_its_disc: bool,
    pub has_third_peg: bool,
    /// Only the moves themselves told which number is which.
    pub is_guessed: bool,
}

/// `rows` are the first rows of one wording, in order, without their marks.
pub fn fit(rows: &[&[Token]], discs: usize) -> Option<Template> {
    let model = *rows.first()?;
    let blanks: Vec<usize> = (0..model.len()).filter(|&at| model[at].is_value()).collect();
    if blanks.len() > 16 {
        return None;
    }
    let values = |at: usize| rows.iter().map(move |row| &row[at]);
    let varies = |at: usize| values(at).any(|token| token.folded != model[at].folded);
    let is_number = |at: usize| model[at].kind == Kind::Number;
    let fillers = [
        "no",
        "nr",
        "n",
        "num",
        "number",
        "size",
        "of",
        "numero",
        "número",
        "numéro",
        "nummer",
        "номер",
    ];
    let follows = |at: usize, sense| {
        is_number(at)
            && model[..at]
                .iter()
                .rfind(|word| !fillers.contains(&word.folded.as_str()))
                .is_some_and(|word| word.means(sense))
    };
    let counts =
        |at: usize| rows.windows(2).all(|pair| pair[0][at].number() < pair[1][at].number());
    let named_disc = blanks.iter().copied().find(|&at| follows(at, Sense::Disc));
    let free: Vec<usize> = blanks
        .iter()
        .copied()
        .filter(|&at| {
            !follows(at, Sense::Disc)
                && !follows(at, Sense::Counter)
                && !(is_number(at) && rows.len() > 3 && counts(at))
        })
        .collect();

    let candidate = |a: usize, b: usize| {
        let is_peg_too = |&at: &usize| {
            at != a
                && at != b
                && !is_number(at)
                && (varies(at)
                    || rows.len() == 1
                        && family(&model[at]) == family(&model[a])
                        && model[at].folded != "a"
                    || rows.len() == 1 && model[at].text == "A")
        };
        let could_be_disc = |&at: &usize| {
            let is_step = counts(at) && (rows.len() > 1 || at == 0);
            let is_in_range = values(at).take(3).all(|token| {
                token
                    .number()
                    .is_some_and(|disc| (0..=discs as u64 + 1).contains(&disc.cast_unsigned()))
            });
            at != a
                && at != b
                && is_number(at)
                && !is_step
                && is_in_range
                && (varies(at) || rows.len() == 1)
        };
        let (forward, backward) = signs(model, a, b);
        let (source, target) = if backward > forward { (b, a) } else { (a, b) };
        let bare_discs = free.iter().copied().filter(could_be_disc).rev();
        let disc = named_disc
            .or(bare_discs.max_by_key(|&disc| coherence(rows, source, target, Some(disc))));
        let has_third_peg = free.iter().any(is_peg_too);
        let signs = forward.max(backward);
        let is_one_kind = family(&model[a]) == family(&model[b])
            || (!is_number(a) && !is_number(b) && (signs > 0 || varies(a) && varies(b)));
        let is_guessed = named_disc.is_none() && disc.is_some() && is_number(a) && signs == 0;
        let template = Template {
            source,
            target,
            disc,
            signs,
            names_its_disc: named_disc.is_some(),
            has_third_peg,
            is_guessed,
        };
        let is_sound = is_one_kind
            && !free.iter().any(|at| (a..b).contains(at) && is_peg_too(at) && varies(*at));
        // What the text says comes first; how the moves hang together only breaks ties.
        let variety = if is_number(a) {
            usize::from(varies(a) || varies(b))
        } else {
            2 * usize::from(varies(a)) + 2 * usize::from(varies(b))
        };
        let is_plain = model[a].folded != model[b].folded || rows.len() > 1;
        let rank = (
            variety,
            is_plain,
            !is_number(a) && family(&model[a]) == family(&model[b]),
            signs,
            family(&model[a]),
            coherence(rows, source, target, disc),
        );
        is_sound.then_some((rank, template))
    };
    let pairs =
        free.iter().flat_map(|&a| free.iter().filter(move |&&b| a < b).map(move |&b| (a, b)));
    // Of equals the last wins, which puts a bare disc first, as our own lists do.
    pairs
        .filter_map(|(a, b)| candidate(a, b))
        .max_by_key(|(rank, _)| *rank)
        .map(|(_, template)| template)
}

/// Pegs are all of one family. The higher it is, the likelier such a token is a peg.
pub fn family(token: &Token) -> u8 {
    match token.text.chars().count() {
        _ if token.kind == Kind::Number => 0,
        1 if token.text != token.text.to_lowercase() => 3,
        1 if token.text.is_ascii() => 1,
        _ => 2,
    }
}

/// How many words say that the peg at `a` is the source and that at `b` the target, and how many
/// say the opposite.
fn signs(row: &[Token], a: usize, b: usize) -> (usize, usize) {
    // An arrow before both pegs is a bullet or a quotation mark.
    let before = row[..a]
        .iter()
        .rev()
        .take_while(|token| token.kind != Kind::Number)
        .take(4)
        .filter(|token| token.text.starts_with(char::is_alphabetic));
    let (before, after) = (before.cloned().collect::<Vec<_>>(), &row[b + 1..row.len().min(b + 4)]);
    let has = |words: &[Token], sense| words.iter().any(|word| word.means(sense));
    let between = &row[a + 1..b];
    let first = |ahead, behind| usize::from(has(&before, ahead) || has(between, behind));
    let second = |ahead, behind| usize::from(has(between, ahead) || has(after, behind));
    (
        first(Sense::From, Sense::FromAfter) + second(Sense::To, Sense::ToAfter),
        first(Sense::To, Sense::ToAfter) + second(Sense::From, Sense::FromAfter),
    )
}

/// For how many rows this reading hangs together: few pegs, no move from a peg to itself, and each
/// disc leaving from where it last arrived.
fn coherence(
    rows: &[&[Token]],
    source: usize,
    target: usize,
    disc: Option<usize>,
) -> (usize, isize) {
    let (mut places, mut pegs) = (HashMap::new(), HashSet::new());
    let sound = rows.iter().take(64).take_while(|row| {
        let (from, to) = (&row[source].folded, &row[target].folded);
        pegs.extend([from, to]);
        from != to
            && disc
                .and_then(|disc| places.insert(&row[disc].folded, to))
                .is_none_or(|last| last == from)
    });
    (sound.count(), -pegs.len().cast_signed())
}
