// The module's instance, and its imports. Their other side is src/platform/browser.rs.

/** @import {Supplies, Task} from "../messages.js" */

/**
 * What the module may ask for, by name. `data` lies in its memory, and is valid only during the call.
 * @typedef {Record<string, (subject: string, data: Uint8Array) => Uint8Array | string | null | void>} Services
 */
/** @typedef {(services: Services, isInterrupted?: () => boolean) => string} Run Returns the output. */

/** The message is the file's name. */
export class MissingFile extends Error {}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];

/** @type {WebAssembly.Module} */
let module;
/** @type {WebAssembly.Exports} */
let exported;
let needsInstance = true;
/** @type {Record<string, Uint8Array>} */
const largeFiles = {};
/** @type {{services: Services, isInterrupted: () => boolean}} */
let running;
/** @type {Uint8Array} */
let lastResult;

/** @param {Uint8Array} bytes */
export function decode(bytes) {
  return decoder.decode(bytes);
}

/**
 * @param {number} start
 * @param {number} length
 */
function memory(start, length) {
  return new Uint8Array(/** @type {WebAssembly.Memory} */ (exported.memory).buffer, start >>> 0, length);
}

const host = {
  elapsed: () => performance.now(),
  date: () => Date.now(),
  interrupted: () => running.isInterrupted(),
  /** @param {number[]} ranges The start and the length of the service's name, the subject and the data. */
  call(...ranges) {
    const [service, subject, data] = [0, 2, 4].map((index) => memory(ranges[index], ranges[index + 1]));
    const result = running.services[decode(service)](decode(subject), data);
    if (result === null || result === undefined) return -1;
    lastResult = typeof result === "string" ? encoder.encode(result) : result;
    return lastResult.length;
  },
  copy_result: (/** @type {number} */ target) => memory(target, lastResult.length).set(lastResult),
};

/** @type {Services} */
const COMMON_SERVICES = {
  file(path) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    if (!largeFiles[name]) throw new MissingFile(name);
    return largeFiles[name];
  },
  random: (length) => crypto.getRandomValues(new Uint8Array(Number(length))),
  panic(message) {
    throw new Error(message);
  },
};

/**
 * Gets an instance ready, so that the task can then run with no wait.
 * @param {Task} task
 * @param {Supplies} supplies
 * @returns {Promise<Run>}
 */
export async function prepare({ name, subject, input }, supplies) {
  module = supplies.module ?? module;
  Object.assign(largeFiles, supplies.files);
  if (needsInstance) exported = (await WebAssembly.instantiate(module, { host })).exports;
  needsInstance = false;
  return (services, isInterrupted = () => false) => {
    let output = "";
    /** @type {Services} */
    const own = { subject: () => subject, input: () => input, output: (_, data) => void (output = decode(data)) };
    running = { services: { ...COMMON_SERVICES, ...own, ...services }, isInterrupted };
    try {
      /** @type {() => void} */ (exported[name])();
      return output;
    } catch (error) {
      // Rust cleans nothing up when an exception passes through it.
      needsInstance = true;
      throw error;
    }
  };
}
