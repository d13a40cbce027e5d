//! A network's shape and its quantised weights.

use std::borrow::Cow;
use std::fmt;

use super::inputs::{CASTLING_INPUTS, TACTICAL_INPUTS, THREAT_INPUTS};
use crate::board::memory::prefetch;
use crate::games::Variant;

/// A hidden neuron's 1.0, which is also where it is clipped.
pub const QA: i16 = 255;
/// The extra bits of a fine network's weights. Most threats weigh only a few 255ths, and without
/// these the rounding errors of a position's 70 rows would drown them.
pub const FINE_BITS: u32 = 2;
/// An output weight's 1.0. Weights stay within ±127, so that one times a neuron fits in 16 bits.
pub const QB: i16 = 64;
/// The centipawns that an output of 1.0 stands for.
pub const CENTIPAWNS: i32 = 220;
/// The output buckets.
pub const OUTPUTS: usize = 8;
/// An output bias of 32.0, which is already 70 pawns.
const MAX_OUTPUT_BIAS: u32 = 32 * QA as u32 * QB as u32;

/// One number for each of as many neurons as the widest registers can sum at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Block(pub [i16; Self::NEURONS]);

impl Block {
    pub const NEURONS: usize = 256;
}

/// A [`Block`] of a threat's weights. Threats have most of the rows and change most often, and
/// fetching rows is most of the network's work. So they get 8 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct NarrowBlock(pub [i8; Block::NEURONS]);

/// What a network has inputs for. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FeatureSet {
    Pieces,
    /// Which piece attacks or defends which, and the pattern features.
    Threats,
    /// Their inputs count among the threats.
    Tactics,
    /// So do these.
    Castling,
}

impl FeatureSet {
    pub const ALL: [Self; 4] = [Self::Pieces, Self::Threats, Self::Tactics, Self::Castling];
}

/// All that differs from one network to another, apart from the weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The game, which may have inputs of its own.
    pub variant: Variant,
    /// The hidden neurons of each side: whole [`Block`]s.
    pub neurons: usize,
    /// 1 or 8. The pieces have inputs of their own for each.
    pub king_buckets: usize,
    pub features: FeatureSet,
    /// Whether the hidden layer's weights have [`FINE_BITS`] more than its neurons.
    pub is_fine: bool,
}

impl Shape {
    pub const MAX_NEURONS: usize = 2048;

    /// The least shape, which serves any game.
    #[cfg(feature = "internals")]
    pub const fn plain(variant: Variant) -> Self {
        Self {
            variant,
            neurons: Block::NEURONS,
            king_buckets: 1,
            features: FeatureSet::Pieces,
            is_fine: false,
        }
    }

    pub const fn is_valid(&self) -> bool {
        let suits_game = match self.variant {
            Variant::Chess | Variant::SlidingGap => true,
            Variant::Schachen => {
                self.king_buckets == 1 && matches!(self.features, FeatureSet::Pieces)
            }
        };
        self.neurons.is_multiple_of(Block::NEURONS)
            && suits_game
            && matches!((self.neurons, self.king_buckets), (1..=Self::MAX_NEURONS, 1 | 8))
    }

    #[inline(always)]
    pub const fn blocks_per_row(&self) -> usize {
        self.neurons / Block::NEURONS
    }

    /// The bits that an accumulator loses when it becomes neurons.
    #[inline(always)]
    pub const fn fine_bits(&self) -> u32 {
        self.is_fine as u32 * FINE_BITS
    }

    /// The number of inputs for threats.
    #[inline(always)]
    pub const fn threats(&self) -> usize {
        match self.features {
            FeatureSet::Pieces => 0,
            FeatureSet::Threats => THREAT_INPUTS,
            FeatureSet::Tactics => THREAT_INPUTS + TACTICAL_INPUTS,
            FeatureSet::Castling => THREAT_INPUTS + TACTICAL_INPUTS + CASTLING_INPUTS,
        }
    }

    #[cfg(feature = "internals")]
    pub fn threat_of_row(&self, row: usize) -> Option<usize> {
        row.checked_sub(self.first_threat()).filter(|&threat| threat < self.threats())
    }

    /// The row after those of the inputs.
    #[inline(always)]
    pub const fn bias_row(&self) -> usize {
        self.inputs()
    }

