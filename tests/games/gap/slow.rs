//! A slow, plain move generator that follows the rules sentence by sentence. It shares no code
//! with the engine: it reads and writes FEN itself, and knows nothing of bitboards or pins.

/// File and rank, both from 0.
type At = (i32, i32);

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Empty,
    Missing,
    /// `kind` is a lower-case letter.
    Piece {
        white: bool,
        kind: char,
        unmoved: bool,
    },
}
use Cell::{Empty, Missing, Piece};

#[derive(Clone)]
pub struct Slow {
    cells: [[Cell; 8]; 8],
    white_to_move: bool,
    /// The square that a pawn crossed on the last turn.
    crossed: Option<At>,
    clock: u32,
    number: u32,
}

const STRAIGHT: [At; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const HOME_ROOKS: [(char, At); 4] = [('K', (7, 0)), ('Q', (0, 0)), ('k', (7, 7)), ('q', (0, 7))];

fn squares() -> impl Iterator<Item = At> {
    (0..64).map(|index| (index % 8, index / 8))
}

fn name((file, rank): At) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}

fn list(squares: &[At]) -> String {
    if squares.is_empty() { "-".into() } else { squares.iter().copied().map(name).collect() }
}

fn walk(from: At, step: At, times: i32) -> At {
    (from.0 + step.0 * times, from.1 + step.1 * times)
}

fn forward(white: bool) -> At {
    (0, if white { 1 } else { -1 })
}

/// A rank as one side counts it, from 0.
fn rank_of(white: bool, rank: i32) -> i32 {
    if white { rank } else { 7 - rank }
}

impl Slow {
    pub fn from_fen(fen: &str) -> Self {
        let fields: Vec<&str> = fen.split(' ').collect();
        let mut rows = fields[0].to_owned();
        for run in 1..=8 {
            rows = rows.replace(&run.to_string(), &".".repeat(run));
        }
        let symbols: Vec<char> = rows.rsplit('/').flat_map(str::chars).collect();
        let mut slow = Self {
            cells: [[Empty; 8]; 8],
            white_to_move: fields[1] == "w",
            crossed: squares().find(|&at| name(at) == fields[3]),
            clock: fields[4].parse().unwrap(),
            number: fields[5].parse().unwrap(),
        };
        for (at, symbol) in squares().zip(symbols) {
            let (white, kind) = (symbol.is_ascii_uppercase(), symbol.to_ascii_lowercase());
            let by_letter =
                HOME_ROOKS.iter().any(|home| home.1 == at && fields[2].contains(home.0));
            let unmoved = match (kind, fields.get(6)) {
                ('r', _) => by_letter || fields[2].contains(&name(at)),
                ('p', Some(listed)) => listed.contains(&name(at)),
                ('p', None) => at.1 == rank_of(white, 1),
                // A king that has moved shows in its rooks having no rights.
                _ => kind == 'k',
            };
            *slow.cell(at) = match symbol {
                '.' => Empty,
                '*' => Missing,
                _ => Piece { white, kind, unmoved },
            };
        }
        slow
    }

    pub fn fen(&self) -> String {
        let symbol = |cell: &Cell| match *cell {
            Empty => '.',
            Missing => '*',
            Piece { white: true, kind, .. } => kind.to_ascii_uppercase(),
            Piece { kind, .. } => kind,
        };
        let rows = self.cells.iter().rev().map(|row| row.iter().map(symbol).collect::<String>());
        let mut rows = rows.collect::<Vec<_>>().join("/");
        for run in (1..=8).rev() {
            rows = rows.replace(&".".repeat(run), &run.to_string());
        }
        let is_taken = |to: At| {
            let takers = squares().filter(|&from| self.is(from, self.white_to_move, 'p'));
            let captures: Vec<String> = takers.map(|from| name(from) + &name(to)).collect();
            self.moves().iter().any(|(text, _)| captures.contains(text))
        };
        let crossed = self.crossed.filter(|&at| is_taken(at)).map_or("-".into(), name);
        let pawns = |keep: fn(At, bool, bool) -> bool| {
            let fits = |&at: &At| match self.get(at) {
                Piece { white, kind: 'p', unmoved } => keep(at, white, unmoved),
                _ => false,
            };
            list(&squares().filter(fits).collect::<Vec<_>>())
        };
        let unmoved = pawns(|_, _, unmoved| unmoved);
        let at_home = pawns(|at, white, _| at.1 == rank_of(white, 1));
        let seventh = if unmoved == at_home { String::new() } else { format!(" {unmoved}") };
        let (side, rights) = (if self.white_to_move { 'w' } else { 'b' }, self.rights());
        format!("{rows} {side} {rights} {crossed} {} {}{seventh}", self.clock, self.number)
    }

