//! The rows of a text, and the moves that they come to.

use std::collections::HashMap;

use super::template::{Sample, Template};
use super::tokens::{Kind, Token, text_of};
use super::vocabulary::{Sense, fold};
use super::wording::{Role, Wording};
use crate::judge::{Reading, Written};
use crate::model::{Label, Poll, ReadError, Result, words};

/// A line, or one of the moves on it.
pub struct Row {
    pub text: String,
    /// Without the marks.
    pub tokens: Vec<Token>,
    /// Known for the items of a list and the lines of a table.
    pub is_move: Option<bool>,
    pub first_line: usize,
}

impl Row {
    pub fn new(text: &str, tokens: &[Token], is_move: Option<bool>) -> Self {
        let tokens = tokens.iter().filter(|token| token.kind != Kind::Mark).cloned().collect();
        Self { text: text.into(), tokens, is_move, first_line: 0 }
    }

    pub fn piece(line: &str, tokens: &[Token]) -> Self {
        Self::new(text_of(line, tokens), tokens, None)
    }

    fn has(&self, sense: Sense) -> bool {
        self.tokens.iter().any(|token| token.means(sense))
    }

    /// An item of a list cannot be a title or a remark, even if it is the first or the last.
    fn is_item(&self) -> bool {
        let ends_list =
            self.text.starts_with("[[") || self.text.starts_with("[(") || self.text.ends_with(")]");
        self.is_move.unwrap_or(ends_list)
    }

    /// Of two or three discs, `the small disk` and `the large disk` are as good as numbers.
    fn disc_by_size(&self, discs: usize) -> Option<i64> {
        let words = self.tokens.windows(3).find(|words| words[2].means(Sense::Disc))?;
        match (words[0].folded.as_str(), words[1].folded.as_str(), discs) {
            ("the", "small" | "smallest", 2 | 3) => Some(1),
            ("the", "medium" | "middle", 3) => Some(2),
            ("the", "large" | "largest" | "big" | "biggest", 2 | 3) => discs.try_into().ok(),
            _ => None,
        }
    }

    /// `...`, where moves are left out.
    pub fn is_gap(&self) -> bool {
        self.tokens.len() <= 1
            && ["...", "…", "⋮"].iter().any(|dots| self.text.ends_with(dots))
            && self.tokens.iter().all(Token::is_value)
    }

    /// A number beside a word such as `moves`, or alone, unless it counts the discs.
    fn total(&self, discs: usize) -> Option<usize> {
        let tokens = &self.tokens;
        (0..tokens.len()).rev().find_map(|at| {
            let number = tokens[at].folded.parse().ok()?;
            let near = &tokens[at.saturating_sub(3)..tokens.len().min(at + 2)];
            let is_named = near.iter().any(|word| word.means(Sense::Total))
                && !tokens.get(at + 1).is_some_and(|word| word.means(Sense::Many));
            (is_named || tokens.len() == 1 && number != discs).then_some(number)
        })
    }

    fn is_heading(&self) -> bool {
        let is_bold = self.text.starts_with("**") && self.text.matches("**").count() == 2;
        self.text.starts_with("##")
            || self.text.trim_end_matches('*').ends_with(':')
            || is_bold && self.text.ends_with("**")
    }
}

/// The distinct rows of a text, and the order in which they come.
#[derive(Default)]
pub struct Rows {
    pub distinct: Vec<Row>,
    pub order: Vec<u32>,
    /// The line of each of the first rows.
    pub lines: Vec<usize>,
}

impl Rows {
    fn get(&self, place: usize) -> Option<&Row> {
        self.order.get(place).map(|&id| &self.distinct[id as usize])
    }

    /// The middle of the plan that explanations begin with: two discs aside, disc 3 over, two back.
    fn planned(&self) -> Option<usize> {
        let is_part =
            |place| self.get(place).is_some_and(|r| r.has(Sense::Many) && r.has(Sense::To));
        let is_large =
            |place| self.get(place).is_some_and(|r| !r.has(Sense::Many) && !r.text.contains('1'));
        let first = (0..40).find(|&place| is_part(place))?;
        (is_large(first + 1) && is_part(first + 2)).then_some(first + 1)
    }

