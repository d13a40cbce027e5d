// A web worker that runs the module, as the page sees it.

import { compiled, loadGroup } from "./files.js";

/** @import {Note, Result, Supplies, Task} from "../messages.js" */

/** Runs one task at a time. It starts with the first. */
export class WasmWorker {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * While a file is on its way, other tasks go on.
   * @param {() => Task | null} describe Called when the task's turn has come. Null calls it off.
   * @param {(note: Note) => void} onNote
   * @returns {Promise<Result>}
   */
  async run(describe, onNote) {
    try {
      const module = await compiled();
      for (let files = {}; ; ) {
        const supplies = { module, files };
        const exchange = () => this.#exchange(describe(), supplies, onNote);
        // In Firefox a worker fails to start if a new version takes over at that moment.
        const turn = this.#queue.then(() => exchange().catch(exchange));
        this.#queue = turn.catch(() => {});
        const result = await turn;
        if (!result.missing) return result;
        files = await loadGroup(result.missing);
      }
    } catch (error) {
      return { failure: /** @type {Error} */ (error).message };
    }
  }

  /** No task ends or starts after this. */
  close() {
    this.#worker?.terminate();
    this.#queue = new Promise(() => {});
  }

  /**
   * @param {Task | null} task
   * @param {Supplies} supplies
   * @param {(note: Note) => void} onNote
   * @returns {Promise<Result>}
   */
  async #exchange(task, { module, files }, onNote) {
    if (!task) return {};
    const supplies = this.#worker ? { files } : { module, files };
    const worker = (this.#worker ??= new Worker(new URL("../worker/main.js", import.meta.url), { type: "module" }));
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => (data.note ? onNote(data.note) : resolve(data.result));
      worker.onerror = () => {
        worker.terminate();
        this.#worker = null;
        reject(new Error("Kachel could not start. Reload the page, and try again."));
      };
      worker.postMessage({ task, supplies });
    });
  }
}
