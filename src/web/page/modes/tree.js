// A study's tree, with the links that the page needs to walk it.

/** @import {NodeView, StudyView} from "../types.js" */

/**
 * @typedef {Omit<NodeView, "parent"> & Links} Move The root is one too.
 *
 * @typedef {object} Links
 * @property {number} index Its place in the view's list.
 * @property {Move | null} parent
 * @property {Move[]} replies The first goes on with the line.
 * @property {number} ply
 * @property {boolean} isMain Whether it is in no variation.
 */

/**
 * The root comes first.
 * @param {StudyView} view
 */
export function linked(view) {
  /** @type {Move[]} */
  const moves = [];
  for (const [index, node] of view.nodes.entries()) {
    const parent = index > 0 ? moves[node.parent] : null;
    const isMain = !parent || (parent.isMain && parent.replies.length === 0);
    moves.push({ ...node, index, parent, replies: [], ply: parent ? parent.ply + 1 : 0, isMain });
    parent?.replies.push(moves[index]);
  }
  return moves;
}

/**
 * The moves from the first up to this one.
 * @param {Move} move
 */
export function lineTo(move) {
  const line = [];
  for (let at = move; at.parent; at = at.parent) line.push(at);
  return line.reverse();
}

/**
 * This move, and those that go on with its line.
 * @param {Move} move
 */
export function lineFrom(move) {
  const line = [];
  for (let at = move; at; at = at.replies[0]) line.push(at);
  return line;
}

/**
 * How a request names a move: the UCI text of each move up to it, with a `'` for each like reply before it.
 * @param {Move} move
 */
export function addressOf(move) {
  const word = (/** @type {Move} */ it) => it.uci + "'".repeat(alike(it.parent, it.uci).indexOf(it));
  return lineTo(move).map(word).join(" ");
}

/**
 * @param {Move | null} parent
 * @param {string} uci
 */
export function alike(parent, uci) {
  return parent?.replies.filter((reply) => reply.uci === uci) ?? [];
}

/**
 * The move at an address, or the last one on the way there that still exists.
 * @param {Move} root
 * @param {string} address
 */
export function moveAt(root, address) {
  let move = root;
  for (const word of address.split(" ")) {
    const uci = word.replace(/'+$/, "");
    const replies = alike(move, uci);
    if (replies.length === 0) break;
    move = replies[word.length - uci.length] ?? replies[0];
  }
  return move;
}

/**
 * How many moves there are from this one on, with their variations.
 * @param {Move} move
 */
export function size(move) {
  const all = [move];
  for (const each of all) all.push(...each.replies);
  return all.length;
}

/**
 * As in `3... Nf6`.
 * @param {Move} move
 */
export function named({ number, side, san, parent }) {
  return parent ? `${number}${side === "white" ? "." : "..."} ${san}` : "The start";
}
