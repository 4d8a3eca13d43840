//! Which wording of a text is that of its moves, and what the other wordings are.

use std::collections::HashSet;

use super::template::{Sample, Template};
use super::tokens::{Kind, Token};
use super::vocabulary::Sense;

/// The rows that differ only in their values.
pub struct Wording<'a> {
    pub sample: Sample<'a>,
    pub count: usize,
    /// The places of the first and the last of them among all rows.
    pub first: usize,
    pub last: usize,
    pub is_heading: bool,
}

#[derive(Clone, Copy)]
pub enum Role {
    Move(Template),
    /// From the one place to the other, too much like a move to be skipped.
    Broken(usize, usize),
    Prose,
}

impl Role {
    pub fn is_broken_at(self, place: usize) -> bool {
        matches!(self, Self::Broken(first, last) if (first..=last).contains(&place))
    }
}

impl Wording<'_> {
    pub fn words(&self) -> HashSet<&str> {
        let words = self.sample.model().iter().filter(|token| token.kind == Kind::Word);
        words.map(|token| token.folded.as_str()).collect()
    }

    /// The words before the second peg say what is moved. Those after it may be a remark.
    fn speaks_of(&self, sense: Sense, template: Template) -> bool {
        let head = &self.sample.model()[..template.source.max(template.target)];
        head.iter().any(|token| token.means(sense))
    }

    /// How likely these are the moves. A trace of calls or a picture may have more lines than they.
    pub fn weight(&self, template: Template) -> Option<impl Ord + use<>> {
        let Template { signs, names_its_disc, has_third_peg, source, target, disc } = template;
        let is_about_more = self.is_heading || self.speaks_of(Sense::Many, template);
        let is_capital = self.sample.model()[source].family() == 3;
        let is_wordy = signs == 0 && !is_capital && disc.is_none() && self.words().len() > 1;
        let is_chance = match self.count {
            _ if has_third_peg && signs < 2 => true,
            _ if names_its_disc => false,
            1 if signs == 0
                && self.sample.model()[source].text == self.sample.model()[target].text =>
            {
                true
            }
            1 => is_wordy || is_about_more || has_third_peg,
            count => is_wordy && count < 3,
        };
        let merits = [signs > 0, !has_third_peg, !is_about_more].into_iter().filter(|&has| has);
        let weight = (self.count as u64) << (2 * merits.count());
        (!is_chance).then_some((weight, names_its_disc, !self.first))
    }

    /// The template of a bare move with words on one side: `moves = [[1, 0, 2],`.
    fn around(&self, main: &Self, lead: Template) -> Option<Template> {
        let (row, bare) = (self.sample.model(), main.sample.model());
        let is_peg = |token: &Token| {
            let mut pegs = main.sample.column(lead.source).chain(main.sample.column(lead.target));
            pegs.any(|peg| peg.folded == token.folded)
        };
        let fits = |&at: &usize| {
            let mut neighbours =
                [at.wrapping_sub(1), at + bare.len()].into_iter().filter_map(|at| row.get(at));
            bare.iter().zip(&row[at..]).all(|(a, b)| a.is_value() && a.kind == b.kind)
                && neighbours.all(|word| word.kind == Kind::Word)
                && is_peg(&row[at + lead.source])
                && is_peg(&row[at + lead.target])
        };
        let at = [0, row.len().checked_sub(bare.len())?].into_iter().find(fits)?;
        let disc = lead.disc.map(|disc| disc + at);
        Some(Template { source: lead.source + at, target: lead.target + at, disc, ..lead })
    }

    /// What these rows are, beside those of the `main` wording, which have the template `lead`.
    pub fn role(&self, main: &Self, lead: Template, discs: usize) -> Role {
        let (own, usual, row) = (self.words(), main.words(), self.sample.model());
        let shared = own.intersection(&usual).count();
        let (is_alike, extra) = (shared * 2 > usual.len(), own.len() - shared);
        let is_among = self.last > main.first && self.first < main.last;
        let is_beside = is_among || self.last + 1 == main.first || self.first == main.last + 1;
        let family = main.sample.model()[lead.source].family();

        if let Some(template) = self.around(main, lead).filter(|_| is_beside) {
            return Role::Move(template);
        }
        let template = self.sample.fit(discs, Some(family));
        if let Some(template) = template.filter(|t| t.signs > 0 || lead.signs == 0 && is_alike) {
            let is_of_one_disc = self.speaks_of(Sense::Disc, template) || template.names_its_disc;
            let goes_on = matches!(&row[template.target + 1..], [to, peg, ..] if to.kind == Kind::Word && to.means(Sense::To) && peg.is_value() && peg.family() == family);
            let is_outline = self.speaks_of(Sense::Many, template)
                || (self.is_heading || template.has_third_peg && !is_alike && !goes_on)
                    && !is_of_one_disc;
            let is_second_list = !is_among && self.count > 2 && self.count * 2 > main.count;
            let is_numbered = |row: &[Token]| row[0].kind == Kind::Number;
            let is_in_list = is_among || is_numbered(row) && is_numbered(main.sample.model());
            let has_remark =
                shared == usual.len() && row[0].folded == main.sample.model()[0].folded;
            return match (is_of_one_disc || is_alike, is_in_list || extra <= 3) {
                _ if is_outline || is_second_list => Role::Prose,
                _ if goes_on => Role::Broken(main.first.saturating_sub(1), main.last + 1),
                (true, true) if is_beside || is_of_one_disc => Role::Move(template),
                (true, false) if is_beside && has_remark => Role::Move(template),
                _ if is_among && self.count > 1 => Role::Move(template),
                _ => Role::Broken(main.first, main.last + usize::from(is_in_list)),
            };
        }
        // A move with a part missing or mangled keeps most of its wording, and adds little.
        let has_peg = row.iter().any(|token| token.is_value() && token.family() == family);
        let is_mangled = is_alike && extra <= 2 && (has_peg || shared == usual.len() && shared > 1);
        let is_stub = has_peg && extra <= usize::from(usual.is_empty()) && row.len() <= 4;
        let is_rare = self.count <= (main.count / 4).max(2);
        let margin = usize::from(is_mangled);
        if (is_mangled || is_stub && is_rare) && !self.is_heading {
            Role::Broken(main.first.saturating_sub(margin), main.last + margin)
        } else {
            Role::Prose
        }
    }
}
