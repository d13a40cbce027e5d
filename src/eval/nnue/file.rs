//! Network files: a header of 64 bytes, the rows of weights with the threats' last, and 16 output
//! biases of which the first 8 are used. All numbers are little-endian. `docs/training.md` has the
//! details.

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use super::network::{Block, FeatureSet, NarrowBlock, Network, OUTPUTS, Shape};
use crate::games::Variant;
use crate::platform::Aligned;

const MAGIC: &[u8; 8] = b"KachelNN";
/// The latest format. The checksum of the two before it leaves out the header. Format 1 has no fine
/// weights, and format 2 always has.
const VERSION: u32 = 3;
const HEADER_BYTES: usize = 64;
/// Where the checksum stands in the header.
const CHECKSUM: Range<usize> = 28..32;
const BIAS_BYTES: usize = 64;
/// Above the largest shape.
const MAX_BYTES: u64 = 64 << 20;

/// The checksum and the format of each network that was released before format 3. Nothing else in
/// such a file is sure to show that its format was changed, which would scale its weights by four.
const RELEASED: [(u32, u32); 3] = [(0x5f18_47c6, 2), (0x0927_5d4a, 1), (0xe11c_b1a1, 1)];

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error("{0}")]
    Unreadable(#[from] std::io::Error),
    #[error("it is not a Kachel network, which would start with 'KachelNN'")]
    NoNetwork,
    #[error("it has format {0}, and this Kachel reads formats 1 to {VERSION}")]
    Version(u32),
    #[error("it is damaged: its shape needs {expected} bytes, but it has {found}")]
    Size { expected: usize, found: usize },
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    #[error("it is not a network for {0}")]
    OtherGame(Variant),
}

impl Network {
    pub fn open(path: &Path, variant: Variant) -> Result<Self, NetworkError> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes, variant)
    }

    pub fn from_bytes(bytes: &[u8], variant: Variant) -> Result<Self, NetworkError> {
        let Parts { version, shape, checksum, body } = Parts::of(bytes)?;
        if checksum != if version < 3 { crc32fast::hash(body) } else { checksum_of(bytes) } {
            return Err(NetworkError::Damaged("its checksum is wrong"));
        }
        if RELEASED.iter().any(|&(known, format)| known == checksum && format != version) {
            return Err(NetworkError::Damaged("its header names the wrong format"));
        }
        if shape.variant != variant {
            return Err(NetworkError::OtherGame(variant));
        }
        let [wide, threats, biases] = sections(&shape, body);
        let mut weights: Vec<_> =
            wide.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        let place = shape.first_threat() * shape.neurons;
        weights.splice(place..place, threats.iter().map(|byte| i16::from(byte.cast_signed())));
        let network = Self::new(shape, &weights, numbers(biases).map(u32::cast_signed));
        if !network.has_hidden_weights_in_range() {
            return Err(NetworkError::Damaged("its hidden layer's weights are out of range"));
        }
        if !network.has_output_weights_in_range() || !is_zero(&biases[4 * OUTPUTS..]) {
            return Err(NetworkError::Damaged("its output weights are out of range"));
        }
        Ok(network)
    }

    /// Checks only the shape, since reading every page would delay the engine's start.
    pub fn built_in(file: &'static Aligned<[u8]>) -> Self {
        let Parts { shape, body, .. } = Parts::of(&file.0).expect("a built-in network is valid");
        const { assert!(cfg!(target_endian = "little")) };
        let [wide, threats, biases] = sections(&shape, body);
        // SAFETY: blocks are only integers, so any bytes are valid.
        let (([], blocks, []), ([], threats, [])) =
            (unsafe { (wide.align_to::<Block>(), threats.align_to::<NarrowBlock>()) })
        else {
            unreachable!("the file is aligned, and its rows are whole blocks")
        };
        let output_biases = numbers(biases).map(u32::cast_signed);
        Self {
            shape,
            blocks: Cow::Borrowed(blocks),
            threats: Cow::Borrowed(threats),
            output_biases,
        }
    }

    #[cfg(feature = "internals")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.blocks.iter().flat_map(|block| block.0).flat_map(i16::to_le_bytes);
        let threats = self.threats.iter().flat_map(|block| block.0).map(i8::cast_unsigned);
        let biases = self.output_biases.into_iter().chain([0; OUTPUTS]).flat_map(i32::to_le_bytes);
        let body: Vec<u8> = weights.chain(threats).chain(biases).collect();
        let Shape { variant, neurons, king_buckets, features, is_fine } = self.shape;
        let (neurons, king_buckets) = (neurons as u32, king_buckets as u32);
        let fields =
            [VERSION, neurons, king_buckets, variant as u32, features as u32, 0, is_fine.into()];
        let mut bytes = [MAGIC, fields.map(u32::to_le_bytes).as_flattened()].concat();
        bytes.resize(HEADER_BYTES, 0);
        bytes.extend(body);
        let checksum = checksum_of(&bytes);
        bytes[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }
}

struct Parts<'a> {
    version: u32,
    shape: Shape,
    checksum: u32,
    body: &'a [u8],
}

impl<'a> Parts<'a> {
    fn of(bytes: &'a [u8]) -> Result<Self, NetworkError> {
        if !bytes.starts_with(MAGIC) {
            return Err(NetworkError::NoNetwork);
        }
        let Some((header, body)) = bytes.split_at_checked(HEADER_BYTES) else {
            return Err(NetworkError::Damaged("it ends within its header"));
        };
        let [version, neurons, king_buckets, game, features, checksum, fine] =
            numbers(&header[MAGIC.len()..]);
        if !(1..=VERSION).contains(&version) {
            return Err(NetworkError::Version(version));
        }
        let (neurons, king_buckets) = (neurons as usize, king_buckets as usize);
        let is_fine = version == 2 || fine == 1;
        let is_rest_empty = fine <= u32::from(version >= 3) && is_zero(&header[CHECKSUM.end + 4..]);
        let shape = Variant::ALL
            .get(game as usize)
            .zip(FeatureSet::ALL.get(features as usize))
            .map(|(&variant, &features)| Shape {
                variant,
                neurons,
                king_buckets,
                features,
                is_fine,
            })
            .filter(|shape| shape.is_valid() && is_rest_empty)
            .ok_or(NetworkError::Damaged("its header names no possible shape"))?;
        if body.len() != body_bytes(&shape) {
            let expected = HEADER_BYTES + body_bytes(&shape);
            return Err(NetworkError::Size { expected, found: bytes.len() });
        }
        Ok(Self { version, shape, checksum, body })
    }
}

/// The CRC-32 of a whole file except for the checksum itself.
fn checksum_of(file: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&file[..CHECKSUM.start]);
    hasher.update(&file[CHECKSUM.end..]);
    hasher.finalize()
}

const fn body_bytes(shape: &Shape) -> usize {
    (2 * shape.rows() - shape.threats()) * shape.neurons + BIAS_BYTES
}

fn is_zero(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}

/// The rows of 16 bits, those of the threats, and the output biases.
fn sections<'a>(shape: &Shape, body: &'a [u8]) -> [&'a [u8]; 3] {
    let (rows, biases) = body.split_at(body.len() - BIAS_BYTES);
    let (wide, threats) = rows.split_at(rows.len() - shape.threats() * shape.neurons);
    [wide, threats, biases]
}

fn numbers<const N: usize>(bytes: &[u8]) -> [u32; N] {
    std::array::from_fn(|index| u32::from_le_bytes(bytes.as_chunks().0[index]))
}
