//! The two layers: rows of weights are added to an accumulator, and two accumulators give a score.

use arrayvec::ArrayVec;

use super::network::{Block, CENTIPAWNS, Network, QA, QB};
use super::vector::Vector;

/// How many vectors of each viewer are summed in registers at a time.
const TILE: usize = 8;
/// Above what a side can see at once: on a board, 32 pieces that each touch 8 others, and all
/// pattern, tactical and castling features.
pub const MAX_ACTIVE: usize = 448;

/// Some inputs, each as `N` viewers have it.
pub struct InputList<const N: usize> {
    /// All that are no threats.
    pub pieces: ArrayVec<[u16; N], MAX_ACTIVE>,
    pub threats: ArrayVec<[u16; N], MAX_ACTIVE>,
}

impl<const N: usize> Default for InputList<N> {
    #[inline(always)]
    fn default() -> Self {
        Self { pieces: ArrayVec::new(), threats: ArrayVec::new() }
    }
}

/// The inputs to take away and to add.
pub struct Changes<const N: usize> {
    pub gone: InputList<N>,
    pub come: InputList<N>,
}

impl<const N: usize> Changes<N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { gone: InputList::default(), come: InputList::default() }
    }
}

/// For each viewer, sets its `target` row of `sums` to its `source` row with the changes.
///
/// # Safety
///
/// The CPU must have the instructions of `V`.
#[inline(always)]
pub unsafe fn update<V: Vector, const N: usize>(
    network: &Network,
    sums: &mut [Block],
    (sources, targets): ([usize; N], [usize; N]),
    Changes { gone, come }: &Changes<N>,
) {
    let pieces = V::of(&network.blocks).as_chunks::<TILE>().0;
    let threats = V::of_narrow(&network.threats).as_chunks::<TILE>().0;
    let sums = V::of_mut(sums).as_chunks_mut::<TILE>().0;
    let width = V::of(network.row(0)).len() / TILE;
    for tile in 0..width {
        let mut registers = sources.map(|source| sums[source * width + tile]);
        let place = |input: u16| usize::from(input) * width + tile;
        for (list, has_come) in [(gone, false), (come, true)] {
            for inputs in &list.pieces {
                for (registers, &input) in registers.iter_mut().zip(inputs) {
                    // SAFETY: the caller vouches for the instructions.
                    unsafe { apply(registers, &pieces[place(input)], has_come) };
                }
            }
            for inputs in &list.threats {
                for (registers, &input) in registers.iter_mut().zip(inputs) {
                    let mut weights = *registers;
                    // SAFETY: the caller vouches for the instructions.
                    unsafe {
                        for (weight, &narrow) in weights.iter_mut().zip(&threats[place(input)]) {
                            *weight = V::widen(narrow);
                        }
                        apply(registers, &weights, has_come);
                    }
                }
            }
        }
        for (target, registers) in targets.into_iter().zip(registers) {
            sums[target * width + tile] = registers;
        }
    }
}

/// # Safety
///
/// The CPU must have the instructions of `V`.
#[inline(always)]
unsafe fn apply<V: Vector>(sums: &mut [V; TILE], weights: &[V; TILE], has_come: bool) {
    for (sum, &weight) in sums.iter_mut().zip(weights) {
        // SAFETY: the caller vouches for the instructions.
        *sum = unsafe { if has_come { sum.add(weight) } else { sum.sub(weight) } };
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
    let (width, fine_bits) = (network.shape.blocks_per_row(), network.shape.fine_bits());
    let mut total = 0;
    for block in 0..width {
        // SAFETY: the caller vouches for the instructions.
        total += i64::from(unsafe {
            let mut products = V::no_sums();
            for (side, row) in rows.into_iter().enumerate() {
                let weights = network.row(network.shape.output_row(bucket) + side);
                let weights = std::slice::from_ref(&weights[block]);
                let sums = std::slice::from_ref(&sums[row * width + block]);
                for (&sum, &weight) in V::of(sums).iter().zip(V::of(weights)) {
                    products = sum.shift_down(fine_bits).add_screlu(weight, products);
                }
            }
            V::total(products)
        });
    }
    let (qa, qb) = (i64::from(QA), i64::from(QB));
    let total = total / qa + i64::from(network.output_biases[bucket]);
    (total * i64::from(CENTIPAWNS) / (qa * qb)) as i32
}
