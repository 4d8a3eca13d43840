//! Reading moves from a Python iterable, in a few bytes for each.

use pyo3::CastIntoError;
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
    Ok(reader
        .finish(&mut || Ok(()))?
        .ok_or_else(|| read::no_moves(head.first().map_or("", String::as_str)))?)
}

pub fn tuples(
    moves: &Any,
    by_place: bool,
    is_broken: impl Fn(&Reading) -> bool,
) -> PyResult<Reading> {
    match moves.cast_exact::<PyList>() {
        Ok(list) => read_tuples(list.iter().map(Ok), by_place, is_broken), // quicker than its iterator
        Err(_) => read_tuples(moves.try_iter()?, by_place, is_broken),
    }
}

fn read_tuples<'py>(
    items: impl Iterator<Item = PyResult<Any<'py>>>,
    by_place: bool,
    is_broken: impl Fn(&Reading) -> bool,
) -> PyResult<Reading> {
    let (mut reading, mut recent) = (Reading { by_place, ..Reading::default() }, Recent::new());
    for (item, number) in items.zip(1_usize..) {
        let fields = match item?.cast_into_exact::<PyTuple>() {
            Ok(tuple) => tuple,
            Err(other) => as_tuple(other.into_inner(), number)?,
        };
        let step = recent.get(&fields, || written(&fields, &mut reading, number))?;
        reading.push(step, None)?;
        if number.is_multiple_of(1 << 12) {
            fields.py().check_signals()?;
            // The stream may have no end, so look now and then whether it has gone wrong already.
            if [1 << 12, 1 << 22].contains(&number) && is_broken(&reading) {
                break;
            }
        }
    }
    Ok(reading)
}

fn as_tuple(item: Any<'_>, number: usize) -> PyResult<Bound<'_, PyTuple>> {
    match item.cast_into::<PyTuple>().map_err(CastIntoError::into_inner) {
        Ok(tuple) => Ok(tuple),
        Err(item) => Ok(item.cast::<PyList>().map_err(|_| misshapen(&item, number))?.to_tuple()),
    }
}

fn misshapen(item: &Any, number: usize) -> PyErr {
    let shown = arguments::describe(item);
    ReadError::at(
        number,
        format!("a move is (source, target) or (disc, source, target), not {shown}"),
    )
    .into()
}

#[cold]
fn written(fields: &Bound<'_, PyTuple>, reading: &mut Reading, number: usize) -> PyResult<Written> {
    let reword = |error: PyErr| ReadError::at(number, error.value(fields.py()).to_string());
    let (disc, source, target) = match &fields.iter().take(4).collect::<Vec<_>>()[..] {
        [source, target] => (None, source.clone(), target.clone()),
        [disc, source, target] => (
            Some(arguments::whole(disc, "a disc").map_err(reword)?),
            source.clone(),
            target.clone(),
        ),
        _ => return Err(misshapen(fields, number)),
    };
    let [source, target] =
        [source, target].map(|peg| arguments::label(&peg, "a peg").map_err(reword));
    let disc = disc.map(|disc| i64::try_from(disc).unwrap_or(i64::MAX));
    Ok(reading.written(disc, source?, target?, number)?)
}

/// A list of moves is made of the same few numbers and labels over and over, so a move that was
/// seen lately is known by the addresses of its fields. Holding on to it keeps those from reuse.
struct Recent<'py>(Vec<Option<(Addresses, Written, Bound<'py, PyTuple>)>>);
type Addresses = (u64, u64, u64);

impl<'py> Recent<'py> {
    const BITS: u32 = 11;

    fn new() -> Self {
        Self(vec![None; 1 << Self::BITS])
    }

    #[inline]
    fn get(
        &mut self,
        fields: &Bound<'py, PyTuple>,
        read: impl FnOnce() -> PyResult<Written>,
    ) -> PyResult<Written> {
        let mut addresses = fields.iter_borrowed().map(|field| field.as_ptr().addr() as u64);
        let mut next = || addresses.next().unwrap_or(0);
        let (key, 0) = ((next(), next(), next()), next()) else { return read() };
        let hash = (key.0 ^ key.1 << 13 ^ key.2 << 26).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        match &mut self.0[(hash >> (64 - Self::BITS)) as usize] {
            Some((known, step, _)) if *known == key => Ok(*step),
            slot => Ok(slot.insert((key, read()?, fields.clone())).1),
        }
    }
}
