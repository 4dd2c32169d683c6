// Answers the page's requests with Python, off the page's own thread. A change is answered only once it is stored.
// The second worker only reads. What it has worked out to remember, the page hands to the first as `notes`.
import { load, Overtaken, save, Unreadable } from "./database.js";
import { NotDownloaded, startPython } from "./python.js";

const starting = startPython();
let known = null; // The revision of the games that Python holds; null if they must be read again.
let queue = starting.then(() => self.postMessage({ ready: true }), fail);

// "failed" ends the app with a message, and "trouble" only this request. Both are keys of the page's messages.
function fail(error) {
  console.warn(error);
  const reasons = [[NotDownloaded, "not downloaded"], [Unreadable, "storage lost"], [WebAssembly.CompileError, "unsupported"]];
  self.postMessage({ failed: reasons.find(([kind]) => error instanceof kind)?.[1] ?? "broken" });
}

// No request is answered without the games, since it would be answered as if there were none.
async function catchUp(python) {
  const { revision, records } = await load(known);
  if (records) python.load(records);
  known = revision;
}

async function answer(request) {
  const python = await starting;
  for (let hasFailed = false; ; ) {
    await catchUp(python);
    const madeFrom = known;
    const { response, changes, needs, slow } = request.notes ? python.keep(request.notes) : python.respond(request);
    if (slow) return { slow };
    if (response && (!changes.length || self.name === "second")) return { response, notes: changes };
    known = null; // Python is now ahead of the database, until the changes are stored.
    if (!response) return needs ? { needs } : { trouble: "broken" };
    try {
      known = await save(changes, madeFrom);
      return { response };
    } catch (error) {
      if (error instanceof Overtaken) continue;
      console.warn(error);
      // A view writes only what the list of games remembers, and loses nothing without it.
      if (!request.posted) return { response };
      if (error.name === "QuotaExceededError") return { trouble: "storage full" };
      if (hasFailed) return { trouble: "storage refused" };
      hasFailed = true; // The connection may have been lost, and the next one is new.
    }
  }
}

function enqueue(id, request) {
  queue = queue.then(async () => {
    const { needs, ...answered } = await answer(request);
    if (needs) waitForLibrary(needs, id, request);
    else self.postMessage({ id, ...answered });
  }).catch(fail);
}

// Outside the queue: a turn must not wait for the download that only its advice needs.
async function waitForLibrary(library, id, request) {
  try {
    await (await starting).add(library);
    enqueue(id, request);
  } catch (error) {
    console.warn(error);
    self.postMessage({ id, trouble: error instanceof NotDownloaded ? "not downloaded" : "broken" });
  }
}

self.onmessage = ({ data: { id, request } }) => enqueue(id, request);
