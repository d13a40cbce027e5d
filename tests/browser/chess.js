import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, PHONE, at } from "./harness.js";
import { everywhere, scenario } from "./scenario.js";

everywhere("chess, by tap and drag, to the end", async (visit) => {
  await visit.begin("Chess", "Two people");
  await visit.tap("e2");
  assert.deepEqual(await visit.marked("target"), ["e3", "e4"]);
  await visit.tap("e5");
  await visit.says("#toast", "A pawn steps straight ahead");
  await visit.play("e2-e4");
  await visit.drag(at("e7"), at("e5"));
  await visit.holds("e5", "p");
  await visit.play("f1-c4 b8-c6 d1-h5 g8-f6");
  await visit.tap("h5");
  assert.deepEqual(await visit.marked("capture"), ["e5", "f7", "h7"]);
  await visit.tap("f7");
  await visit.says("#status", "Checkmate, White wins!");
  await visit.shown(`${at("e8")}.check`);
  await visit.shown('#white-captures [data-piece="p"]');
  await visit.says("#near-lead", "+1");
  await visit.says("#results", "4 moves");
});

scenario("castling on to the rook, and a picker that opens under the finger and waits", async (visit) => {
  await visit.paste("8/1P6/8/8/8/7k/8/R3K3 w Q - 0 1");
  await visit.play("e1-a1 h3-h4");
  await visit.holds("d1", "R");
  await visit.tap("b7", "b8");
  await visit.says("#picker", "Promote on b8");
  const queen = await visit.point("#picker button", "Queen");
  await visit.press("#picker .close");
  await visit.gone("#picker");
  // Moves the board, so that b8 lies just where the queen will appear.
  const square = await visit.point(at("b8"));
  const shift = `${queen.x - square.x}px ${queen.y - square.y}px`;
  await visit.page.$eval("main", (main, value) => (main.style.translate = value), shift);
  await visit.tap("b7", "b8");
  await visit.shown("#picker");
  await visit.button("Rook");
  await visit.holds("b8", "R");
}, PHONE);

scenario("a typed promotion asks for the piece, and the focus stays", async (visit) => {
  await visit.paste("8/1P6/8/8/8/7k/8/R3K3 w Q - 0 1");
  await visit.type("b8");
  await visit.button("Knight");
  await visit.holds("b8", "N");
  await visit.type("Kh4");
  await visit.plies(2);
  assert.deepEqual(await visit.read(":focus", "id"), ["typed-move"]);
});

