// The games in IndexedDB. Players' data depends on these names and shapes: docs/journal.md describes them.
//
// "records" holds { data, written } by key, as in "games/2026-12-24.wizard". "state" holds the "revision", which every
// save raises. A save names the revision that it was made from, so two tabs can never overwrite each other.

const NAME = "cluedo-wizard-assistant";
const VERSION = 1;
const PATIENCE_MS = 10000;
let connection = null;

export class Overtaken extends Error {}
export class Unreadable extends Error {}

const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => ["records", "state"].forEach((store) => request.result.createObjectStore(store));
  const silence = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS, new Error("The database does not answer")));
  const database = await Promise.race([answerTo(request), silence]);
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = null;
  };
  return database;
}

// The promise holds only once the transaction is on the disk. After a failure the next one connects afresh, since
// iOS drops the connections of a page that it has put to sleep.
async function transact(mode, work) {
  try {
    connection ??= await connect();
    const transaction = connection.transaction(["records", "state"], mode, { durability: "strict" });
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("The transaction was aborted"));
    });
    const working = work(transaction.objectStore("records"), transaction.objectStore("state")).catch((error) => {
      try { transaction.abort(); } catch { /* it has ended by itself */ }
      throw error;
    });
    const [worked, ended] = await Promise.allSettled([working, done]);
    if (worked.status === "rejected") throw worked.reason;
    if (ended.status === "rejected") throw ended.reason;
    return worked.value;
  } catch (error) {
    connection?.close();
    connection = null;
    throw error;
  }
}

const revisionIn = async (state) => (await answerTo(state.get("revision"))) ?? 0;

// Every record as [key, data, written]; or none, if the revision is still the known one.
export function load(known) {
  const read = () =>
    transact("readonly", async (records, state) => {
      const revision = await revisionIn(state);
      if (revision === known) return { revision };
      const [keys, values] = await Promise.all([answerTo(records.getAllKeys()), answerTo(records.getAll())]);
      return { revision, records: keys.map((key, index) => [key, values[index].data, values[index].written]) };
    });
  return read().catch(read).catch((cause) => { throw new Unreadable(NAME, { cause }); });
}

// All the changes or none; a change without data removes its record. Gives the new revision.
export function save(changes, madeFrom) {
  return transact("readwrite", async (records, state) => {
    if ((await revisionIn(state)) !== madeFrom) throw new Overtaken();
    for (const [key, data, written] of changes) data ? records.put({ data, written }, key) : records.delete(key);
    state.put(madeFrom + 1, "revision");
    return madeFrom + 1;
  });
}
