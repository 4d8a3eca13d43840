//! Telling moves from everything else in a text: titles, prose, totals, and moves gone wrong.

use std::collections::{HashMap, HashSet};

use super::template::{Template, family, fit};
use super::tokens::{Kind, Token};
use super::vocabulary::Sense;
use crate::judge::{Reading, Written};
use crate::model::{Label, ReadError, Result, words};

/// A line, or one of the moves on it.
pub struct Row {
    pub text: String,
    /// Without the marks.
    pub tokens: Vec<Token>,
    /// An item of a list cannot be a title or a remark.
    pub is_item: bool,
}

/// The distinct rows of a text, and the order in which they come.
#[derive(Default)]
pub struct Rows {
    pub distinct: Vec<Row>,
    pub order: Vec<u32>,
    /// The line of each of the first rows; from there on, each row is taken to be on the next line.
    pub lines: Vec<usize>,
}

/// The rows of one wording.
#[derive(Default)]
struct Group<'a> {
    sample: Vec<&'a [Token]>,
    count: usize,
    first: usize,
    last: usize,
    is_heading: bool,
    template: Option<Template>,
}

impl Group<'_> {
    fn words(&self) -> HashSet<&str> {
        self.sample[0]
            .iter()
            .filter(|token| token.kind == Kind::Word)
            .map(|token| token.folded.as_str())
            .collect()
    }

    /// How likely these are the moves. A trace of calls or a picture may have more lines than they.
    fn weight(&self) -> Option<(usize, bool, isize)> {
        let template = self.template?;
        let is_prose = template.signs == 0
            && self.count < 3
            && self.words().len() > 1
            && !template.names_its_disc
            && family(&self.sample[0][template.source]) != 3;
        let merits = [template.signs > 0, !template.has_third_peg, !self.is_heading];
        let weight =
            merits.iter().fold(
                self.count,
                |weight, &merit| if merit { weight.saturating_mul(4) } else { weight },
            );
        let is_clear = !template.has_third_peg
            || (template.signs == 2 && (self.count > 1 || template.names_its_disc));
        let is_title = self.is_heading && self.count == 1 && !template.names_its_disc;
        (is_clear && !is_prose && !is_title).then_some((
            weight,
            template.names_its_disc,
            -self.first.cast_signed(),
        ))
    }
}

enum Role {
    Move(Template),
    Broken,
    Other,
}

/// What a group is, beside the main one.
fn role(group: &Group, main: &Group, lead: Template) -> Role {
    let (own, usual, row) = (group.words(), main.words(), group.sample[0]);
    let shared = own.intersection(&usual).count();
    let pegs: HashSet<&str> = main
        .sample
        .iter()
        .flat_map(|row| [lead.source, lead.target].map(|at| row[at].folded.as_str()))
        .collect();
    let is_peg = |token: &Token| {
        token.is_value()
            && family(token) == family(&main.sample[0][lead.source])
            && (pegs.contains(token.folded.as_str()) || pegs.len() < 3 || token.text.len() == 1)
    };
    let mentioned = row.iter().filter(|token| is_peg(token)).count();
    let is_among = group.last > main.first && group.first < main.last;
    let is_beside = is_among || group.last + 1 == main.first || group.first == main.last + 1;
    let (is_alike, extra) = (shared * 2 > usual.len(), own.len() - shared);
    if let Some(template) = group
        .template
        .filter(|template| is_peg(&row[template.source]) && is_peg(&row[template.target]))
    {
        let is_directed = template.signs > 0 || (lead.signs == 0 && is_alike);
        let has_disc = template.names_its_disc
            || (template.disc.is_some() && lead.disc.is_some() && !lead.names_its_disc && is_alike);
        if is_directed
            && (!group.is_heading || template.names_its_disc && shared == usual.len())
            && (!template.has_third_peg || template.signs == 2 && has_disc)
        {
            let is_same_kind = if has_disc {
                is_beside && (extra <= 5 || shared == usual.len()) || is_alike && extra <= 2
            } else {
                is_beside && (is_alike && extra <= 3 || is_among && group.count > 1)
            };
            if is_same_kind {
                return Role::Move(template);
            } else if is_among {
                return Role::Broken;
            }
        }
    }
    // A move with a part missing or mangled keeps most of its wording, and adds little.
    let is_bare = usual.is_empty()
        && own.len() <= 1
        && is_among
        && mentioned > 0
        && !group.is_heading
        && group.count * 4 <= main.count.max(4);
    let is_mangled = is_alike
        && extra <= 2
        && is_beside
        && !group.is_heading
        && (mentioned > 0
            || shared == usual.len() && shared > 1
            || is_among && row.iter().any(Token::is_value) && shared > 1);
    if is_bare || is_mangled { Role::Broken } else { Role::Other }
}

