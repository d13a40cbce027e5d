// Buttons at the edges of Schachen's table that lead to whatever lies out of sight.

import { button, byId } from "../dom.js";

/** @import {Spot} from "./camera.js" */

const SIGNS = { left: "◂", right: "▸", above: "▴", below: "▾" };

/** Where each signpost leads. @type {Map<string, () => void>} */
const routes = new Map();

const posts = Object.keys(SIGNS).map((edge) => button("", () => routes.get(edge)?.(), { "data-edge": edge, hidden: "" }));
byId("signposts").append(...posts);

/**
 * @param {Spot[]} spots
 * @param {Spot} centre
 * @param {Spot} reach Half the view's width and height.
 * @param {(spot: Spot) => void} go
 */
export function showSignposts(spots, centre, reach, go) {
  const distinct = new Map(spots.map((spot) => [`${spot.x} ${spot.y}`, spot]));
  const unseen = [...distinct.values()].flatMap((spot) => {
    const [x, y] = [(spot.x + 0.5 - centre.x) / reach.x, (spot.y + 0.5 - centre.y) / reach.y];
    const edge = Math.abs(x) > Math.abs(y) ? (x < 0 ? "left" : "right") : y < 0 ? "above" : "below";
    const distance = Math.max(Math.abs(x), Math.abs(y));
    return distance > 1 ? [{ spot, edge, distance }] : [];
  });
  Object.entries(SIGNS).forEach(([edge, sign], index) => {
    const beyond = unseen.filter((it) => it.edge === edge).sort((a, b) => a.distance - b.distance);
    posts[index].hidden = beyond.length === 0;
    posts[index].textContent = `${sign} ${beyond.length}`;
    posts[index].ariaLabel = posts[index].title = `${beyond.length} more out of sight, ${edge}`;
    routes.set(edge, () => go(beyond[0].spot));
  });
}