    fn rights(&self) -> String {
        let has_right = |&at: &At| match self.get(at) {
            Piece { white, kind: 'r', unmoved: true } => self.is_unmoved(self.king(white)),
            _ => false,
        };
        let rooks: Vec<At> = squares().filter(has_right).collect();
        let at_home = |&&(letter, at): &&(char, At)| {
            let white = letter.is_ascii_uppercase();
            rooks.contains(&at) && self.is(at, white, 'r') && self.king(white) == (4, at.1)
        };
        let letters: String = HOME_ROOKS.iter().filter(at_home).map(|home| home.0).collect();
        if !rooks.is_empty() && letters.len() == rooks.len() { letters } else { list(&rooks) }
    }

    /// Beyond the edge is like the gap.
    fn get(&self, (file, rank): At) -> Cell {
        let exists = (0..8).contains(&file) && (0..8).contains(&rank);
        if exists { self.cells[rank as usize][file as usize] } else { Missing }
    }

    fn cell(&mut self, (file, rank): At) -> &mut Cell {
        &mut self.cells[rank as usize][file as usize]
    }

    fn is(&self, at: At, color: bool, wanted: char) -> bool {
        matches!(self.get(at), Piece { white, kind, .. } if white == color && kind == wanted)
    }

    fn is_unmoved(&self, at: At) -> bool {
        matches!(self.get(at), Piece { unmoved: true, .. })
    }

    fn belongs_to(&self, at: At, color: bool) -> bool {
        matches!(self.get(at), Piece { white, .. } if white == color)
    }

    fn king(&self, white: bool) -> At {
        squares().find(|&at| self.is(at, white, 'k')).unwrap()
    }

    fn attacks(&self, from: At, to: At) -> bool {
        let Piece { white, kind, .. } = self.get(from) else { return false };
        let (files, ranks) = (to.0 - from.0, to.1 - from.1);
        let distance = files.abs().max(ranks.abs());
        let step = (files.signum(), ranks.signum());
        let is_open = || (1..distance).all(|times| self.get(walk(from, step, times)) == Empty);
        let (straight, diagonal) = (files == 0 || ranks == 0, files.abs() == ranks.abs());
        distance > 0
            && match kind {
                'p' => files.abs() == 1 && ranks == forward(white).1,
                'n' => (files * ranks).abs() == 2,
                'b' => diagonal && is_open(),
                'r' => straight && is_open(),
                'q' => (straight || diagonal) && is_open(),
                _ => distance == 1,
            }
    }

    fn is_attacked(&self, at: At, by_white: bool) -> bool {
        squares().any(|from| self.belongs_to(from, by_white) && self.attacks(from, at))
    }

    /// Each legal move as UCI text, with the position after it, sorted by text.
    pub fn moves(&self) -> Vec<(String, Self)> {
        let us = self.white_to_move;
        let mut moves = Vec::new();
        for from in squares().filter(|&from| self.belongs_to(from, us)) {
            for to in squares().filter(|&to| self.get(to) != Missing && !self.belongs_to(to, us)) {
                moves.extend(self.piece_move(from, to).map(|next| (name(from) + &name(to), next)));
            }
        }
        moves.extend(STRAIGHT.into_iter().filter_map(|step| self.castling(step)));
        moves.extend(self.slides());
        let mut moves: Vec<_> =
            moves.into_iter().flat_map(|(text, next)| next.promoted(text)).collect();
        moves.retain(|(_, next)| !next.is_attacked(next.king(us), !us));
        moves.sort_by(|a, b| a.0.cmp(&b.0));
        moves
    }

