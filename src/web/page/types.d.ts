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
  "players": { request: NoFields, result: { players: Array<LibraryPlayer> } },
  "coach": { request: Pupil, result: { coaching: Coaching } },
  "puzzle": { request: AtPuzzle, result: { puzzle: PuzzleTask } },
  "solve": { request: AtPuzzle, result: { answer: PuzzleAnswer } },
  "edit": { request: Fen, result: { editing: Editing } },
  "set-up": { request: SetUp, result: { text: string } },
  "library": { request: NoFields, result: { library: Array<Listing> } },
  "open": { request: Named, result: {} },
  "delete": { request: Named, result: {} },
  "copy": { request: Named, result: { text: string } },
  "download": { request: Target, result: { file: Download } },
  "analyse": { request: Named, result: { view: StudyView } },
  "draft": { request: DraftText, result: { found: Found } },
  "annotate": { request: Annotation, result: { view: StudyView } },
  "review": { request: Target, result: { review: ReviewProgress } },
  "retry": { request: Retry, result: { retried: Retried } },
  "study": { request: Line, result: { study: StudyPosition } },
  "best-lines": { request: LineInWindow, result: { lines: LinesSoFar } },
  "stop-lines": { request: Window, result: {} },
  "decode": { request: FilePiece, result: { decoded: Decoded } },
  "import": { request: TextPiece, result: { imported: Imported } },
  "export-head": { request: NoFields, result: { text: string } },
  "export": { request: Export, result: { text: string } },
};

export type Annotation = { target: Target,
/**
 * The address of a move.
 */
at: string, change: Change, };

/**
 * A move to draw as an arrow.
 */
export type Arrow = { san: string, from: string, to: string, slide: boolean, drop: string | null, };

export type AtPly = { id: string, ply: number, };

export type AtPuzzle = { id: string, ply: number,
/**
 * To solve it with. With none, the player gives up.
 */
move?: string,
/**
 * Whether the player has just failed it, so that this try does not count.
 */
again?: boolean, };

export type BestLine = { depth: number, arrow: Arrow, moves: Array<string>,
/**
 * White's, from -1 to 1.
 */
chances: number, score: string, };

export type BoardPosition = { scene: Scene, log: MoveLog, moves: Array<LegalMove>, slides: Array<SlideChoice>, };

/**
 * How far an import has come. The page hands it back with the next piece.
 */
export type Bookmark = {
/**
 * When the import began, in milliseconds since 1970.
 */
began: number, lines: number, games: number,
/**
 * Whether the text is a library's export, and not PGN.
 */
isBackup: boolean,
/**
 * Whether the rest of a game that is too large comes next.
 */
skips: boolean, };

export type BySide<T> = { white: T, black: T, };

export type CauseTally = { cause: Theme, name: string, count: number,
/**
 * As in [`Tally::cost`].
 */
cost: number,
/**
 * Where it cost the most.
 */
phase: Phase, };

/**
 * Each is made at one move.
 */
export type Change = { "play": string } | "promote" | "makeMainLine" | "delete" | { "nags": string } | { "shapes": string } | { "comment": string } | { "commentBefore": string } | { "commentAfterVariation": string } | { "tag": { name: string, value: string, } };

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

export type CoachReport = {
/**
 * With none, both sides of each game are counted.
 */
player: string | null, games: number,
/**
 * What to practise, the most urgent first.
 */
advice: Array<string>, total: CoachTally, colors: Array<CoachTally>, phases: Array<CoachTally>, white_openings: Array<CoachTally>, black_openings: Array<CoachTally>,
/**
 * The kinds of fault, the costliest first.
 */
causes: Array<CauseTally>,
/**
 * The worst fault of a game, for the games with the worst.
 */
worst: Array<Moment>, puzzles: number, };

/**
 * The player's games or moves of one kind.
 */
export type CoachTally = { name: string, games: number, wins: number, draws: number, losses: number,
/**
 * The share of the points in the finished games, in percent.
 */
score: number | null,
/**
 * The mean of the games' accuracies. For a phase, each game weighs as much as its moves there.
 */
accuracy: number | null, moves: number, inaccuracies: number, mistakes: number, blunders: number,
/**
 * The winning chances that the marked moves threw away, in points: 1 is a whole game.
 */
cost: number, };

