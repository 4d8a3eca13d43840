//! The shortest way between any two positions on three connected pegs.
//!
//! The largest disc that is not yet home goes there directly, or by way of the third peg. Before
//! each of its moves, the smaller discs must gather on the one peg that the move leaves alone.
//! So all we ever ask of the smaller discs is to get from the start or a tower to the goal or a
//! tower: 16 tasks. We solve all 16 for one disc, then for two, and so on up.

use num_bigint::BigUint;

use super::plan::{PartId, Plan};
use crate::model::{Disc, Move, Peg, Rules};

/// How the small discs lie as a task begins or ends: as a tower on peg 0, 1 or 2, or [`AS_GIVEN`].
pub type End = usize;
/// As in the puzzle's start when a task begins, and as in its goal when a task ends.
pub const AS_GIVEN: End = 3;
/// The shortest solution of each task, as `tasks[from][to]`.
pub type Tasks = [[PartId; 4]; 4];

pub fn plan(rules: &Rules, start: &[Peg], goal: &[Peg]) -> Plan {
    let (mut plan, levels) = table(rules, start, goal);
    plan.join(vec![levels[start.len()][AS_GIVEN][AS_GIVEN]]);
    plan
}

/// The tasks for 0, 1, 2, ... discs.
pub fn table(rules: &Rules, start: &[Peg], goal: &[Peg]) -> (Plan, Vec<Tasks>) {
    let mut plan = Plan::new();
    let mut levels = vec![[[Plan::NOTHING; 4]; 4]];
    for index in 0..start.len() {
        let smaller = levels[index];
        levels.push(std::array::from_fn(|from| {
            std::array::from_fn(|to| {
                let routes = routes(rules, peg_at(from, start[index]), peg_at(to, goal[index]));
                // Of two equally short routes the first, direct one wins. Pickles rely on that.
                let best = routes.min_by_key(|route| route.cost(&plan, &smaller, from, to));
                best.map_or(Plan::NOTHING, |route| {
                    route.add_to(&mut plan, &smaller, Disc::at(index), from, to)
                })
            })
        }));
    }
    (plan, levels)
}

/// The peg of a disc at one end of a task.
pub fn peg_at(end: End, given: Peg) -> Peg {
    if end == AS_GIVEN { given } else { Peg::at(end) }
}

/// The largest disc's own moves: none, one or two.
pub struct Route {
    pegs: [Peg; 3],
    hops: usize,
}

/// Every route that the rules allow and that could be the shortest.
pub fn routes(rules: &Rules, source: Peg, target: Peg) -> impl Iterator<Item = Route> {
    let direct = Route { pegs: [source, target, target], hops: usize::from(source != target) };
    let around = (source != target)
        .then(|| Route { pegs: [source, third(source, target), target], hops: 2 });
    [direct].into_iter().chain(around).filter(|route| route.hops().all(|(a, b)| rules.allow(a, b)))
}

fn third(a: Peg, b: Peg) -> Peg {
    Peg(3 - a.0 - b.0)
}

impl Route {
    fn hops(&self) -> impl Iterator<Item = (Peg, Peg)> {
        self.pegs.windows(2).take(self.hops).map(|pair| (pair[0], pair[1]))
    }

    /// Where the smaller discs must be for each hop, and where they finish.
    pub fn stops(&self, to: End) -> impl Iterator<Item = End> {
        self.hops().map(|(a, b)| third(a, b).index()).chain([to])
    }

    /// The smaller discs' tasks: one before each hop, and one after the last.
    fn tasks(&self, smaller: &Tasks, mut from: End, to: End) -> impl Iterator<Item = PartId> {
        self.stops(to).map(move |stop| smaller[std::mem::replace(&mut from, stop)][stop])
    }

    pub fn cost(&self, plan: &Plan, smaller: &Tasks, from: End, to: End) -> BigUint {
        let small_moves: BigUint =
            self.tasks(smaller, from, to).map(|task| plan.length_of(task)).sum();
        small_moves + self.hops
    }

    fn add_to(&self, plan: &mut Plan, smaller: &Tasks, disc: Disc, from: End, to: End) -> PartId {
        if self.hops == 0 {
            return smaller[from][to];
        }
        let mut hops = self.hops();
        let mut pieces = Vec::with_capacity(5);
        for task in self.tasks(smaller, from, to) {
            pieces.push(task);
            pieces.extend(hops.next().map(|(a, b)| plan.add_moves(vec![Move::new(disc, a, b)])));
        }
        plan.join(pieces)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::solution::tests::{
        all_positions, all_rules, fingerprint, puzzle, solved, spelled,
    };

    #[test]
    fn the_largest_disc_moves_twice_where_that_is_shorter() {
        let moves = solved(&puzzle(3, "classic", "CCA", "AAC"));
        assert_eq!(spelled(&moves), "3AB 1CB 2CA 1BA 3BC");
    }

    #[test]
    fn of_two_equally_short_routes_the_direct_one_wins() {
        // Just as short: 2AB 1CA 2BC.
        assert_eq!(spelled(&solved(&puzzle(3, "classic", "CA", "AC"))), "1CB 2AC 1BA");
    }

    #[test]
    fn the_choice_among_shortest_solutions_never_changes() {
        let positions = all_positions(3);
        let mut moves = Vec::new();
        for rules in all_rules().filter(Rules::are_connected) {
            for (start, goal) in
                positions.iter().flat_map(|a| positions.iter().map(move |b| (a, b))).step_by(5)
            {
                let plan = plan(&rules, start.places(), goal.places());
                moves.extend(plan.block(plan.locate(&BigUint::ZERO).0));
            }
        }
        assert_eq!(fingerprint(moves), 1_378_382_994);
    }
}
