// The board's files in the browser's database, which all tabs share.
//
// The module cannot wait for the database, so it works on a copy. Each request is one transaction: it takes
// up what other tabs have written, runs, and stores its changes. What cannot be stored waits in memory, and
// each later request tries again.

/**
 * A deleted file stays with no bytes, so that other tabs learn of it. `change` counts the transactions.
 * @typedef {{name: string, bytes: Uint8Array | null, change: number}} StoredFile
 */

const TABLE = "files";

/** @type {IDBDatabase | null} */
let database = null;
/** The last change that was read through this connection. */
let lastChange = 0;
/** @type {Map<string, StoredFile>} */
let stored = new Map();
/** @type {Map<string, Uint8Array | null>} */
const unstored = new Map();
/** The running request's changes, in parts, so that appending copies nothing. @type {Map<string, Uint8Array[] | null>} */
const draft = new Map();

/** @param {Uint8Array[] | null | undefined} parts */
function join(parts) {
  if (!parts || parts.length === 1) return parts?.[0] ?? null;
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((offset, part) => (whole.set(part, offset), offset + part.length), 0);
  return whole;
}

/** @param {string} name */
function partsOf(name) {
  if (draft.has(name)) return draft.get(name);
  const bytes = unstored.has(name) ? unstored.get(name) : stored.get(name)?.bytes;
  return bytes && [bytes];
}

/** For use inside `withFiles`. @type {import("./wasm.js").Services} */
export const fileServices = {
  read: (name) => join(partsOf(name)),
  replace: (name, bytes) => void draft.set(name, [bytes.slice()]),
  append(name, bytes) {
    const parts = partsOf(name) ?? [];
    parts.push(bytes.slice());
    draft.set(name, parts);
  },
  remove: (name) => void draft.set(name, null),
  list(folder) {
    const prefix = folder && `${folder}/`;
    const names = [...new Set([...stored.keys(), ...unstored.keys(), ...draft.keys()])];
    const inside = names.filter((name) => name.startsWith(prefix) && partsOf(name));
    return JSON.stringify(inside.map((name) => name.slice(prefix.length)));
  },
};

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("kachel", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: "name" }).createIndex("change", "change");
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      lastChange = 0;
      request.result.onversionchange = request.result.onclose = disconnect;
      resolve(request.result);
    };
  });
}

function disconnect() {
  database?.close();
  database = null;
}

/**
 * What another tab has stored is never overwritten unread. A game that gives way to it goes to the library.
 * @param {string} name
 */
function giveWay(name) {
  const ours = unstored.get(name);
  unstored.delete(name);
  const id = name === "game.json" && ours && JSON.parse(new TextDecoder().decode(ours)).id;
  if (id) unstored.set(`games/${id}.json`, ours);
}

/** @param {StoredFile[]} changed */
function takeUp(changed) {
  for (const { name, change } of changed) if (stored.get(name)?.change !== change) giveWay(name);
  // A new connection reads all files, since the database may have been cleared.
  if (lastChange === 0) stored = new Map();
  remember(changed);
}

/** @param {StoredFile[]} files */
function remember(files) {
  for (const file of files) {
    stored.set(file.name, file);
    lastChange = Math.max(lastChange, file.change);
  }
}

/** @param {() => void} act */
async function inTransaction(act) {
  database ??= await connect();
  const transaction = database.transaction(TABLE, "readwrite", { durability: "strict" });
  const table = transaction.objectStore(TABLE);
  const changed = table.index("change").getAll(IDBKeyRange.lowerBound(lastChange, true));
  /** @type {StoredFile[]} */
  let written = [];
  await new Promise((resolve, reject) => {
    changed.onsuccess = () => {
      try {
        takeUp(changed.result);
        act();
        written = [...unstored].map(([name, bytes]) => ({ name, bytes, change: lastChange + 1 }));
        for (const file of written) table.put(file);
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    };
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  remember(written);
  unstored.clear();
}

/**
 * Runs `work` once, with or without the database. If it throws, its changes are dropped.
 * @param {() => unknown} work
 * @returns {Promise<string | undefined>} Why not all is stored, in words for the player.
 */
export async function withFiles(work) {
  /** @type {unknown[]} */
  const thrown = [];
  let hasRun = false;
  const act = () => {
    hasRun = true;
    try {
      work();
      for (const [name, parts] of draft) unstored.set(name, join(parts));
    } catch (error) {
      thrown.push(error);
    }
    draft.clear();
  };
  const trouble = await inTransaction(act).catch((error) => {
    const isFull = error?.name === "QuotaExceededError";
    if (!isFull) disconnect();
    const cause = isFull ? "This browser's storage is full" : "This browser does not let Kachel store anything";
    return `${cause}. What you play now is lost when the page closes, unless you export the library.`;
  });
  if (!hasRun) act();
  if (thrown.length > 0) throw thrown[0];
  return trouble ?? undefined;
}
