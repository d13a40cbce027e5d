//! The analysis board, the review and the position editor.

pub mod best_lines;
pub mod position;
pub mod review;
pub mod set_up;
