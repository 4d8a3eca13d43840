//! Random puzzles, of a given length if wanted.
//!
//! A seed must give the same puzzle in every release, so the order of the draws here is fixed.

use num_bigint::BigUint;
use num_traits::Zero;

use super::search::{Space, Wave};
use super::solve;
use super::three_pegs::{self, AS_GIVEN, End};
use crate::model::{Error, Peg, Poll, Position, Puzzle, PuzzleError, Result, Rules, Unsolvable};

/// Draws a whole number below the one given.
type Draw<'a> = &'a mut dyn FnMut(usize) -> usize;

/// A start for the goal, or else the greatest length that the goal allows.
type Found = std::result::Result<Vec<Peg>, BigUint>;

/// A solvable, unsolved puzzle with the discs, pegs and rules of `like`, and its goal if `keep_goal`.
pub fn scramble(
    like: &Puzzle,
    keep_goal: bool,
    length: Option<&BigUint>,
    draw: Draw,
    poll: Poll,
) -> Result<Puzzle> {
    let (discs, pegs, rules) = (like.discs(), like.pegs().count(), like.rules());
    if discs == 0 {
        return Err(PuzzleError::NoDiscs.into());
    }
    if pegs > 3 {
        Space::new(pegs, discs)?; // nobody could be given its solution, or a hint
    }
    if let Some(length) = length
        && let Some(puzzle) = by_luck(like, keep_goal, length, draw, poll)?
    {
        return Ok(puzzle);
    }
    let mut longest = BigUint::zero();
    let attempts = if keep_goal { vec![(0, Peg(0))] } else { attempts(discs, pegs) };
    for (gathered, peg) in attempts {
        poll()?;
        let mut goal = like.goal().places().to_vec();
        if !keep_goal {
            goal = anywhere(discs, pegs, draw);
            goal[discs - gathered..].fill(peg);
        }
        let found = match length {
            None if rules.are_connected() => Ok(anywhere_but(&goal, pegs, draw)),
            Some(length) if pegs == 3 && rules.are_connected() => {
                match by_table(rules, &goal, length, draw) {
                    // Under lopsided rules, a few starts are farther from a goal than any tower.
                    Err(_) if keep_goal && discs <= 12 => {
                        by_search(pegs, rules, &goal, Some(length), draw, poll)?
                    }
                    found => found,
                }
            }
            _ => by_search(pegs, rules, &goal, length, draw, poll)?,
        };
        match found {
            Ok(start) => {
                let position = |places| Position::with_places(like.goal(), places);
                return Puzzle::new(rules.clone(), position(start), position(goal));
            }
            Err(reach) => longest = longest.max(reach),
        }
    }
    Err(match length {
        Some(length) if !longest.is_zero() => {
            PuzzleError::NoSuchLength { length: length.clone(), longest }.into()
        }
        _ => Unsolvable::NothingToScramble.into(),
    })
}

