//! Network files, and the option `EvalFile`.

use kachel::Variant;
use kachel::internals::board::cpu::AnyCpu;
use kachel::internals::board::{Color, Kind};
use kachel::internals::eval::nnue::{Accumulators, FeatureSet, Network, Shape};
use kachel::internals::games::chess::Chess;
use kachel::internals::games::{Rules, StartOptions};

use crate::evaluation::random_network;
use crate::process::{starting_with, transcript};

const SMALL: Shape = Shape::plain(Variant::Chess);

fn built_in(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/src/eval/{name}/{name}.nnue", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn changed(bytes: &[u8], at: usize, byte: u8) -> Vec<u8> {
    [&bytes[..at], &[byte], &bytes[at + 1..]].concat()
}

/// The file of a network in format 1 or 2.
fn in_old_format(network: &Network) -> Vec<u8> {
    let mut bytes = changed(&network.to_bytes(), 8, 1 + u8::from(network.shape().is_fine));
    let checksum = crc32fast::hash(&bytes[64..]);
    bytes[28..36].copy_from_slice(&u64::from(checksum).to_le_bytes());
    bytes
}

/// A network whose neurons all have one `bias` and no inputs, with one weight for all outputs.
fn uniform(shape: Shape, bias: i16, output_weight: i16) -> Network {
    let mut weights = vec![0; shape.bias_row() * shape.neurons];
    weights.resize(shape.output_row(0) * shape.neurons, bias);
    weights.resize(shape.rows() * shape.neurons, output_weight);
    Network::new(shape, &weights, [0; 8])
}

fn with_file(bytes: &[u8], commands: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a network.nnue");
    std::fs::write(&path, bytes).unwrap();
    transcript(
        commands.replace("LOAD", &format!("setoption name EvalFile value {}", path.display())),
    )
}

#[test]
fn the_built_in_networks_pass_the_checks_of_a_file_but_not_in_another_format() {
    for (name, variant) in
        [("chess", Variant::Chess), ("gap", Variant::SlidingGap), ("schachen", Variant::Schachen)]
    {
        let bytes = built_in(name);
        for format in 1..=3 {
            let read = Network::from_bytes(&changed(&bytes, 8, format), variant);
            assert_eq!(read.is_ok(), format == bytes[8], "{name} in format {format}");
        }
    }
}

#[test]
fn files_of_the_old_formats_still_load() {
    for is_fine in [false, true] {
        let network = random_network(Shape { is_fine, ..SMALL });
        assert!(Network::from_bytes(&in_old_format(&network), Variant::Chess).unwrap() == network);
    }
}

#[test]
fn no_bit_of_the_header_can_change_unnoticed() {
    let good = random_network(SMALL).to_bytes();
    for (at, bit) in (0..64).flat_map(|at| (0..8).map(move |bit| (at, bit))) {
        let bytes = changed(&good, at, good[at] ^ 1 << bit);
        assert!(Network::from_bytes(&bytes, Variant::Chess).is_err(), "bit {bit} of byte {at}");
    }
}

#[test]
fn the_largest_output_weights_that_load_do_not_overflow() {
    let start = Chess::start(StartOptions::default());
    for (neurons, weight) in [(256, 64), (256, -64), (1024, 64)] {
        let bytes = uniform(Shape { neurons, ..SMALL }, 255, weight).to_bytes();
        let network = Network::from_bytes(&bytes, Variant::Chess).unwrap();
        let expected = 2 * neurons as i32 * 220 * i32::from(weight.signum());
        for cpu in AnyCpu::available() {
            let score = Accumulators::new(network.clone().into()).judge(cpu, &start, 0);
            assert_eq!(score, Some(expected), "{cpu:?}");
        }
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
    for bytes in [in_old_format(&random_network(SMALL)), random_network(SMALL).to_bytes()] {
        let lines = with_file(&bytes, commands);
        let scores = starting_with(&lines, "Network evaluation");
        assert!(scores[0] != scores[1] && scores[0] == scores[2], "{lines:?}");
    }
}

#[test]
fn a_network_stays_until_the_game_changes() {
    let bytes = random_network(Shape { variant: Variant::SlidingGap, ..SMALL }).to_bytes();
    let [gap, chess] =
        ["sliding-gap", "chess"].map(|it| format!("setoption name UCI_Variant value {it}"));
    let loaded = with_file(&bytes, &format!("{gap}\nLOAD\n{gap}\neval\n"));
    assert_ne!(loaded, transcript(format!("{gap}\neval\n")));
    let left = with_file(&bytes, &format!("{gap}\nLOAD\n{chess}\neval\n"));
    assert!(left.ends_with(&transcript("eval\n")), "{left:?}");
}

#[test]
fn a_wrong_or_damaged_file_is_refused_with_its_cause_and_changes_nothing() {
    let good = random_network(SMALL).to_bytes();
    let mut nearly_empty = vec![0; 434_752];
    nearly_empty[430_000] = 1;
    let unchanged = transcript("eval\n");
    for (bytes, cause) in [
        (Vec::new(), "not a Kachel network"),
        (b"[Event \"?\"]\n".to_vec(), "not a Kachel network"),
        (good[..20].to_vec(), "ends within its header"),
        (good[..good.len() - 1].to_vec(), "its shape needs"),
        (changed(&good, 8, 0), "format 0"),
        (changed(&good, 8, 4), "format 4"),
        (changed(&good, 8, 2), "checksum"),
        (changed(&built_in("gap"), 8, 2), "the wrong format"),
        (changed(&good, 16, 3), "no possible shape"),
        (changed(&good, 20, 3), "no possible shape"),
        (changed(&good, 24, 4), "no possible shape"),
        (changed(&good, 9000, !good[9000]), "checksum"),
        (nearly_empty, "not a Kachel network"),
        (good[64..].to_vec(), "not a Kachel network"),
        (uniform(SMALL, 255, 0).to_bytes(), "output weights are out of range"),
        (uniform(SMALL, 255, -65).to_bytes(), "output weights are out of range"),
        (in_old_format(&uniform(SMALL, 255, 65)), "output weights are out of range"),
        (in_old_format(&uniform(SMALL, 1020, 1)), "hidden layer's weights are out of range"),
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

/// Other trainers rely on this order.
#[test]
fn a_network_with_king_buckets_reads_its_inputs_in_the_agreed_order() {
    let shape = Shape { neurons: 512, king_buckets: 8, ..SMALL };
    let network = Network::from_bytes(&random_network(shape).to_bytes(), Variant::Chess).unwrap();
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
