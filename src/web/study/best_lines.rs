//! The engine's best lines on the analysis board. It thinks on while the page asks now and then.

use std::collections::BTreeMap;
use std::sync::mpsc::Receiver;

use serde::Serialize;

use super::standing::Standing;
use crate::engine::analysis::Evaluation;
use crate::engine::{Bound, Event, Info};
use crate::games::Rules;
use crate::record::AnyGame;
use crate::web::Refusal;
use crate::web::game::searches::{BoardEngine, Role};
use crate::web::game::text::GameText;
use crate::web::view::moves::Arrow;

const SHOWN_PLIES: usize = 10;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LinesSoFar {
    lines: Vec<BestLine>,
    done: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BestLine {
    depth: u32,
    #[serde(flatten)]
    standing: Standing,
    arrow: Arrow,
    moves: Vec<String>,
}

#[derive(Default)]
pub struct BestLines {
    engine: BoardEngine,
    running: Option<RunningSearch>,
}

struct RunningSearch {
    game: GameText,
    events: Receiver<Event>,
    by_rank: BTreeMap<usize, Info>,
    done: bool,
}

impl BestLines {
    /// Returns at once. The first request for a position starts the search.
    pub fn of(&mut self, game: &AnyGame) -> Result<LinesSoFar, Refusal> {
        let text = GameText::of(game);
        let search = match &mut self.running {
            Some(search) if search.game == text => search,
            other => {
                let events = self.engine.start(game, Role::BestLines, None)?;
                other.insert(RunningSearch {
                    game: text,
                    events,
                    by_rank: BTreeMap::new(),
                    done: false,
                })
            }
        };
        for event in search.events.try_iter() {
            match event {
                Event::Info(info) if info.bound == Bound::Exact => {
                    search.by_rank.insert(info.multipv, info);
                }
                Event::BestMove { .. } => search.done = true,
                _ => {}
            }
        }
        let lines = search.by_rank.values().filter_map(|info| BestLine::new(game, info));
        Ok(LinesSoFar { lines: lines.collect(), done: search.done })
    }

    pub fn stop(&mut self) {
        self.engine.stop();
        self.running = None;
    }
}

impl BestLine {
    fn new(game: &AnyGame, info: &Info) -> Option<Self> {
        let standing =
            Standing::new(Evaluation::of(info.score, game.side_to_move()), game.variant());
        let moves = with_game!(game, game => in_san(game.position(), &info.pv));
        let arrow = Arrow::new(game, info.pv.first()?).ok()?;
        Some(Self { depth: info.depth, standing, arrow, moves })
    }
}

fn in_san<G: Rules>(start: &G, line: &[String]) -> Vec<String> {
    let next = |position: &mut G, uci: &String| {
        let mv = position.parse_uci(uci).ok()?;
        let san = position.san(mv);
        *position = position.play(mv);
        Some(san)
    };
    line.iter().take(SHOWN_PLIES).scan(start.clone(), next).collect()
}
