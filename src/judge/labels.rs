//! Which peg of the puzzle each written label means.

use std::collections::BTreeSet;

use super::Reading;
use super::read::vocabulary::{fold, place_of};
use crate::model::{Label, Peg, Pegs, ReadError, Result, words};

/// Latin, full-width, Greek, Cyrillic and Hebrew.
const FIRST_LETTERS: [char; 10] = ['A', 'a', 'X', 'x', 'Ａ', 'Α', 'α', 'А', 'а', 'א'];

/// The row of pegs that the labels suggest, for a tower of `discs` on at least `least` pegs,
/// and what had to be assumed.
pub fn natural_pegs(
    reading: &Reading,
    discs: usize,
    least: usize,
) -> Result<(Pegs, Option<String>)> {
    let seen: Vec<Label> = reading.labels.iter().map(|(label, _)| label.clone()).collect();
    if reading.by_place || seen.is_empty() {
        let places = seen.iter().map(|label| {
            label.to_string().parse::<usize>().map_or(0, |place| place.saturating_add(1))
        });
        return Ok((Pegs::lettered(places.fold(least, usize::max))?, None));
    }
    if seen.len() > least {
        refuse_strays(reading)?;
    }
    let (row, note) = match in_own_order(&seen, least) {
        Some(row) => {
            let note = (row.len() > least)
                .then(|| format!("The moves use {} pegs; pegs= says otherwise.", row.len()));
            (row, note)
        }
        None => by_the_moves(reading, seen, discs, least),
    };
    let pegs = Pegs::new(row).map_err(|error| ReadError::anywhere(error.to_string()))?;
    Ok((pegs, note))
}

/// A peg too many that only one move mentions is more likely a slip.
fn refuse_strays(reading: &Reading) -> Result<()> {
    let ends = || reading.moves.iter().flat_map(|step| [step.source, step.target]).map(usize::from);
    let is_stray = |&index: &usize| ends().filter(|&end| end == index).take(2).count() == 1;
    (0..reading.labels.len()).rfind(is_stray).map_or(Ok(()), |index| {
        let (label, line) = &reading.labels[index];
        let advice = "if it is one, pass pegs= with all the labels in order";
        Err(ReadError::at(
            *line,
            format!("{} does not fit the other pegs; {advice}", label.quoted()),
        ))
    })
}

/// Numbers, letters, or names such as left, middle, right. Pegs that no move uses are filled in.
fn in_own_order(seen: &[Label], least: usize) -> Option<Vec<Label>> {
    let texts: Vec<String> = seen.iter().map(Label::to_string).collect();
    counted(seen, &texts, least).or_else(|| by_name(seen, &texts).filter(|_| least == 3))
}

/// Labels that count up after a common stem: `1`, `2`, `3` or `P1`, `P2` or `Peg A`, `Peg B`.
fn counted(seen: &[Label], texts: &[String], least: usize) -> Option<Vec<Label>> {
    let stem = texts[0].trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered = stem.len() < texts[0].len();
    let stem = if is_numbered { stem } else { &stem[..stem.char_indices().last()?.0] };
    let spell = |rank: u32| match &seen[0] {
        Label::Number(_) => Some(Label::Number(rank.into())),
        Label::Text(_) if is_numbered => Some(format!("{stem}{rank}").as_str().into()),
        Label::Text(_) => Some(format!("{stem}{}", char::from_u32(rank)?).as_str().into()),
    };
    let rank = |text: &String| {
        let ending = text.strip_prefix(stem)?;
        let letter = || ending.parse::<char>().ok().filter(|c| c.is_alphabetic()).map(u32::from);
        let rank = if is_numbered { ending.parse().ok() } else { letter() };
        rank.filter(|&rank| spell(rank).is_some_and(|label| label.to_string() == *text))
    };
    let ranks: BTreeSet<u32> = texts.iter().map(rank).collect::<Option<_>>()?;
    let (low, high) = (*ranks.first()?, *ranks.last()?);
    let span = |first: u32| (high - first) as usize + 1;
    let usual = if is_numbered { vec![low.min(1), 1] } else { FIRST_LETTERS.map(u32::from).into() };
    let is_near = |&first: &u32| first <= low && span(first) <= (seen.len() + 2).max(least);
    let is_unbroken = span(low) == seen.len().max(3);
    match usual.into_iter().find(is_near).or(is_unbroken.then_some(low)) {
        Some(first) => (first..=u32::MAX).take(span(first).max(least)).map(spell).collect(),
        None if is_numbered && seen.len() == least => ranks.into_iter().map(spell).collect(),
        None => None,
    }
}

