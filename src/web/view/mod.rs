//! What the page draws of a position.

pub mod drawable;
pub mod last_move;
pub mod moves;
pub mod position;
pub mod scene;
pub mod side;
