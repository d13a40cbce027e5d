//! Prints Schachen starts that the luck of the deal has not decided.

use anyhow::Result;
use kachel::internals::games::schachen::Schachen;
use kachel::internals::games::{Rules, Searchable, StartOptions};
use kachel::internals::record::TypedGame;
use kachel::internals::search::{Limits, Request, Score, Searcher, Signals, TranspositionTable};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use crate::any_evaluator::AnyEvaluator;

/// Searches of so many nodes must each end within so many centipawns of level.
const SIEVES: [(u64, i32); 3] = [(300, 200), (2000, 130), (10_000, 90)];

#[derive(clap::Args)]
pub struct StartsArgs {
    /// How many deals to try
    deals: u32,
    /// Evaluate with this network rather than with the handcrafted terms
    #[arg(long)]
    network: Option<std::path::PathBuf>,
}

pub fn run(args: &StartsArgs) -> Result<()> {
    let evaluator = AnyEvaluator::new(Schachen::VARIANT, args.network.as_deref())?;
    let even = |deal| {
        let start = Schachen::start(StartOptions { deal, ..StartOptions::default() });
        let (mut game, mut random) = (TypedGame::new(start), StdRng::seed_from_u64(deal.into()));
        let mut line = start.fen() + " moves";
        for _ in 0..2 {
            let mut moves = game.position().legal_moves();
            moves.retain(|&mv| game.position().see_ge(mv, 0));
            let mv = *moves.choose(&mut random)?;
            line = format!("{line} {}", game.position().uci(mv));
            game.play(mv).ok()?;
        }
        is_even(&game, &evaluator).then_some(line)
    };
    let starts: Vec<_> = (1..=args.deals).into_par_iter().filter_map(even).collect();
    println!(
        "# Even Schachen starts, picked by kachel-tools schachen-starts from {} deals.",
        args.deals
    );
    println!("{}", starts.join("\n"));
    Ok(())
}

/// Judged with the whole deal in view.
fn is_even(game: &TypedGame<Schachen>, evaluator: &AnyEvaluator) -> bool {
    let mut searcher = Searcher::with_evaluator(evaluator.clone());
    let table = TranspositionTable::new(1).expect("the table is small");
    SIEVES.into_iter().all(|(nodes, margin)| {
        let limits = Limits { soft_nodes: Some(nodes), ..Limits::default() };
        let request = Request::new(game.open_view(), limits);
        let best = searcher.search(&request, &table, &Signals::default(), &mut |_| ()).best;
        best.is_some_and(
            |best| matches!(best.score, Score::Centipawns(lead) if lead.abs() <= margin),
        )
    })
}
