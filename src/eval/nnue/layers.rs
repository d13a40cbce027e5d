//! The two layers: rows of weights are added to an accumulator, and two accumulators give a score.

use arrayvec::ArrayVec;

use super::network::{Block, CENTIPAWNS, Network, QA, QB};
use super::vector::Vector;

/// How many vectors are summed in registers at a time.
const TILE: usize = 8;
/// Above what a side can see at once. On a board that is 32 pieces that each touch at most 8 others.
pub const MAX_ACTIVE: usize = 384;

/// The inputs to take away and to add, for each of `N` viewers.
pub struct Changes<const N: usize>(pub [ArrayVec<[u16; N], MAX_ACTIVE>; 2]);

impl<const N: usize> Changes<N> {
    #[inline(always)]
    pub const fn new() -> Self {
        Self([ArrayVec::new_const(), ArrayVec::new_const()])
    }
}

/// Sets the `target` row of `sums` to its `source` row with one viewer's changes.
///
/// # Safety
///
/// The CPU must have the instructions of `V`.
#[inline(always)]
pub unsafe fn update<V: Vector, const N: usize>(
    network: &Network,
    sums: &mut [Block],
    (source, target): (usize, usize),
    Changes([gone, come]): &Changes<N>,
    viewer: usize,
) {
    let (weights, sums) =
        (V::of(&network.blocks).as_chunks::<TILE>().0, V::of_mut(sums).as_chunks_mut::<TILE>().0);
    let width = V::of(network.row(0)).len() / TILE;
    for tile in 0..width {
        let mut registers = sums[source * width + tile];
        for inputs in gone {
            for (register, &weight) in
                registers.iter_mut().zip(&weights[usize::from(inputs[viewer]) * width + tile])
            {
                // SAFETY: the caller vouches for the instructions.
                *register = unsafe { register.sub(weight) };
            }
        }
        for inputs in come {
            for (register, &weight) in
                registers.iter_mut().zip(&weights[usize::from(inputs[viewer]) * width + tile])
            {
                // SAFETY: the caller vouches for the instructions.
                *register = unsafe { register.add(weight) };
            }
        }
        sums[target * width + tile] = registers;
    }
}

/// `rows` are the side to move's sums, then the other side's.
///
/// # Safety
///
/// The CPU must have the instructions of `V`.
#[inline(always)]
pub unsafe fn output<V: Vector>(
    network: &Network,
    sums: &[Block],
    rows: [usize; 2],
    bucket: usize,
) -> i32 {
    let width = network.shape.blocks_per_row();
    // SAFETY: the caller vouches for the instructions.
    let total = unsafe {
        let mut products = V::no_sums();
        for (side, row) in rows.into_iter().enumerate() {
            let weights = network.row(network.shape.output_row(bucket) + side);
            for (sums, weights) in sums[row * width..].iter().zip(weights) {
                let (sums, weights) = (std::slice::from_ref(sums), std::slice::from_ref(weights));
                for (&sum, &weight) in V::of(sums).iter().zip(V::of(weights)) {
                    products = sum.add_screlu(weight, products);
                }
            }
        }
        V::total(products)
    };
    let (qa, qb) = (i64::from(QA), i64::from(QB));
    let total = i64::from(total) / qa + i64::from(network.output_biases[bucket]);
    (total * i64::from(CENTIPAWNS) / (qa * qb)) as i32
}
