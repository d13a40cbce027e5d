//! Perft against Stockfish and the cozy-chess crate, in one run: no hash table, the last ply
//! counted in bulk. Each figure is the best of three rounds, and every count is checked.

use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use kachel::Variant;
use kachel::internals::board::cpu::{AnyCpu, Cpu};
use kachel::internals::games::{Rules, chess::Chess, gap::Gap, schachen::Schachen};
use kachel::internals::perft::{self, Settings, Suite};
use kachel::internals::tournament::client::{DivideRequest, EngineConfig, UciClient};

const ROUNDS: usize = 3;
const PATIENCE: Duration = Duration::from_mins(2);

/// Positions, each with a depth and the count there.
struct Workload<G>(Vec<(G, u32, u64)>);

impl<G: Rules> Workload<G> {
    /// The deepest count of each position in a file of vectors.
    fn read(name: &str) -> Result<Self, Box<dyn Error>> {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/vectors").join(name);
        let (mut suite, mut cases) = (Suite::open(&file, false)?, Vec::new());
        while let Some(case) = suite.next_case::<G>()?.transpose()? {
            cases.extend(case.counts.last().map(|&(depth, leaves)| (case.position, depth, leaves)));
        }
        Ok(Self(cases))
    }

    fn run(&self, mut count: impl FnMut(&G, u32) -> u64) {
        for (position, depth, leaves) in &self.0 {
            assert_eq!(count(position, *depth), *leaves, "{}", position.fen());
        }
    }

    fn run_kachel(&self, settings: &Settings) {
        let stop = AtomicBool::new(false);
        self.run(|position, depth| perft::count(position, depth, settings, &stop).unwrap());
    }

    fn leaves(&self) -> f64 {
        self.0.iter().map(|case| case.2 as f64).sum()
    }

    fn kachel_speed(&self, cpu: AnyCpu) -> f64 {
        let settings = Settings { cpu, ..Settings::default() };
        self.leaves() / best_time(cpu_clock, || self.run_kachel(&settings))
    }
}

fn wall_clock() -> f64 {
    static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

/// The CPU seconds of this process and of its children that have ended.
#[cfg(unix)]
fn cpu_clock() -> f64 {
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let used_by = |who| {
        // SAFETY: all zeros are a valid `rusage`, and the call writes only to that.
        let usage = unsafe {
            let mut usage = std::mem::zeroed();
            libc::getrusage(who, &raw mut usage);
            usage
        };
        seconds(usage.ru_utime) + seconds(usage.ru_stime)
    };
    used_by(libc::RUSAGE_SELF) + used_by(libc::RUSAGE_CHILDREN)
}

#[cfg(not(unix))]
use wall_clock as cpu_clock;

fn best_time(clock: fn() -> f64, work: impl Fn()) -> f64 {
    let round = |_| {
        let start = clock();
        work();
        clock() - start
    };
    (0..ROUNDS).map(round).fold(f64::INFINITY, f64::min)
}

fn config_of(program: &Path) -> EngineConfig {
    EngineConfig::parse([&*format!("cmd={}", program.display())]).unwrap()
}

fn connect(config: &EngineConfig) -> Result<UciClient<'_>, String> {
    static NEVER: AtomicBool = AtomicBool::new(false);
    UciClient::connect(config, Variant::Chess, false, &NEVER)
}

fn find_stockfish() -> Option<PathBuf> {
    if let Some(named) = std::env::var_os("STOCKFISH") {
        return Some(named.into());
    }
    let mut usual = ["stockfish", "/usr/games/stockfish"].into_iter().map(PathBuf::from);
    usual.find(|program| connect(&config_of(program)).is_ok())
}

