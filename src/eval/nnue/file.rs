//! Network files: a header of 64 bytes, the rows of weights with the threats' last, and 16 output
//! biases of which the first 8 are used. All numbers are little-endian. `docs/training.md` has the
//! details.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use super::network::{Block, FeatureSet, NarrowBlock, Network, OUTPUTS, Shape};
use crate::games::Variant;

const MAGIC: &[u8; 8] = b"KachelNN";
/// The latest format. Format 1 is the same, with a shape that is not fine.
const VERSION: u32 = 2;
const HEADER_BYTES: usize = 64;
const BIAS_BYTES: usize = 64;
/// Above the largest shape.
const MAX_BYTES: u64 = 64 << 20;

/// Files with no header are known by their size: Kachel's first ones, and those trained on a GPU.
const HEADERLESS: [Shape; 2] = [
    Shape::plain(Variant::SlidingGap),
    Shape { neurons: 512, king_buckets: 8, ..Shape::plain(Variant::Chess) },
];

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error("{0}")]
    Unreadable(#[from] std::io::Error),
    #[error("it is not a Kachel network")]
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

/// The bytes of a built-in file, at an address where they can serve as weights without a copy.
#[repr(C, align(64))]
pub struct Aligned<T: ?Sized>(pub T);

impl Network {
    pub fn open(path: &Path, variant: Variant) -> Result<Self, NetworkError> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes, variant)
    }

    pub fn from_bytes(bytes: &[u8], variant: Variant) -> Result<Self, NetworkError> {
        let Parts { shape, checksum, body } = Parts::of(bytes)?;
        if checksum.is_some_and(|checksum| checksum != crc32fast::hash(body)) {
            return Err(NetworkError::Damaged("its checksum is wrong"));
        }
        let [wide, threats, biases] = sections(&shape, body);
        let mut weights: Vec<_> =
            wide.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        let place = shape.first_threat() * shape.neurons;
        weights.splice(place..place, threats.iter().map(|byte| i16::from(byte.cast_signed())));
        let outputs = &weights[shape.output_row(0) * shape.neurons..];
        if outputs.iter().any(|weight| weight.unsigned_abs() > 127)
            || outputs.iter().all(|&weight| weight == 0)
            || biases[4 * OUTPUTS..].iter().any(|&byte| byte != 0)
        {
            return Err(NetworkError::Damaged("its output weights are out of range"));
        }
        // The first networks have the gap's inputs whichever game they are for.
        if shape.variant != variant && (variant != Variant::Chess || checksum.is_some()) {
            return Err(NetworkError::OtherGame(variant));
        }
        Ok(Self::new(shape, &weights, numbers(biases).map(u32::cast_signed)))
    }

    /// Checks only the shape, since reading every page would delay the engine's start.
    pub fn built_in(file: &'static Aligned<[u8]>) -> Self {
        const { assert!(cfg!(target_endian = "little")) };
        let Parts { shape, body, .. } = Parts::of(&file.0).expect("a built-in network is valid");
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
        let fields = [
            if is_fine { VERSION } else { 1 },
            neurons,
            king_buckets,
            variant as u32,
            features as u32,
            crc32fast::hash(&body),
        ];
        let mut bytes = [MAGIC, fields.map(u32::to_le_bytes).as_flattened()].concat();
        bytes.resize(HEADER_BYTES, 0);
        [bytes, body].concat()
    }
}

struct Parts<'a> {
    shape: Shape,
    /// Of the body; none in a file with no header.
    checksum: Option<u32>,
    body: &'a [u8],
}

impl<'a> Parts<'a> {
    fn of(bytes: &'a [u8]) -> Result<Self, NetworkError> {
        let body_bytes =
            |shape: &Shape| (2 * shape.rows() - shape.threats()) * shape.neurons + BIAS_BYTES;
        if !bytes.starts_with(MAGIC) {
            let shape = HEADERLESS.into_iter().find(|shape| body_bytes(shape) == bytes.len());
            return Ok(Self {
                shape: shape.ok_or(NetworkError::NoNetwork)?,
                checksum: None,
                body: bytes,
            });
        }
        let Some((header, body)) = bytes.split_at_checked(HEADER_BYTES) else {
            return Err(NetworkError::Damaged("it ends within its header"));
        };
        let [version, neurons, king_buckets, game, features, checksum] =
            numbers(&header[MAGIC.len()..]);
        if !(1..=VERSION).contains(&version) {
            return Err(NetworkError::Version(version));
        }
        let (neurons, king_buckets, is_fine) =
            (neurons as usize, king_buckets as usize, version > 1);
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
            .filter(Shape::is_valid)
            .ok_or(NetworkError::Damaged("its header names no possible shape"))?;
        if body.len() != body_bytes(&shape) {
            let expected = HEADER_BYTES + body_bytes(&shape);
            return Err(NetworkError::Size { expected, found: bytes.len() });
        }
        Ok(Self { shape, checksum: Some(checksum), body })
    }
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
