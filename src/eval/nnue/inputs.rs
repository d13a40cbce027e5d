//! What the network sees of a position on the 8x8 board.
//!
//! The first inputs say which piece stands where, once for each bucket of squares that the viewer's
//! king may be in. Then come the threats: which kind of piece attacks or defends which, and where,
//! and last the pattern, tactical and castling features. A network could infer most of those, but
//! only from far more games.

use super::castling::{CASTLING_FEATURES, castling_features};
use super::finder::Finder;
use super::layers::InputList;
use super::network::{FeatureSet, Network, OUTPUTS, Shape};
use super::patterns::{PATTERN_FEATURES, pattern_features};
use super::planes::PLANES;
use super::tactics::{TACTICAL_FEATURES, tactical_features};
use crate::board::control::Control;
use crate::board::cpu::AnyCpu;
use crate::board::lanes::Lanes;
use crate::board::{Bitboard, Board, Color, Kind, Piece, Placement, Square};
use crate::games::chess::Chess;
use crate::games::gap::Gap;
use crate::games::{Rules, Variant};

/// Any piece, against any but a king, on any square.
pub const ATTACK_INPUTS: usize = 12 * 10 * 64;
/// Those, then the viewer's pattern features and the other side's.
pub const THREAT_INPUTS: usize = ATTACK_INPUTS + 2 * PATTERN_FEATURES;
/// After those: the tactical features when the viewer is to move, and when the other side is.
pub const TACTICAL_INPUTS: usize = 2 * TACTICAL_FEATURES;
/// Last, the viewer's castling features and the other side's.
pub const CASTLING_INPUTS: usize = 2 * CASTLING_FEATURES;

/// A snapshot holds its threats in words of 64 bits: one for each piece that may attack, then
/// White's pattern features, Black's, the tactical features, and the castling features.
const WORDS: usize = 16;
const PATTERN_WORD: usize = 12;
const TACTICS_WORD: usize = 14;
const CASTLING_WORD: usize = 15;

/// By word, and by the piece on the square that a bit stands for: the threat that White sees in bit
/// 0. From the pattern features on, a bit stands for no square, so the piece makes no difference.
static FIRST_THREATS: [[u16; 16]; WORDS] = {
    let mut table = [[0; 16]; WORDS];
    let mut entry = 0;
    while entry < 16 * WORDS {
        let (word, victim) = (entry / 16, entry % 16);
        let (kinds, colors) = (word / 2 * 5 + victim / 2, word % 2 * 2 + victim % 2);
        let plane = if word < PATTERN_WORD {
            4 * kinds + colors
        } else {
            ATTACK_INPUTS / 64 + word - PATTERN_WORD
        };
        table[word][victim] = 64 * plane as u16;
        entry += 1;
    }
    table
};

/// By word: the bits of a threat's number that depend on the viewer.
static TURNED_BITS: [u16; WORDS] = {
    let mut bits = [u16::MAX; WORDS];
    (bits[PATTERN_WORD], bits[PATTERN_WORD + 1]) =
        (PATTERN_FEATURES as u16, PATTERN_FEATURES as u16);
    bits[TACTICS_WORD] = TACTICAL_FEATURES as u16;
    bits[CASTLING_WORD] = CASTLING_FEATURES as u16;
    bits
};

/// By the king's square as its owner sees it, four to a rank.
#[rustfmt::skip]
const KING_BUCKETS: [u8; 32] = [
    0, 0, 1, 2,
    3, 3, 4, 4,
    5, 5, 5, 5,
    6, 6, 6, 6,
    7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7,
];

/// A position that a network can judge.
pub trait OnBoard: Rules {
    fn placement(&self) -> &Placement;

    fn missing(&self) -> Bitboard;

    fn castling_rooks(&self) -> Bitboard;
}

impl OnBoard for Chess {
    #[inline(always)]
    fn placement(&self) -> &Placement {
        self.placement()
    }

    #[inline(always)]
    fn missing(&self) -> Bitboard {
        Bitboard::EMPTY
    }

    #[inline(always)]
    fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks()
    }
}

impl OnBoard for Gap {
    #[inline(always)]
    fn placement(&self) -> &Placement {
        self.placement()
    }

    #[inline(always)]
    fn missing(&self) -> Bitboard {
        self.gap()
    }

    #[inline(always)]
    fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks()
    }
}

impl Shape {
    /// A plane of 64 squares for each piece, and those that the game adds.
    #[inline(always)]
    pub const fn inputs_per_bucket(&self) -> usize {
        64 * match self.variant {
            Variant::Chess => 12,
            Variant::SlidingGap => 13,
            Variant::Schachen => PLANES,
        }
    }

    #[inline(always)]
    pub const fn first_threat(&self) -> usize {
        self.king_buckets * self.inputs_per_bucket()
    }

    #[inline(always)]
    pub const fn inputs(&self) -> usize {
        self.first_threat() + self.threats()
    }
}

/// How one side looks at the board: from its own end, mirrored so that its king is on the west
/// half. Positions that differ only by colour or by that mirror then share their weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective {
    first_piece: u16,
    /// Turns a square and the colours of two pieces by XOR: bits 0 to 5, 6 and 7.
    turn: u16,
    /// Below [`Self::COUNT`], and different for each perspective.
    pub number: u16,
}

impl Perspective {
    pub const COUNT: usize = 2 * 2 * 8;

