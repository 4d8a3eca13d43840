//! Still pictures: a position, a lone tower, a puzzle, and a storyboard.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::film::Film;
use super::geometry::{FULL, Geometry, HANDOUT};
use super::scene::{Ink, Point, Role, Scene, Shape, corner, real};
use super::text;
use crate::model::{Disc, Peg, Position, Puzzle, Result, Size, TooLarge, limits, words};
use crate::solve::Moves;

pub fn position(position: &Position) -> Scene {
    let geometry = Geometry::of(position, FULL);
    let mut shapes = geometry.furniture(Some(position.pegs()));
    shapes.extend(geometry.discs(position, |_| Some(Role::Still)));
    Scene::new(geometry.size(), 1.0, shapes, text::describe(position))
}

/// Of a very tall tower, the top.
pub fn tower(all: &[Size]) -> Scene {
    let (hidden, shown) = all.split_at(all.len().saturating_sub(limits::DISCS));
    let geometry = Geometry::new(shown.len(), 1, FULL);
    let (mut shapes, x, mut y) = (geometry.furniture(None), geometry.x(Peg(0)), geometry.floor());
    for (level, size) in shown.iter().enumerate() {
        let smaller = shown.iter().rev().take_while(|&other| other < size).count();
        let thickness = geometry.thickness(Disc::at(shown.len() - 1 - level));
        shapes.push(Shape::group(
            (x, y),
            geometry.numbered(Disc::at(smaller), thickness, &size.to_string()),
        ));
        y -= thickness;
    }
    let mut description = text::describe_tower(shown);
    if !hidden.is_empty() {
        let more = format!("on {} more", words::number(hidden.len()));
        shapes.push(Shape::text(
            (x, geometry.floor() + geometry.unit()),
            14.0,
            2.0 * x,
            &more,
            Ink::Text,
        ));
        description = format!("{description}, {more}");
    }
    Scene::new(geometry.size(), 1.0, shapes, format!("Tower: {description}."))
}

/// The start, the goal, and the allowed moves if some are not.
pub fn puzzle(puzzle: &Puzzle) -> Vec<Scene> {
    let ends = [("Start", puzzle.start()), ("Goal", puzzle.goal())].map(|(title, end)| {
        let mut scene = position(end);
        scene.shapes.push(Shape::text((scene.size.0 / 2.0, 19.0), 19.0, 99.0, title, Ink::Text));
        Scene { zoom: 0.7, description: format!("{title}. {}", scene.description), ..scene }
    });
    ends.into_iter().chain((!puzzle.rules().are_classic()).then(|| rules(puzzle))).collect()
}

fn rules(puzzle: &Puzzle) -> Scene {
    let (pegs, rules) = (puzzle.pegs(), puzzle.rules());
    let radius = (real(pegs.count()) * 13.0).max(58.0);
    let middle = (radius + 62.0, radius + 58.0);
    let place = |peg: Peg| {
        let (x, y) = corner(peg.index(), pegs.count());
        (middle.0 - radius * x, middle.1 + radius * y)
    };
    let mut shapes = vec![Shape::text((middle.0, 19.0), 19.0, 220.0, "Allowed moves", Ink::Text)];
    for (source, target) in rules.pairs() {
        let (a, b) = (place(source), place(target));
        let length = (b.0 - a.0).hypot(b.1 - a.1);
        let (x, y) = ((b.0 - a.0) / length, (b.1 - a.1) / length);
        // Two arrows between the same pegs pass each other.
        let aside = if rules.allow(target, source) { 5.0 } else { 0.0 };
        let end = |(px, py): Point, way: f64| (px + way * x + aside * y, py + way * y - aside * x);
        shapes.push(Shape::arrow(vec![end(a, 22.0), end(b, -22.0)], 2.5, Ink::Route));
    }
    shapes.extend(
        pegs.all()
            .map(|peg| Shape::text(place(peg), 18.0, 76.0, &pegs[peg].to_string(), Ink::Text)),
    );
    let lowest = pegs.all().map(|peg| place(peg).1).fold(0.0, f64::max);
    let pairs =
        words::join(rules.pairs().map(|(a, b)| format!("{} to {}", pegs[a], pegs[b])), ", ");
    Scene::new((2.0 * middle.0, lowest + 26.0), 0.7, shapes, format!("Allowed moves: {pairs}."))
}

/// The start and the board after each move, numbered, in rows.
pub fn storyboard(moves: &Moves, columns: usize) -> Result<Scene> {
    if *moves.length() >= limits::BOARDS.into() {
        return Err(TooLarge::Storyboard(moves.length().clone()).into());
    }
    let film = Film::new(moves, HANDOUT)?;
    let (geometry, mut position) = (&film.geometry, film.start.clone());
    let movers: BTreeMap<Disc, _> =
        film.moves.iter().map(|step| (step.disc, geometry.disc(step.disc))).collect();
    let mut backdrop = geometry.furniture(Some(position.pegs()));
    backdrop.extend(
        geometry.discs(&position, |disc| (!movers.contains_key(&disc)).then_some(Role::Still)),
    );
    let backdrop: Arc<[Shape]> = backdrop.into();

    let (boards, margin) = (film.moves.len() + 1, 10.0);
    let (columns, (width, height)) = (columns.min(boards), geometry.size());
    let (mut shapes, mut captions) = (Vec::new(), Vec::new());
    for index in 0..boards {
        let mut board = vec![Shape::group((0.0, 0.0), Arc::clone(&backdrop))];
        let mut caption = if film.number(0) == "0" {
            "Start".into()
        } else {
            format!("After move {}", film.number(0))
        };
        if let Some(&step) = film.moves[..index].last() {
            position.apply(step);
            board.push(geometry.arrow(step.source, step.target, Ink::Route));
            caption = format!("{}. {}", film.number(index), film.spell(step));
        }
        let places = geometry.places(&position);
        board.extend(
            movers
                .iter()
                .map(|(disc, shapes)| Shape::group(places[disc.index()], Arc::clone(shapes))),
        );
        board.push(Shape::text((width / 2.0, height + 8.0), 13.0, width, &caption, Ink::Text));
        let at = (
            margin + real(index % columns) * (width + margin),
            margin + real(index / columns) * (height + 36.0),
        );
        shapes.push(Shape::group(at, board));
        captions.push(caption);
    }
    let size = (
        margin + real(columns) * (width + margin),
        margin + real(boards.div_ceil(columns)) * (height + 36.0),
    );
    let description = format!("{} {}.", text::describe(&film.start), captions.join(". "));
    Ok(Scene::new(size, 1.0, shapes, description))
}
