//! Breadth-first search from both ends, for the puzzles that no formula covers.

use crate::model::{Disc, Move, Peg, Poll, Result, Rules, TooLarge, Unsolvable, limits};

/// A position as a number in base `pegs`, with one digit for each disc, smallest disc last.
pub type Code = u32;

/// All the positions of so many discs on so many pegs.
pub struct Space {
    pegs: Code,
    /// What each disc's digit is worth.
    weights: Vec<Code>,
    pub size: usize,
}

impl Space {
    pub fn new(pegs: usize, discs: usize) -> Result<Self> {
        if discs > limits::SEARCH_POSITIONS.ilog(pegs) as usize {
            return Err(TooLarge::Search { pegs, discs }.into());
        }
        let pegs = Code::from(Peg::at(pegs).0);
        let weights: Vec<Code> = (0..).take(discs).map(|disc| pegs.pow(disc)).collect();
        let size = weights.last().map_or(1, |weight| weight * pegs) as usize;
        Ok(Self { pegs, weights, size })
    }

    pub fn code(&self, places: &[Peg]) -> Code {
        places.iter().zip(&self.weights).map(|(peg, weight)| Code::from(peg.0) * weight).sum()
    }

    pub fn places(&self, mut code: Code) -> impl Iterator<Item = Peg> {
        self.weights.iter().map(move |_| {
            let digit = code % self.pegs;
            code /= self.pegs;
            Peg::at(digit as usize)
        })
    }

    fn after(&self, code: Code, disc: usize, source: Peg, target: Peg) -> Code {
        code - Code::from(source.0) * self.weights[disc] + Code::from(target.0) * self.weights[disc]
    }
}

/// The positions around one origin, spreading by one move at a time.
pub struct Wave {
    rules: Rules,
    origin: Code,
    /// One bit for each position. Zeroed memory costs nothing until it is touched.
    seen: Vec<u64>,
    visited: usize,
    /// The positions that are farthest from the origin so far.
    pub front: Vec<Code>,
}

impl Wave {
    pub fn new(space: &Space, rules: Rules, origin: &[Peg]) -> Self {
        let origin = space.code(origin);
        let mut seen = vec![0; space.size.div_ceil(64)];
        seen[origin as usize / 64] = 1 << (origin % 64);
        Self { rules, origin, seen, visited: 0, front: vec![origin] }
    }

    fn has_seen(&self, code: Code) -> bool {
        self.seen[code as usize / 64] >> (code % 64) & 1 == 1
    }

    /// Spreads by one move. `reached(position, disc, source)` is told of each new position and the
    /// move into it; if it answers true, the wave stops and that position is returned.
    pub fn spread(
        &mut self,
        space: &Space,
        poll: Poll,
        mut reached: impl FnMut(Code, usize, Peg) -> bool,
    ) -> Result<Option<Code>> {
        let mut found = None;
        for code in std::mem::take(&mut self.front) {
            self.visited += 1;
            if self.visited.is_multiple_of(1 << 17) {
                poll()?;
            }
            self.rules.each_move(space.places(code), |disc, source, target| {
                let next = space.after(code, disc, source, target);
                let (word, bit) = (&mut self.seen[next as usize / 64], 1 << (next % 64));
                if *word & bit == 0 && found.is_none() {
                    *word |= bit;
                    self.front.push(next);
                    found = reached(next, disc, source).then_some(next);
                }
            });
            if found.is_some() {
                break;
            }
        }
        Ok(found)
    }
}

/// For each position, the move by which a wave first reached it: `disc * pegs + source`.
/// Within the search limit that is always below 256.
struct Trail(Vec<u8>);

impl Trail {
    #[expect(clippy::cast_possible_truncation)]
    fn entry(space: &Space, disc: usize, source: Peg) -> u8 {
        (disc * space.pegs as usize + source.index()) as u8
    }

