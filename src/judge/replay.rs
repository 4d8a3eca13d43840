//! Playing the moves that were read, up to the first that is illegal.

use super::read::boards::difference;
use super::{Reading, Written, labels};
use crate::model::{IllegalMove, Move, Peg, Poll, Position, Puzzle, ReadError, Result, Size};

pub struct Replay {
    pub moves: Vec<Move>,
    pub position: Position,
    pub error: Option<Box<IllegalMove>>,
}

/// How the written moves are to be understood.
#[derive(Clone, Copy)]
struct Key<'a> {
    puzzle: &'a Puzzle,
    pegs: &'a [Peg],
    is_from_zero: bool,
    is_swapped: bool,
}

impl Replay {
    /// Takes the moves out of `reading`, and adds to its notes.
    pub fn of(
        reading: &mut Reading,
        puzzle: &Puzzle,
        may_translate: bool,
        poll: Poll,
    ) -> Result<Self> {
        let pegs = labels::resolve(reading, puzzle.pegs(), may_translate)?;
        let is_from_zero = begin_at_start(reading, puzzle, &pegs)?
            || reading.moves.iter().take(1 << 12).any(|step| step.disc() == Some(0));
        let mut note = |text: &str| reading.notes.push(text.into());
        if is_from_zero {
            note("The discs are numbered from 0; here the smallest is called disc 1.");
        }
        let mut key = Key { puzzle, pegs: &pegs, is_from_zero, is_swapped: false };
        let head = &reading.moves[..reading.moves.len().min(1 << 12)];
        let [plain, swapped] =
            [false, true].map(|is_swapped| Key { is_swapped, ..key }.play(head.to_vec(), poll));
        let (plain, swapped) = (plain?, swapped?);
        let solves = swapped.error.is_none() && swapped.position == *puzzle.goal();
        let is_better = swapped.moves.len() > plain.moves.len() + 1;
        if plain.error.is_some() && is_better && reading.direction_is_guessed {
            note(
                "The wording does not say which peg is the source; the moves show that it comes second.",
            );
            key.is_swapped = true;
        } else if plain.error.is_some() && solves {
            note(
                "With the source and the target swapped in every move, they would solve the puzzle.",
            );
        }
        key.play(std::mem::take(&mut reading.moves), poll)
    }
}

impl Key<'_> {
    fn play(self, written: Vec<Written>, poll: Poll) -> Result<Replay> {
        let (mut position, mut error, mut polled) = (self.puzzle.start().clone(), None, Ok(()));
        let play = |(index, step): (usize, Written)| {
            if index % (1 << 16) == (1 << 16) - 1 {
                polled = poll();
                polled.as_ref().ok()?;
            }
            let disc = step.disc().map(|disc| Size::from(disc) + Size::from(self.is_from_zero));
            let [a, b] = [step.source, step.target].map(|peg| self.pegs[usize::from(peg)]);
            let (source, target) = if self.is_swapped { (b, a) } else { (a, b) };
            let checked = self.puzzle.check(&position, disc, source, target);
            // Made anew, as copying the checked move out of its `Result` stalls the processor.
            let step =
                Move::new(checked.map_err(|why| error = Some(why)).ok()?.disc, source, target);
            position.apply(step);
            Some(step)
        };
        // A `Move` is as large as a `Written`, so this reuses the memory of the list.
        let moves = written.into_iter().enumerate().map_while(play).collect();
        polled.map(|()| Replay { moves, position, error })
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
