//! What an engine's `info` lines say of its search.

use std::fmt;

/// One line with a score, as the mover sees it. A figure that the line lacks is 0.
#[derive(Clone, Copy)]
pub struct SearchInfo {
    pub score: UciScore,
    pub is_bound: bool,
    /// Whether it is of the best move, and not a further line of MultiPV.
    pub is_main_line: bool,
    pub depth: u32,
    pub seldepth: u64,
    pub nodes: u64,
    pub nps: u64,
    pub hashfull: u64,
    pub tbhits: u64,
    pub millis: u64,
}

#[derive(Clone, Copy)]
pub enum UciScore {
    Centipawns(i32),
    /// In moves; 0 or less if the mover is mated.
    Mate(i32),
}

/// The words of an `info` line, up to any free text.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let rest = line.strip_prefix("info").unwrap_or_default();
    rest.split_whitespace().take_while(|&word| word != "string")
}

impl SearchInfo {
    pub fn parse(line: &str) -> Option<Self> {
        const FIGURES: [&str; 7] =
            ["depth", "seldepth", "nodes", "nps", "hashfull", "tbhits", "time"];
        let (mut score, mut is_bound, mut is_main_line, mut figures) = (None, false, true, [0; 7]);
        let mut words = words(line);
        while let Some(word) = words.next() {
            match word {
                "multipv" => is_main_line = words.next() == Some("1"),
                "cp" => score = Some(UciScore::Centipawns(words.next()?.parse().ok()?)),
                "mate" => score = Some(UciScore::Mate(words.next()?.parse().ok()?)),
                "lowerbound" | "upperbound" => is_bound = true,
                _ => {
                    if let Some(at) = FIGURES.iter().position(|&name| name == word) {
                        figures[at] = words.next().and_then(|n| n.parse().ok()).unwrap_or(0);
                    }
                }
            }
        }
        let [depth, seldepth, nodes, nps, hashfull, tbhits, millis] = figures;
        let (score, depth) = (score?, depth as u32);
        Some(Self {
            score,
            is_bound,
            is_main_line,
            depth,
            seldepth,
            nodes,
            nps,
            hashfull,
            tbhits,
            millis,
        })
    }

    /// The depth of any line, with a score or without, if it is above 0.
    pub fn depth_of(line: &str) -> Option<u32> {
        words(line)
            .skip_while(|&word| word != "depth")
            .nth(1)?
            .parse()
            .ok()
            .filter(|&depth| depth > 0)
    }

    /// The moves of a line's PV. Each has a rank in it, which no word of the protocol has.
    pub fn pv(line: &str) -> impl Iterator<Item = &str> {
        let moves = words(line).skip_while(|&word| word != "pv").skip(1);
        moves.take_while(|word| word.contains(|c: char| c.is_ascii_digit()))
    }
}

impl UciScore {
    /// The length of a mate.
    pub fn plies(self) -> Option<u64> {
        let Self::Mate(moves) = self else { return None };
        Some(u64::from(moves.unsigned_abs()) * 2 - u64::from(moves > 0))
    }
}

/// As Cute Chess writes it: `+0.25/12`, and a mate in plies, `-M4/20`.
impl fmt::Display for SearchInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plies = self.score.plies().unwrap_or_default();
        match self.score {
            UciScore::Centipawns(0) => f.write_str("0.00"),
            UciScore::Centipawns(score) => write!(f, "{:+.2}", f64::from(score) / 100.0),
            UciScore::Mate(1..) => write!(f, "+M{plies}"),
            UciScore::Mate(_) => write!(f, "-M{plies}"),
        }?;
        write!(f, "/{}", self.depth)
    }
}