impl Rows {
    fn line(&self, index: usize) -> usize {
        self.lines
            .get(index)
            .copied()
            .unwrap_or_else(|| self.lines.last().unwrap_or(&0) + index + 1 - self.lines.len())
    }

    /// The groups, and the group of each distinct row.
    fn groups(&self, discs: usize) -> (Vec<Group<'_>>, Vec<usize>) {
        let (mut groups, mut by_wording) = (Vec::new(), HashMap::new());
        let group_of: Vec<usize> = self
            .distinct
            .iter()
            .map(|row| {
                let wording: Vec<_> = row
                    .tokens
                    .iter()
                    .map(|token| (token.kind, if token.is_value() { "" } else { &token.folded }))
                    .collect();
                *by_wording.entry(wording).or_insert_with(|| {
                    let is_heading = row.tokens.iter().any(|token| token.means(Sense::Many))
                        || row.text.trim_end_matches('*').ends_with(':')
                        || row.text.starts_with("##");
                    groups.push(Group { is_heading, first: usize::MAX, ..Group::default() });
                    groups.len() - 1
                })
            })
            .collect();
        for (index, &row) in self.order.iter().enumerate() {
            let group = &mut groups[group_of[row as usize]];
            group.sample.extend(
                (group.count < 256).then_some(self.distinct[row as usize].tokens.as_slice()),
            );
            (group.count, group.first, group.last) =
                (group.count + 1, group.first.min(index), index);
        }
        for group in &mut groups {
            group.template = fit(&group.sample, discs);
        }
        (groups, group_of)
    }

    /// The moves, or `None` if no wording looks like that of a move.
    pub fn read(&self, discs: usize, is_case_kept: bool) -> Result<Option<Reading>> {
        let (groups, group_of) = self.groups(discs);
        let main = groups
            .iter()
            .filter(|group| group.weight().is_some())
            .max_by_key(|group| group.weight());
        let Some((main, Some(lead))) = main.map(|main| (main, main.template)) else {
            return Ok(None);
        };
        let roles: Vec<Role> =
            groups
                .iter()
                .map(|group| {
                    if std::ptr::eq(group, main) {
                        Role::Move(lead)
                    } else {
                        role(group, main, lead)
                    }
                })
                .collect();

        let has_header = main.first > 0
            && self.distinct[self.order[main.first - 1] as usize].tokens.len()
                == main.sample[0].len();
        let mut reading = Reading {
            direction_is_guessed: lead.signs == 0 && (has_header || !main.words().is_empty()),
            ..Reading::default()
        };
        let (mut known, mut skipped): (Vec<Option<Written>>, Vec<(usize, &Row)>) =
            (vec![None; self.distinct.len()], Vec::new());
        for (index, &id) in self.order.iter().enumerate() {
            let (row, line) = (&self.distinct[id as usize], self.line(index));
            let step = match (known[id as usize], &roles[group_of[id as usize]]) {
                (Some(step), _) => step,
                (None, Role::Move(template)) => *known[id as usize].insert(written(
                    &mut reading,
                    &row.tokens,
                    *template,
                    is_case_kept,
                    line,
                )?),
                (None, Role::Other) if !row.is_item => {
                    skipped.push((line, row));
                    continue;
                }
                (None, _) => {
                    let example = &self.distinct[self.order[main.first] as usize].text;
                    let [text, example] = [&row.text, example].map(|text| words::excerpt(text));
                    return Err(ReadError::at(
                        line,
                        format!("cannot read '{text}' as a move like '{example}'"),
                    ));
                }
            };
            reading.push(step, Some(line))?;
        }
        if let Some(disc) = lead.disc.filter(|_| lead.is_guessed) {
            let nth = main.sample[0][..=disc].iter().filter(|token| token.is_value()).count();
            reading.notes.push(format!("The text does not say which number is the disc; the moves show that it is number {nth} in each."));
        }
        reading.notes.extend(notes_on(&skipped, reading.moves.len(), discs));
        Ok(Some(reading))
    }
}

