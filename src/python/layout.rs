//! Reading the options that describe a puzzle: `pegs`, `rules`, `start` and `goal`.

use num_traits::{Signed, ToPrimitive};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};

use super::arguments::{self, Any, items, wrong_type};
use super::errors::puzzle_error;
use super::position::PyPosition;
use super::puzzle::PyPuzzle;
use crate::model::{Label, Peg, Pegs, Position, Puzzle, PuzzleError, Rules, Size, limits};

/// `pegs`, `rules`, `start` and `goal`, in that order.
pub type Options<'a, 'py> = [Option<&'a Any<'py>>; 4];

/// The puzzle that a count or a `Puzzle`, and the options, describe.
pub fn puzzle(
    discs: Option<&Any>,
    options: Options,
    default_discs: Option<usize>,
) -> PyResult<Puzzle> {
    if let Some(given) = discs.and_then(|discs| discs.cast::<PyPuzzle>().ok()) {
        let extra = ["pegs", "rules", "start", "goal"]
            .into_iter()
            .zip(options)
            .find(|(_, option)| option.is_some());
        return match extra {
            Some((name, _)) => Err(PyTypeError::new_err(format!(
                "a Puzzle has its own {name}; pass {name}= to Puzzle(...) instead"
            ))),
            None => Ok(given.get().0.clone()),
        };
    }
    let discs = discs.map(|discs| arguments::count(discs, "discs")).transpose()?;
    let [given_pegs, given_rules, start, goal] = options;
    let start = start.map(|start| Layout::read_end(start, "start")).transpose()?;
    let goal = goal.map(|goal| Layout::read_end(goal, "goal")).transpose()?;
    let layouts = || start.iter().chain(&goal);

    let pegs = pegs(given_pegs, layouts())?;
    let rules =
        given_rules.map_or(Ok(Rules::classic(pegs.count())), |given| rules(given, &pegs))?;
    let discs = discs.or_else(|| layouts().find_map(Layout::discs)).or(default_discs);
    let discs = discs.ok_or_else(|| {
        PyTypeError::new_err(
            "the number of discs is missing; give it, as in discs=3, or give a layout, as in start=[[3, 1], [2], []]",
        )
    })?;
    let place = |layout: &Option<Layout>, what, default| -> PyResult<Position> {
        let position = match layout {
            Some(layout) => layout.position(&pegs, discs)?,
            None => Position::tower(&pegs, discs, default)?,
        };
        if position.discs() != discs {
            return Err(
                PuzzleError::DiscCount { what, found: position.discs(), expected: discs }.into()
            );
        }
        Ok(position)
    };
    Ok(Puzzle::new(
        rules,
        place(&start, "the start", Peg(0))?,
        place(&goal, "the goal", pegs.last())?,
    )?)
}

/// The pegs that were given, or else those that the layouts bring, or else A, B, C.
pub fn pegs<'a>(given: Option<&Any>, layouts: impl Iterator<Item = &'a Layout>) -> PyResult<Pegs> {
    let Some(given) = given else {
        let layouts: Vec<_> = layouts.collect();
        let listed = layouts.iter().find_map(|layout| {
            if let Layout::Listed(towers) = layout { Some(towers.len()) } else { None }
        });
        let labels = layouts.iter().find_map(|layout| layout.own_labels());
        return Ok(labels.map_or_else(|| Pegs::lettered(listed.unwrap_or(3)), Pegs::new)?);
    };
    if let Ok(count) = arguments::whole(given, "pegs") {
        if count.is_negative() {
            return Err(PuzzleError::TooFewPegs(count).into());
        }
        return Ok(Pegs::lettered(count.to_usize().unwrap_or(usize::MAX))?);
    }
    if given.extract::<&str>().is_ok_and(|text| {
        text.contains([',', ' ']) || text.len() == 1 && text.parse::<u8>().is_ok()
    }) {
        let shown = arguments::describe(given);
        return Err(puzzle_error(format!(
            "each letter of {shown} would be one peg; give a count, as in pegs=4, or a list, as in pegs=['left', 'middle', 'right']"
        )));
    }
    let labels = items(
        given,
        limits::PEGS,
        "pegs",
        "a count or a list of labels, such as 4 or ['A', 'B', 'C']",
    )?;
    Ok(Pegs::new(
        labels
            .iter()
            .map(|label| arguments::label(label, "each of pegs"))
            .collect::<PyResult<_>>()?,
    )?)
}