scenario("by keyboard, with a hint and a take-back", async (visit) => {
  const { page } = visit;
  await visit.begin("Two people");
  await page.focus("#open-menu");
  for (const key of ["Tab", "Enter", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  assert.deepEqual(await visit.read(":focus", "aria-label"), ["e4, empty, legal move"]);
  await page.keyboard.press("Enter");
  await visit.says("#announcer", "1. e4. White's pawn went from e2 to e4. Black to move");
  assert.deepEqual(await visit.read(":focus", "aria-label"), ["e4, white pawn"]);
  await visit.button("Hint");
  await visit.says("#coach", "Hint: ");
  await visit.shown(".arrows .best");
  await page.focus("#take-back");
  await page.keyboard.press("Enter");
  await visit.holds("e2", "P");
  assert.deepEqual(await visit.read(":focus", "id"), ["take-back"]);
});

scenario("looking back, and a premove, while the engine thinks", async (visit) => {
  await visit.begin("Easy");
  const release = await visit.holdEngine();
  await visit.play("e2-e3");
  await visit.button("Previous move");
  await visit.holds("e2", "P");
  await visit.says("#status", "Looking back");
  await visit.button("Latest position");
  await visit.holds("e3", "P");
  await visit.tap("g1", "e2");
  await visit.button("Take back");
  await visit.plies(0);
  await visit.play("e2-e3");
  await visit.tap("g1", "e2");
  assert.deepEqual(await visit.marked("premove"), ["e2", "g1"]);
  await release();
  await visit.says('#log [data-ply="3"]', "Ne2");
}, DESKTOP, PHONE);

scenario("the menu pauses the engine, and keeps the sound setting", async (visit) => {
  await visit.begin("Easy");
  const release = await visit.holdEngine();
  await visit.play("e2-e4");
  await visit.button("Menu");
  await release();
  await visit.button("Sound: on");
  await visit.until("the engine's move", async () => (await visit.ask("state")).game.revision === 2);
  await sleep(600);
  await visit.plies(1);
  await visit.button("Resume");
  await visit.plies(2);
  await visit.reload();
  await visit.button("Continue");
  await visit.button("Menu");
  await visit.says("#sound", "Sound: off");
});

scenario("a clock is off at first, gains its increment, and runs out", async (visit) => {
  await visit.begin("Two people");
  await visit.gone(".clock");
  await visit.menu("New game");
  await visit.choose("Clock");
  await visit.fill("#minutes", "0.1");
  await visit.fill("#increment", "120");
  await visit.begin();
  await visit.says("#near-clock", "0:06.0");
  await visit.play("e2-e4 e7-e5");
  await visit.says("#far-clock", "2:0");
  await visit.says("#results", "White is out of time, Black wins!");
}, PHONE);

scenario("a random colour is either", async (visit) => {
  for (const [luck, side] of [[0.2, "white"], [0.8, "black"]]) {
    await visit.page.evaluate((value) => (Math.random = () => value), luck);
    await visit.begin("Two people", "Random");
    await visit.shown(`#near-bar[data-side="${side}"]`);
    await visit.menu("New game");
  }
});

scenario("Black stays Black after a reload and a paste, and Play again counts", async (visit) => {
  await visit.begin("Easy", "Black");
  await visit.plies(1);
  await visit.reload();
  await visit.paste("1. e4", null);
  await visit.says('#near-bar[data-side="black"]', "Black");
  await visit.says("#far-name", "Kachel (Easy)");
  for (const losses of ["0", "1"]) {
    await visit.button("Resign");
    await visit.press("#confirm-yes");
    await visit.says("#results", "Black resigns, White wins!");
    assert.equal((await visit.read("#tally dd"))[1], losses);
    await visit.button("Play again");
    await visit.shown("#play-tools");
  }
});

scenario("a loss suggests the next step down, on the results and on the first screen", async (visit) => {
  await visit.choose("Hard");
  await visit.says("#character", "on the dial");
  await visit.gone("#suggestion");
  await visit.begin("Hard");
  for (const rating of ["1400", "1200"]) {
    await visit.button("Resign");
    await visit.press("#confirm-yes");
    await visit.says("#next-step", `Rating ${rating}`);
    if (rating === "1200") break;
    await visit.press("#next-step");
    await visit.says("#far-name", "Kachel (rating 1400)");
  }
  await visit.press("#results button", "New game");
  await visit.press("#suggestion");
  await visit.says("#rating-value", "1200");
  await visit.gone("#suggestion");
});

everywhere("the game goes on after the host was gone", async (visit) => {
  await visit.gone("#continue");
  await visit.begin("Two people");
  await visit.play("d2-d4 d7-d5");
  await visit.kill();
  await visit.revive();
  await visit.reload();
  await visit.button("Continue");
  await visit.holds("d5", "p");
  await visit.play("c2-c4");
});

everywhere("two windows share one game", async (visit) => {
  await visit.begin("Two people");
  await visit.play("d2-d4");
  await visit.inSecondWindow(async (second) => {
    await second.button("Continue");
    await second.play("d7-d5");
  });
  // A browser with no screen does not always tell a window that it has the focus.
  await visit.page.evaluate(() => dispatchEvent(new Event("focus")));
  await visit.holds("d5", "p");
  await visit.play("c2-c4");
  await visit.reload();
  await visit.button("Continue");
  await visit.plies(3);
});

scenario("pasted text stays text, and a damaged save is reported", async (visit) => {
  await visit.store("game.json", "{");
  await visit.reload();
  await visit.says("#setup .warning", "game.damaged-1.json");
  await visit.button("Paste");
  await visit.fill("#paste-text", '[Variant "<img src=x>"]\n\n1. e4');
  await visit.button("Play on");
  await visit.says("#paste-error", "<img src=x>");
  await visit.fill("#paste-text", '[White "<img src=x>"]\n\n1. e4 1-0');
  await visit.button("Play on");
  await visit.gone("dialog");
  await visit.says("#near-name", "<img src=x>");
  await visit.menu("Library");
  await visit.says("#library-list", "<img src=x>");
  assert.deepEqual(await visit.read('img[src="x"]'), []);
});
