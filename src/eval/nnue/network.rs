//! The quantised weights, laid out in memory exactly as in a network file.

use super::inputs::{INPUTS, OUTPUTS};

pub const HIDDEN: usize = 256;
/// A hidden neuron's 1.0, which is also where it is clipped.
pub const QA: i16 = 255;
/// An output weight's 1.0. Weights stay within ±127, so that one times a neuron fits in 16 bits.
pub const QB: i16 = 64;
/// The centipawns that an output of 1.0 stands for.
pub const CENTIPAWNS: i32 = 220;

/// One number for each hidden neuron.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Row(pub [i16; HIDDEN]);

/// All numbers are little-endian.
#[repr(C)]
pub struct Network {
    pub input_weights: [Row; INPUTS],
    pub hidden_biases: Row,
    /// For the side to move's neurons, then for the other side's.
    pub output_weights: [[Row; 2]; OUTPUTS],
    /// In units of `QA * QB`. The unused ones fill the last cache line.
    pub output_biases: [i32; 16],
}

impl Network {
    pub const fn from_bytes(bytes: &[u8; size_of::<Self>()]) -> Self {
        const { assert!(cfg!(target_endian = "little")) };
        // SAFETY: the sizes are equal, and a network is only integers, so any bytes are valid.
        unsafe { std::mem::transmute::<[u8; size_of::<Self>()], Self>(*bytes) }
    }
}
