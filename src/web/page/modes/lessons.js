// What each lesson sets up and asks for. `goal` is matched against the move as the log writes it.

/** @typedef {{title: string, position: string, task: string, goal: RegExp, praise: string}} Lesson */

/** @type {Record<import("../types.js").Variant, Lesson[]>} */
export const LESSONS = {
  chess: [],
  "sliding-gap": [
    {
      title: "Slide",
      position: "rnbqkbnr/pppppppp/8/8/4**2/4**2/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
      task: "The board is a 15-puzzle, and a turn is a move or a slide. Tap the dark gap, then any blue section.",
      goal: /^\[/,
      praise: "That section, and any between, went toward the gap with all their pieces. There are always six slides.",
    },
    {
      title: "Jump the gap",
      position: "6k1/6pp/8/4q3/4**2/3N**2/5PPP/4R1K1 w - - 0 1",
      task: "Nothing lands in the gap, and only a knight can cross it. Take Black's queen.",
      goal: /^Nxe5/,
      praise: "The gap stopped the rook, and not the knight. It blocks checks in the same way.",
    },
    {
      title: "Slide out of check",
      position: "6k1/8/8/8/8/8/2**2PP/2**r2K w - - 0 1",
      task: "In chess this would be checkmate. Here a slide can take the rook away, and put the gap in between. Save your king.",
      goal: /^\[/,
      praise: "It is checkmate only when no move and no slide helps. A red section would leave your king in check.",
    },
    {
      title: "Promote by sliding",
      position: "k3**2/4**2/4PP2/8/8/8/8/6K1 w - - 0 1",
      task: "A pawn that is carried to the last rank promotes at once. Promote both pawns in one turn.",
      goal: /=[QRBN]{2}/,
      praise: "You choose for your own pawns. Your opponent's become queens if you carry them there, so take care.",
    },
    {
      title: "Carried is not moved",
      position: "4k3/8/8/8/4PP2/8/4**2/K3**2 w - - 0 1 e4f4",
      task: "A slide brought these pawns here, so they have never moved. Step one of them two squares.",
      goal: /^[ef]6/,
      praise: "So too an unmoved king and rook may castle wherever they line up, three or four squares apart.",
    },
  ],
  schachen: [
    {
      title: "Move, then drop",
      position: "1k2/pppp/4/4/PPPP/1K2 w c2 QNP/rbp BPRPNBPR/pnqprbnp -/- 0 1",
      task: "A turn is a move, then perhaps a drop. Step a pawn forward. Then tap the knight in your hand, and a marked square.",
      goal: /,N@/,
      praise: "Any tile but a pawn is dropped directly behind one of your pawns. You then draw from your deck.",
    },
    {
      title: "Drop a pawn",
      position: "1k2/pppp/4/4/PPPP/1K2 w c2 RPP/rbp BQNPNBPR/pnqprbnp -/- 0 1",
      task: "A pawn is dropped directly beside one of your pawns. Make any move, then drop one.",
      goal: /,P@/,
      praise: "Keep some pawns on the table: without them you cannot drop at all.",
    },
    {
      title: "Stay in touch",
      position: "k3n/pp3/5/5/PP3/1K2R w c2 BNP/rbp QRBNPPPPP/qrbnppppp -/- 0 1",
      task: "The table has no edges. A move must end beside another tile, unless it captures. Take the knight, and end the turn.",
      goal: /^Rg2xg7/,
      praise: "Without the knight the rook could not have gone there. A king also goes backward only to capture.",
    },
    {
      title: "Win a tile back",
      position: "k2p/2P1/4/1K2 w c2 RNP/rbp RBBNPPPPPP/qrbnnpppppp Q/- 0 1",
      task: "A pawn that reaches the enemy king's rank may become a tile that you have lost. Get your queen back.",
      goal: /=Q/,
      praise: "You may also decline, and promote on a later move of that pawn.",
    },
    {
      title: "Check with a drop",
      position: "p2kp/5/1P3/4P/3K1 w a2 RNB/rbp QRBNPPPPPP/qrbnnppppp -/- 0 1",
      task: "A drop may give check, but never answers one. Step a pawn so that a tile dropped behind it gives check.",
      goal: /@.*[+#]$/,
      praise: "Your opponent sees only the backs of your tiles, so a drop can come as a surprise.",
    },
  ],
};