    /// The wordings, and the wording of each distinct row that may be a move.
    fn wordings(&self, planned: Option<usize>) -> (Vec<Wording<'_>>, Vec<Option<usize>>) {
        let (mut wordings, mut known) = (Vec::new(), HashMap::new());
        let mut wording_of = vec![None; self.distinct.len()];
        for (place, &id) in self.order.iter().enumerate() {
            let row = &self.distinct[id as usize];
            if row.is_move == Some(false) || Some(place) == planned {
                continue;
            }
            let index = *wording_of[id as usize].get_or_insert_with(|| {
                let blanks = row.tokens.iter().map(|token| match token.kind {
                    Kind::Number if row.is_move.is_none() => "0",
                    Kind::Number | Kind::Name => "",
                    _ => &token.folded,
                });
                let is_heading = row.is_heading();
                *known.entry((blanks.collect::<Vec<_>>(), is_heading)).or_insert_with(|| {
                    let sample = Sample(Vec::new());
                    wordings.push(Wording { sample, count: 0, first: place, last: 0, is_heading });
                    wordings.len() - 1
                })
            });
            let wording = &mut wordings[index];
            wording.sample.0.extend((wording.count < 256).then_some(row.tokens.as_slice()));
            (wording.count, wording.last) = (wording.count + 1, place);
        }
        (wordings, wording_of)
    }

    /// The moves, or `None` if no wording looks like that of a move.
    pub fn read(&self, discs: usize, poll: Poll) -> Result<Option<Reading>> {
        let planned = self.planned();
        let (wordings, wording_of) = self.wordings(planned);
        let weighed = wordings.iter().filter_map(|wording| {
            let template = wording.sample.fit(discs, None)?;
            Some((wording.weight(template)?, wording, template))
        });
        let Some((_, main, lead)) = weighed.max_by(|a, b| a.0.cmp(&b.0)) else { return Ok(None) };
        let role = |wording: &Wording| {
            if wording.first == main.first {
                Role::Move(lead)
            } else {
                wording.role(main, lead, discs)
            }
        };
        let roles: Vec<Role> = wordings.iter().map(role).collect();

        let may_skip = |row: &Row, role: Role, place| {
            let is_gap = row.is_gap() && (main.first..main.last).contains(&place);
            !(row.is_item() || role.is_broken_at(place) || is_gap)
        };

        let (mut reading, mut skipped) = (self.assumptions(main, lead), Vec::new());
        let (mut known, mut announced) = (vec![None; self.distinct.len()], None);
        for (place, id) in self.order.iter().map(|&id| id as usize).enumerate() {
            if place.is_multiple_of(1 << 20) {
                poll()?;
            }
            let row = &self.distinct[id];
            let wording = wording_of[id].filter(|_| Some(place) != planned);
            let line = self.lines.get(place).copied().unwrap_or(row.first_line);
            let role = wording.map_or(Role::Prose, |index| roles[index]);
            let step = match (role, known[id]) {
                (Role::Move(_), Some(step)) => step,
                (Role::Move(template), None) => {
                    *known[id].insert(written(&mut reading, row, template, discs)?)
                }
                _ if may_skip(row, role, place) => {
                    skipped.truncate(Reading::LINES_KEPT); // so that endless prose takes no memory
                    skipped.push((line, row));
                    continue;
                }
                _ => {
                    let example = self.get(main.first).unwrap_or(row);
                    let [text, example] = [row, example].map(|row| words::excerpt(&row.text));
                    let message = format!("cannot read '{text}' as a move like '{example}'");
                    return Err(ReadError::at(line, message));
                }
            };
            // A heading may announce the move that follows it.
            let pegs = Some((step.source, step.target));
            let is_heading = wording.is_some_and(|index| wordings[index].is_heading);
            if is_heading || announced != pegs {
                reading.push(step, Some(line))?;
            }
            announced = pegs.filter(|_| is_heading);
        }
        reading.notes.extend(notes_on(&skipped, reading.moves.len(), discs));
        Ok(Some(reading))
    }

