//! Moves in motion: what the player is handed, and the frames of animated files.

use num_bigint::{BigInt, BigUint};
use serde_json::json;

use super::geometry::{FULL, Geometry, Scale};
use super::scene::{Ink, Point, Role, Scene, Shape, real};
use super::{svg, text};
use crate::judge::{Report, Verdict};
use crate::model::words::{self, join};
use crate::model::{Disc, Move, Peg, Position, Result, TooLarge, limits};
use crate::solve::Moves;

pub struct Film {
    pub geometry: Geometry,
    pub start: Position,
    /// As many of the first moves as a player holds.
    pub moves: Vec<Move>,
    /// The move that would come next, and is a mistake. An empty peg has no disc to mark.
    pub mistake: Option<(Option<Disc>, Peg, Peg)>,
    /// How many moves of the whole solution come before these, and how many it has.
    skipped: BigInt,
    total: BigUint,
}

impl Film {
    pub fn new(moves: &Moves, scale: Scale) -> Result<Self> {
        let start = moves.position_after(&BigUint::ZERO)?;
        Ok(Self {
            geometry: Geometry::of(&start, scale),
            start,
            moves: moves.iter().take(limits::PLAYER_MOVES).collect(),
            mistake: None,
            skipped: moves.first().clone(),
            total: moves.whole().length().clone(),
        })
    }

    /// No moves yet: the board of a game.
    pub fn still(position: &Position) -> Self {
        let (geometry, start) = (Geometry::of(position, FULL), position.clone());
        Self {
            geometry,
            start,
            moves: Vec::new(),
            mistake: None,
            skipped: BigInt::ZERO,
            total: BigUint::ZERO,
        }
    }

    /// A film that is to be a file, and so must be whole.
    pub fn whole(moves: &Moves) -> Result<Self> {
        if *moves.length() >= limits::FRAMES.into() {
            return Err(TooLarge::Animation(moves.length().clone()).into());
        }
        Self::new(moves, FULL)
    }

    /// The last moves before the mistake that a report is about, or before its end.
    pub fn replay(report: &Report) -> Result<Self> {
        let detour = report.first_detour.filter(|_| report.verdict == Verdict::Wasteful);
        let end = detour.map_or_else(|| report.moves.length().clone(), BigUint::from);
        let begin = &end - end.clone().min(limits::PLAYER_MOVES.into());
        let film = Self::new(&report.moves.between(&begin, &end), FULL)?;
        let detour = report.moves.get(&end).map(|step| (Some(step.disc), step.source, step.target));
        Ok(Self {
            mistake: detour.or_else(|| illegal_move(report)),
            total: attempted(report),
            ..film
        })
    }

    /// The first moves of a report, detours and all.
    pub fn run(report: &Report) -> Result<Self> {
        Ok(Self {
            mistake: illegal_move(report),
            total: attempted(report),
            ..Self::new(&report.moves, FULL)?
        })
    }

    /// The number, in the whole solution, of the last of our first `count` moves.
    pub fn number(&self, count: usize) -> String {
        words::number(&self.skipped + count)
    }

    pub fn spell(&self, step: Move) -> String {
        let pegs = self.start.pegs();
        format!("disc {} from {} to {}", step.disc, pegs[step.source], pegs[step.target])
    }

    fn position_after(&self, count: usize) -> Position {
        let mut position = self.start.clone();
        self.moves.iter().take(count).for_each(|&step| position.apply(step));
        position
    }

    /// Each move, with the points at which its disc takes off and lands.
    fn flights(&self) -> impl Iterator<Item = (Move, Point, Point)> {
        self.moves.iter().scan(self.start.clone(), |position, &step| {
            let from = self.geometry.places(position)[step.disc.index()];
            position.apply(step);
            Some((step, from, self.geometry.places(position)[step.disc.index()]))
        })
    }

    /// The board after `count` moves, with discs that the player can find and move.
    pub fn scene(&self, count: usize) -> Scene {
        let (geometry, position) = (&self.geometry, self.position_after(count));
        let mut shapes = geometry.furniture(Some(position.pegs()));
        shapes.extend(geometry.discs(&position, |disc| Some(Role::Disc(disc.number()))));
        if let Some((disc, source, target)) = self.mistake {
            let places = geometry.places(&self.position_after(self.moves.len()));
            let ring = disc.map(|disc| geometry.ring(disc, places[disc.index()], Ink::Alarm));
            let mark =
                ring.into_iter().chain([geometry.arrow(source, target, Ink::Alarm)]).collect();
            shapes.push(Shape::Group { at: (0.0, 0.0), shapes: mark, role: Role::Mark });
        }
        Scene::new(geometry.size(), 1.0, shapes, text::describe(&position))
    }

