// The requests and their answers. A piece is its FEN letter, and `?` is a hidden tile.
// Generated from the Rust types by `cargo test --lib typescript`: do not edit.

export type Actions = {
  "state": { request: NoFields, result: {} },
  "new": { request: NewGame, result: { remark: string | null } },
  "move": { request: PlayerMove, result: {} },
  "reply": { request: Seen, result: {} },
  "hint": { request: Seen, result: { hint: Arrow } },
  "uncover": { request: Seen, result: { position: BoardPosition } },
  "clock": { request: ClockReport, result: {} },
  "take-back": { request: Named, result: {} },
  "resign": { request: Resignation, result: {} },
  "reset": { request: Reset, result: {} },
  "preview": { request: MoveQuestion, result: { preview: Preview } },
  "complete": { request: MoveQuestion, result: { candidates: Array<string> } },
  "look": { request: AtPly, result: { scene: Scene } },
  "ladders": { request: NoFields, result: { ladders: { [key in string]: Ladder } } },
  "statistics": { request: NoFields, result: { statistics: { [key in string]: { [key in string]: Tally } } } },
  "edit": { request: Fen, result: { editing: Editing } },
  "set-up": { request: SetUp, result: { text: string } },
  "library": { request: NoFields, result: { library: Array<Listing> } },
  "open": { request: Named, result: {} },
  "delete": { request: Named, result: {} },
  "copy": { request: Named, result: { text: string } },
  "download": { request: Named, result: { file: Download } },
  "analyse": { request: Named, result: { study: StudyPosition } },
  "study": { request: Line, result: { study: StudyPosition } },
  "best-lines": { request: Line, result: { lines: LinesSoFar } },
  "stop-lines": { request: NoFields, result: {} },
  "review": { request: InReview, result: { step: ReviewStep } },
  "review-position": { request: InReview, result: { study: StudyPosition } },
  "retry": { request: InReview, result: { retried: ReviewStep } },
};

/**
 * A move to draw as an arrow.
 */
export type Arrow = { san: string, from: string, to: string, slide: boolean, drop: string | null, };

export type AtPly = { id: string, ply: number, };

export type BestLine = { depth: number, arrow: Arrow, moves: Array<string>,
/**
 * White's, from -1 to 1.
 */
chances: number, score: string, };

export type BoardPosition = { scene: Scene, log: MoveLog, moves: Array<LegalMove>, slides: Array<SlideChoice>, };

export type BySide<T> = { white: T, black: T, };

/**
 * A window's word on the clock. Only one window keeps the time, so that a pause there holds.
 */
export type ClockReport = { id: string, revision: number, window: string,
/**
 * The milliseconds of the player to move.
 */
left?: number, handover?: Handover, };

/**
 * Each player's time, and what each move adds to it, in seconds.
 */
export type ClockSetting = { seconds: number, increment: number, };

/**
 * Every answer has the game as it now stands, so a page that was behind catches up.
 */
export type CommonAnswer = { game: GameState | null, warnings: Array<string>,
/**
 * Why the request was not carried out, in words for the player.
 */
refusal?: string, };

/**
 * A file for the player to keep.
 */
export type Download = { name: string, text: string, };

export type DropChoice = { uci: string, piece: string, square: string, };

/**
 * What the editor starts from.
 */
export type Editing = { scene: Scene, setUp: SetUp, };

export type Fen = { variant: Variant,
/**
 * Without one, the game's usual start.
 */
fen?: string, };

export type GameOver = { winner: Side | null,
/**
 * A word of [`Status`], or `resignation`, `time`, `agreement`, `forfeit` (by both) or `move-limit`.
 */
reason: string, };

export type GameSettings = { variant: Variant, opponent: Opponent,
/**
 * The player's side; with two people, the one at the bottom of the board.
 */
side: Side, clock?: ClockSetting, };

/**
 * What the page is told of a game.
 */
export type GameState = { id: string, revision: number, settings: GameSettings, players: BySide<string>,
/**
 * In milliseconds.
 */
times: BySide<number> | null, clockRuns: boolean, timekeeper: string | null, engineToMove: boolean,
/**
 * Whether both hands are hidden, until the action `uncover` shows one.
 */
covered: boolean, canTakeBack: boolean, fromSetUp: boolean, outcome: GameOver | null, uncounted: Uncounted | null, tally: Tally | null, scene: Scene, log: MoveLog, moves: Array<LegalMove>, slides: Array<SlideChoice>, };

export type Handover = "take" | "release";

export type InReview = { id: string, ply: number,
/**
 * Whether the player accepts that a review makes an unfinished game count for nothing.
 */
early: boolean,
/**
 * A move to judge in place of the one that was played.
 */
move?: string, };

/**
 * What the page shows of a game's ladder.
 */
export type Ladder = {
/**
 * The ratings that Easy, Normal and Hard play like.
 */
levels: [number, number, number],
/**
 * None until a game has counted.
 */
next: Opponent | null, };

