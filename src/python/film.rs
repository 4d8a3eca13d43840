//! `Film`, which is private: moves as `hanoilab._display` shows and saves them.

use pyo3::prelude::*;

use super::moves::PyMoves;
use super::picture::PyPicture;
use super::position::PyPosition;
use super::report::PyReport;
use crate::draw::film::Film;
use crate::draw::geometry::FULL;

#[pyclass(name = "Film", module = "hanoilab._core", frozen)]
pub struct PyFilm(Film);

#[pymethods]
impl PyFilm {
    /// The first moves, for the player.
    #[staticmethod]
    fn opening(moves: &PyMoves) -> PyResult<Self> {
        Ok(Self(Film::new(&moves.0, FULL)?))
    }

    /// All the moves, for a file.
    #[staticmethod]
    fn whole(moves: &PyMoves) -> PyResult<Self> {
        Ok(Self(Film::whole(&moves.0)?))
    }

    #[staticmethod]
    fn still(position: &PyPosition) -> Self {
        Self(Film::still(&position.0))
    }

    /// The last moves before a report's mistake.
    #[staticmethod]
    fn replay(report: &PyReport) -> PyResult<Self> {
        Ok(Self(Film::replay(&report.report)?))
    }

    /// A report's first moves, detours and all.
    #[staticmethod]
    fn run(report: &PyReport) -> PyResult<Self> {
        Ok(Self(Film::run(&report.report)?))
    }

    fn picture(&self, count: usize) -> PyPicture {
        PyPicture(self.0.scene(count))
    }

    fn frame(&self, count: usize) -> PyPicture {
        PyPicture(self.0.frame(count))
    }

    fn animated(&self, delay: f64) -> String {
        self.0.animated(delay)
    }

    fn json(&self) -> String {
        self.0.json()
    }

    fn __len__(&self) -> usize {
        self.0.moves.len()
    }
}