    #[inline(always)]
    pub fn new(shape: &Shape, side: Color, king: Square) -> Self {
        let is_mirrored = usize::from(king.file() > 3);
        let turn = side.pick(0, 0b1111_1000) | (7 * is_mirrored);
        let seen = Square::from_index(king.index() ^ turn);
        let bucket =
            usize::from(KING_BUCKETS[seen.rank() * 4 + seen.file() % 4]) & (shape.king_buckets - 1);
        Self {
            first_piece: (bucket * shape.inputs_per_bucket()) as u16,
            turn: turn as u16,
            number: (4 * bucket + 2 * is_mirrored + side.index()) as u16,
        }
    }

    /// The input for a piece on a square, or with no piece, for the square being missing.
    #[inline(always)]
    fn piece(self, piece: Option<Piece>, square: Square) -> u16 {
        let (plane, turned) = piece.map_or((12, 63), |piece| (piece as u16, 127));
        self.first_piece + ((plane << 6 | square as u16) ^ self.turn & turned)
    }

    /// What is `by_white` to White with no mirror. Both are counted from the first threat.
    #[inline(always)]
    fn threat(self, word: usize, by_white: u16) -> u16 {
        by_white ^ self.turn & TURNED_BITS[word]
    }
}

/// All that the inputs depend on.
#[derive(Clone, Copy, Default)]
pub struct Snapshot {
    placement: Placement,
    missing: Bitboard,
    /// A piece's word has the pieces other than kings that such pieces attack or defend. With White
    /// to move, the tactical features are in the low half of theirs.
    threats: [Bitboard; WORDS],
}

impl Snapshot {
    #[inline(always)]
    pub fn new(
        cpu: AnyCpu,
        shape: &Shape,
        placement: &Placement,
        missing: Bitboard,
        castling_rooks: Bitboard,
        mover: Color,
    ) -> Self {
        let mut threats = [Bitboard::EMPTY; WORDS];
        if shape.features >= FeatureSet::Threats {
            let board = placement.board();
            let (victims, blockers) =
                (board.occupied() & !board.kind(Kind::King), board.occupied() | missing);
            let control = Control::of_both(cpu, board, blockers);
            for (piece, threats) in threats[..PATTERN_WORD].iter_mut().enumerate() {
                *threats = control[piece % 2].by_kind[piece / 2] & victims;
            }
            let white = Finder::new(board, missing, &control, Color::White);
            let black = Finder::new(board, missing, &control, Color::Black);
            threats[PATTERN_WORD].0 = pattern_features(&white);
            threats[PATTERN_WORD + 1].0 = pattern_features(&black);
            if shape.features >= FeatureSet::Tactics {
                let (ours, theirs) = mover.pick((&white, &black), (&black, &white));
                threats[TACTICS_WORD].0 = u64::from(tactical_features(ours, theirs))
                    << (TACTICAL_FEATURES * mover.index());
            }
            if shape.features >= FeatureSet::Castling {
                threats[CASTLING_WORD].0 = castling_features(&white, castling_rooks)
                    | castling_features(&black, castling_rooks) << CASTLING_FEATURES;
            }
        }
        Self { placement: *placement, missing, threats }
    }

    /// The squares on which something else stands.
    #[inline(always)]
    pub fn squares_unlike(&self, board: &Board, missing: Bitboard) -> Bitboard {
        let own = self.placement.board();
        let mut unlike = Bitboard::EMPTY;
        for kind in 0..own.kinds.len() {
            unlike |= own.kinds[kind] ^ board.kinds[kind];
        }
        // One colour would do, but all eight bitboards make whole vectors.
        for color in 0..own.colors.len() {
            unlike |= own.colors[color] ^ board.colors[color];
        }
        unlike | self.missing ^ missing
    }

    /// Lists the inputs that are active here and not in `other`, as each of the `viewers` has them.
    /// `unlike` are the [`Self::squares_unlike`] of the two. The inputs' rows in `network` are
    /// prefetched.
    #[inline(always)]
    pub fn inputs_beyond<const N: usize>(
        &self,
        other: &Self,
        unlike: Bitboard,
        viewers: [Perspective; N],
        list: &mut InputList<N>,
        network: Option<&Network>,
    ) {
        for square in unlike & (self.placement.board().occupied() | self.missing) {
            let inputs = viewers.map(|viewer| viewer.piece(self.placement.at(square), square));
            list.pieces.push(inputs);
            if let Some(network) = network {
                network.prefetch_pieces(inputs);
            }
        }
        let mut new = [Bitboard::EMPTY; WORDS];
        let (mut words, mut count) = (0_u32, 0);
        for (word, new) in new.iter_mut().enumerate() {
            let new_victims = if word < PATTERN_WORD { unlike } else { Bitboard::EMPTY };
            *new = self.threats[word] & (new_victims | !other.threats[word]);
            words |= u32::from(new.any()) << word;
            count += new.len();
        }
        // One loop for all words, so that only its end is hard to predict, and is known early.
        for _ in 0..count {
            let word = words.trailing_zeros() as usize % WORDS;
            let square = new[word].lowest();
            new[word] = new[word].without_lowest();
            words ^= u32::from(new[word].is_empty()) << word;
            let victim = self.placement.at(square).map_or(12, Piece::index);
            let by_white = FIRST_THREATS[word][victim] | square as u16;
            let inputs = viewers.map(|viewer| viewer.threat(word, by_white));
            list.threats.push(inputs);
            if let Some(network) = network {
                network.prefetch_threats(inputs);
            }
        }
    }
}

#[inline(always)]
pub const fn output_bucket(pieces: u32) -> usize {
    (pieces as usize - 1) / 4 % OUTPUTS
}
