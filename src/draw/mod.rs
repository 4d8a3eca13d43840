//! Boards and moves as text.

pub mod listing;
pub mod text;
