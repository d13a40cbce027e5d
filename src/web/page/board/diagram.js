// A small picture of a position with one faulty move, as the side to move sees it.

import { svg } from "../dom.js";
import { pieceArt } from "../pieces.js";
import { arrowArt, spotOf } from "./art.js";
import { block, pointOf, sectionOf } from "./squares.js";

/** @import {Arrow, Scene} from "../types.js" */

/**
 * @param {Scene} scene
 * @param {Arrow} move
 */
export function diagram(scene, move) {
  const flipped = scene.turn === "black";
  // Schachen has no board but its tiles.
  const squares = scene.tiles ? Object.keys(scene.pieces) : block({ file: 1, rank: 1 }, 8);
  const cells = squares.flatMap((square) => {
    const { file, rank } = pointOf(square);
    const box = { ...spotOf(square, flipped), width: 1, height: 1 };
    const shade = scene.gap && scene.gap === sectionOf(square) ? "hole" : (file + rank) % 2 ? "pale" : "brown";
    const pieces = square in scene.pieces ? [pieceArt(scene.pieces[square])] : [];
    for (const piece of pieces) for (const [name, value] of Object.entries(box)) piece.setAttribute(name, `${value}`);
    return [svg("rect", { ...box, class: shade }), ...pieces];
  });
  const spots = [...squares, move.to, move.drop ?? move.to].map((square) => spotOf(square, flipped));
  const [xs, ys] = [spots.map((it) => it.x), spots.map((it) => it.y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const viewBox = `${left} ${top} ${Math.max(...xs) + 1 - left} ${Math.max(...ys) + 1 - top}`;
  return svg("svg", { class: "diagram", viewBox, "aria-hidden": "true" }, ...cells, arrowArt(move, "faulty", flipped));
}
