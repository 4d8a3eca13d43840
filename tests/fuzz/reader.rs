//! Any text gives a report or an error, and the moves of a report read back from what we write.

#![no_main]

use hanoilab::draw::explanation;
use hanoilab::draw::listing::{Format, Listing};
use hanoilab::judge::read::{Expected, read};
use hanoilab::judge::{Report, natural_pegs};
use hanoilab::model::{Move, Pegs, Puzzle, Result, Rules};

fn judge(text: &str, discs: usize, given: Option<&Pegs>) -> Result<Report> {
    let labels = given.map_or(&[][..], Pegs::labels);
    let reading = read(text, Expected { discs, labels }, &mut || Ok(()))?;
    let pegs = match given {
        Some(pegs) => pegs.clone(),
        None => natural_pegs(&reading, discs, 3)?.0,
    };
    let puzzle = Puzzle::towers(discs, &pegs, Rules::classic(pegs.count()))?;
    Report::new(reading, &puzzle, true, &mut || Ok(()))
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (discs, letters) = (1 + text.len() % 3, Pegs::lettered(3).ok());
    for given in [None, letters.as_ref()] {
        let Ok(report) = judge(text, discs, given) else { continue };
        let _ = (explanation::headline(&report), explanation::board(&report));
        let (moves, pegs): (Vec<Move>, _) = (report.moves.iter().collect(), report.position.pegs());
        for format in [Format::Text, Format::Csv, Format::Json] {
            let listing = Listing::new(format, pegs);
            let [head, _, tail] = listing.frame();
            let saved = [head, &listing.write(&moves), tail].concat();
            let again =
                judge(&saved, discs, Some(pegs)).map(|report| report.moves.iter().collect());
            let again: Option<Vec<Move>> = again.ok();
            assert!(moves.is_empty() || again.as_ref() == Some(&moves), "{saved}");
        }
    }
});
