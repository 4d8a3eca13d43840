//! Reading someone's moves, and judging them.

mod labels;
pub mod read;
mod reading;
mod replay;
mod report;

pub use labels::natural_pegs;
pub use reading::{Reading, Written};
pub use replay::Replay;
pub use report::{Report, Verdict};
