//! What is worked out ahead for sliding-gap.

pub mod book;
pub mod endings;
mod retrograde;
mod strategy;
