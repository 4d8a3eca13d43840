//! Reading moves from a Python iterable, in a few bytes for each.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::arguments::{self, Any};
use crate::judge::read::{self, Expected, Reader};
use crate::judge::{Reading, Written};
use crate::model::ReadError;

pub fn lines(lines: &Any, are_json: bool, expected: Expected) -> PyResult<Reading> {
    let mut rest = lines.try_iter()?.map(|line| line?.extract::<String>());
    let head: Vec<String> = rest.by_ref().take(read::HEAD).collect::<PyResult<_>>()?;
    let studied: Vec<&str> = head.iter().map(String::as_str).filter(|_| !are_json).collect();
    let mut reader = Reader::new(&studied, expected);
    for (index, line) in head.iter().cloned().map(Ok).chain(rest).enumerate() {
        lines.py().check_signals()?;
        if are_json {
            reader.json(&line?, index + 1, &mut || Ok(()))
        } else {
            reader.line(&line?, index + 1, &mut || Ok(()))
        }?;
    }
    Ok(reader.finish()?.ok_or_else(|| read::no_moves(head.first().map_or("", String::as_str)))?)
}

pub fn tuples(
    moves: &Any,
    by_place: bool,
    is_broken: impl Fn(&Reading) -> bool,
) -> PyResult<Reading> {
    let py = moves.py();
    let mut reading = Reading { by_place, ..Reading::default() };
    // A list of moves uses the same few objects over and over, so they are known by their address.
    let (mut pegs, mut discs) = (Recent::default(), Recent::default());
    for (index, item) in moves.try_iter()?.enumerate() {
        let item = item?;
        let unreadable = |why: String| PyErr::from(ReadError::at(index + 1, why));
        let misshapen = || {
            unreadable(format!(
                "a move is (source, target) or (disc, source, target), not {}",
                arguments::describe(&item)
            ))
        };
        let converted;
        let fields = if let Ok(tuple) = item.cast::<PyTuple>() {
            tuple
        } else {
            converted = item.cast::<PyList>().map_err(|_| misshapen())?.to_tuple();
            &converted
        };
        let named =
            fields.len().checked_sub(2).filter(|&named| named <= 1).ok_or_else(misshapen)?;
        let reword = |error: PyErr| unreadable(error.value(py).to_string());
        let mut peg = |at: usize| {
            pegs.get(fields.get_borrowed_item(at)?, |label| {
                Ok(reading.peg(arguments::label(label, "a peg").map_err(reword)?, index + 1)?)
            })
        };
        let (source, target) = (peg(named)?, peg(named + 1)?);
        let number = |disc: &Any| {
            Ok(i64::try_from(arguments::whole(disc, "a disc").map_err(reword)?).unwrap_or(i64::MAX))
        };
        let disc =
            if named == 1 { Some(discs.get(fields.get_borrowed_item(0)?, number)?) } else { None };
        let step = Written::new(disc, source, target)
            .ok_or_else(|| unreadable(format!("there is no disc {}", disc.unwrap_or(0))))?;
        reading.push(step, None)?;
        if index % (1 << 12) == (1 << 12) - 1 {
            py.check_signals()?;
            // The stream may have no end, so look now and then whether it has gone wrong already.
            if [1 << 12, 1 << 22].contains(&(index + 1)) && is_broken(&reading) {
                break;
            }
        }
    }
    Ok(reading)
}

/// What was made of the objects seen lately. Holding on to them keeps their addresses from reuse.
struct Recent<'py, T>(Vec<Option<(Any<'py>, T)>>);

impl<T> Default for Recent<'_, T> {
    fn default() -> Self {
        Self(std::iter::repeat_with(|| None).take(251).collect())
    }
}

impl<'py, T: Copy> Recent<'py, T> {
    #[inline]
    fn get(
        &mut self,
        object: Borrowed<'_, 'py, PyAny>,
        make: impl FnOnce(&Any<'py>) -> PyResult<T>,
    ) -> PyResult<T> {
        match &mut self.0[object.as_ptr().addr() / 8 % 251] {
            Some((known, value)) if known.is(object) => Ok(*value),
            slot => Ok(slot.insert((object.to_owned(), make(&object)?)).1),
        }
    }
}
