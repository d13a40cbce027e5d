//! The [policy](crate::games::policy) of quiet moves on the 8x8 board.
//!
//! History knows which moves were good in the positions nearby. The policy sees what is new in this
//! one: what hangs, and what a move would attack, defend or leave behind. It works that out for all
//! squares at once, so that a move costs only a few loads.

use super::policy_weights::WEIGHTS;
use crate::board::control::Control;
use crate::board::cpu::AnyCpu;
use crate::board::lanes::Geometry;
use crate::board::passers::passers;
use crate::board::transpose::{GROUPS, Transposed};
use crate::board::{Bitboard, Board, Color, Kind, Square, attacks};

/// Puts it behind all other quiet moves.
pub const UNDERPROMOTION_PRIOR: i32 = -32_000;
/// What a unit of the policy logit adds to a move's history when moves are ordered.
const LOGIT_PRIOR: i32 = 72;
/// The endgame begins when the other side's non-pawn pieces are worth fewer pawns than this.
const MIDDLEGAME_MATERIAL: i32 = 17;
const ORIGIN_FACTS: usize = 4;
const TARGET_FACTS: usize = 6;
/// The group of the facts about the square that a piece leaves.
const ORIGINS: usize = Kind::ALL.len();

term_numbers! { 0;
    /// By the square, in the middlegame and then in the endgame.
    ORIGIN_SQUARE: 2 * 64,
    TARGET_SQUARE: 2 * 64,
    /// By the facts that hold there, so that each combination has its own weight.
    ORIGIN: 1 << ORIGIN_FACTS,
    TARGET: 1 << TARGET_FACTS,
}

type ByKind = [Bitboard; 6];

pub struct Policy {
    /// Turns a square by XOR to how the mover sees it with its king in the west, and adds the
    /// phase.
    turn: usize,
    /// A bit for each fact that holds on a square: a group for each kind that may move there, and
    /// one for [`ORIGINS`].
    facts: Transposed,
}

impl Policy {
    #[inline(always)]
    pub fn new(board: &Board, us: Color, blockers: Bitboard, checking: &ByKind) -> Self {
        let control = Control::of_both(AnyCpu::best(), board, blockers);
        let (ours, theirs) = (control[us.index()], control[(!us).index()]);
        let survey = Survey { board, us, blockers, ours, theirs };
        let (mut by_lesser, mut threatened) = ([Bitboard::EMPTY; 6], Bitboard::EMPTY);
        for kind in Kind::NON_PAWN_PIECES {
            by_lesser[kind.index()] = theirs.by_lesser(kind);
            threatened |= board.pieces(us, kind) & theirs.by_lesser(kind);
        }
        let (defending, sole_guards) = survey.defence(threatened);
        // These overlap in the queen, so that two bits tell three sorts of victims apart.
        let on_pieces = survey.attacking(board.non_pawn_pieces(!us));
        let on_pawns_or_queen = survey.attacking(board.kind(Kind::Pawn) | board.kind(Kind::Queen));

        let mut facts = [[Bitboard::EMPTY; GROUPS]; 8];
        for kind in 0..Kind::ALL.len() {
            // A piece is itself one of those that defend its targets.
            let defended = if kind == Kind::Pawn.index() { ours.once } else { ours.twice };
            let targets: [_; TARGET_FACTS] = [
                theirs.once & !by_lesser[kind],
                theirs.once & !defended | by_lesser[kind],
                checking[kind],
                on_pieces[kind],
                on_pawns_or_queen[kind],
                defending[kind],
            ];
            set_group(&mut facts, kind, targets);
        }
        // Only non-pawn pieces are threatened, so the passed pawns can share that fact.
        let origins: [_; ORIGIN_FACTS] =
            [theirs.once, ours.once, threatened | passers(board, us), sole_guards];
        set_group(&mut facts, ORIGINS, origins);
        let (is_east, is_endgame) =
            (board.king(us).file() > 3, board.non_pawn_material(!us) < MIDDLEGAME_MATERIAL);
        let turn = us.pick(0, 56) + 7 * usize::from(is_east) + 64 * usize::from(is_endgame);
        Self { turn, facts: Transposed::new(facts) }
    }

    #[inline(always)]
    pub fn terms(&self, mover: Kind, from: Square, to: Square) -> [usize; 4] {
        let seen = |square: Square| (square.index() ^ self.turn) % 128;
        [
            ORIGIN_SQUARE + seen(from),
            TARGET_SQUARE + seen(to),
            ORIGIN + usize::from(self.facts.at(ORIGINS, from)) % (1 << ORIGIN_FACTS),
            TARGET + usize::from(self.facts.at(mover.index(), to)) % (1 << TARGET_FACTS),
        ]
    }

    #[inline(always)]
    pub fn prior(&self, mover: Kind, from: Square, to: Square) -> i32 {
        let weight = |term: usize| i32::from(WEIGHTS[term][mover.index()]);
        LOGIT_PRIOR * self.terms(mover, from, to).into_iter().map(weight).sum::<i32>()
    }
}

/// The first of the `facts` gets the highest bit.
#[inline(always)]
fn set_group<const N: usize>(
    all: &mut [[Bitboard; GROUPS]; 8],
    group: usize,
    facts: [Bitboard; N],
) {
    for bit in 0..N {
        all[bit][group] = facts[N - 1 - bit];
    }
}

