// A walk through the coach's report and the drill, and the games for it.

const game = (white, black, tags, moves) => `[White "${white}"] [Black "${black}"] ${tags}\n${moves}\n\n`;

/** As `kachel analyse` marks them. Anna misses a fork, and a mate. */
export const REVIEWED = [
  game("Anna", "Ben", '[FEN "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - - 3 31"]', `31. h3 $4 { [%eval -3.00] }
    { Blunder. h3 misses a fork of king and rook. Nc7+ was best. }
    { [%review before=5.00 better=d5c7 cause=missed-fork puzzle] } 0-1`),
  game("<b>Ben</b>", "Anna", '[FEN "r5k1/5ppp/8/7N/8/8/5PPP/6K1 b - - 0 40"] [Opening "Rook against knight"]',
    `40... Kf8 $4 { [%eval -1.00] }
    { Blunder. Kf8 misses mate in 1. Ra1# was best. }
    { [%review before=#-1 better=a8a1 cause=missed-mate puzzle] } 1/2-1/2`),
].join("");

/** Resolves once the report on Anna is shown. */
export async function openReport(visit, games) {
  await visit.ask("import", { text: games, variant: "chess", last: true });
  await visit.button("Coach");
  await visit.says("#report-figures", "Games reviewed2");
}

export async function coach(visit, look) {
  await visit.button("Coach");
  await visit.says("#report-empty", "needs finished games");
  await look("coach-empty");
  await visit.press("#report .close");
  await openReport(visit, REVIEWED + game("Anna", "Carl", "", "1. e4 e5 2. Qh5 1-0"));
  await visit.says("#report-advice strong", "Forks missed cost 0.6 points");
  await visit.says("#report-worst", "<b>Ben</b> - Anna");
  await look("coach");
  await visit.button("Review 1 game");
  await visit.says("#report-figures", "Games reviewed3Score50%");
  await visit.says(".chart", "1. e4 e5 2. Qh5");
  await visit.shown('.results[aria-label="1 won, 0 drawn, 1 lost"]');
  await visit.press("#report-worst li:nth-child(2) button");
  await visit.says("#log [aria-current]", "Kf8");

  await visit.menu("Coach");
  await visit.button("Solve 2 puzzles");
  await visit.says("#drill", "White to move. Find the best move.");
  await look("drill");
  await visit.tap("h2", "h3");
  await visit.says("#drill", "h3 is the move of the game");
  await visit.button("Show the move");
  await visit.says("#drill", "Nc7+ was best. In the game, h3 misses a fork of king and rook.");
  await visit.shown(".arrows .best");
  await look("drill-shown");
  await visit.button("Next");
  await visit.says("#drill", "Find the quickest mate");
  await visit.drag('[data-square="a8"]', '[data-square="a1"]');
  await visit.says("#drill", "Ra1# is right!");
  await visit.holds("a1", "r");
  await visit.button("Next");
  await visit.says("#drill", "Puzzle 3 of 3");
  await visit.tap("d5", "c7");
  await visit.says("#drill", "Nc7+ is right!");
  await visit.button("Finish");
  await visit.says("#report-puzzles", "1 to come back later · 1 learned");
}
