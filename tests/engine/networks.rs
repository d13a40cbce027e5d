//! Network files, and the option `EvalFile`.

use std::path::Path;

use kachel::Variant;
use kachel::internals::board::cpu::AnyCpu;
use kachel::internals::board::{Color, Kind};
use kachel::internals::eval::nnue::{Accumulators, FeatureSet, Network, Shape};
use kachel::internals::games::Rules;
use kachel::internals::games::chess::Chess;

use crate::evaluation::random_network;
use crate::process::{starting_with, transcript};

const SMALL: Shape = Shape::plain(Variant::Chess);
/// The network of the dial is a file of the first release, with no header.
const FIRST_RELEASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/skill/expert.nnue");

fn with_file(bytes: &[u8], commands: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a network.nnue");
    std::fs::write(&path, bytes).unwrap();
    transcript(
        commands.replace("LOAD", &format!("setoption name EvalFile value {}", path.display())),
    )
}

#[test]
fn the_built_in_networks_pass_the_checks_of_a_file() {
    for (file, variant) in [
        ("chess/chess", Variant::Chess),
        ("gap/gap", Variant::SlidingGap),
        ("schachen/schachen", Variant::Schachen),
    ] {
        let path = format!("{}/src/eval/{file}.nnue", env!("CARGO_MANIFEST_DIR"));
        assert!(Network::open(Path::new(&path), variant).is_ok(), "{file}");
    }
}

#[test]
fn a_file_keeps_every_weight_and_gives_a_threats_one_byte() {
    let shape = Shape { neurons: 512, features: FeatureSet::Tactics, is_fine: true, ..SMALL };
    let weights: Vec<_> = (0..shape.rows() * 512).map(|place| (place % 255) as i16 - 127).collect();
    let bytes = Network::new(shape, &weights, [5; 8]).to_bytes();
    assert_eq!(bytes.len(), 64 + (2 * (768 + 17) + 7808 + 64) * 512 + 64);
    let read = Network::from_bytes(&bytes, Variant::Chess).unwrap();
    assert_eq!(read.shape(), shape);
    assert!((0..shape.rows()).flat_map(|row| read.weights(row)).eq(weights));
}

#[test]
fn a_file_replaces_the_built_in_network_until_the_option_is_emptied() {
    let commands = "eval\nLOAD\neval\nsetoption name EvalFile value <empty>\neval\n";
    for bytes in [std::fs::read(FIRST_RELEASE).unwrap(), random_network(SMALL).to_bytes()] {
        let lines = with_file(&bytes, commands);
        let scores = starting_with(&lines, "Network evaluation");
        assert!(scores[0] != scores[1] && scores[0] == scores[2], "{lines:?}");
    }
}

#[test]
fn a_network_may_be_named_before_its_game() {
    let bytes = random_network(Shape { variant: Variant::SlidingGap, ..SMALL }).to_bytes();
    let variant = "setoption name UCI_Variant value sliding-gap";
    let loaded = with_file(&bytes, &format!("{variant}\nLOAD\neval\n"));
    assert_ne!(loaded, transcript(format!("{variant}\neval\n")));
    let old = std::fs::read(FIRST_RELEASE).unwrap();
    assert_eq!(
        with_file(&old, &format!("LOAD\n{variant}\neval\n")),
        with_file(&old, &format!("{variant}\nLOAD\neval\n"))
    );
}

#[test]
fn a_wrong_or_damaged_file_is_refused_with_its_cause_and_changes_nothing() {
    let good = random_network(SMALL).to_bytes();
    let changed = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    let old_size = std::fs::read(FIRST_RELEASE).unwrap().len();
    let unchanged = transcript("eval\n");
    for (bytes, cause) in [
        (Vec::new(), "not a Kachel network"),
        (b"[Event \"?\"]\n".to_vec(), "not a Kachel network"),
        (good[..20].to_vec(), "ends within its header"),
        (good[..good.len() - 1].to_vec(), "its shape needs"),
        (changed(8, 0), "format 0"),
        (changed(8, 3), "format 3"),
        (changed(16, 3), "no possible shape"),
        (changed(20, 3), "no possible shape"),
        (changed(24, 3), "no possible shape"),
        (changed(9000, !good[9000]), "checksum"),
        (vec![b'x'; old_size], "out of range"),
        (vec![0; old_size], "out of range"),
        (
            random_network(Shape { variant: Variant::SlidingGap, ..SMALL }).to_bytes(),
            "not a network for chess",
        ),
    ] {
        let lines = with_file(&bytes, "LOAD\neval\n");
        assert!(
            lines[0].starts_with("info string error: ") && lines[0].contains(cause),
            "{}",
            lines[0]
        );
        assert_eq!(lines[1..], unchanged);
    }
    let lines = with_file(&good, "setoption name UCI_Variant value schachen\nLOAD\n");
    assert!(lines[0].contains("not a network for schachen"), "{lines:?}");
}

/// The network that the GPU trainer exports, evaluated as its description says.
#[test]
fn a_headerless_network_with_king_buckets_reads_its_inputs_in_the_agreed_order() {
    let shape = Shape { neurons: 512, king_buckets: 8, ..SMALL };
    let network =
        Network::from_bytes(&random_network(shape).to_bytes()[64..], Variant::Chess).unwrap();
    let mut accumulators = Accumulators::new(network.clone().into());
    for rank in 0..6 {
        for file in 0..8 {
            let mut rows = ["7k", "p6p", "8", "8", "8", "8", "8", "8"].map(String::from);
            rows[7 - rank] = format!("{file}K{}", 7 - file).replace('0', "");
            let position = Chess::parse(&(rows.join("/") + " b"), false);
            let Ok(position) = position.map(|parsed| parsed.position) else { continue };
            let (board, mut total) = (position.board(), 0);
            for (place, viewer) in [Color::Black, Color::White].into_iter().enumerate() {
                let king = board.pieces(viewer, Kind::King).lowest().index();
                let turn = (56 * viewer.index()) ^ if king & 4 == 0 { 0 } else { 7 };
                let seen = king ^ turn;
                let bucket = if seen >= 32 {
                    7
                } else {
                    0x6666_5555_4433_2100_usize >> (4 * (seen / 8 * 4 + seen % 4)) & 7
                };
                let mut sums: Vec<i64> = network.weights(8 * 768).map(i64::from).collect();
                for (square, piece) in position.placement().pieces() {
                    let row = bucket * 768
                        + (piece.index() ^ viewer.index()) * 64
                        + (square.index() ^ turn);
                    sums.iter_mut()
                        .zip(network.weights(row))
                        .for_each(|(sum, w)| *sum += i64::from(w));
                }
                let products = sums.iter().zip(network.weights(8 * 768 + 1 + place));
                total +=
                    products.map(|(sum, w)| sum.clamp(&0, &255).pow(2) * i64::from(w)).sum::<i64>();
            }
            let expected = ((total / 255 + 1000) * 220 / (255 * 64)) as i32;
            assert_eq!(
                accumulators.judge(AnyCpu::best(), &position, 0),
                Some(expected),
                "{}",
                position.fen()
            );
        }
    }
}