/// The time that it takes to start and to set up the positions is not held against it.
fn stockfish_speed(program: &Path, chess: &Workload<Chess>) -> f64 {
    let config = config_of(program);
    let start = || connect(&config).expect("Stockfish runs");
    let count = |peer: &mut UciClient, position: &Chess, depth| {
        let (fen, expected) = (position.fen(), (usize::MAX, u64::MAX));
        let request = DivideRequest { fen: &fen, moves: &[], depth, patience: PATIENCE, expected };
        perft::total(&peer.divide("go perft", &request).unwrap())
    };
    let overhead = best_time(cpu_clock, || {
        let mut peer = start();
        for (position, ..) in &chess.0 {
            count(&mut peer, position, 1);
        }
    });
    let time = best_time(cpu_clock, || {
        let mut peer = start();
        chess.run(|position, depth| count(&mut peer, position, depth));
    });
    chess.leaves() / (time - overhead)
}

/// It gets this CPU's instructions too, as far as it is inlined.
fn cozy_chess_perft(cpu: impl Cpu, board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut leaves = 0;
    cpu.run(
        #[inline(always)]
        || {
            board.generate_moves(|moves| {
                if depth == 1 {
                    leaves += moves.len() as u64;
                    return false;
                }
                for mv in moves {
                    let mut next = board.clone();
                    next.play_unchecked(mv);
                    leaves += cozy_chess_perft(cpu, &next, depth - 1);
                }
                false
            })
        },
    );
    leaves
}

fn cozy_chess_speed(chess: &Workload<Chess>) -> f64 {
    let count = |position: &Chess, depth| {
        let board = position.fen().parse().unwrap();
        kachel::with_cpu!(AnyCpu::best(), cpu => cozy_chess_perft(cpu, &board, depth))
    };
    chess.leaves() / best_time(cpu_clock, || chess.run(count))
}

/// How many times faster two threads are than one, by the clock on the wall.
fn two_thread_scaling(chess: &Workload<Chess>) -> f64 {
    let time = |threads| {
        let settings = Settings { threads, ..Settings::default() };
        best_time(wall_clock, || (0..4).for_each(|_| chess.run_kachel(&settings)))
    };
    time(1) / time(2)
}

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test --benches` runs this too, without the flag and in a slow build.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let mut out = io::stdout();
    let chess = Workload::<Chess>::read("speed.epd")?;
    let stockfish = find_stockfish().map(|program| stockfish_speed(&program, &chess));
    if stockfish.is_none() {
        writeln!(out, "Stockfish was not found: install it, or name it in $STOCKFISH.")?;
    }
    let (cozy_chess, kachel) = (cozy_chess_speed(&chess), chess.kachel_speed(AnyCpu::best()));

    writeln!(out, "{:20}  M leaves/s  x Stockfish  x cozy-chess  x Kachel chess", "")?;
    let mut row = |name: &str, speed: f64| {
        let to_stockfish = stockfish.map_or("-".into(), |peer| format!("{:.2}", speed / peer));
        let (millions, to_cozy, to_kachel) = (speed / 1e6, speed / cozy_chess, speed / kachel);
        writeln!(
            out,
            "{name:20}  {millions:10.0}  {to_stockfish:>11}  {to_cozy:12.2}  {to_kachel:14.2}"
        )
    };
    stockfish.map(|speed| row("Stockfish", speed)).transpose()?;
    row("cozy-chess", cozy_chess)?;
    for cpu in AnyCpu::available() {
        let speed =
            if cpu.tier() == AnyCpu::best().tier() { kachel } else { chess.kachel_speed(cpu) };
        row(&format!("Kachel, {}", cpu.tier().name()), speed)?;
    }
    row(
        "Kachel, sliding-gap",
        Workload::<Gap>::read("sliding-gap.epd")?.kachel_speed(AnyCpu::best()),
    )?;
    row(
        "Kachel, Schachen",
        Workload::<Schachen>::read("schachen.epd")?.kachel_speed(AnyCpu::best()),
    )?;
    writeln!(out, "Two threads count {:.2} times as fast as one.", two_thread_scaling(&chess))?;
    Ok(())
}
