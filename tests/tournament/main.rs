//! `kachel match`, run as users run it. This binary is also the engine that it referees.

#[path = "../common/mod.rs"]
mod common;
#[path = "../records/python.rs"]
mod python;

mod dialogue;
mod faults;
mod files;
mod matches;
mod openings;
mod resume;
mod runners;
mod stand_in;
mod statistics;
mod support;
mod verdicts;

#[test]
#[ignore = "not a test: the way in for the stand-in engine"]
fn stand_in_engine() {
    stand_in::serve_if_asked();
}
