//! The analysis board and the review.

pub mod best_lines;
pub mod position;
pub mod review;
