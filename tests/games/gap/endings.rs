//! The solved endings, held against the rules themselves.

use kachel::internals::board::{Color, Kind, Piece, Placement, Square};
use kachel::internals::eval::gap::moves_until_mated;
use kachel::internals::games::gap::{Gap, Section};
use kachel::internals::games::{Rules, fen};
use kachel::{Game, Status, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Random positions in which the attacker, of either colour, has these pieces and the move.
fn starts_with_pieces(pieces: &'static [Kind]) -> impl Iterator<Item = Gap> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
    let draw = move || {
        let (attacker, gap) = (Color::ALL[random.random_range(0..2)], random.random_range(1..=16));
        let (mut placement, gap) = (Placement::default(), Section::numbered(gap)?.squares());
        let own = pieces.iter().chain(&[Kind::King]).map(|&kind| Piece::new(attacker, kind));
        for piece in own.chain([Piece::new(!attacker, Kind::King)]) {
            let square = Square::from_index(random.random_range(0..64));
            (!(gap | placement.board().occupied()).has(square))
                .then(|| placement.put(piece, square))?;
        }
        let text = format!("{} {}", fen::format_rows(&placement, gap), attacker.pick('w', 'b'));
        Some(Gap::parse(&text, false).ok()?.position)
    };
    std::iter::repeat_with(draw).flatten()
}

fn successors(position: &Gap) -> impl Iterator<Item = Gap> {
    position.legal_moves().into_iter().map(|mv| position.play(mv))
}

/// With the bare king to move: the distance that follows from the table's distances two plies on.
fn by_the_rules(position: &Gap) -> Option<u8> {
    let distance =
        |it: Gap| if it.status() == Status::Checkmate { Some(0) } else { moves_until_mated(&it) };
    let after_reply = |reply: Gap| Some(1 + successors(&reply).filter_map(distance).min()?);
    let longest =
        successors(position).map(after_reply).collect::<Option<Vec<_>>>()?.into_iter().max();
    longest.or(position.in_check().then_some(0))
}

#[test]
fn the_queens_table_is_exact() {
    for position in starts_with_pieces(&[Kind::Queen])
        .take(60)
        .flat_map(|it| successors(&it).collect::<Vec<_>>())
    {
        assert_eq!(moves_until_mated(&position), by_the_rules(&position), "{}", position.fen());
    }
}

#[test]
fn the_way_of_two_rooks_has_no_dead_end() {
    let mut known = 0;
    for position in starts_with_pieces(&[Kind::Rook; 2])
        .take(1000)
        .flat_map(|it| successors(&it).collect::<Vec<_>>())
    {
        if let Some(moves) = moves_until_mated(&position) {
            assert_eq!(by_the_rules(&position), Some(moves), "{}", position.fen());
            known += 1;
        }
    }
    assert!(known > 300, "{known}");
}

#[test]
fn the_engine_mates_with_a_queen_and_with_two_rooks() {
    for start in starts_with_pieces(&[Kind::Queen])
        .take(3)
        .chain(starts_with_pieces(&[Kind::Rook; 2]).take(3))
    {
        let mut game = Game::from_fen(Variant::SlidingGap, &start.fen()).unwrap();
        while game.status() == Status::Ongoing {
            let mv = game.best_move(2000).unwrap().unwrap();
            game.play(&mv).unwrap();
        }
        assert_eq!(game.status(), Status::Checkmate, "{}", start.fen());
    }
}