export type Coaching = {
/**
 * How many reviewed games the report still lacks. The same request reads on.
 */
unread: number,
/**
 * The ids of the games that need a review first.
 */
unreviewed: Array<string>, report: CoachReport,
/**
 * One for each of the report's worst moments.
 */
diagrams: Array<Diagram | null>, drill: DrillPlan, };

/**
 * Every answer has the game as it now stands, so a page that was behind catches up.
 */
export type CommonAnswer = { game: GameState | null, warnings: Array<string>,
/**
 * Why the request was not carried out, in words for the player.
 */
refusal?: string, };

export type Decoded = { text: string,
/**
 * The bytes after these begin the next piece.
 */
used: number, encoding: string | null, };

/**
 * A position, and the fault that was played in it.
 */
export type Diagram = { scene: Scene, played: Arrow, };

/**
 * A file for the player to keep.
 */
export type Download = { name: string, text: string, };

export type DraftText = { variant: Variant,
/**
 * Whatever can be pasted, or its start. Without any, the game's usual start.
 */
text?: string,
/**
 * Where the player is, as in `2024.02.29`.
 */
date: string, };

/**
 * How many puzzles are at each stage, and which to set next.
 */
export type DrillPlan = { due: number, new: number, waiting: number, learned: number,
/**
 * Those that are due, then the new ones. If there are none, those that were tried longest ago.
 */
round: Array<PuzzlePlace>, };

export type DropChoice = { uci: string, piece: string, square: string, };

/**
 * What the editor starts from.
 */
export type Editing = { scene: Scene, setUp: SetUp, };

export type Export = {
/**
 * With blanks between them.
 */
ids: string,
/**
 * Whether they go into a library's file, and not into PGN.
 */
backup: boolean, };

export type Fen = { variant: Variant,
/**
 * Without one, the game's usual start.
 */
fen?: string, };

export type FilePiece = {
/**
 * Each byte as the character of its number.
 */
bytes: string,
/**
 * That of the piece before.
 */
encoding?: string, last: boolean, };

/**
 * What a pasted text is.
 */
export type Found = {
/**
 * Whether it has more than one game.
 */
several: boolean,
/**
 * If it is only a position. All else is to be imported.
 */
view?: StudyView, remark?: string, };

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

export type Imported = {
/**
 * Whether it is one game, and one that can go on at this board, so that to open it would be help.
 */
live: boolean, faults: Array<string>, remarks: Array<string>,
/**
 * The text after so many UTF-16 units begins the next piece. With 0, send a longer one.
 */
used: number, bookmark: Bookmark, added: number,
/**
 * Those that were there with fewer moves or annotations.
 */
updated: number,
/**
 * Those that were there.
 */
known: number,
/**
 * The id that the first game has in the library.
 */
first: string | null, };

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

export type LibraryPlayer = { name: string,
/**
 * What a request calls the player.
 */
key: string, games: number, };

/**
 * A position on the analysis board or in a lesson. The page holds it, and nothing of it is kept.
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

export type LineInWindow = { window: string, line: Line, };

export type LinesSoFar = { lines: Array<BestLine>, done: boolean, };

/**
 * One row of the page's list.
 */
export type Listing = { id: string, revision: number, variant: Variant, players: BySide<string>,
/**
 * Empty if it is not known, as are the next two.
 */
date: string, event: string,
/**
 * Its code and its name.
 */
opening: string, plies: number, outcome: GameOver | null,
/**
 * Whether it is a game at this board that can go on.
 */
live: boolean, reviewed: boolean,
/**
 * When it was last played, edited or imported, in milliseconds since 1970.
 */
played: number, };

export type Mark = "inaccuracy" | "mistake" | "blunder";

export type Moment = {
/**
 * Where the game is: its file and number, or its id in the board's library.
 */
source: string,
/**
 * Its players and its date.
 */
game: string,
/**
 * How many plies of the game end with the fault.
 */
ply: number,
/**
 * The position before the fault, as its player saw it.
 */
fen: string,
/**
 * With its number: `12... Nf6`.
 */
move: string, best: string, mark: Mark, cause: Theme,
/**
 * Such as "Bg5 leaves the bishop on g5 hanging."
 */
why: string | null, phase: Phase,
/**
 * The player's winning chances in percent, before and after.
 */
chances: [number, number], };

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

export type NodeView = {
/**
 * Its place in the list. The start has its own.
 */
parent: number, san: string, uci: string, number: number, side: Side, nags: Array<number>, comment?: string, commentBefore?: string, commentAfterVariation?: string,
/**
 * The time that was left, or else the time that the move took.
 */
clock?: string,
/**
 * In pawns, or `#` and the moves to mate.
 */
eval?: string,
/**
 * The marked squares and the arrows, with commas between them: `Rf7,Gf3b3`.
 */
shapes?: string, verdict?: VerdictView, };

