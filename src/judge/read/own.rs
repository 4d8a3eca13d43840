//! The sentences that we write ourselves. Their exact form marks off any label, even `=1+1` or `to`.

use std::collections::BTreeSet;

use super::tables::spelled;
use super::tokens::{Kind, Token, tokenize};

/// The labels that the sentences may have; any, if there are none.
pub struct Own(Vec<String>);

impl Own {
    /// `None` unless the text begins with such sentences only, and needs their exact form.
    pub fn find<'a>(head: &[&'a str], labels: Vec<String>, names: &[String]) -> Option<Self> {
        let own = Self(labels);
        let sentences: Vec<_> = head.iter().map(|line| own.parts(line)).collect::<Option<_>>()?;
        let [sources, targets] =
            [1, 2].map(|at| sentences.iter().map(|s| s[at]).collect::<BTreeSet<_>>());
        let peg = |word| tokenize(word, names).into_iter().next().filter(Token::is_value);
        let pegs = |label: &&'a str| label.split(' ').filter_map(peg).map(|t| t.kind).collect();
        let kinds: Vec<Vec<Kind>> = sources.union(&targets).map(pegs).collect();
        // In `from rod A to rod C` and `from A to C using B`, the pegs are A and C.
        let is_plain = kinds.iter().all(|own| own.len() == 1 && *own == kinds[0]);
        let has_remarks = sources.is_disjoint(&targets) && !kinds.iter().any(Vec::is_empty);
        (!own.0.is_empty() || !is_plain && !has_remarks).then_some(own)
    }

    pub fn row(&self, line: &str) -> Option<Vec<Token>> {
        let fields = ["disc", "from", "to"].into_iter().zip(self.parts(line)?);
        Some(spelled(fields.map(|(key, part)| (key.into(), part.into())).collect()))
    }

    /// The disc, the source and the target.
    fn parts<'a>(&self, line: &'a str) -> Option<[&'a str; 3]> {
        let (disc, pegs) = line.strip_prefix("Move disc ")?.split_once(" from ")?;
        let is_label = |text: &str| self.0.is_empty() || self.0.iter().any(|label| label == text);
        let cuts = (0..pegs.len()).filter_map(|at| pegs.split_at_checked(at));
        let mut readings =
            cuts.filter_map(|(source, rest)| Some([disc, source, rest.strip_prefix(" to ")?]));
        readings.find(|[_, source, target]| is_label(source) && is_label(target))
    }
}
