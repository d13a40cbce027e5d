// Buttons at the edges of Schachen's table that lead to whatever lies out of sight.

import { button, html } from "../dom.js";

/** @import {Spot} from "./camera.js" */

const SIGNS = { left: "◂", right: "▸", above: "▴", below: "▾" };

export class Signposts {
  /** Where each signpost leads. @type {Map<string, Spot>} */
  #goals = new Map();
  #posts;

  /** @param {(spot: Spot) => void} go */
  constructor(go) {
    const follow = (/** @type {string} */ edge) => {
      const goal = this.#goals.get(edge);
      if (goal) go(goal);
    };
    this.#posts = Object.keys(SIGNS).map((edge) => button("", () => follow(edge), { "data-edge": edge, hidden: "" }));
    this.element = html("div", { class: "signposts" }, ...this.#posts);
  }

  /**
   * @param {Spot[]} spots
   * @param {Spot[]} check A king in check, to which its signpost leads first.
   * @param {Spot} centre
   * @param {Spot} reach Half the view's width and height.
   */
  show(spots, check, centre, reach) {
    const distinct = new Map(spots.map((spot) => [`${spot.x} ${spot.y}`, spot]));
    const unseen = [...distinct.values()].flatMap((spot) => {
      const [x, y] = [(spot.x + 0.5 - centre.x) / reach.x, (spot.y + 0.5 - centre.y) / reach.y];
      const edge = Math.abs(x) > Math.abs(y) ? (x < 0 ? "left" : "right") : y < 0 ? "above" : "below";
      const distance = Math.max(Math.abs(x), Math.abs(y));
      const isCheck = check.some((king) => king.x === spot.x && king.y === spot.y);
      return distance > 1 ? [{ spot, edge, isCheck, distance: isCheck ? 0 : distance }] : [];
    });
    Object.entries(SIGNS).forEach(([edge, sign], index) => {
      const beyond = unseen.filter((it) => it.edge === edge).sort((a, b) => a.distance - b.distance);
      const post = this.#posts[index];
      post.hidden = beyond.length === 0;
      const isCheck = post.classList.toggle("check", Boolean(beyond[0]?.isCheck));
      post.textContent = `${sign} ${isCheck ? "Check" : beyond.length}`;
      post.ariaLabel = post.title = `${isCheck ? "The king in check is" : `${beyond.length} more`} out of sight, ${edge}`;
      this.#goals.set(edge, beyond[0]?.spot);
    });
  }
}
