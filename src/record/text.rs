//! The one place where bytes become text. Which encoding they are in is chardetng's guess.

use std::borrow::Cow;
use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult};

pub type Encoding = &'static encoding_rs::Encoding;

const BLOCK_BYTES: usize = 64 << 10;
/// How far a file is read ahead, from its first byte that is not ASCII, for words to guess from.
const SAMPLE_BYTES: usize = 1 << 20;
/// The detector is slow, and sure long before it has seen this much of such words.
const EVIDENCE_BYTES: usize = 16 << 10;

/// `region` is a country's top-level domain. Where the bytes leave a doubt, its encoding wins.
fn guess(sample: &[u8], region: Option<&[u8]>) -> Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let words = sample.split_inclusive(|&byte| byte <= b' ').filter(|word| !word.is_ascii());
    detector.feed(&words.flatten().copied().take(EVIDENCE_BYTES).collect::<Vec<_>>(), false);
    detector.guess(region, Utf8Detection::Allow)
}

/// A line from another program. It has few letters to guess from, and Cute Chess sends Latin-1, so
/// the guess leans to western Europe.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if bytes.is_ascii() {
        return String::from_utf8_lossy(bytes);
    }
    // Without its end, a last letter could be the start of a longer character.
    guess(&[bytes, b"\n"].concat(), Some(b"fr")).decode(bytes).0
}

/// One piece of a file that cannot be read as a stream.
pub struct Piece {
    pub text: String,
    /// How many bytes it took. Those of a character that was cut belong to the next piece.
    pub used: usize,
    /// For the next piece. None while all has been ASCII.
    pub encoding: Option<Encoding>,
}

/// `earlier` is the encoding of the piece before. Files that were joined may change it on the way.
pub fn decode_piece(bytes: &[u8], earlier: Option<Encoding>, is_last: bool) -> Piece {
    const LONGEST_CHARACTER: usize = 4;
    let in_encoding = |encoding: Encoding| {
        (bytes.len().saturating_sub(LONGEST_CHARACTER - 1)..=bytes.len()).rev().find_map(|used| {
            let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[..used]);
            let piece = Piece { text: text?.into(), used, encoding: Some(encoding) };
            (!is_last || used == bytes.len()).then_some(piece)
        })
    };
    let lossy = |encoding: Encoding| Piece {
        text: encoding.decode_without_bom_handling(bytes).0.into(),
        used: bytes.len(),
        encoding: Some(encoding),
    };
    match earlier.or_else(|| Some(encoding_rs::Encoding::for_bom(bytes)?.0)) {
        None if bytes.is_ascii() => Piece { encoding: None, ..lossy(encoding_rs::UTF_8) },
        Some(wide) if !wide.is_ascii_compatible() => {
            in_encoding(wide).unwrap_or_else(|| lossy(wide))
        }
        known => known.and_then(in_encoding).unwrap_or_else(|| {
            let guessed = guess(bytes, None);
            in_encoding(guessed).unwrap_or_else(|| lossy(guessed))
        }),
    }
}

/// The encoding with this label in the web's Encoding Standard.
pub fn encoding_of(label: &str) -> Option<Encoding> {
    encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
}

/// A file or a pipe, decoded block by block.
pub struct TextSource<'a> {
    source: Box<dyn Read + 'a>,
    bytes: Vec<u8>,
    /// None while all has been ASCII, which reads the same whatever comes later.
    decoder: Option<Decoder>,
    is_guessed: bool,
    progress: Progress,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    AtStart,
    Reading,
    /// The bytes that come next contradict the guess.
    Stuck(Encoding),
    Ended,
}

impl<'a> TextSource<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Box::new(source),
            bytes: Vec::new(),
            decoder: None,
            is_guessed: true,
            progress: Progress::AtStart,
        }
    }

    /// Takes the place of the guess. A byte order mark still counts for more.
    pub fn set_encoding(&mut self, encoding: Encoding) {
        (self.decoder, self.is_guessed) = (Some(encoding.new_decoder()), false);
    }

    /// Appends the next block to `text`. Says whether there may be more.
    pub fn read_into(&mut self, text: &mut String) -> io::Result<bool> {
        if let Progress::Stuck(encoding) = self.progress {
            let name = encoding.name();
            return Err(io::Error::other(format!(
                "the text so far is {name}, but this line is not; name the encoding with --encoding"
            )));
        } else if self.progress == Progress::Ended {
            return Ok(false);
        }
        self.read_block()?;
        if self.decoder.is_none() && !self.bytes.is_ascii() {
            self.source.by_ref().take(SAMPLE_BYTES as u64).read_to_end(&mut self.bytes)?;
            let encoding = guess(&self.bytes, None);
            self.decoder = Some(if self.progress == Progress::AtStart {
                encoding.new_decoder()
            } else {
                encoding.new_decoder_without_bom_handling()
            });
        }
        let is_last = self.bytes.is_empty();
        self.progress = if is_last { Progress::Ended } else { Progress::Reading };
        let Some(decoder) = &mut self.decoder else {
            text.push_str(str::from_utf8(&self.bytes).map_err(io::Error::other)?);
            return Ok(true);
        };
        text.reserve(decoder.max_utf8_buffer_length(self.bytes.len()).unwrap_or_default());
        // A file that was cut off may end within a character.
        if self.is_guessed && !is_last {
            let (result, _) =
                decoder.decode_to_string_without_replacement(&self.bytes, text, false);
            if result != DecoderResult::InputEmpty {
                self.progress = Progress::Stuck(decoder.encoding());
            }
        } else {
            let _ = decoder.decode_to_string(&self.bytes, text, is_last);
        }
        Ok(true)
    }

    /// Takes what is there, and waits only if there is nothing.
    fn read_block(&mut self) -> io::Result<()> {
        self.bytes.resize(BLOCK_BYTES, 0);
        loop {
            match self.source.read(&mut self.bytes) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                length => return length.map(|length| self.bytes.truncate(length)),
            }
        }
    }
}