/// Draws whole puzzles until one has the length, so that each is as likely as any other. That
/// matters where there are few, as two students might get the same, and only there is it quick.
fn by_luck(
    like: &Puzzle,
    keep_goal: bool,
    length: &BigUint,
    draw: Draw,
    poll: Poll,
) -> Result<Option<Puzzle>> {
    let (discs, pegs) = (like.discs(), like.pegs().count());
    let positions = Space::new(pegs, discs).map_or(usize::MAX, |space| space.size);
    let tries = if positions <= 4096 && !length.is_zero() { (4 * positions).min(4096) } else { 0 };
    for _ in 0..tries {
        let mut position = || like.goal().with_places(anywhere(discs, pegs, draw));
        let (start, goal) = (position(), if keep_goal { like.goal().clone() } else { position() });
        let puzzle = Puzzle::new(like.rules().clone(), start, goal)?;
        match solve(&puzzle, poll) {
            Ok(solution) if solution.plan.length() == length => return Ok(Some(puzzle)),
            Ok(_) | Err(Error::Unsolvable(_)) => poll()?,
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}

/// For each goal to try, how many of the largest discs it gathers on which peg. The first goals are
/// wholly random. The later ones are more and more like towers, which the longest puzzles end on.
fn attempts(discs: usize, pegs: usize) -> Vec<(usize, Peg)> {
    let positions = (0..discs).fold(1_usize, |product, _| product.saturating_mul(pegs));
    let random = ((1 << 22) / positions).clamp(1, 32);
    let growing = (0..discs.ilog2()).map(|power| 2 << power).filter(|&gathered| gathered < discs);
    let gathered = growing
        .chain([discs])
        .flat_map(|gathered| (0..pegs).map(move |peg| (gathered, Peg::at(peg))));
    std::iter::repeat_n((0, Peg(0)), random).chain(gathered).collect()
}

fn anywhere(discs: usize, pegs: usize, draw: Draw) -> Vec<Peg> {
    (0..discs).map(|_| Peg::at(draw(pegs))).collect()
}

fn anywhere_but(goal: &[Peg], pegs: usize, draw: Draw) -> Vec<Peg> {
    let mut start = anywhere(goal.len(), pegs, draw);
    if start == goal {
        start[0] = Peg::at((goal[0].index() + 1 + draw(pegs - 1)) % pegs);
    }
    start
}

/// Spreads backwards from the goal, and picks a position `length` moves away, or any other.
fn by_search(
    pegs: usize,
    rules: &Rules,
    goal: &[Peg],
    length: Option<&BigUint>,
    draw: Draw,
    poll: Poll,
) -> Result<Found> {
    let space = Space::new(pegs, goal.len())?;
    let mut wave = Wave::new(&space, rules.reversed(), goal);
    let (mut depth, mut reached, mut choice) = (BigUint::zero(), 0, None);
    loop {
        wave.spread(&space, poll, |_, _, _| false)?;
        if wave.front.is_empty() {
            return Ok(choice.map(|code| space.places(code).collect()).ok_or(depth));
        }
        depth += 1_u8;
        reached += wave.front.len();
        match length {
            // Each position reached so far stays equally likely.
            None => choice = wave.front.get(draw(reached)).copied().or(choice),
            Some(length) if *length == depth => {
                return Ok(Ok(space.places(wave.front[draw(wave.front.len())]).collect()));
            }
            Some(_) => {}
        }
    }
}

/// Places the discs from the largest down, each on a random peg that keeps `length` within reach.
///
/// It is within reach if some way of laying out the smaller discs gives a puzzle at least that
/// long, and another gives one at most that long. Moving them from the first layout to the second
/// shortens the puzzle by at most one at a time, so no length between is skipped. The layouts tried
/// are the three towers and the goal.
fn by_table(rules: &Rules, goal: &[Peg], length: &BigUint, draw: Draw) -> Found {
    let (plan, levels) = three_pegs::table(rules, goal, goal);
    // The ways to finish: once the discs not yet placed have reached `End`, so many moves remain.
    let mut endings: Vec<(End, BigUint)> = vec![(AS_GIVEN, BigUint::zero())];
    let mut start = goal.to_vec();
    for (index, smaller) in levels[..goal.len()].iter().enumerate().rev() {
        let mut longest = BigUint::zero();
        let mut choices = Vec::new();
        for peg in (0..3).map(Peg) {
            let mut next: Vec<(End, BigUint)> = Vec::new();
            for (to, rest) in &endings {
                for route in three_pegs::routes(rules, peg, three_pegs::peg_at(*to, goal[index])) {
                    let stop = route.stops(*to).next().unwrap_or(*to);
                    next.push((stop, route.cost(&plan, smaller, stop, *to) + rest));
                }
            }
            next.sort();
            next.dedup_by_key(|(stop, _)| *stop);
            let shortest_from = |tasks: &[_; 4]| {
                next.iter().map(|(stop, rest)| plan.length_of(tasks[*stop]) + rest).min()
            };
            let lengths: Vec<BigUint> = smaller.iter().filter_map(shortest_from).collect();
            if !length.is_zero()
                && lengths.iter().any(|low| low <= length)
                && lengths.iter().any(|high| high >= length)
            {
                choices.push((peg, next));
            }
            longest = lengths.into_iter().fold(longest, Ord::max);
        }
        if choices.is_empty() {
            return Err(longest);
        }
        (start[index], endings) = choices.swap_remove(draw(choices.len()));
    }
    Ok(start)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::solution::tests::{all_rules, solved, towers};

    fn counter() -> impl FnMut(usize) -> usize {
        let mut state = 1_usize;
        move |below| {
            state = state * 75 % 65_537;
            state % below
        }
    }

    #[test]
    fn every_length_that_a_goal_allows_is_found_and_no_other() {
        let (space, board, draw) =
            (Space::new(3, 3).unwrap(), towers(3, 3, "classic").start().clone(), &mut counter());
        for rules in all_rules().filter(Rules::are_connected) {
            for goal in (0..27).map(|code| board.with_places(space.places(code).collect())) {
                let like = Puzzle::new(rules.clone(), board.clone(), goal.clone()).unwrap();
                for length in (0..=27_u8).map(BigUint::from) {
                    let exists =
                        by_search(3, &rules, goal.places(), Some(&length), draw, &mut || Ok(()))
                            .unwrap()
                            .is_ok();
                    let puzzle = scramble(&like, true, Some(&length), draw, &mut || Ok(())).ok();
                    assert_eq!(
                        puzzle.map(|puzzle| solved(&puzzle).length().clone()),
                        exists.then(|| length.clone())
                    );
                    if rules.name().is_some() {
                        assert_eq!(by_table(&rules, goal.places(), &length, draw).is_ok(), exists);
                    }
                }
            }
        }
    }

    #[test]
    fn a_scrambled_puzzle_is_solvable_and_unsolved_under_any_rules() {
        let (like, draw) = (towers(2, 3, "classic"), &mut counter());
        for rules in all_rules().skip(1) {
            let like = Puzzle::new(rules, like.start().clone(), like.goal().clone()).unwrap();
            for _ in 0..20 {
                assert!(
                    !solved(&scramble(&like, false, None, draw, &mut || Ok(())).unwrap())
                        .length()
                        .is_zero()
                );
            }
        }
    }
}
