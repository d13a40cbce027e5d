//! The flags that `analyse` and `solve` share.

use std::time::Duration;

use clap::value_parser;

use crate::engine::Limits;

#[derive(clap::Args)]
pub struct SearchArgs {
    /// Search this many nodes in each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=i64::MAX as u64))]
    nodes: Option<u64>,
    /// Search each position to this depth
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=128))]
    depth: Option<u32>,
    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=864_000_000))]
    movetime: Option<u64>,
    /// Set UCI options, such as Hash=256
    #[arg(long = "option", value_name = "NAME=VALUE", num_args = 1.., value_parser = parse_option)]
    pub options: Vec<(String, String)>,
}

impl SearchArgs {
    pub fn limits(&self) -> Limits {
        let move_time = self.movetime.map(Duration::from_millis);
        Limits { nodes: self.nodes, depth: self.depth, move_time, ..Limits::default() }
    }
}

fn parse_option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        text.split_once('=').ok_or("expected NAME=VALUE; the file comes before --option")?;
    if ["UCI_Variant", "UCI_Chess960"].iter().any(|own| own.eq_ignore_ascii_case(name.trim())) {
        return Err("the file and --variant say which game it is");
    }
    Ok((name.trim().into(), value.trim().into()))
}
