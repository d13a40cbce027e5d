//! What is kept between visits: the game on the board, the library and the statistics.

pub mod data_folder;
pub mod library;
pub mod store;
