// The worker as the page sees it: something to fetch from. Also the screens that are not Python's: progress and failure.
import { mark } from "./device.js";
import { $, thisTab } from "./helpers.js";
import { askToKeepGames } from "./offline.js";
import { RUNTIME } from "./runtime.js";

const NEEDED_TO_START = RUNTIME.neededToStart.map((name) => RUNTIME.files[name]);
const APP = new URL("../", import.meta.url).href;
const splash = document.body;
let started;
const starting = new Promise((resolve) => { started = resolve; });
let second; // It works out what takes long, so that no entry waits for that. It starts when it is first needed.

// Gives a function from a request to its answer.
function connectedTo(worker, onFailure) {
  const waiting = new Map();
  let lastId = 0;
  const hear = (news) => {
    if (news.failed) onFailure(news.failed);
    waiting.get(news.id)?.(news);
    waiting.delete(news.id);
  };
  worker.started.then((news) => {
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = () => hear({ failed: "broken" });
    hear(news);
  });
  return (request) => new Promise((resolve) => {
    waiting.set(++lastId, resolve);
    worker.postMessage({ id: lastId, request });
  });
}

// Until Python is ready, or has failed.
export async function useTheWorker() {
  showProgress();
  window.progressChannel.addEventListener("message", showProgress);
  started(connectedTo(window.firstWorker, fail));
  await window.firstWorker.started;
  window.progressChannel.close();
}

// A phone that has no room for a second Python gets no answer from it.
function startTheSecond() {
  const worker = window.newWorker("second");
  let answerTo;
  const failure = new Promise((resolve) => { answerTo = connectedTo(worker, () => resolve({})); });
  failure.then(() => worker.terminate());
  return (request) => Promise.race([failure, answerTo(request)]);
}

async function answerTo(request) {
  const first = await starting;
  const answer = await first({ ...request, hurried: true });
  if (!answer.slow) return answer;
  const { response, notes } = await (second ??= startTheSecond())(request);
  if (notes?.length) first({ notes });
  return response ? { response } : first(request);
}

// The files that were kept from an earlier try do not count.
function showProgress() {
  const [bar, coming] = [$("#progress", splash), NEEDED_TO_START.filter((file) => file.path in window.received)];
  if (bar.hidden || !coming.length) return;
  bar.max = coming.reduce((sum, file) => sum + file.size, 0);
  bar.value = coming.reduce((sum, file) => sum + window.received[file.path], 0);
  $("#status", splash).textContent = window.message("downloading");
}

// Requests that are still waiting are never answered, so an entry on its way stays unsent until the app opens again.
function fail(reason) {
  if (reason === "storage lost" && mayReload()) return location.reload();
  const again = $("#again", splash);
  $("#status", splash).textContent = window.message(reason);
  $("#progress", splash).hidden = true;
  Object.assign(again, { hidden: reason === "unsupported", textContent: window.message("again") });
  // With no network, and no copy that is kept, the browser's own error page would take the place of this one.
  again.onclick = () => fetch(APP, { cache: "no-cache" }).then(() => location.reload(), console.warn);
  mark("busy", false);
  document.body = splash;
}

// Once iOS has cut a page off from its database, only a new page gets through. If that fails too, the player is told.
function mayReload() {
  if (thisTab.get("reloaded")) return false;
  thisTab.set("reloaded", true);
  return thisTab.get("reloaded"); // Or else nothing would end the reloading.
}

// Only the path and the query of the address count.
export async function fetchFromWorker(url, { method, body } = {}) {
  const posted = method === "POST";
  const upload = body instanceof Blob ? await beginningOf(body) : undefined;
  const fields = posted && !upload ? String(body) : url.search.slice(1);
  const request = { path: url.pathname.slice(1), fields, posted, language: document.documentElement.lang, upload, app: APP };
  const { response, trouble } = await answerTo(request);
  if (trouble) return troubled(window.message(trouble), posted);
  // Unlike a server, the app will never know that game again, so sending must not go on for ever.
  if (posted && response.status === 404) return troubled(window.message("no such game"), posted);
  thisTab.drop("reloaded");
  if (posted && response.status === 200) askToKeepGames();
  return new Response(response.status === 204 ? null : response.body, response);
}

// One byte past the limit is enough for the site to refuse it.
const beginningOf = async (file) => new Uint8Array(await file.slice(0, RUNTIME.largestUpload + 1).arrayBuffer());

function troubled(said, posted) {
  if (posted) return new Response(JSON.stringify({ said: [said], refused: true, repairs: [] }), { status: 409 });
  const main = document.createElement("main");
  main.append(Object.assign(document.createElement("p"), { className: "card bad", textContent: said }));
  return new Response(main.outerHTML, { status: 409 });
}