    fn next_turn(&self) -> Self {
        Self {
            cells: self.cells,
            white_to_move: !self.white_to_move,
            crossed: None,
            clock: self.clock + 1,
            number: self.number + u32::from(!self.white_to_move),
        }
    }

    fn relocate(&mut self, from: At, to: At) {
        if let Piece { white, kind, .. } = std::mem::replace(self.cell(from), Empty) {
            *self.cell(to) = Piece { white, kind, unmoved: false };
        }
    }

    fn piece_move(&self, from: At, to: At) -> Option<Self> {
        let (us, is_capture) = (self.white_to_move, self.get(to) != Empty);
        let is_pawn = self.is(from, us, 'p');
        let one_ahead = walk(from, forward(us), 1);
        let attacks = self.attacks(from, to);
        let takes_en_passant = is_pawn && attacks && self.crossed == Some(to);
        let steps_twice = is_pawn
            && to == walk(from, forward(us), 2)
            && self.is_unmoved(from)
            && self.get(one_ahead) == Empty;
        let allowed = if is_pawn && !is_capture {
            to == one_ahead || steps_twice || takes_en_passant
        } else {
            attacks
        };
        if !allowed {
            return None;
        }
        let mut next = Self { crossed: steps_twice.then_some(one_ahead), ..self.next_turn() };
        if takes_en_passant {
            *next.cell(walk(to, forward(us), -1)) = Empty;
        }
        next.relocate(from, to);
        if is_pawn || is_capture {
            next.clock = 0;
        }
        Some(next)
    }

    fn castling(&self, step: At) -> Option<(String, Self)> {
        let us = self.white_to_move;
        let king = self.king(us);
        let distance = (1..8).find(|&times| self.get(walk(king, step, times)) != Empty)?;
        let [crossed, to, rook] = [1, 2, distance].map(|times| walk(king, step, times));
        let allowed = (distance == 3 || distance == 4)
            && self.is(rook, us, 'r')
            && self.is_unmoved(rook)
            && self.is_unmoved(king)
            && !self.is_attacked(king, !us)
            && !self.is_attacked(crossed, !us);
        allowed.then(|| {
            let mut next = self.next_turn();
            next.relocate(king, to);
            next.relocate(rook, crossed);
            (name(king) + &name(to), next)
        })
    }

    /// A longer slide is a shorter one, and then one more section pushed into the gap.
    fn slides(&self) -> Vec<(String, Self)> {
        let gap = squares().find(|&at| self.get(at) == Missing).unwrap();
        let mut slides = Vec::new();
        for step in STRAIGHT {
            let (mut next, mut hole) = (self.next_turn(), gap);
            while self.get(walk(hole, step, 2)) != Missing {
                for (file, rank) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                    let to = (hole.0 + file, hole.1 + rank);
                    *next.cell(to) = std::mem::replace(next.cell(walk(to, step, 2)), Missing);
                }
                hole = walk(hole, step, 2);
                slides.push((name(hole) + &name(gap), next.clone()));
            }
        }
        slides
    }

    /// Every way to promote the pawns that the turn just played has put on their last ranks.
    fn promoted(mut self, text: String) -> Vec<(String, Self)> {
        let arrived = |at: At| [true, false].into_iter().find(|&white| at.1 == rank_of(white, 7));
        let pawn = |at: At| arrived(at).filter(|&white| self.is(at, white, 'p'));
        let Some((at, white)) = squares().find_map(|at| Some((at, pawn(at)?))) else {
            return vec![(text, self)];
        };
        self.clock = 0;
        let is_movers = white != self.white_to_move;
        let mut outcomes = Vec::new();
        for kind in if is_movers { "qrbn" } else { "q" }.chars() {
            *self.cell(at) = Piece { white, kind, unmoved: false };
            let text = if is_movers { format!("{text}{kind}") } else { text.clone() };
            outcomes.extend(self.clone().promoted(text));
        }
        outcomes
    }

    pub fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        self.moves().iter().map(|(_, next)| next.perft(depth - 1)).sum()
    }
}