    /// All that the player needs, so that it knows no rule: each disc's peg and height at the
    /// start, and each move as its disc, source, target and height on landing.
    pub fn json(&self) -> String {
        let (geometry, pegs) = (&self.geometry, self.start.pegs());
        let round = |value: f64| (value * 100.0).round() / 100.0;
        let start = self.start.places().iter().zip(geometry.places(&self.start));
        let moves = self
            .flights()
            .map(|(m, _, (_, y))| (m.disc.number(), m.source.0, m.target.0, round(y)));
        json!({
            "pegs": pegs.labels().iter().map(ToString::to_string).collect::<Vec<_>>(),
            "x": pegs.all().map(|peg| round(geometry.x(peg))).collect::<Vec<_>>(),
            "sky": round(geometry.sky()),
            "start": start.map(|(peg, (_, y))| (peg.0, round(y))).collect::<Vec<_>>(),
            "moves": moves.collect::<Vec<_>>(),
            "skipped": self.skipped.to_string(),
            "total": self.total.to_string(),
        })
        .to_string()
    }

    /// The board after `count` moves, with room below for a caption.
    fn captioned(&self, count: usize) -> (Scene, impl Fn(usize) -> Shape) {
        let Scene { size: (width, height), mut shapes, description, .. } = self.scene(count);
        let caption = move |count: usize| {
            let place = format!("{} of {}", self.number(count), words::number(&self.total));
            let text = match self.moves[..count].last() {
                Some(&step) => format!("Move {place}: {}", self.spell(step)),
                None if self.skipped == BigInt::ZERO => format!("Move {place}: the start"),
                None => format!("After move {place}"),
            };
            Shape::text((width / 2.0, height + 8.0), 15.0, width - 16.0, &text, Ink::Text)
        };
        (Scene::new((width, height + 28.0), 1.0, shapes.split_off(1), description), caption)
    }

    /// A frame of a GIF: the board after `count` moves, the last of them as an arrow.
    pub fn frame(&self, count: usize) -> Scene {
        let (mut scene, caption) = self.captioned(count.min(self.moves.len()));
        let last = self.moves.iter().take(count).next_back();
        scene
            .shapes
            .extend(last.map(|step| self.geometry.arrow(step.source, step.target, Ink::Route)));
        scene.shapes.push(caption(count.min(self.moves.len())));
        scene
    }

    /// An SVG that plays by itself, a move every `delay` seconds, and rests at both ends.
    pub fn animated(&self, delay: f64) -> String {
        let beats = real(self.moves.len() + 4);
        let timing =
            format!("dur=\"{}s\" repeatCount=\"indefinite\"", svg::short(beats * delay.max(0.02)));
        let time = |beat: f64| ((beat / beats * 1e5).round() / 1e5).to_string();
        let (flights, sky): (Vec<_>, _) = (self.flights().collect(), self.geometry.sky());
        let flight_plan = |disc: u16| {
            let own = flights.iter().zip(1..).filter(|((step, ..), _)| step.disc.number() == disc);
            let mut keys: Vec<(f64, Point)> = Vec::new();
            for (&(_, from, to), beat) in own {
                let stops = [(0.0, from), (0.25, (from.0, sky)), (0.6, (to.0, sky)), (0.85, to)];
                keys.extend(stops.map(|(part, point)| (f64::from(beat) + part, point)));
            }
            let keys = [&[(0.0, keys.first()?.1)], &keys[..], &[(beats, keys.last()?.1)]].concat();
            let times = join(keys.iter().map(|&(beat, _)| time(beat)), ";");
            let points = join(
                keys.iter().map(|(_, (x, y))| format!("{} {}", svg::short(*x), svg::short(*y))),
                ";",
            );
            Some(format!(
                "<animateTransform attributeName=\"transform\" type=\"translate\" {timing} keyTimes=\"{times}\" values=\"{points}\"/>"
            ))
        };
        // The captions lie one below the other, out of sight, and each jumps into view in its turn.
        let (mut scene, caption) = self.captioned(0);
        let (counts, pitch) = (0..=self.moves.len(), 2.0 * scene.size.1.ceil());
        let captions =
            counts.clone().map(|count| Shape::group((0.0, real(count) * pitch), [caption(count)]));
        scene.shapes.push(Shape::Group {
            at: (0.0, 0.0),
            shapes: captions.collect(),
            role: Role::Mark,
        });
        let times = join(counts.clone().map(|count| time(real(count))), ";");
        let shifts = join(counts.map(|count| format!("0 {}", 0.0 - real(count) * pitch)), ";");
        svg::write_with(&scene, false, &|role| match role {
            Role::Disc(disc) => flight_plan(disc).unwrap_or_default(),
            _ => format!(
                "<animateTransform attributeName=\"transform\" type=\"translate\" calcMode=\"discrete\" {timing} keyTimes=\"{times}\" values=\"{shifts}\"/>"
            ),
        })
    }
}

fn attempted(report: &Report) -> BigUint {
    report.moves.length() + u8::from(report.error.is_some())
}

fn illegal_move(report: &Report) -> Option<(Option<Disc>, Peg, Peg)> {
    let (error, position) = (report.error.as_ref()?, &report.position);
    let [source, target] =
        [&error.source, &error.target].map(|peg| position.pegs().find(peg.as_ref()?).ok());
    let index = error.disc.and_then(|disc| (disc as usize).checked_sub(1));
    Some((index.filter(|&index| index < position.discs()).map(Disc::at), source?, target?))
}