/// A position as the side to move looks for things to attack and to defend.
struct Survey<'a> {
    board: &'a Board,
    us: Color,
    blockers: Bitboard,
    ours: Control,
    theirs: Control,
}

impl Survey<'_> {
    /// The squares from which each kind would newly attack a piece `among` these that is undefended
    /// or worth more.
    #[inline(always)]
    fn attacking(&self, among: Bitboard) -> ByKind {
        let (board, them, blockers) = (self.board, !self.us, self.blockers);
        let loose = board.color(them) & !self.theirs.once & !board.kind(Kind::King);
        let victims = |kind| (loose | board.greater(them, kind)) & among & !self.ours.by(kind);
        let of_queens = victims(Kind::Queen) & !board.kind(Kind::Queen);
        [
            attacks::pawns(them, victims(Kind::Pawn)),
            victims(Kind::Knight).knight_attacks(),
            victims(Kind::Bishop).diagonal_attacks(blockers),
            victims(Kind::Rook).straight_attacks(blockers),
            of_queens.diagonal_attacks(blockers) | of_queens.straight_attacks(blockers),
            attacks::kings(victims(Kind::King)),
        ]
    }

    /// The squares from which each kind would defend a piece that hangs, and our pieces that alone
    /// defend an attacked one. No defence helps the non-pawn pieces that are `threatened` by a
    /// lesser piece.
    #[inline(always)]
    fn defence(&self, threatened: Bitboard) -> (ByKind, Bitboard) {
        let pieces = self.board.color(self.us) & !self.board.kind(Kind::King);
        let (mut defending, mut sole_guards) = ([Bitboard::EMPTY; 6], Bitboard::EMPTY);
        for piece in pieces & self.theirs.once & !self.ours.twice & !threatened {
            let mut reaching = attacks::checking_squares(self.us, piece, self.blockers);
            reaching[Kind::King.index()] = attacks::king(piece);
            for (kind, squares) in reaching.into_iter().enumerate() {
                defending[kind] |=
                    if self.ours.once.has(piece) { Bitboard::EMPTY } else { squares };
                sole_guards |= squares & self.board.kinds[kind];
            }
        }
        (defending, sole_guards)
    }
}

#[cfg(test)]
mod tests {
    use crate::games::chess::Chess;
    use crate::games::{Rules, Searchable};

    fn priors<const N: usize>(text: &str, moves: [&str; N]) -> [i32; N] {
        let position = Chess::parse(text, false).unwrap().position;
        let checks = position.check_info();
        let prior = position.quiet_priors(&checks);
        moves.map(|mv| prior(position.parse_uci(mv).unwrap()))
    }

    #[test]
    fn the_same_move_ranks_higher_if_it_attacks_flees_or_defends() {
        let cases = [
            ("c3d5", "6k1/4r3/8/8/8/2N5/8/6K1", "6k1/r7/8/8/8/2N5/8/6K1"),
            ("c3d5", "6k1/8/8/8/1p6/2N5/8/6K1", "6k1/8/8/1p6/8/2N5/8/6K1"),
            ("a1c1", "2r3k1/8/8/8/8/2N5/8/R5K1", "1r4k1/8/8/8/8/2N5/8/R5K1"),
        ];
        for (mv, with_reason, without) in cases {
            let [[high], [low]] =
                [with_reason, without].map(|board| priors(&format!("{board} w - - 0 1"), [mv]));
            assert!(high > low, "{mv} in {with_reason}: {high} against {low}");
        }
    }

    #[test]
    fn the_same_move_ranks_lower_if_it_hangs_a_piece() {
        let cases = [
            ("c3d5", "6k1/8/4p3/8/8/2N5/8/6K1", "6k1/4p3/8/8/8/2N5/8/6K1"),
            ("c1d1", "2r3k1/8/8/8/8/2N5/8/2R3K1", "1r4k1/8/8/8/8/2N5/8/2R3K1"),
        ];
        for (mv, with_loss, without) in cases {
            let [[low], [high]] =
                [with_loss, without].map(|board| priors(&format!("{board} w - - 0 1"), [mv]));
            assert!(low < high, "{mv} in {with_loss}: {low} against {high}");
        }
    }

    #[test]
    fn priors_are_the_same_for_either_colour_and_in_the_mirror() {
        let white = priors("2r3k1/5p2/8/8/1p6/2N5/4P3/R5K1 w - - 0 1", ["c3d5", "a1c1", "e2e4"]);
        let black = priors("1k5r/3p4/5n2/6P1/8/8/2P5/1K3R2 b - - 0 1", ["f6e4", "h8f8", "d7d5"]);
        assert_eq!(white, black);
        assert!(white[0] != white[1] && white[1] != white[2]);
    }

    #[test]
    fn a_king_sees_each_loose_pawn_whichever_way_the_board_is_turned() {
        let white = priors("7k/8/8/1p3p2/8/3K4/8/8 w - - 0 1", ["d3d4", "d3c3", "d3e3"]);
        let black = priors("8/8/4k3/8/2P3P1/8/8/K7 b - - 0 1", ["e6e5", "e6f6", "e6d6"]);
        assert_eq!(white, black);
        let white = priors("7k/8/1p3p2/8/3K4/8/8/8 w - - 0 1", ["d4d5", "d4c4", "d4e4"]);
        let black = priors("8/8/8/4k3/8/2P3P1/8/K7 b - - 0 1", ["e5e4", "e5f5", "e5d5"]);
        assert_eq!(white, black);
    }
}
