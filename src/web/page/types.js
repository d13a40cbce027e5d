// The shapes of the server's replies. A piece is its FEN letter, and `?` is a hidden tile.

/** @typedef {"white" | "black"} Side */
/** @typedef {"chess" | "sliding-gap" | "schachen"} Variant */
/** @typedef {"easy" | "normal" | "hard" | "crazy" | "person" | {rating: number}} Opponent */
/** @typedef {{variant: Variant, opponent: Opponent, side: Side, clock?: {seconds: number, increment: number}}} Settings */
/** @typedef {{notation: string, from: string, to: string, slide: boolean, drop: string | null}} Arrow */
/** @typedef {{winner: Side | null, reason: string}} Outcome */
/** @typedef {{firstNumber: number, firstSide: Side, moves: string[]}} Log */
/** @typedef {"inaccuracy" | "mistake" | "blunder"} Fault */

/**
 * @typedef {object} LastMove
 * @property {string[]} squares The squares to mark.
 * @property {[string, string][]} paths What went from where to where.
 * @property {boolean} slide Whether the squares themselves went.
 * @property {boolean} capture
 * @property {string | null} drop
 * @property {Arrow} arrow
 * @property {string} sentence
 */

/**
 * @typedef {object} Scene All that is drawn of one position.
 * @property {Record<string, string>} pieces
 * @property {Side} turn
 * @property {string | null} check The square of a king in check.
 * @property {number | null} gap
 * @property {Record<Side, {hand: string, deck: number, lost: string}> | null} tiles
 * @property {Record<Side, string>} taken
 * @property {number} material White's lead in pawns.
 * @property {LastMove | null} last
 */

/**
 * @typedef {object} Move
 * @property {string} uci
 * @property {string} from
 * @property {string} to
 * @property {string | null} rook The king may also castle by going on to this square.
 * @property {boolean} capture
 * @property {string} promotions
 * @property {number | null} section The section that a slide names.
 */

/** @typedef {{scene: Scene, log: Log, moves: Move[], slides: {section: number, legal: boolean}[]}} Position */
/** @typedef {Position & {variant: Variant, tags: string, fen: string, outcome: Outcome | null}} Study */
/** @typedef {{uci: string, piece: string, square: string}} Drop */
/** @typedef {{scene: Scene, drops: Drop[]}} Preview */
/** @typedef {{wins: number, losses: number, draws: number, streak: number, bestStreak: number}} Tally */
/** @typedef {{levels: number[], next: Opponent | null}} Ladder `levels` has the ratings of Easy, Normal and Hard. */
/** @typedef {{depth: number, score: string, chances: number, arrow: Arrow, moves: string[]}} BestLine */

/**
 * @typedef {object} GameFacts
 * @property {string} id
 * @property {number} revision
 * @property {Settings} settings
 * @property {Record<Side, string>} players
 * @property {Record<Side, number> | null} times In milliseconds.
 * @property {boolean} clockRuns
 * @property {boolean} engineToMove
 * @property {boolean} covered
 * @property {boolean} canTakeBack
 * @property {boolean} fromSetUp
 * @property {Outcome | null} outcome
 * @property {"assisted" | "pasted" | "two-people" | null} uncounted
 * @property {Tally | null} tally
 */

/** @typedef {Position & GameFacts} Game */

/**
 * @typedef {object} Listing One game of the library.
 * @property {string} id
 * @property {Variant} variant
 * @property {Record<Side, string>} players
 * @property {string} date
 * @property {number} plies
 * @property {Outcome | null} outcome
 */

/**
 * @typedef {object} Step One position of a review.
 * @property {Scene} scene
 * @property {number} chances White's prospects, from -1 to 1.
 * @property {string} score
 * @property {Fault | null} fault Of the move that led here.
 * @property {Arrow | null} better
 * @property {Record<Side, number | null> | null} accuracy In percent, once all moves are judged.
 */

/**
 * @typedef {object} Reply
 * @property {Game | null} [game]
 * @property {string[]} [warnings]
 * @property {string} [refusal]
 * @property {string} [remark] What was left out of a pasted position.
 * @property {Preview} [preview]
 * @property {string[]} [candidates]
 * @property {Arrow} [hint]
 * @property {Scene} [scene]
 * @property {string} [text]
 * @property {Step} [step]
 * @property {Step} [retried]
 * @property {Listing[]} [library]
 * @property {Partial<Record<Variant, Record<string, Tally>>>} [statistics]
 * @property {Record<Variant, Ladder>} [ladders]
 * @property {Study} [study]
 * @property {{lines: BestLine[], done: boolean}} [lines]
 */

export {};
