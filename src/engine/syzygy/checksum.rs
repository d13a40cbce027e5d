//! The checksum in the last 16 bytes of a tablebase file.
//!
//! Each 16 MiB of the file before it is hashed to 32 bytes by `CityHashCrc256`, and those hashes
//! are hashed by `CityHashCrc128`. Both are of `CityHash` 1.0.3, of which crates offer only the
//! plain hash.

use std::io::{self, Read};

pub const CHECKSUM_BYTES: usize = 16;
const CHUNK_BYTES: usize = 1 << 24;

const PRIME: u64 = 0xc3a5_c85c_97cb_3127;
/// The hash takes in five words at a time, and six such steps make a round.
const STEP_BYTES: usize = 40;
const ROUND_BYTES: usize = 6 * STEP_BYTES;

/// Whether a file of `len` bytes ends in its own checksum. It gives up, with none, as soon as
/// `is_cancelled`.
pub fn is_intact(
    mut file: impl Read,
    len: u64,
    is_cancelled: impl Fn() -> bool,
) -> io::Result<Option<bool>> {
    let mut left = len.saturating_sub(CHECKSUM_BYTES as u64);
    let (mut buffer, mut hashes) = (vec![0; left.min(CHUNK_BYTES as u64) as usize], Vec::new());
    while left > 0 {
        if is_cancelled() {
            return Ok(None);
        }
        let chunk = &mut buffer[..left.min(CHUNK_BYTES as u64) as usize];
        file.read_exact(chunk)?;
        hashes.extend(hash_256(chunk).map(u64::to_le_bytes).as_flattened());
        left -= chunk.len() as u64;
    }
    let mut stored = [0; CHECKSUM_BYTES];
    file.read_exact(&mut stored)?;
    Ok(Some(u128::from_le_bytes(stored) == hash_128(&hashes)))
}

fn hash_128(bytes: &[u8]) -> u128 {
    if bytes.len() <= 900 {
        // The crate puts the first half in the high bits.
        return cityhash_rs::cityhash_103_128(bytes).rotate_left(64);
    }
    let [.., low, high] = hash_256(bytes);
    u128::from(high) << 64 | u128::from(low)
}

fn hash_256(bytes: &[u8]) -> [u64; 4] {
    if bytes.len() >= ROUND_BYTES {
        return hash_long(bytes, 0);
    }
    let mut padded = [0; ROUND_BYTES];
    padded[..bytes.len()].copy_from_slice(bytes);
    hash_long(&padded, !(bytes.len() as u32))
}

/// For at least one round of bytes.
fn hash_long(bytes: &[u8], seed: u32) -> [u64; 4] {
    let word = |at: usize| u64::from_le_bytes(bytes[at..].as_chunks().0[0]);
    let (len, second) = (bytes.len() as u64, word(96).wrapping_add(PRIME));
    let salts = [mix(second, len), word(120).wrapping_mul(PRIME).wrapping_add(len)];
    let mut state = State {
        words: [
            word(56).wrapping_add(PRIME),
            second,
            salts[0],
            salts[1],
            word(184).wrapping_add(seed.into()),
            salts[0].wrapping_add(salts[1]),
        ],
        crcs: [seed, 0, 0, 0, 0],
    };
    let (rounds, rest) = bytes.as_chunks::<ROUND_BYTES>();
    for pair in rounds.as_flattened().as_chunks::<{ 2 * STEP_BYTES }>().0 {
        state.step(&pair[..STEP_BYTES], 1, 1);
        state.step(&pair[STEP_BYTES..], PRIME, 0);
    }
    // A last step that is short starts earlier, and takes some bytes in again.
    for start in (bytes.len() - rest.len()..bytes.len()).step_by(STEP_BYTES) {
        state.step(&bytes[start.min(bytes.len() - STEP_BYTES)..], PRIME, 0);
    }
    state.finish(salts)
}

struct State {
    words: [u64; 6],
    /// A running CRC-32C of each of the first five words.
    crcs: [u32; 5],
}

impl State {
    #[inline(always)]
    fn step(&mut self, bytes: &[u8], factor: u64, twist: u32) {
        let (input, oldest) = (bytes[..STEP_BYTES].as_chunks().0, self.words[0]);
        for (index, turn) in [41, 27, 41, 33, 25].into_iter().enumerate() {
            let turned = self.words[index + 1].rotate_right(turn ^ twist).wrapping_mul(factor);
            self.words[index] = turned.wrapping_add(u64::from_le_bytes(input[index]));
            self.crcs[index] = crc32c(self.crcs[index], self.words[index]);
        }
        self.words[5] = oldest;
    }