/// The one way, if there is just one, in which the names fit the first, second and third place.
fn by_name(seen: &[Label], texts: &[String]) -> Option<Vec<Label>> {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut rows = orders.into_iter().filter(|order| {
        texts.len() <= 3 && texts.iter().zip(order).all(|(text, &place)| place_of(text)[place])
    });
    let order = rows.next()?;
    // With two names, as after a single move, the spare is the one that is missing.
    let order = rows.try_fold(order, |best, other| {
        (texts.len() < 3).then_some(if other[2] == 1 { other } else { best })
    })?;
    let mut row = ["(first)", "(spare)", "(last)"].map(Label::from);
    for (place, label) in order.into_iter().zip(seen) {
        row[place] = label.clone();
    }
    Some(row.into())
}

/// Names with no order: the source is where the first move starts, and the target is where the
/// largest disc ends, unless one is called `target` or the like.
fn by_the_moves(
    reading: &Reading,
    mut row: Vec<Label>,
    discs: usize,
    least: usize,
) -> (Vec<Label>, Option<String>) {
    let first =
        reading.moves.first().map_or([0, 1], |step| [step.source, step.target].map(usize::from));
    row.extend((row.len()..least).map(|index| format!("(peg {})", index + 1).as_str().into()));
    let (mut heights, mut largest) = (vec![0; row.len()], first[0]);
    heights[largest] = discs;
    for step in &reading.moves {
        let [source, target] = [step.source, step.target].map(usize::from);
        largest = if source == largest && heights[source] == 1 { target } else { largest };
        heights[source] = heights[source].saturating_sub(1);
        heights[target] += 1;
    }
    // Until the largest disc moves, the first move tells where a shortest solution is heading.
    let heading = (0..row.len())
        .filter(|&peg| peg != first[0])
        .min_by_key(|&peg| (peg == first[1]) == discs.is_multiple_of(2));
    let is_goal = |label: &Label| label.to_string().len() > 1 && place_of(&label.to_string())[2];
    let named = row.iter().position(is_goal);
    let last = [named, Some(largest), heading].into_iter().flatten().find(|&peg| peg != first[0]);
    let last = last.unwrap_or(1);
    let (source, target) = (row[first[0]].clone(), row[last].clone());
    row.sort_by_key(|label| i8::from(*label == target) - i8::from(*label == source));
    let note = format!(
        "The pegs' names have no order, so {source} was taken as the source and {target} as the target; pegs= says otherwise."
    );
    (row, Some(note))
}

/// The peg that each label of the reading stands for. If `may_translate`, labels that are all
/// foreign but have an order of their own (1, 2, 3 for A, B, C) are matched by that order.
pub fn resolve(reading: &mut Reading, pegs: &Pegs, may_translate: bool) -> Result<Vec<Peg>> {
    let among = |row: &[Label], label: &Label| {
        let text = label.to_string();
        let find = |same: &dyn Fn(String) -> bool| row.iter().position(|peg| same(peg.to_string()));
        find(&|peg| peg == text)
            .or_else(|| find(&|peg| fold(&peg) == fold(&text)))
            .or_else(|| find(&|peg| fold(&text).ends_with(&format!(" {}", fold(&peg)))))
            .or_else(|| find(&|peg| text.trim_start_matches(char::is_alphabetic) == peg))
    };
    let seen: Vec<Label> = reading.labels.iter().map(|(label, _)| label.clone()).collect();
    let mut row = pegs.labels().to_vec();
    if reading.by_place {
        row = pegs.all().map(|peg| Label::Number(peg.0.into())).collect();
    } else if may_translate
        && !seen.is_empty()
        && seen.iter().filter(|label| among(&row, label).is_some()).count() * 2 < seen.len()
    {
        row = in_own_order(&seen, pegs.count())
            .filter(|own| own.len() == pegs.count())
            .unwrap_or(row);
        if row != pegs.labels() {
            reading.notes.push(format!(
                "The pegs {} were taken for {}.",
                words::join(&row, ", "),
                words::join(pegs.labels(), ", ")
            ));
        }
    }
    let unknown = |label: &Label| {
        format!(
            "there is no peg {}; the pegs are {}",
            label.quoted(),
            words::join(row.iter().map(Label::quoted), ", ")
        )
    };
    reading
        .labels
        .iter()
        .map(|(label, line)| {
            among(&row, label).map(Peg::at).ok_or_else(|| ReadError::at(*line, unknown(label)))
        })
        .collect()
}
