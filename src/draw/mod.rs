//! Boards, moves and reports as text.

pub mod explanation;
pub mod listing;
pub mod text;