    /// The weights of an output for the side to move's neurons. The other side's are the next row.
    #[inline(always)]
    pub const fn output_row(&self, output: usize) -> usize {
        self.bias_row() + 1 + 2 * output
    }

    pub const fn rows(&self) -> usize {
        self.output_row(OUTPUTS)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} inputs, {} neurons", self.inputs(), self.neurons)
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    pub(super) shape: Shape,
    /// Row after row, with one weight for each neuron. The threats' rows are left out.
    pub(super) blocks: Cow<'static, [Block]>,
    pub(super) threats: Cow<'static, [NarrowBlock]>,
    /// In units of `QA * QB`.
    pub output_biases: [i32; OUTPUTS],
}

impl Network {
    /// `weights` are those of all the shape's rows. Those of threats must fit in 8 bits.
    pub fn new(shape: Shape, weights: &[i16], output_biases: [i32; OUTPUTS]) -> Self {
        assert!(shape.is_valid() && weights.len() == shape.rows() * shape.neurons);
        let mut blocks: Vec<_> = weights.as_chunks().0.iter().copied().map(Block).collect();
        let narrow = |weight| i8::try_from(weight).expect("a threat's weight fits in 8 bits");
        let width = shape.blocks_per_row();
        let threats = blocks.drain(shape.first_threat() * width..shape.inputs() * width);
        let threats = threats.map(|block| NarrowBlock(block.0.map(narrow))).collect();
        Self { shape, blocks: blocks.into(), threats, output_biases }
    }

    #[inline(always)]
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether no weight or bias is above 3.5, the trainer's limit rounded up. The sums of real
    /// positions then fit in 16 bits.
    pub(super) fn has_hidden_weights_in_range(&self) -> bool {
        let limit = (QA << self.shape.fine_bits()).cast_unsigned() * 7 / 2;
        let rows = (0..self.shape.first_threat()).chain([self.shape.bias_row()]);
        let mut weights = rows.flat_map(|row| self.row(row)).flat_map(|block| &block.0);
        weights.all(|weight| weight.unsigned_abs() <= limit)
    }

    /// Whether the output layer says anything at all, and cannot overflow whichever neurons are
    /// saturated. It sums one block of both sides at a time in 32 bits.
    pub(super) fn has_output_weights_in_range(&self) -> bool {
        let most = i32::MAX / i32::from(QA).pow(2);
        let mut is_silent = true;
        let fit = (0..OUTPUTS).map(|output| self.shape.output_row(output)).all(|row| {
            self.row(row).iter().zip(self.row(row + 1)).all(|(ours, theirs)| {
                let weights = || ours.0.iter().chain(&theirs.0).map(|&weight| i32::from(weight));
                let [up, down]: [i32; 2] =
                    [1, -1].map(|sign| weights().map(|weight| (sign * weight).max(0)).sum());
                is_silent &= up + down == 0;
                up.max(down) <= most && weights().all(|weight| weight.abs() <= 127)
            })
        });
        let is_small = |bias: &i32| bias.unsigned_abs() <= MAX_OUTPUT_BIAS;
        fit && !is_silent && self.output_biases.iter().all(is_small)
    }

    /// Starts to load the first block of each input's row.
    #[inline(always)]
    pub(super) fn prefetch_pieces<const N: usize>(&self, inputs: [u16; N]) {
        for input in inputs {
            prefetch(&self.blocks[usize::from(input) * self.shape.blocks_per_row()]);
        }
    }

    /// The same for inputs that are counted from the first threat.
    #[inline(always)]
    pub(super) fn prefetch_threats<const N: usize>(&self, inputs: [u16; N]) {
        for input in inputs {
            prefetch(&self.threats[usize::from(input) * self.shape.blocks_per_row()]);
        }
    }

    /// Any row but a threat's.
    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &[Block] {
        let row = if row < self.shape.inputs() { row } else { row - self.shape.threats() };
        &self.blocks[row * self.shape.blocks_per_row()..][..self.shape.blocks_per_row()]
    }

    #[cfg(feature = "internals")]
    pub fn weights(&self, row: usize) -> impl Iterator<Item = i16> {
        let (shape, width) = (self.shape, self.shape.blocks_per_row());
        (0..width).flat_map(move |block| match shape.threat_of_row(row) {
            Some(threat) => self.threats[threat * width + block].0.map(i16::from),
            None => self.row(row)[block].0,
        })
    }
}
