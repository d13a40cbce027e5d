//! Solves the endings against a bare king, and prints what mates and how fast.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use kachel::internals::board::{Color, Kind, Piece, Placement, Square};
use kachel::internals::games::gap::{Gap, Symmetry};
use kachel::internals::games::{Rules, fen};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::retrograde::{Ending, positions};
use super::strategy::rooks_table;

#[derive(clap::Args)]
pub struct EndingsArgs {
    /// The attacker's pieces, one or two
    #[arg(default_values = ["Q", "R", "QQ", "QR", "QB", "QN", "RR", "RB", "RN", "BB", "BN", "NN"])]
    endings: Vec<String>,
    /// Write the distances to mate as the engine has them, for Q or RR
    #[arg(long)]
    table: Option<PathBuf>,
    /// The table of RR has the way to mate from so many random positions
    #[arg(long, default_value_t = 2000)]
    starts: usize,
    /// In place of the figures, print this many random positions of each ending that are won
    #[arg(long)]
    positions: Option<usize>,
}

pub fn run(args: &EndingsArgs) -> Result<()> {
    ensure!(args.table.is_none() || args.endings.len() == 1, "a table holds one ending");
    for name in &args.endings {
        let pieces =
            pieces_of(name).with_context(|| format!("'{name}' is not one or two of QRBN"))?;
        let ending = Ending::solve(&pieces);
        if let Some(path) = &args.table {
            let bytes = match pieces[..] {
                [_] => ending.moves_to_mate.concat(),
                [Kind::Rook, Kind::Rook] => {
                    let mut random = StdRng::seed_from_u64(0);
                    let starts =
                        (0..args.starts).map(|_| won_position(&ending, &pieces, &mut random));
                    let parse = |text: String| {
                        Gap::parse(&text, false).expect("a won position is legal").position
                    };
                    rooks_table(&ending, starts.map(parse))
                }
                _ => bail!("a table is for one piece, or for two rooks"),
            };
            std::fs::write(path, bytes)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        if let Some(count) = args.positions {
            ensure!(!ending.mates.is_empty(), "{name} cannot mate");
            let mut random = StdRng::seed_from_u64(1);
            (0..count).for_each(|_| println!("{}", won_position(&ending, &pieces, &mut random)));
        } else {
            let share = |mates: &[u64]| {
                100.0 * mates.iter().sum::<u64>() as f64 / positions(&ending.legal) as f64
            };
            let (longest, in_time) = (ending.mates.len(), ending.mates.len().min(50));
            println!(
                "{name:<2} wins {:.2}% with the move, {:.2}% within fifty moves; the longest mate takes {longest}",
                share(&ending.mates),
                share(&ending.mates[..in_time]),
            );
        }
    }
    Ok(())
}

fn pieces_of(name: &str) -> Option<Vec<Kind>> {
    let piece = |letter| Kind::from_letter(letter).filter(|kind| Kind::PROMOTIONS.contains(kind));
    name.chars()
        .map(piece)
        .collect::<Option<Vec<_>>>()
        .filter(|pieces| matches!(pieces.len(), 1 | 2))
}

/// With White, the attacker, to move.
fn won_position(ending: &Ending, pieces: &[Kind], random: &mut StdRng) -> String {
    loop {
        let (mut entry, bare_king) =
            (random.random_range(0..ending.won.len()), random.random_range(0..64));
        if !ending.won[entry].has(Square::from_index(bare_king)) {
            continue;
        }
        let mut placement = Placement::default();
        placement.put(Piece::new(Color::Black, Kind::King), Square::from_index(bare_king));
        for &kind in pieces.iter().rev().chain(&[Kind::King]) {
            placement.put(Piece::new(Color::White, kind), Square::from_index(entry));
            entry /= 64;
        }
        return fen::format_rows(&placement, Symmetry::GAPS[entry].squares()) + " w - -";
    }
}
