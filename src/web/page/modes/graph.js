// The review's graph: White's prospects through the game, with the mistakes marked.

import { byId, svg } from "../dom.js";

const graph = byId("graph");

/**
 * @param {{chances: number, fault: string | null}[]} steps One for each position.
 * @param {number} current
 */
export function drawGraph(steps, current) {
  const { clientWidth: width, clientHeight: height } = graph;
  const x = (/** @type {number} */ ply) => (width * ply) / Math.max(steps.length - 1, 1);
  const y = (/** @type {number} */ chances) => height * (0.5 - 0.44 * chances);
  const curve = steps.map((step, ply) => `L${x(ply)} ${y(step.chances)}`).join("");
  const faults = steps.flatMap((step, ply) =>
    step.fault ? [svg("circle", { cx: x(ply), cy: y(step.chances), r: 4.5, "data-fault": step.fault })] : [],
  );
  const picture = svg(
    "svg",
    { width, height, "aria-hidden": "true" },
    svg("path", { class: "area", d: `M0 ${height}${curve}V${height}z` }),
    svg("path", { class: "axis", d: `M0 ${y(0)}H${width}` }),
    svg("path", { class: "cursor", d: `M${x(current)} 0V${height}` }),
    ...faults,
  );
  graph.replaceChildren(picture);
  graph.ariaValueMax = String(steps.length - 1);
  graph.ariaValueNow = String(current);
}

/** @param {(fraction: number) => void} seek Gets how far along the graph the pointer is. */
export function onSeek(seek) {
  const follow = (/** @type {PointerEvent} */ event) => {
    const box = graph.getBoundingClientRect();
    if (event.buttons === 1) seek((event.clientX - box.left) / box.width);
  };
  graph.addEventListener("pointerdown", follow);
  graph.addEventListener("pointermove", follow);
}