export type LastMove = {
/**
 * The squares to mark.
 */
squares: Array<string>,
/**
 * What went from where to where.
 */
paths: Array<[string, string]>,
/**
 * Whether the squares themselves went.
 */
slide: boolean, capture: boolean, drop: string | null, arrow: Arrow, sentence: string, };

/**
 * A legal move, without any drop: a position can have thousands of whole turns.
 */
export type LegalMove = { uci: string, from: string, to: string,
/**
 * The king may also castle by going on to this square.
 */
rook: string | null, capture: boolean, promotions: string,
/**
 * The section that a slide names.
 */
section: number | null, };

/**
 * A game on the analysis board or in a lesson. The page holds it, and nothing of it is kept.
 */
export type Line = { variant: Variant,
/**
 * Whatever can be pasted. Without any, the game's usual start.
 */
text?: string,
/**
 * One more move.
 */
move?: string, };

export type LinesSoFar = { lines: Array<BestLine>, done: boolean, };

/**
 * One line of the index, and one row of the page's list.
 */
export type Listing = { id: string, variant: Variant, players: BySide<string>, date: string, plies: number, outcome: GameOver | null, played: number, };

export type Mark = "inaccuracy" | "mistake" | "blunder";

export type MoveLog = { firstNumber: number, firstSide: Side, moves: Array<string>, };

/**
 * Where a move is tried: in the game on the board, or at the end of a line.
 */
export type MoveQuestion = { id?: string, revision?: number, line?: Line, move: string, };

/**
 * A game, for an action that means the same whether or not the engine has moved in the meantime.
 */
export type Named = { id: string, };

export type NewGame = { settings: GameSettings,
/**
 * A game or a position to go on from.
 */
text?: string,
/**
 * Where the player is, as in `2024.02.29`. Without it, the date in Greenwich.
 */
date?: string, };

export type NoFields = Record<symbol, never>;

export type Opponent = "easy" | "normal" | "hard" | "crazy" | { "rating": number } | "person";

export type PlayerMove = { id: string, revision: number, move: string,
/**
 * The milliseconds on the mover's clock.
 */
left?: number, };

/**
 * The table after the first half of a turn, and the drops that may follow.
 */
export type Preview = { scene: Scene, drops: Array<DropChoice>, };

export type Reset = { id: string, date?: string, };

export type Resignation = { id: string, side?: Side, };

/**
 * A position, with the verdict on the move that led to it.
 */
export type ReviewStep = { scene: Scene, fault: Mark | null,
/**
 * A move of the position before.
 */
better: Arrow | null,
/**
 * Once all moves are judged.
 */
accuracy: BySide<number | null> | null,
/**
 * White's, from -1 to 1.
 */
chances: number, score: string, };

export type Scene = { pieces: { [key in string]: string }, turn: Side,
/**
 * The square of a king in check.
 */
check: string | null,
/**
 * The squares of the rooks that may still castle.
 */
castling: Array<string>, gap: number | null, tiles: BySide<Tiles> | null, taken: BySide<string>,
/**
 * White's lead in pawns.
 */
material: number, last: LastMove | null, };

/**
 * The state of the game that the page had before it when it asked.
 */
export type Seen = { id: string, revision: number, };

/**
 * A list of squares or pieces is its words with blanks between them.
 */
export type SetUp = { variant: Variant,
/**
 * As in `Ke1 ke8`.
 */
pieces: string, turn: Side, gap: number | null, chess960: boolean,
/**
 * The squares of the rooks that may still castle.
 */
castling: string, enPassant: string,
/**
 * Sliding-gap's pawns that may step twice.
 */
unmovedPawns: string, halfmoveClock: number, moveNumber: number, stocks: BySide<StockLetters> | null, };

/**
 * A [`Color`] as JSON has it.
 */
export type Side = "white" | "black";

export type SlideChoice = { section: number, legal: boolean, };

/**
 * A player's Schachen tiles off the table.
 */
export type StockLetters = { hand: string,
/**
 * From the top. It gives and takes whatever tiles the other places leave.
 */
deck: string, lost: string, };

export type StudyPosition = { variant: Variant,
/**
 * These and the moves of the log are the text of the game.
 */
tags: string, fen: string, outcome: GameOver | null, scene: Scene, log: MoveLog, moves: Array<LegalMove>, slides: Array<SlideChoice>, };

export type Tally = { wins: number, losses: number, draws: number,
/**
 * Wins in a row, up to the last game.
 */
streak: number, bestStreak: number, };

/**
 * A player's tiles off the table, as FEN letters with `?` for a hidden one.
 */
export type Tiles = { hand: string, deck: number, lost: string, };

/**
 * Why a game counts in no statistics.
 */
export type Uncounted = "two-people" | "pasted" | "assisted";

export type Variant = "chess" | "sliding-gap" | "schachen";
