//! The analysis board and the review.

mod address;
pub mod best_lines;
mod comments;
pub mod drafts;
pub mod edit;
pub mod position;
pub mod recent;
pub mod review;
mod standing;
pub mod view;
