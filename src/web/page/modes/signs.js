// The signs that NAGs are shown as. A move has at most one of each of the first two groups.

/** @typedef {[nag: number, sign: string, meaning: string]} Sign */

/** @type {Record<string, Sign[]>} */
export const SIGNS = {
  "The move": [
    [1, "!", "Good move"],
    [2, "?", "Mistake"],
    [3, "!!", "Brilliant move"],
    [4, "??", "Blunder"],
    [5, "!?", "Interesting move"],
    [6, "?!", "Dubious move"],
  ],
  "The position": [
    [18, "+−", "White is winning"],
    [16, "±", "White is better"],
    [14, "+=", "White is slightly better"],
    [10, "=", "Equal position"],
    [13, "∞", "Unclear position"],
    [15, "=+", "Black is slightly better"],
    [17, "∓", "Black is better"],
    [19, "−+", "Black is winning"],
  ],
  More: [
    [7, "□", "Only move"],
    [146, "N", "Novelty"],
    [22, "⊙", "Zugzwang"],
    [36, "↑", "Initiative"],
    [40, "→", "Attack"],
    [132, "⇆", "Counterplay"],
    [44, "=∞", "Compensation"],
    [140, "∆", "With the idea"],
  ],
};

/** These are shown, but not offered. Most are Black's forms of those above. @type {[number, string][]} */
const OTHERS = [[8, "□"], [11, "="], [12, "="], [23, "⊙"], [26, "○"], [27, "○"], [32, "⟳"], [33, "⟳"], [37, "↑"], [41, "→"],
  [45, "=∞"], [133, "⇆"], [138, "⊕"], [139, "⊕"], [141, "∇"], [142, "⌓"], [143, "≤"], [144, "="]];

const BY_NAG = new Map([...OTHERS, ...Object.values(SIGNS).flat().map(([nag, sign]) => /** @type {const} */ ([nag, sign]))]);

/** @param {number} nag */
export function signOf(nag) {
  return BY_NAG.get(nag) ?? `$${nag}`;
}

/**
 * What follows a move's text. The signs that judge the move cling to it.
 * @param {number[]} nags
 */
export function signsText(nags) {
  return nags.toSorted((a, b) => a - b).map((nag) => (nag <= 6 ? "" : " ") + signOf(nag)).join("");
}

/**
 * The NAGs after the player has pressed a sign.
 * @param {number[]} nags
 * @param {number} nag
 */
export function toggled(nags, nag) {
  const groups = Object.values(SIGNS).slice(0, 2).map((signs) => signs.map(([it]) => it));
  const rivals = groups.find((group) => group.includes(nag)) ?? [nag];
  return [...nags.filter((it) => !rivals.includes(it)), ...(nags.includes(nag) ? [] : [nag])].sort((a, b) => a - b);
}