    /// A reading with no moves yet, which knows where the text is silent.
    fn assumptions(&self, main: &Wording, lead: Template) -> Reading {
        let (model, mut reading) = (main.sample.model(), Reading::default());
        // Bare pairs have their source first, unless a header or a word that we do not know says not.
        let before = self.get(main.first.wrapping_sub(1));
        let is_header = |row: &Row| {
            row.tokens.len() == model.len() && row.tokens.iter().all(|t| t.kind != Kind::Number)
        };
        let has_header = before.is_some_and(is_header) && main.words().is_empty();
        let between = &model[lead.source.min(lead.target)..lead.source.max(lead.target)];
        let has_word = between.iter().any(|token| {
            token.kind == Kind::Word
                && !model[..lead.source].iter().any(|word| word.folded == token.folded)
        });
        reading.direction_is_guessed = lead.signs == 0 && (has_header || has_word);
        let is_bare =
            lead.signs == 0 && !lead.names_its_disc && model[lead.source].kind == Kind::Number;
        if let Some(disc) = lead.disc.filter(|_| is_bare) {
            let nth = model[..=disc].iter().filter(|token| token.is_value()).count();
            reading.notes.push(format!(
                "The text does not say which number is the disc; the moves show that it is number {nth} in each."
            ));
        }
        reading
    }
}

fn written(reading: &mut Reading, row: &Row, template: Template, discs: usize) -> Result<Written> {
    let (tokens, ends) = (&row.tokens, [template.source, template.target]);
    // The `P` of `P1` belongs to the label, if both pegs have it.
    let stems = ends.map(|at| {
        let word = tokens[..at].last().filter(|word| word.span.end == tokens[at].span.start);
        word.filter(|word| word.text.is_ascii() && tokens[at].kind == Kind::Number).map(|w| &w.text)
    });
    let stem = stems[0].filter(|_| stems[0] == stems[1]).map_or("", String::as_str);
    let [source, target] = ends.map(|at| &tokens[at]).map(|token| {
        let text =
            stem.to_owned() + if token.kind == Kind::Number { &token.folded } else { &token.text };
        // `a` and `A` are one peg.
        let is_same = |known: &&Label| fold(&known.to_string()) == fold(&text);
        let mut known = reading.labels.iter().map(|(known, _)| known);
        known.find(is_same).cloned().unwrap_or_else(|| super::label(&text))
    });
    let disc = template
        .disc
        .map(|at| tokens[at].number().unwrap_or(i64::MAX))
        .or_else(|| row.disc_by_size(discs));
    reading.written(disc, source, target, row.first_line)
}

fn notes_on(skipped: &[(usize, &Row)], moves: usize, discs: usize) -> Vec<String> {
    let mut lines: Vec<usize> = skipped.iter().map(|(line, _)| *line).collect();
    lines.dedup();
    let mut notes = Vec::new();
    if !lines.is_empty() {
        let (count, first) =
            (words::count(lines.len(), "line"), words::join(lines.iter().take(5), ", "));
        let more = if lines.len() > 5 { ", ..." } else { "" };
        let over = if skipped.len() > Reading::LINES_KEPT { "at least " } else { "" };
        notes.push(format!("Skipped {over}{count} with no move: {first}{more}."));
    }
    let listed = words::count(moves, "move");
    for (line, row) in skipped.iter().take(3).chain(skipped.iter().skip(3).rev().take(3)) {
        let is_right = row.tokens.iter().any(|token| token.folded == moves.to_string());
        if let Some(total) = row.total(discs).filter(|_| !is_right) {
            notes.push(format!(
                "Line {line} gives the total as {total}, but the list has {listed}."
            ));
        }
    }
    notes
}
