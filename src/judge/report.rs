//! Replaying moves, and the verdict on them.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::read::boards::difference;
use super::{Reading, Written, labels};
use crate::model::{
    Error, IllegalMove, Move, Peg, Poll, Position, Puzzle, ReadError, Result, Size,
};
use crate::solve::{Method, Moves, Solution, distance, solve};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Optimal,
    Wasteful,
    Incomplete,
    Illegal,
}

#[derive(Debug)]
pub struct Report {
    pub verdict: Verdict,
    /// The legal moves, and the position after them.
    pub moves: Moves,
    pub position: Position,
    pub error: Option<Box<IllegalMove>>,
    pub shortest: Option<BigUint>,
    pub is_shortest_proven: bool,
    /// The fewest moves from `position` to the goal.
    pub left: Option<BigUint>,
    pub first_detour: Option<usize>,
    /// The line of each of the first moves, legal or not.
    pub lines: Vec<usize>,
    pub notes: Vec<String>,
}

struct Replay {
    moves: Vec<Move>,
    position: Position,
    error: Option<Box<IllegalMove>>,
}

impl Report {
    pub fn new(
        mut reading: Reading,
        puzzle: &Puzzle,
        may_translate: bool,
        poll: Poll,
    ) -> Result<Self> {
        let Replay { moves, position, error } =
            Replay::of(&mut reading, puzzle, may_translate, poll)?;
        let Reading { lines, mut notes, .. } = reading;
        let best = known(solve(puzzle, poll), "The shortest solution is unknown", &mut notes)?
            .map(Moves::from);
        let shortest = best.as_ref().map(|best| best.length().clone());
        // Where the shortest is unknown, moving one disc twice running is the waste that can be shown.
        let dawdles = |pair: &[Move]| {
            pair[0].disc == pair[1].disc
                && (pair[0].source == pair[1].target
                    || puzzle.rules().allow(pair[0].source, pair[1].target))
        };
        let is_long = shortest.as_ref().map_or_else(
            || moves.windows(2).any(dawdles),
            |shortest| *shortest < moves.len().into(),
        );
        let verdict = match (&error, position == *puzzle.goal()) {
            (Some(_), _) => Verdict::Illegal,
            (None, false) => Verdict::Incomplete,
            (None, true) if is_long => Verdict::Wasteful,
            (None, true) => Verdict::Optimal,
        };
        let moves = Moves::from(Solution::listed(puzzle.clone(), Method::Given, moves));
        let (mut left, mut first_detour) = (None, None);
        if let Some(best) = best.as_ref().filter(|_| verdict != Verdict::Optimal) {
            let unknown = "Where the first detour is and how many moves are left is unknown";
            (left, first_detour) =
                known(progress(&moves, best, poll), unknown, &mut notes)?.unwrap_or_default();
        }
        let is_shortest_proven = best.is_some_and(|best| best.solution().is_proven_optimal());
        Ok(Self {
            verdict,
            moves,
            position,
            error,
            shortest,
            is_shortest_proven,
            left,
            first_detour,
            lines,
            notes,
        })
    }

    /// Whether an illegal move is among those read so far, so that there is no need to read on.
    pub fn is_settled(reading: &Reading, puzzle: &Puzzle, may_translate: bool) -> bool {
        Replay::of(&mut reading.clone(), puzzle, may_translate, &mut || Ok(()))
            .is_ok_and(|replay| replay.error.is_some())
    }
}

/// What the solvers cannot tell becomes a note.
fn known<T>(result: Result<T>, unknown: &str, notes: &mut Vec<String>) -> Result<Option<T>> {
    match result {
        Ok(value) => return Ok(Some(value)),
        Err(Error::TooLarge(_)) => {
            notes.push(format!("{unknown}: that would take a search past the limit."));
        }
        Err(Error::Unsolvable(why)) => notes.push(format!("Whatever the moves, {why}.")),
        Err(error) => return Err(error),
    }
    Ok(None)
}

