//! What is behind `check`: finding the puzzle that the moves belong to.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::arguments::{self, Any};
use super::errors::patiently;
use super::layout::{self, Options};
use super::puzzle::PyPuzzle;
use super::report::PyReport;
use super::streams;
use crate::judge::read::{self, Expected};
use crate::judge::{Reading, Replay, Report, natural_pegs};
use crate::model::{Label, Puzzle};

/// The arguments that describe the puzzle. Its labels may have to come from the moves.
struct Wanted<'a, 'py> {
    discs: Option<&'a Any<'py>>,
    options: Options<'a, 'py>,
    /// The puzzle without regard to the moves, if the arguments make sense that way.
    plain: PyResult<Puzzle>,
    has_own_labels: bool,
}

impl<'a, 'py> Wanted<'a, 'py> {
    fn new(
        py: Python<'py>,
        discs: Option<&'a Any<'py>>,
        options: Options<'a, 'py>,
    ) -> PyResult<Self> {
        let plain = layout::puzzle(discs, options, None);
        let is_listed = options[0].is_some_and(|pegs| arguments::whole(pegs, "pegs").is_err());
        let has_own_labels = is_listed
            || discs.is_some_and(PyAnyMethods::is_instance_of::<PyPuzzle>)
            || plain.as_ref().is_ok_and(|puzzle| !puzzle.pegs().are_lettered());
        match plain {
            Err(error) if has_own_labels || error.is_instance_of::<PyTypeError>(py) => {
                return Err(error);
            }
            // An unknown peg, as in goal='left', may yet be put right by the labels of the moves.
            // A bad count of discs or pegs cannot.
            Err(_) => drop(layout::puzzle(discs, [options[0], None, None, None], Some(0))?),
            Ok(_) => {}
        }
        Ok(Self { discs, options, plain, has_own_labels })
    }

    fn expected(&self) -> Expected<'_> {
        let counted = || {
            self.discs.and_then(|discs| discs.extract().ok()).unwrap_or(crate::model::limits::DISCS)
        };
        let labels = self
            .plain
            .as_ref()
            .ok()
            .filter(|_| self.has_own_labels)
            .map_or(&[][..], |puzzle| puzzle.pegs().labels());
        Expected { discs: self.plain.as_ref().map_or_else(|_| counted(), Puzzle::discs), labels }
    }

    /// Whether there is an illegal move among those read so far.
    fn is_broken_by(&self, py: Python<'py>, reading: &Reading) -> bool {
        self.settle(py, reading).is_ok_and(|(puzzle, may_translate, _)| {
            Replay::of(&mut reading.clone(), &puzzle, may_translate, &mut || Ok(()))
                .is_ok_and(|replay| replay.error.is_some())
        })
    }

    /// The puzzle, whether other labels may stand for its own, and what was assumed.
    fn settle(
        &self,
        py: Python<'py>,
        reading: &Reading,
    ) -> PyResult<(Puzzle, bool, Option<String>)> {
        let plain = || self.plain.as_ref().cloned().map_err(|error| error.clone_ref(py));
        if self.has_own_labels {
            return Ok((plain()?, self.options[0].is_none(), None));
        }
        let count = self.options[0].and_then(|pegs| pegs.extract().ok());
        let least =
            count.or(self.plain.as_ref().ok().map(|puzzle| puzzle.pegs().count())).unwrap_or(3);
        let (pegs, note) = natural_pegs(reading, self.expected().discs, least)?;
        let as_text: Vec<Label> =
            pegs.labels().iter().map(|label| label.to_string().as_str().into()).collect();
        let mut refusal = None;
        for labels in [pegs.labels(), &as_text]
            .into_iter()
            .filter(|labels| count.is_none_or(|count| count == labels.len()))
        {
            let [_, rules, start, goal] = self.options;
            match layout::puzzle(
                self.discs,
                [Some(PyTuple::new(py, labels)?.as_any()), rules, start, goal],
                None,
            ) {
                Ok(puzzle) => return Ok((puzzle, false, note)),
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        Ok((plain().map_err(|error| refusal.unwrap_or(error))?, true, None))
    }
}

/// Judges `moves`, which come in one of the forms that `_grading.sources` brings all input into:
/// "text", "lines", "items" (each as JSON), "tuples", or "places" (tuples with peg indexes).
#[pyfunction]
pub fn judge<'py>(
    form: &str,
    moves: &Any<'py>,
    discs: Option<&Any<'py>>,
    options: [Option<Any<'py>>; 4],
    optimal: &Any,
) -> PyResult<PyReport> {
    let (py, must_be_optimal) = (moves.py(), arguments::flag(optimal, "optimal")?);
    let wanted = Wanted::new(py, discs, options.each_ref().map(Option::as_ref))?;
    let mut reading = match form {
        "text" => {
            let (text, expected) = (moves.cast::<PyString>()?.to_string_lossy(), wanted.expected());
            let needs_no_moves =
                wanted.plain.as_ref().is_ok_and(|puzzle| puzzle.start() == puzzle.goal());
            let is_blank = text.trim_matches(|c: char| c.is_whitespace() || c == '_').is_empty();
            if needs_no_moves && is_blank {
                Reading::default()
            } else {
                patiently(py, |poll| read::read(&text, expected, poll))?
            }
        }
        "lines" | "items" => streams::lines(moves, form == "items", wanted.expected())?,
        _ => streams::tuples(moves, form == "places", |so_far| wanted.is_broken_by(py, so_far))?,
    };
    let (puzzle, may_translate, note) = wanted.settle(py, &reading)?;
    reading.notes.extend(note);
    let report = patiently(py, |poll| Report::new(reading, &puzzle, may_translate, poll))?;
    Ok(PyReport { report, must_be_optimal })
}

/// A CSV cell that no spreadsheet will run as a formula.
#[pyfunction]
pub fn defuse(text: &str) -> String {
    crate::draw::listing::defuse(text)
}