    fn finish(self, salts: [u64; 2]) -> [u64; 4] {
        let sum = |terms: &[u64]| terms.iter().fold(0, |sum: u64, &term| sum.wrapping_add(term));
        let spread = |word: u64| {
            let product = word.wrapping_mul(PRIME);
            (product ^ product >> 47).wrapping_mul(PRIME)
        };
        let (words, crcs) = (self.words, self.crcs.map(u64::from));
        let (low_crcs, high_crcs) = (crcs[1] << 32 | crcs[2], crcs[3] << 32 | crcs[4]);
        let lanes = [
            mix(words[0], high_crcs),
            sum(&[words[1], low_crcs]),
            sum(&[mix(words[2], crcs[0]), crcs[3]]),
            mix(words[3], sum(&[words[4], salts[0]])),
            sum(&[high_crcs, words[4]]),
            sum(&[crcs[3], mix(low_crcs, words[5])]),
        ];
        let crossed = [
            sum(&[mix(lanes[0], lanes[3]), lanes[4]]),
            sum(&[mix(lanes[1], lanes[2]), lanes[0]]),
            sum(&[mix(lanes[4], lanes[5]), lanes[2]]),
        ];
        let first = sum(&[sum(&crossed), low_crcs]);
        let once = sum(&[spread(sum(&[lanes[0], crossed[2]])), lanes[1]]);
        let twice = sum(&[spread(once), lanes[2]]);
        let second = sum(&[first, salts[1], once]);
        let third = sum(&[second, twice]);
        [first, second, third, sum(&[third, spread(sum(&[twice, crossed[0]]))])]
    }
}

/// Hashes two words into one.
const fn mix(first: u64, second: u64) -> u64 {
    const FACTOR: u64 = 0x9ddf_ea08_eb38_2d69;
    let once = (first ^ second).wrapping_mul(FACTOR);
    let twice = (second ^ once ^ once >> 47).wrapping_mul(FACTOR);
    (twice ^ twice >> 47).wrapping_mul(FACTOR)
}

/// Adds a word to a CRC-32C as the instruction of x86 does, with no inversion before or after.
#[inline(always)]
fn crc32c(crc: u32, word: u64) -> u32 {
    /// By a byte's place in the word and by its value: what it leaves at the end of the word.
    static REMAINDERS: [[u32; 256]; 8] = {
        let mut table = [[0; 256]; 8];
        let mut byte = 0;
        while byte < 256 {
            let (mut remainder, mut bit) = (byte as u32, 0);
            while bit < 64 {
                remainder = (remainder >> 1) ^ ((remainder & 1) * 0x82f6_3b78);
                table[7 - bit / 8][byte] = remainder;
                bit += 1;
            }
            byte += 1;
        }
        table
    };
    let bytes = (word ^ u64::from(crc)).to_le_bytes();
    REMAINDERS.iter().zip(bytes).fold(0, |crc, (table, byte)| crc ^ table[usize::from(byte)])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Real tables test one chunk. These checksums are the generator's own, for bytes that count up
    /// to 250 again and again.
    #[test]
    fn files_of_many_chunks_have_the_generators_checksum() {
        let counting = |len: usize| (0..len).map(|at| (at % 251) as u8).collect::<Vec<_>>();
        let checksum: u128 = 0xbcdc_6e94_d28e_2820_f5ee_2084_43e5_d7ba;
        let file = [counting(CHUNK_BYTES + 64), checksum.to_le_bytes().into()].concat();
        assert_eq!(is_intact(&file[..], file.len() as u64, || false).unwrap(), Some(true));
        assert_eq!(is_intact(&file[..], file.len() as u64, || true).unwrap(), None);
        // The hashes of 28 chunks are the most that are hashed in the plain way.
        assert_eq!(hash_128(&counting(28 * 32)), 0x6d76_310e_2c4a_1d12_2110_cbf4_f82b_6cda);
        assert_eq!(hash_128(&counting(29 * 32)), 0xe038_8258_9c70_3acd_2e5a_ad18_0816_eba8);
    }
}
