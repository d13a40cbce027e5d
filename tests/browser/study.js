// The analysis board and its review.

import assert from "node:assert/strict";
import { DESKTOP, PHONE, TALL_PHONE, at } from "./harness.js";
import { scenario } from "./scenario.js";
import { CLUB } from "./tours.js";

export async function open(visit, text) {
  await visit.button("Paste");
  await visit.fill("#paste-text", text);
  await visit.button("Open");
}

/** The moves of the study's download, on one line. */
async function downloaded(visit) {
  const { text } = await visit.download(() => visit.press("#study-download"));
  return text.split("\n\n").slice(1).join(" ").replace(/\s+/g, " ").trim();
}

async function openWithNoEngine(visit, text) {
  await (text ? open(visit, text) : visit.button("Analysis"));
  await visit.choose("Engine");
}

scenario("variations are added, commented on, promoted and deleted, and outlast a reload", async (visit) => {
  await openWithNoEngine(visit);
  await visit.play("e2-e4 e7-e5");
  await visit.button("Previous move");
  await visit.holds("e7", "p");
  await visit.play("c7-c5");
  await visit.says("#log [aria-current]", "c5");
  await visit.play("g1-f3");
  await visit.says("#log [aria-current]", "Nf3");
  await visit.press("#log .move", "1... c5");
  await visit.holds("g1", "N");
  await visit.button("Comment");
  await visit.fill("#annotation-comment", "<b>Sharp</b>");
  await visit.button("Interesting move");
  await visit.button("Done");
  await visit.says("#log .variation", "1... c5!? <b>Sharp</b> 2. Nf3");
  await visit.button("Promote");
  await visit.says("#log .variation", "1... e5");

  await visit.page.reload();
  await visit.says("#log [aria-current]", "c5!?");
  await visit.press("#log .move", "1... e5");
  await visit.holds("e5", "p");
  await visit.button("Delete");
  await visit.gone("#log .variation");
  await visit.choose("Details");
  await visit.button("Edit players and result");
  await visit.fill('[name="White"]', "Zoë");
  await visit.button("Save");
  await visit.says("#near-name", "Zoë");
  assert.equal(await downloaded(visit), "1. e4 c5 $5 {<b>Sharp</b>} 2. Nf3 *");
}, DESKTOP, PHONE);

scenario("what stands below the best lines does not move when they come", async (visit) => {
  await open(visit, "r6k/8/8/8/8/8/1P5r/K7 w - - 0 1");
  await visit.says("#lines button", "Kb1");
  const withOneLine = await visit.box("#engine");
  await visit.play("a1-b1");
  await visit.shown("#lines button:last-child");
  assert.equal((await visit.box("#engine")).height, withOneLine.height);
}, PHONE);

scenario("a study is walked and changed by the keyboard alone", async (visit) => {
  const { keyboard } = visit.page;
  const key = async (name, current) => {
    await keyboard.press(name);
    await visit.says("#log [aria-current]", current);
  };
  await openWithNoEngine(visit, "1. e4 e5 (1... c5 2. Nf3) (1... e6) 2. Bc4 *");
  await key("ArrowLeft", "e5");
  await key("ArrowDown", "1... c5");
  await key("End", "2. Nf3");
  await key("ArrowDown", "1... e6");
  await key("6", "e6?!");
  await key("1", "e6!");
  await keyboard.press("c");
  await visit.shown("#annotation");
  await keyboard.type("p m 1");
  await keyboard.press("Escape");
  await visit.says("#log .comment", "p m 1");
  await keyboard.press("m");
  await visit.says("#log .second", "e6!");
  await key("ArrowUp", "1... c5");
  await keyboard.press("Delete");
  await visit.says("#confirm", "That is 2 moves");
  for (const name of ["Tab", " "]) await keyboard.press(name);
  await visit.says("#log [aria-current]", "e4");
  await visit.type("d5");
  await visit.says("#log [aria-current]", "1... d5");
  assert.equal(await downloaded(visit), "1. e4 e6 $1 {p m 1} (1... e5 2. Bc4) (1... d5) *");
});

scenario("a pasted game shows and keeps its annotations, and an unfinished one waits for the player", async (visit) => {
  await openWithNoEngine(visit, CLUB);
  for (const text of ["My best game", "d6 1:28:11", "The Philidor.", "Bg4?!", "(4... g6!? Larsen", "5. Nc3 +=", "Nf6? +−"]) {
    await visit.says("#log", text);
  }
  const moves = await downloaded(visit);
  assert.match(moves, /Bg4 \$6 \{Too early.\} \(3... exd4 4. Nxd4 Nf6 \(4... g6 \$5 \{Larsen\}\) 5. Nc3 \$14\)/);
  const { mouse } = visit.page;
  const [from, to] = [await visit.point(at("g1")), await visit.point(at("f3"))];
  await mouse.move(from.x, from.y);
  await mouse.down({ button: "right" });
  await mouse.move(to.x, to.y);
  await mouse.up({ button: "right" });
  await visit.shown(".arrows .shape-G");
  await mouse.wheel({ deltaY: 100 });
  await visit.holds("e4", "P");
  assert.match(await downloaded(visit), /^\{My best game of the season.\} \{\[%cal Gg1f3\]\} 1. e4/);
  const { x, y } = await visit.point("#log .move", "3... exd4");
  await mouse.click(x, y, { button: "right" });
  await visit.says("#annotation-title", "3... exd4");
  await visit.press("#annotation button", "Main line");
  await visit.says("#log .variation", "3... Bg4?!");

  await open(visit, '[White "Anna"] 1. e4 *');
  await visit.says("#near-name", "Anna");
  await visit.button("Play on from here");
  await visit.begin("Easy", "White");
  await visit.plies(2);
  await visit.menu("Library");
  await visit.says("#library li", "Anna – BlackChess · 1 move · Unfinished");
});

scenario("a review goes on after a request has failed, keeps its place, and calls a try by its name", async (visit) => {
  await visit.paste("[FEN \"4k3/p7/8/8/8/2q5/1P3PPP/6K1 w - - 0 1\"] 1. h3 Qxb2 0-1");
  await visit.page.evaluate(() => {
    const { fetch } = window;
    let count = 0;
    const fails = (path) => path === "api/review" && count++ === 0;
    window.fetch = (...request) => (fails(request[0]) ? Promise.reject(new Error()) : fetch(...request));
  });
  await visit.press("#open-review");
  await visit.button("Next mistake");
  await visit.says("#verdict", "1. h3");
  await visit.button("Back to the game");
  await visit.button("Analyse");
  await visit.says("#log [aria-current]", "h3??");
  await visit.choose("Review");
  await visit.button("Try a better move");
  await visit.says("#verdict", "Find a better move");
  await visit.tap("b2", "c3");
  await visit.says("#verdict", "bxc3 (");
}, TALL_PHONE);

scenario("a copy of a live game is help once it is analysed, and Schachen says that its deal is random", async (visit) => {
  await visit.begin("Schachen", "Easy");
  await visit.holdEngine();
  await visit.tap("e3", "e4");
  await visit.button("End turn");
  await visit.plies(1);
  await visit.page.evaluate(() => (navigator.clipboard.writeText = async (text) => void (window.copied = text)));
  await visit.button("Copy");
  await open(visit, await visit.until("a copy", () => visit.page.evaluate(() => window.copied)));
  await visit.says("#deal-note", "dealt at random");
  await visit.button("Back to the game");
  await visit.button("Resign");
  await visit.press("#confirm-yes");
  await visit.says("#uncounted", "had help");
}, TALL_PHONE);