/// The moves left at the end, and the first move that did not bring the goal closer.
fn progress(moves: &Moves, best: &Moves, poll: Poll) -> Result<(Option<BigUint>, Option<usize>)> {
    let mut left_after = |count: usize| {
        let position = moves.position_after(&count.into())?;
        if best.position_after(&count.into()).is_ok_and(|on_course| on_course == position) {
            return Ok(Some(best.length() - count));
        }
        match distance(moves.puzzle(), &position, poll) {
            Err(Error::Unsolvable(_)) => Ok(None),
            left => left.map(Some),
        }
    };
    // Moves made plus moves left never falls, so bisection finds where it first rises.
    let is_on_course = |count: usize, left: &Option<BigUint>| {
        left.as_ref().is_some_and(|left| left + count <= *best.length())
    };
    let (mut good, mut bad) = (0, moves.length().to_usize().unwrap_or(0));
    let left = left_after(bad)?;
    if is_on_course(bad, &left) {
        return Ok((left, None));
    }
    while good + 1 < bad {
        let middle = good.midpoint(bad);
        if is_on_course(middle, &left_after(middle)?) { good = middle } else { bad = middle }
    }
    Ok((left, Some(good)))
}

impl Replay {
    fn of(reading: &mut Reading, puzzle: &Puzzle, may_translate: bool, poll: Poll) -> Result<Self> {
        let pegs = labels::resolve(reading, puzzle.pegs(), may_translate)?;
        let from_zero = begin_at_start(reading, puzzle, &pegs)?
            || reading.moves.iter().take(1 << 12).any(|step| step.disc() == Some(0));
        if from_zero {
            reading
                .notes
                .push("The discs are numbered from 0; here the smallest is called disc 1.".into());
        }
        let mut play = |backwards: bool| -> Result<Self> {
            let (mut position, mut moves) =
                (puzzle.start().clone(), Vec::with_capacity(reading.moves.len()));
            for chunk in reading.moves.chunks(1 << 16) {
                for step in chunk {
                    let disc = step.disc().map(|disc| Size::from(disc) + Size::from(from_zero));
                    let (source, target) = if backwards {
                        (step.target, step.source)
                    } else {
                        (step.source, step.target)
                    };
                    match puzzle.check(
                        &position,
                        disc,
                        pegs[usize::from(source)],
                        pegs[usize::from(target)],
                    ) {
                        Ok(step) => {
                            position.apply(step);
                            moves.push(step);
                        }
                        Err(error) => return Ok(Self { moves, position, error: Some(error) }),
                    }
                }
                poll()?;
            }
            Ok(Self { moves, position, error: None })
        };
        let replay = play(false)?;
        if replay.error.is_none() {
            return Ok(replay);
        }
        let swapped = play(true)?;
        let solves = swapped.error.is_none() && swapped.position == *puzzle.goal();
        if reading.direction_is_guessed && (solves || swapped.moves.len() > replay.moves.len() + 1)
        {
            reading.notes.push("The wording does not say which peg is the source; the moves show that it comes second.".into());
            return Ok(swapped);
        } else if solves {
            reading.notes.push("With the source and the target swapped in every move, these moves would solve the puzzle.".into());
        }
        Ok(replay)
    }
}

/// Boards may leave out the start, so the first one is the start or one move from it.
/// Tells whether the boards number their discs from 0.
fn begin_at_start(reading: &mut Reading, puzzle: &Puzzle, pegs: &[Peg]) -> Result<bool> {
    let Some((board, line)) = reading.first_board.take() else { return Ok(false) };
    let from_zero = board.iter().flatten().any(|&disc| disc == 0);
    let towers = puzzle.start().towers();
    let start: Vec<Vec<i64>> = pegs
        .iter()
        .map(|peg| {
            towers[peg.index()].iter().map(|&disc| i64::from(disc) - i64::from(from_zero)).collect()
        })
        .collect();
    let discs = board.iter().flatten().count();
    let advice = if discs == puzzle.discs() {
        "pass start= to begin there".into()
    } else {
        format!("it has {discs} discs, not {}", puzzle.discs())
    };
    let refuse =
        || ReadError::at(line, format!("the first board is not the puzzle's start; {advice}"));
    if let Some((disc, source, target)) = difference(&start, &board).map_err(|_| refuse())? {
        reading.moves.insert(0, Written::new(Some(disc), source, target).ok_or_else(refuse)?);
        reading.lines.insert(0, line);
    }
    Ok(from_zero)
}