    /// The moves that lead from `code` back to the origin, given the entry for `code` itself.
    fn back(&self, space: &Space, mut code: Code, mut entry: u8, origin: Code) -> Vec<Move> {
        let mut moves = Vec::new();
        while code != origin {
            let pegs = space.pegs as usize;
            let (disc, before) = (usize::from(entry) / pegs, Peg::at(usize::from(entry) % pegs));
            let now = Peg::at((code / space.weights[disc]) as usize % pegs);
            moves.push(Move::new(Disc::at(disc), now, before));
            code = space.after(code, disc, now, before);
            entry = self.0[code as usize];
        }
        moves
    }
}

pub fn shortest(
    pegs: usize,
    rules: &Rules,
    start: &[Peg],
    goal: &[Peg],
    poll: Poll,
) -> Result<Vec<Move>> {
    let space = Space::new(pegs, start.len())?;
    let mut waves =
        [Wave::new(&space, rules.clone(), start), Wave::new(&space, rules.reversed(), goal)];
    let mut trail = Trail(vec![0; space.size]);
    // The waves share the trail, since they stop at the first position that both have seen.
    let mut entries = [0; 2];
    let meeting = loop {
        let side = usize::from(waves[1].front.len() < waves[0].front.len());
        let [forward, backward] = &mut waves;
        let (wave, other) = if side == 0 { (forward, backward) } else { (backward, forward) };
        if wave.front.is_empty() {
            return Err(Unsolvable::Blocked.into());
        }
        let met = wave.spread(&space, poll, |code, disc, source| {
            entries[side] = Trail::entry(&space, disc, source);
            let met = other.has_seen(code);
            if met {
                entries[1 - side] = trail.0[code as usize];
            }
            trail.0[code as usize] = entries[side];
            met
        })?;
        if let Some(meeting) = met {
            break meeting;
        }
    };
    let [to_start, to_goal] =
        [0, 1].map(|side| trail.back(&space, meeting, entries[side], waves[side].origin));
    Ok(to_start.into_iter().rev().map(Move::reversed).chain(to_goal).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Error;
    use crate::solve::solution::tests::{fingerprint, puzzle, solved, spelled};

    #[test]
    fn every_trail_entry_within_the_limit_fits_a_byte() {
        for pegs in 3..=limits::PEGS {
            let most = (1..99).take_while(|&discs| Space::new(pegs, discs).is_ok()).last().unwrap();
            assert!(
                most * pegs <= 256
                    && Space::new(pegs, most).unwrap().size * pegs > limits::SEARCH_POSITIONS
            );
        }
    }

    #[test]
    fn a_long_search_can_be_interrupted() {
        let result = shortest(4, &Rules::classic(4), &[Peg(0); 13], &[Peg(3); 13], &mut || {
            Err(Error::Interrupted)
        });
        assert!(matches!(result, Err(Error::Interrupted)));
    }

    #[test]
    fn a_short_search_never_polls() {
        let poll = &mut || Err(Error::Interrupted);
        assert!(shortest(4, &Rules::classic(4), &[Peg(0); 5], &[Peg(3); 5], poll).is_ok());
    }

    #[test]
    fn the_choice_among_shortest_solutions_never_changes() {
        let moves = |pegs, rules, start, goal| solved(&puzzle(pegs, rules, start, goal));
        let short = moves(4, "classic", "BAAA", "DDDD");
        assert_eq!(spelled(&short), "2AC 1BC 3AB 4AD 3BD 1CA 2CD 1AD");
        let longer = [
            moves(4, "classic", "ABCDA", "DCABB"),
            moves(5, "adjacent", "AAAA", "EEEE"),
            moves(4, "cyclic", "AAAA", "CCCC"),
        ];
        assert_eq!(
            longer.map(|moves| fingerprint(moves.iter())),
            [1_209_084_094, 2_530_005_592, 1_384_225_092]
        );
    }

    #[test]
    fn a_wave_reaches_each_position_once() {
        let space = Space::new(4, 4).unwrap();
        let mut wave = Wave::new(&space, Rules::classic(4), &[1, 3, 0, 2].map(Peg));
        let mut reached = Vec::new();
        while !wave.front.is_empty() {
            reached.extend_from_slice(&wave.front);
            wave.spread(&space, &mut || Ok(()), |_, _, _| false).unwrap();
        }
        reached.sort_unstable();
        assert!(reached.into_iter().eq(0..256));
    }
}
