import assert from "node:assert/strict";
import { DESKTOP, PHONE, at, restFinger } from "./harness.js";
import { scenario } from "./scenario.js";

const DEAL = "1k2/pppp/4/4/PPPP/1K2 w c2 QNP/rbp BPRPNBPR/pnqprbnp -/- 0 1";

/** Resolves to a square of the gap, and one of the section that was not chosen for it. */
async function pickHand(visit) {
  await visit.button("Left hand");
  await visit.shown("#lot-start");
  const white = (await visit.read("#left-hand [data-piece]", "data-piece"))[0] === "P";
  await visit.button("Start");
  await visit.says(".gap-number", white ? "11" : "7");
  return white ? ["e3", "e5"] : ["e5", "e3"];
}

scenario("sliding-gap: the tip, the arrow, and the pick of a hand before every game", async (visit) => {
  await visit.begin("Sliding-gap", "Two people");
  let [gap, other] = await pickHand(visit);
  await visit.says("#tip", "tap the gap");
  await visit.play(`${gap}-${other}`);
  await visit.says("#coach", "White slid one section with no piece");
  await visit.shown(".arrows .played");
  await visit.gone("#tip");
  await visit.button("Reset");
  await visit.button("Start again");
  [gap, other] = await pickHand(visit);
  await visit.play(`${gap}-${other} ${other}-${gap} ${gap}-${other} ${other}-${gap}`);
  await visit.says("#results", "Draw by threefold repetition");
  await visit.button("Play again");
  await pickHand(visit);
  await visit.plies(0);
});

scenario("a red slide says why not, and a blue one names each pawn that it promotes", async (visit) => {
  // Section 1 would carry White's king from a8 to c8, on to the bishop's diagonal.
  const position = "K1**4/2**4/2PP4/8/8/7b/8/6k1 w - - 0 1";
  await visit.paste(position);
  await visit.tap("c7");
  assert.deepEqual(await visit.marked("unsafe"), ["a7", "a8", "b7", "b8"]);
  assert.equal((await visit.marked("slide")).length, 20);
  await visit.tap("b7");
  await visit.says("#toast", "your king would be in check");

  await visit.tap("c7", "d5");
  await visit.says("#picker", "Promote on c8");
  await visit.button("Queen");
  await visit.says("#picker", "Promote on d8");
  await visit.button("Knight");
  await visit.holds("c8", "Q");
  await visit.holds("d8", "N");

  await visit.page.evaluate(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  await visit.button("Copy");
  const copied = await visit.until("the copy", () => visit.page.evaluate(() => window.copied));
  assert.equal(copied, `[Variant "sliding-gap"]\n[FEN "${position}"]\n\n1. [6]↑=QN`);
});

scenario("Schachen for two: a double tap on End turn or on a drop shows no hand", async (visit) => {
  await visit.paste(DEAL);
  await visit.says("#tip", "drop one from your hand");
  await visit.button("Show White's hand");
  await visit.shown("#near-hand [data-tile]");
  await visit.tap("e3", "e4");
  const endTurn = await visit.point("#end-turn");
  await visit.pressAt(endTurn);
  await visit.plies(1);
  await visit.pressAt(endTurn);
  const uncover = await visit.point("#uncover");
  assert.equal((await visit.read(".tile.back")).length, 6);

  // What lies under the finger in the very moment when the turn has passed.
  await visit.pressAt(uncover);
  await visit.shown("#far-hand [data-tile]");
  await visit.page.evaluate(({ x, y }) => {
    const look = () => (window.underFinger ??= document.elementFromPoint(x, y).id);
    new MutationObserver(look).observe(document.getElementById("log"), { childList: true });
  }, uncover);
  await visit.tap("c6", "c5");
  await visit.shown('[data-mark="drop"]');
  await visit.button("black rook");
  await visit.tap("c6");
  await visit.plies(2);
  assert.notEqual(await visit.page.evaluate(() => window.underFinger), "uncover");
  await visit.says("#coach", "Black's pawn went from c6 to c5. Then Black dropped a rook on c6.");
  const outlines = await visit.page.$$eval(".last .piece", (all) => all.map((it) => getComputedStyle(it).outlineStyle));
  assert.deepEqual(outlines, ["dashed", "solid"]);
}, PHONE);

scenario("Schachen: a typed move asks for its drop, and a check is marked", async (visit) => {
  await visit.paste("p2kp/5/1P3/4P/3K1 w a2 RNB/rbp QRBNPPPPPP/qrbnnppppp -/- 0 1");
  await visit.press("#uncover");
  await visit.gone("#uncover");
  await visit.tap("d2", "d1");
  await visit.says("#toast", "A king goes backward only to capture");
  await visit.type("b4b5");
  await visit.says("#status", "Drop a tile");
  await visit.plies(0);
  await visit.type("B@b4");
  await visit.says("#log", "b4-b5,B@b4+");
  const king = await visit.page.$eval(`${at("d6")} .piece`, (piece) => getComputedStyle(piece).backgroundImage);
  assert.match(king, /rgb\(255, 0, 0\)/);
});

scenario("Schachen: a promotion is declined, a move undone, and a tile dragged from the hand", async (visit) => {
  await visit.paste("kp1p/2P1/4/1K2 w c2 RNP/rbp RBBNPPPPPP/qrbnnppppp Q/- 0 1", "Easy");
  await visit.tap("e4", "f5");
  await visit.button("Queen");
  await visit.holds("f5", "Q");
  await visit.button("Undo move");
  await visit.tap("e4", "f5");
  await visit.button("Keep the pawn");
  await visit.holds("f5", "P");
  await visit.drag('[data-tile="R"]', at("f4"));
  await visit.says("#log", "e4xf5,R@f4");
  await visit.plies(2);
  await visit.shown(".arrows .played");
  assert.equal((await visit.read("#far-hand .back")).length, 3);
}, DESKTOP, PHONE);

scenario("Schachen: a slip is a tap, and a pinch moves only the view", async (visit) => {
  await visit.paste(DEAL, "Easy");
  const before = await visit.box(at("e3"));
  const [pawn, ahead, other] = [await visit.point(at("e3")), await visit.point(at("e4")), await visit.point(at("c1"))];
  const first = await visit.page.touchscreen.touchStart(pawn.x, pawn.y);
  const second = await visit.page.touchscreen.touchStart(other.x, other.y);
  await first.move(ahead.x, ahead.y);
  await restFinger();
  await first.end();
  await second.end();
  await visit.until("a zoom", async () => (await visit.box(at("e3"))).width > before.width);
  await visit.says("#status", "White to move");
  await visit.holds("e3", "P");

  await visit.button("Follow the play");
  for (const square of ["e3", "e4"]) {
    const { x, y } = await visit.point(at(square));
    await visit.stroke({ x, y }, { x: x + 7, y });
  }
  await visit.holds("e4", "P");
}, PHONE);

scenario("Schachen: a signpost leads to a far tile, and to a drop behind it", async (visit) => {
  await visit.paste("1k40/pp40/42/41P/PP40/1K40 w c2 QNP/rbp RRBBNPPPP/qrbnnppppp -/- 0 1", "Easy");
  await visit.says('[data-edge="right"]', "1");
  await visit.tap("c3", "c4");
  await visit.shown('[data-mark="drop"]');
  await visit.button("white knight");
  await visit.until("the far drop in sight", async () => {
    if ((await visit.read('[data-edge="right"]:not([hidden])')).length === 0) return true;
    return visit.press('[data-edge="right"]');
  });
  await visit.tap("ar3");
  await visit.says("#log", "c3-c4,N@ar3");
}, PHONE);
