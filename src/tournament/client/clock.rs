//! Time controls, and the clock of one player.

use std::time::Duration;

use crate::board::Color;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeControl {
    #[default]
    Unlimited,
    PerMove(Duration),
    /// `time` for the game, or anew for each period of `moves`.
    Clock {
        moves: Option<u32>,
        time: Duration,
        increment: Duration,
    },
}

impl TimeControl {
    pub const DEFAULT: Self = Self::Clock {
        moves: None,
        time: Duration::from_secs(10),
        increment: Duration::from_millis(100),
    };

    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let clock = || {
            let (moves, rest) = match text.split_once('/') {
                Some(("inf" | "infinite" | "", rest)) => (None, rest),
                // 0 moves are the whole game.
                Some((moves, rest)) => (Some(moves.parse().ok()?).filter(|&count| count > 0), rest),
                None => (None, text),
            };
            let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
            let (time, increment) = (parse_seconds(time)?, parse_seconds(increment)?);
            (!(time + increment).is_zero()).then_some(Self::Clock { moves, time, increment })
        };
        match text {
            "inf" | "infinite" => Ok(Self::Unlimited),
            _ => clock().ok_or("expected [MOVES/]SECONDS[+INCREMENT], such as 10+0.1 or 40/60"),
        }
    }

    /// The value of PGN's `TimeControl` tag.
    pub fn tag(self) -> String {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        match self {
            Self::Unlimited => "-".into(),
            Self::PerMove(time) => format!("{}/move", seconds(time)),
            Self::Clock { moves, time, increment } => {
                let moves = moves.map_or(String::new(), |moves| format!("{moves}/"));
                let plus = Some(increment).filter(|increment| !increment.is_zero());
                let plus = plus.map_or(String::new(), |plus| format!("+{}", seconds(plus)));
                format!("{moves}{}{plus}", seconds(time))
            }
        }
    }
}

/// Reads `90`, `0.5`, `10s` or `1:30`, to the millisecond and up to ten days.
pub fn parse_seconds(text: &str) -> Option<Duration> {
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let seconds = seconds
        .strip_suffix('s')
        .unwrap_or(seconds)
        .parse::<f64>()
        .ok()
        .filter(|&seconds| seconds >= 0.0)?;
    let seconds = f64::from(minutes.parse::<u32>().ok()?) * 60.0 + seconds;
    (seconds <= 864_000.0).then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
}

pub struct GameClock {
    control: TimeControl,
    remaining: Duration,
    moves_made: u32,
}

impl GameClock {
    pub const fn new(control: TimeControl) -> Self {
        let remaining = match control {
            TimeControl::Unlimited => Duration::ZERO,
            TimeControl::Clock { time: Duration::ZERO, increment, .. } => increment,
            TimeControl::Clock { time, .. } | TimeControl::PerMove(time) => time,
        };
        Self { control, remaining, moves_made: 0 }
    }

    /// A clock that gets its increment before the first move too, as in fastchess.
    pub fn with_first_increment(control: TimeControl) -> Self {
        match control {
            TimeControl::Clock { time, increment, .. } => {
                Self { remaining: time + increment, ..Self::new(control) }
            }
            TimeControl::Unlimited | TimeControl::PerMove(_) => Self::new(control),
        }
    }

    /// The most that the next move may take.
    pub fn allowance(&self) -> Option<Duration> {
        (self.control != TimeControl::Unlimited).then_some(self.remaining)
    }

    pub fn punch(&mut self, elapsed: Duration) {
        self.moves_made += 1;
        if let TimeControl::Clock { moves, time, increment } = self.control {
            self.remaining = self.remaining.saturating_sub(elapsed) + increment;
            if moves.is_some_and(|moves| self.moves_made.is_multiple_of(moves)) {
                self.remaining += time;
            }
        }
    }

    /// The time arguments of `go` for this clock's owner, each with a blank before it.
    pub fn go_arguments(&self, owner: Color, opponent: &Self) -> String {
        let TimeControl::Clock { moves, .. } = self.control else {
            let limit = self.allowance().map(|time| format!(" movetime {}", time.as_millis()));
            return limit.unwrap_or_default();
        };
        let (white, black) = owner.pick((self, opponent), (opponent, self));
        let to_go = moves.map(|moves| format!(" movestogo {}", moves - self.moves_made % moves));
        white.reading('w') + &black.reading('b') + &to_go.unwrap_or_default()
    }

    fn reading(&self, side: char) -> String {
        // Some engines take a time of 0 for no limit.
        let time = self.remaining.as_millis().max(1);
        match self.control {
            TimeControl::Clock { increment: Duration::ZERO, .. } => format!(" {side}time {time}"),
            TimeControl::Clock { increment, .. } => {
                format!(" {side}time {time} {side}inc {}", increment.as_millis())
            }
            _ => String::new(),
        }
    }
}
