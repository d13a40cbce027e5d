//! Test suites: EPD positions that an engine has to solve.

mod problem;
mod results;

pub use problem::Problem;
pub use results::{SolveAttempt, SuiteResult};
