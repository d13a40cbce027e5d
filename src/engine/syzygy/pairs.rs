//! The compression of a table. A symbol is a value or a pair of symbols; the symbols are Huffman
//! coded in blocks of one size; and a sparse index tells roughly which block holds which number.

/// Reads a file from front to back. None means that it ended too soon.
pub struct Cursor<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
}

impl Cursor<'_> {
    /// Moves on and returns where it was.
    pub fn skip(&mut self, len: usize) -> Option<usize> {
        let end = self.at.checked_add(len).filter(|&end| end <= self.bytes.len())?;
        Some(std::mem::replace(&mut self.at, end))
    }

    /// A little-endian number of `len` bytes.
    pub fn number(&mut self, len: usize) -> Option<usize> {
        number_at(self.bytes, self.skip(len)?, len)
    }

    pub const fn align(&mut self, multiple: usize) {
        self.at = self.at.next_multiple_of(multiple);
    }
}

pub fn number_at(bytes: &[u8], at: usize, len: usize) -> Option<usize> {
    let digits = bytes.get(at..at.checked_add(len)?)?;
    Some(digits.iter().rev().fold(0, |number, &digit| number << 8 | usize::from(digit)))
}

const ALL_EQUAL: usize = 0x80;
/// In place of a pair's second symbol, marks a plain value.
const NO_SYMBOL: usize = 0xfff;

/// A run of bytes in the file, whose start is known only after all headers are read.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub start: usize,
    pub len: usize,
}

#[derive(Default)]
pub struct PairTree {
    pub flags: usize,
    /// The value of all positions, if they are alike.
    only_value: Option<usize>,
    block_bytes: usize,
    /// How many numbers each entry of the sparse index covers.
    span: u64,
    shortest_code: u32,
    /// By length, from the shortest: the lowest code, left-aligned, and its symbol.
    codes: Vec<(u64, usize)>,
    tree_start: usize,
    /// How many values each symbol stands for.
    lengths: Vec<u16>,
    /// The sparse index, the number of values in each block less one, and the blocks.
    pub sections: [Span; 3],
}

impl PairTree {
    /// Reads the header of a table of `positions` values.
    pub fn read(cursor: &mut Cursor, positions: u64) -> Option<Self> {
        let flags = cursor.number(1)?;
        if flags & ALL_EQUAL != 0 {
            return Some(Self { flags, only_value: Some(cursor.number(1)?), ..Self::default() });
        }
        let mut power_of_two =
            || cursor.number(1).filter(|&bits| bits < 31).map(|bits| 1_usize << bits);
        let (block_bytes, span) = (power_of_two()?, power_of_two()? as u64);
        let (spare_blocks, blocks) = (cursor.number(1)?, cursor.number(4)?);
        let (longest, shortest) = (cursor.number(1)?, cursor.number(1)?);
        if shortest == 0 || shortest > longest || longest > 32 {
            return None;
        }
        let symbols = (shortest..=longest).map(|_| cursor.number(2)).collect::<Option<Vec<_>>>()?;
        // Longer codes have the lower symbols and the lower numbers.
        let mut codes = vec![(0, symbols[longest - shortest]); symbols.len()];
        let mut code = 0;
        for place in (0..longest - shortest).rev() {
            code = symbols[place].checked_sub(symbols[place + 1])?.midpoint(code);
            codes[place] = ((code as u64) << (64 - shortest - place), symbols[place]);
        }
        let symbol_count = cursor.number(2)?;
        let lens = [
            6 * positions.div_ceil(span) as usize,
            2 * (blocks + spare_blocks),
            blocks.checked_mul(block_bytes)?,
        ];
        let mut pairs = Self {
            flags,
            only_value: None,
            block_bytes,
            span,
            shortest_code: shortest as u32,
            codes,
            tree_start: cursor.skip(3 * symbol_count + symbol_count % 2)?,
            lengths: vec![0; symbol_count],
            sections: lens.map(|len| Span { start: 0, len }),
        };
        for symbol in 0..symbol_count {
            pairs.measure(cursor.bytes, symbol, 0)?;
        }
        Some(pairs)
    }

    fn halves(&self, bytes: &[u8], symbol: usize) -> Option<(usize, usize)> {
        number_at(bytes, self.tree_start + 3 * symbol, 3).map(|both| (both & 0xfff, both >> 12))
    }

    /// Fills in a symbol's length. None if its pairs run in a circle.
    fn measure(&mut self, bytes: &[u8], symbol: usize, depth: u32) -> Option<u16> {
        if *self.lengths.get(symbol).filter(|_| depth <= 256)? == 0 {
            self.lengths[symbol] = match self.halves(bytes, symbol)? {
                (_, NO_SYMBOL) => 1,
                (first, second) => self
                    .measure(bytes, first, depth + 1)?
                    .checked_add(self.measure(bytes, second, depth + 1)?)?,
            };
        }
        Some(self.lengths[symbol])
    }

    pub fn value(&self, bytes: &[u8], number: u64) -> Option<usize> {
        if self.only_value.is_some() {
            return self.only_value;
        }
        let (block, mut offset) = self.locate(bytes, number)?;
        let length = |symbol: usize| self.lengths.get(symbol).map(|&length| usize::from(length));
        let mut bit = 8 * (self.sections[2].start + block * self.block_bytes);
        let mut symbol;
        loop {
            let window = u64::from_be_bytes(*bytes.get(bit / 8..)?.first_chunk()?) << (bit % 8);
            let place = self.codes.iter().position(|&(lowest, _)| window >= lowest)?;
            let (code_bits, (lowest, first_symbol)) =
                (self.shortest_code + place as u32, self.codes[place]);
            symbol = first_symbol + ((window - lowest) >> (64 - code_bits)) as usize;
            let Some(rest) = offset.checked_sub(length(symbol)?) else { break };
            offset = rest;
            bit += code_bits as usize;
        }
        loop {
            (symbol, offset) = match self.halves(bytes, symbol)? {
                (value, NO_SYMBOL) => return Some(value),
                (first, second) => offset
                    .checked_sub(length(first)?)
                    .map_or((first, offset), |rest| (second, rest)),
            };
        }
    }

    /// The block that holds a number's value, and how many values come before it there.
    fn locate(&self, bytes: &[u8], number: u64) -> Option<(usize, usize)> {
        let [index, sizes, _] = self.sections;
        let values_in =
            |block: usize| Some(number_at(bytes, sizes.start + 2 * block, 2)? as i64 + 1);
        // Each entry gives the place of the number in the middle of its span.
        let entry = index.start + 6 * (number / self.span) as usize;
        let mut block = number_at(bytes, entry, 4)?;
        let mut offset = number_at(bytes, entry + 4, 2)? as i64 + (number % self.span) as i64
            - (self.span / 2) as i64;
        while offset < 0 {
            block = block.checked_sub(1)?;
            offset += values_in(block)?;
        }
        while offset >= values_in(block)? {
            offset -= values_in(block)?;
            block += 1;
        }
        Some((block, offset as usize))
    }
}