fn written(
    reading: &mut Reading,
    row: &[Token],
    template: Template,
    is_case_kept: bool,
    line: usize,
) -> Result<Written> {
    // The `P` of `P1` belongs to the label, if both pegs have it.
    let stem = |at: usize| {
        row[..at]
            .last()
            .filter(|word| {
                word.kind == Kind::Word
                    && word.span.end == row[at].span.start
                    && word.text.chars().all(|c| c.is_ascii_alphabetic())
            })
            .map(|word| &word.text)
    };
    let stem = stem(template.source).filter(|_| {
        row[template.source].kind == Kind::Number && stem(template.source) == stem(template.target)
    });
    let [source, target] = [template.source, template.target].map(|at| {
        let token = &row[at];
        let label = super::label(&format!(
            "{}{}",
            stem.map_or("", String::as_str),
            if token.kind == Kind::Number { &token.folded } else { &token.text }
        ));
        let is_same = |known: &&Label| {
            !is_case_kept
                && super::vocabulary::fold(&known.to_string())
                    == super::vocabulary::fold(&label.to_string())
        };
        reading.labels.iter().map(|(known, _)| known).find(is_same).cloned().unwrap_or(label)
    });
    reading.written(
        template.disc.map(|at| row[at].number().unwrap_or(i64::MAX)),
        source,
        target,
        line,
    )
}

fn notes_on(skipped: &[(usize, &Row)], moves: usize, discs: usize) -> Vec<String> {
    let mut notes = Vec::new();
    let mut lines: Vec<usize> = skipped.iter().map(|(line, _)| *line).collect();
    lines.dedup();
    if !lines.is_empty() {
        let more = if lines.len() > 5 { ", ..." } else { "" };
        notes.push(format!(
            "Skipped {} with no move: {}{more}.",
            words::count(lines.len(), "line"),
            words::join(lines.iter().take(5), ", ")
        ));
    }
    for (index, (line, row)) in
        skipped.iter().enumerate().filter(|(index, _)| *index < 3 || index + 3 >= skipped.len())
    {
        let near_total = |at: &usize| {
            row.tokens[at.saturating_sub(2)..row.tokens.len().min(at + 2)]
                .iter()
                .any(|word| word.means(Sense::Total))
        };
        let numbers: Vec<usize> =
            (0..row.tokens.len()).filter(|&at| row.tokens[at].kind == Kind::Number).collect();
        let stands_alone = numbers.len() == 1
            && (row.tokens.len() == 1 || index + 1 == skipped.len() && *line > moves);
        let stated: Vec<usize> = numbers
            .iter()
            .filter(|at| stands_alone || near_total(at))
            .filter_map(|&at| row.tokens[at].folded.parse().ok())
            .collect();
        if let Some(total) = stated
            .iter()
            .rfind(|&&total| total != discs || !stands_alone)
            .filter(|_| !numbers.iter().any(|&at| row.tokens[at].folded == moves.to_string()))
        {
            notes.push(format!(
                "Line {line} gives the total as {total}, but the list has {}.",
                words::count(moves, "move")
            ));
        }
    }
    notes
}
