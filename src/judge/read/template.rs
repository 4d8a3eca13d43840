//! Rows with the same wording share a template. This tells which of its blanks are the source, the
//! target and the disc.

use std::collections::{HashMap, HashSet};

use super::tokens::{Kind, Token};
use super::vocabulary::Sense;

/// Where the rows of one wording have their move, as indexes of tokens.
#[derive(Clone, Copy)]
pub struct Template {
    pub source: usize,
    pub target: usize,
    pub disc: Option<usize>,
    /// How many words or arrows say which peg is the source.
    pub signs: usize,
    pub names_its_disc: bool,
    pub has_third_peg: bool,
}

/// The first rows of one wording, in order, without their marks.
pub struct Sample<'a>(pub Vec<&'a [Token]>);

impl Sample<'_> {
    pub fn model(&self) -> &[Token] {
        self.0[0]
    }

    /// The likeliest template, of those whose pegs are of `family`, if that is known already.
    pub fn fit(&self, discs: usize, family: Option<u8>) -> Option<Template> {
        let model = self.model();
        let blanks = (0..model.len()).filter(|&at| model[at].is_value()).take(16);
        let is_step = |at| self.follows(at, Sense::Counter) || self.0.len() > 3 && self.counts(at);
        let (named_discs, free): (Vec<usize>, Vec<usize>) =
            blanks.filter(|&at| !is_step(at)).partition(|&at| self.follows(at, Sense::Disc));
        let pegs =
            free.iter().copied().filter(|&at| family.is_none_or(|f| model[at].family() == f));
        let pairs = pegs.clone().flat_map(|a| pegs.clone().map(move |b| (a, b)));
        let templates = pairs.filter(|&(a, b)| a < b && self.are_akin(a, b)).map(|(a, b)| {
            let (forward, backward) = signs(model, a, b);
            let (source, target) = if backward > forward { (b, a) } else { (a, b) };
            let others = || free.iter().copied().filter(|&at| at != a && at != b);
            // Several numbers that might be the disc are rather a picture of the board.
            let bare_discs: Vec<usize> =
                others().filter(|&at| self.could_be_disc(at, discs)).collect();
            let bare_disc = bare_discs.first().copied().filter(|_| bare_discs.len() == 1);
            let is_peg = |at: usize| {
                let is_akin =
                    model[at].kind == Kind::Name && model[at].family() == model[a].family();
                is_akin
                    && (self.0.len() == 1 && model[at].text != "a"
                        || self.varies(at) && self.overlap(at, a))
            };
            Template {
                source,
                target,
                disc: named_discs.first().copied().or(bare_disc),
                signs: forward.max(backward),
                names_its_disc: !named_discs.is_empty(),
                has_third_peg: others().any(is_peg),
            }
        });
        // Of equals the last wins, which puts a bare disc first, as our own lists do.
        templates.max_by_key(|template| self.merit(template))
    }

    /// What the text says comes first; how the moves hang together only breaks ties.
    fn merit(&self, template: &Template) -> impl Ord + use<> {
        let Template { source, target, disc, signs, .. } = *template;
        let is_move = self.0.iter().any(|row| row[source].folded != row[target].folded);
        let family = self.model()[source].family();
        let varies = |at| self.varies(at) && !self.counts(at);
        let variety = usize::from(varies(source)) + usize::from(varies(target));
        // A small letter or a name that never changes may be just a word: `a`, `o`, `source`.
        let is_name =
            family == 3 && self.model()[target].family() == 3 || family > 0 && variety > 0;
        let evidence = signs + usize::from(is_name) + usize::from(is_move || signs == 2);
        let variety = if family > 0 { 2 * variety } else { variety.min(1) };
        (evidence, is_move, variety, self.coherence(source, target, disc), !source.abs_diff(target))
    }

    pub fn column(&self, at: usize) -> impl Iterator<Item = &Token> {
        self.0.iter().map(move |row| &row[at])
    }

    fn varies(&self, at: usize) -> bool {
        self.column(at).any(|token| token.folded != self.model()[at].folded)
    }

    fn counts(&self, at: usize) -> bool {
        let numbers: Option<Vec<i64>> = self.column(at).map(Token::number).collect();
        numbers.is_some_and(|all| all.is_sorted_by(|a, b| a < b) || all.is_sorted_by(|a, b| a > b))
    }

    /// Whether a number comes after a word of that sense, as in `disc 1` and `disc no. 1`.
    fn follows(&self, at: usize, sense: Sense) -> bool {
        let word = self.model()[..at].iter().rfind(|word| !word.means(Sense::Filler));
        self.model()[at].kind == Kind::Number && word.is_some_and(|word| word.means(sense))
    }

    /// Whether two blanks hold the same kind of thing.
    fn are_akin(&self, a: usize, b: usize) -> bool {
        let (first, second) = (&self.model()[a], &self.model()[b]);
        let is_after_disc =
            self.model().len() == 3 && a == 1 && self.model()[0].kind == Kind::Number;
        first.family() == second.family()
            || is_after_disc
            || (first.kind == second.kind && signs(self.model(), a, b) == (2, 0))
            || self.overlap(a, b)
    }

    fn overlap(&self, a: usize, b: usize) -> bool {
        self.column(a).any(|one| self.column(b).any(|other| one.folded == other.folded))
    }

    fn could_be_disc(&self, at: usize, discs: usize) -> bool {
        let is_small = |token: &Token| token.folded.parse().is_ok_and(|n: usize| n <= discs + 1);
        // A number in front of a lone move is its step.
        let is_lone = self.0.len() == 1;
        let is_step = self.counts(at) && (!is_lone || at == 0);
        !is_step && self.column(at).take(3).all(is_small) && (is_lone || self.varies(at))
    }

    /// For how many rows this reading hangs together, with how few pegs: no move goes from a peg to
    /// itself, and each disc leaves from where it last arrived.
    fn coherence(&self, source: usize, target: usize, disc: Option<usize>) -> (usize, usize) {
        let (mut places, mut pegs) = (HashMap::new(), HashSet::new());
        let sound = self.0.iter().take(64).take_while(|row| {
            let (from, to) = (&row[source].folded, &row[target].folded);
            let arrived = disc.and_then(|disc| places.insert(&row[disc].folded, to));
            pegs.extend([from, to]);
            from != to && arrived.is_none_or(|peg| peg == from)
        });
        (sound.count(), !pegs.len().max(3))
    }
}

/// How many words say that the peg at `a` is the source and that at `b` the target, and how many
/// say the opposite.
fn signs(row: &[Token], a: usize, b: usize) -> (usize, usize) {
    let is_near = |token: &&Token| {
        token.kind != Kind::Number && (!token.is_value() || token.family() != row[a].family())
    };
    // An arrow before both pegs is a bullet or a quotation mark.
    let is_word = |token: &&Token| token.text.starts_with(char::is_alphabetic);
    let before: Vec<_> =
        row[..a].iter().rev().take_while(is_near).take(4).filter(is_word).collect();
    let between: Vec<_> = row[a + 1..b].iter().collect();
    let after: Vec<_> = row[b + 1..].iter().take_while(is_near).take(3).collect();
    let has = |words: &[&Token], sense| words.iter().any(|word| word.means(sense));
    let first = |ahead, behind| usize::from(has(&before, ahead) || has(&between, behind));
    let second = |ahead, behind| usize::from(has(&between, ahead) || has(&after, behind));
    (
        first(Sense::From, Sense::FromAfter) + second(Sense::To, Sense::ToAfter),
        first(Sense::To, Sense::ToAfter) + second(Sense::From, Sense::FromAfter),
    )
}