fn rules(given: &Any, pegs: &Pegs) -> PyResult<Rules> {
    const EXPECTED: &str =
        "'classic', 'adjacent', 'cyclic' or a list of pairs such as [('A', 'B'), ('B', 'C')]";
    const MOST: usize = 10 * limits::PEGS * limits::PEGS;
    if let Ok(name) = given.cast::<PyString>() {
        return Ok(Rules::named(&name.to_string_lossy(), pegs.count())?);
    }
    let mut pairs = Vec::new();
    for pair in given.try_iter().map_err(|_| wrong_type("rules", EXPECTED, given))? {
        let pair = pair?;
        let ends = items(&pair, 2, "each rule", "a pair such as ('A', 'B')")?;
        let [source, target] = ends.as_slice() else {
            return Err(puzzle_error(format!(
                "each rule must be a pair such as ('A', 'B'), not {}",
                arguments::describe(&pair)
            )));
        };
        pairs.push((
            arguments::peg(source, "a rule's source", pegs)?,
            arguments::peg(target, "a rule's target", pegs)?,
        ));
        if pairs.len() > MOST {
            return Err(puzzle_error(
                "rules repeats itself without end; list each allowed pair once".into(),
            ));
        }
    }
    Ok(Rules::from_pairs(pegs, &pairs)?)
}

/// Where the discs are, as someone wrote it.
pub enum Layout {
    AllOn(Label),
    Position(Position),
    Named(Vec<(Label, Vec<Size>)>),
    Listed(Vec<Vec<Size>>),
}

impl Layout {
    /// A layout, or the one peg that holds all the discs.
    fn read_end(value: &Any, what: &str) -> PyResult<Self> {
        if arguments::is_label(value) {
            Ok(Self::AllOn(arguments::label(value, what)?))
        } else {
            Self::read(value, what)
        }
    }

    pub fn read(value: &Any, what: &str) -> PyResult<Self> {
        const EXPECTED: &str = "a layout such as [[3, 2], [], [1]] or {'A': [3, 2], 'C': [1]}";
        let tower = |value: &Any| -> PyResult<Vec<Size>> {
            let discs = items(
                value,
                limits::DISCS,
                &format!("each tower in {what}"),
                "a list of discs, as in [[3, 2], [], [1]]",
            )?;
            discs.iter().map(arguments::size).collect()
        };
        if let Ok(position) = value.cast::<PyPosition>() {
            return Ok(Self::Position(position.get().0.clone()));
        }
        if value.is_instance_of::<PyString>() {
            return Err(wrong_type(what, EXPECTED, value));
        }
        let entries = items(value, limits::PEGS, what, EXPECTED)?;
        if value.cast::<PyMapping>().is_err() {
            return Ok(Self::Listed(entries.iter().map(tower).collect::<PyResult<_>>()?));
        }
        let named = |key: &Any| {
            Ok((
                arguments::label(key, &format!("each key of {what}"))?,
                tower(&value.get_item(key)?)?,
            ))
        };
        Ok(Self::Named(entries.iter().map(named).collect::<PyResult<_>>()?))
    }

    fn discs(&self) -> Option<usize> {
        match self {
            Self::AllOn(_) => None,
            Self::Position(position) => Some(position.discs()),
            Self::Named(towers) => Some(towers.iter().map(|(_, tower)| tower.len()).sum()),
            Self::Listed(towers) => Some(towers.iter().map(Vec::len).sum()),
        }
    }

    /// A mapping may leave pegs out, so its keys are taken for the whole row only where they
    /// cannot be meant as A, B, C: three or more other names, or those three and more.
    fn own_labels(&self) -> Option<Vec<Label>> {
        match self {
            Self::Position(position) => Some(position.pegs().labels().to_vec()),
            Self::Named(towers) => {
                let keys: Vec<Label> = towers.iter().map(|(label, _)| label.clone()).collect();
                let usual =
                    ["A", "B", "C"].iter().filter(|&&letter| keys.contains(&letter.into())).count();
                matches!((usual, keys.len()), (0, 3..) | (3, 4..)).then_some(keys)
            }
            _ => None,
        }
    }

    pub fn position(&self, pegs: &Pegs, discs: usize) -> PyResult<Position> {
        let towers = match self {
            Self::AllOn(label) => return Ok(Position::tower(pegs, discs, pegs.find(label)?)?),
            Self::Position(position) => {
                let towers = position.pegs().labels().iter().cloned().zip(position.towers());
                return Self::Named(towers.collect()).position(pegs, discs);
            }
            Self::Named(named) => {
                let mut towers = vec![Vec::new(); pegs.count()];
                for (label, tower) in named {
                    let advised =
                        |error| puzzle_error(format!("{error}; pass pegs= to use other labels"));
                    towers[pegs.find(label).map_err(advised)?.index()].clone_from(tower);
                }
                towers
            }
            Self::Listed(towers) => towers.clone(),
        };
        Ok(Position::from_towers(pegs, &towers)?)
    }
}
