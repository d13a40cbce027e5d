// A web worker that unpacks the module. It answers with the bytes, or with null if they are damaged.

/** @param {Uint8Array} packed */
async function unpack(packed) {
  /** @type {Uint8Array | null} */
  let bytes = null;
  const memory = () => new Uint8Array(/** @type {WebAssembly.Memory} */ (exports.memory).buffer);
  const host = {
    copy_input: (/** @type {number} */ target) => memory().set(packed, target),
    output: (/** @type {number} */ start, /** @type {number} */ length) => (bytes = memory().slice(start, start + length)),
  };
  const response = await fetch(new URL("unpack.wasm", import.meta.url));
  const { exports } = (await WebAssembly.instantiate(await response.arrayBuffer(), { host })).instance;
  /** @type {(length: number) => void} */ (exports.unpack)(packed.length);
  return bytes;
}

onmessage = ({ data }) => unpack(data).then(postMessage, () => postMessage(null));