export type Opponent = "easy" | "normal" | "hard" | "crazy" | { "rating": number } | "person";

export type Phase = "opening" | "middlegame" | "endgame";

export type PlayerMove = { id: string, revision: number, move: string,
/**
 * The milliseconds on the mover's clock.
 */
left?: number, };

/**
 * The table after the first half of a turn, and the drops that may follow.
 */
export type Preview = { scene: Scene, drops: Array<DropChoice>, };

export type Pupil = {
/**
 * With none, both sides of all games count.
 */
player?: string, };

export type PuzzleAnswer = { isSolved: boolean,
/**
 * None if the player gave up.
 */
tried: Arrow | null,
/**
 * The game's own move, and what was wrong with it.
 */
played: Arrow, why: string | null, best: Arrow,
/**
 * The position after the best move.
 */
scene: Scene, };

/**
 * A game of the library, and the ply of its main line that missed the solution.
 */
export type PuzzlePlace = { id: string, ply: number, };

/**
 * A puzzle as it is set. It does not tell the solution.
 */
export type PuzzleTask = { variant: Variant, fen: string,
/**
 * Its players and its date.
 */
game: string,
/**
 * Whether the solution is the quickest mate, so that another move may win too and be wrong.
 */
isMate: boolean, scene: Scene, log: MoveLog, moves: Array<LegalMove>, slides: Array<SlideChoice>, };

export type Reset = { id: string, date?: string, };

export type Resignation = { id: string, side?: Side, };

/**
 * The position after a move, and the verdict on it.
 */
export type Retried = { scene: Scene, san: string, fault: Mark | null,
/**
 * White's, from -1 to 1.
 */
chances: number, score: string, };

/**
 * A move to judge at the end of a line.
 */
export type Retry = { line: Line, move: string, };

export type ReviewProgress = {
/**
 * From 0 to 1.
 */
progress: number,
/**
 * Once the marks are in the library.
 */
game: StudyView | null, };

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

export type StudyView = { id: string,
/**
 * Its PGN, while it is not in the library.
 */
draft: string | null, variant: Variant,
/**
 * The tags that a line of its moves is read after.
 */
start: string,
/**
 * In place of `start`, if that hides tiles: the same with those dealt at random.
 */
deal: string | null,
/**
 * The side at the bottom of the board.
 */
side: Side, players: BySide<string>, tags: Array<[string, string]>, result: string, outcome: GameOver | null,
/**
 * The comments before the game and after it.
 */
preface: string | null, afterword: string | null,
/**
 * The start, and then the moves in the order of PGN. A move's first reply goes on with its line.
 */
nodes: Array<NodeView>,
/**
 * If it is reviewed.
 */
accuracy: BySide<number | null> | null,
/**
 * The address of the move to show, if there is a reason to prefer one.
 */
at: string | null, };

export type Tally = { wins: number, losses: number, draws: number,
/**
 * Wins in a row, up to the last game.
 */
streak: number, bestStreak: number, };

/**
 * A game of the library, or one that goes there with its first change.
 */
export type Target = { id: string,
/**
 * As the view had it.
 */
draft?: string, };

export type TextPiece = { text: string,
/**
 * For games that leave it open.
 */
variant: Variant,
/**
 * That of the answer to the piece before.
 */
bookmark?: Bookmark, last: boolean, };

/**
 * The kinds of fault that a player can practise against.
 */
export type Theme = "hanging-piece" | "losing-capture" | "allowed-fork" | "allowed-tactic" | "allowed-mate" | "missed-capture" | "missed-fork" | "missed-tactic" | "missed-mate" | "positional";

/**
 * A player's tiles off the table, as FEN letters with `?` for a hidden one.
 */
export type Tiles = { hand: string, deck: number, lost: string, };

/**
 * Why a game counts in no statistics.
 */
export type Uncounted = "two-people" | "pasted" | "assisted";

export type Variant = "chess" | "sliding-gap" | "schachen";

export type VerdictView = { fault: Mark | null,
/**
 * A move of the position before, and its UCI text.
 */
better: [Arrow, string] | null,
/**
 * White's, from -1 to 1.
 */
chances: number, score: string, };

export type Window = { window: string, };
