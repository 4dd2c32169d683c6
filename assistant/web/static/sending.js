// Sending forms, in their order. A request is kept, and repeated under the same id, until the site has answered it.
//
// After most forms the screen waits for the reply. One with data-ahead goes on: its script hears "ahead", shows the
// entry by itself, and takes the next one. The site's own view replaces all that once the last reply has come.
import { ask, RETRY_MS, site } from "./asking.js";
import { mark } from "./device.js";
import { described, draftKey } from "./forms.js";
import { $, $$, announce, kept, pause, shelf, thisTab } from "./helpers.js";
import { forgetNotSaved, keepAsNotSaved, notify, refusal, showNotSaved, showSaving } from "./notices.js";
import { DOUBLE_TAP_MS, isShielded, shieldTheKey, shieldTheScreen, SLOW_DOUBLE_TAP_MS } from "./shields.js";
import { dropLateAnswers, focusOn, nameOf, refresh } from "./view.js";

let outbox = [];
let sending = Promise.resolve();
let isHeld = false; // The screen waits for a reply, and for the second tap of a double tap.
let lastTap; // Or step back. By it the page knows whether the player has moved on.

export const isSending = () => outbox.length > 0;
const mustWait = () => isHeld || outbox.some((request) => !request.ahead);
// Another game may be on screen by the time of the reply.
const shelfOf = (request) => shelf("localStorage", request.scope);
const isOnScreen = (request) => request.scope === document.body.dataset.scope;
const unsentOn = (shelf) => [shelf.get("unsent") ?? []].flat(); // It may be stored as a single request.
const idOf = (request) => new URLSearchParams(request.fields).get("id");

function requestTo(action, fields) {
  const id = [...crypto.getRandomValues(new Uint32Array(4))].join("-");
  const { version, table, places } = $("main").dataset;
  const url = String(new URL(action, site.here()));
  fields = [...fields, ["id", id], ["version", version], ["table", table], ["places", places]];
  return { url, fields, link: site.link, scope: document.body.dataset.scope };
}

// `key` is what was tapped last.
export function submit(form, submitter, key = submitter) {
  const [files, text] = [[...($("input[type=file]", form)?.files ?? [])], $("[data-upload]", form)];
  const file = files.length || text ? new Blob(text ? [text.value] : files) : undefined;
  const [action, fields] = [form.getAttribute("action"), [...new FormData(form)]];
  if (submitter?.name) fields.push([submitter.name, submitter.value]);
  fields.push(...placesOf(files));
  const about = files.map(({ name }) => name).join(", ") || described(form, submitter);
  const correct = $("[data-correct]", form)?.dataset.correct;
  const ahead = "ahead" in form.dataset && action;
  sendTapped({ ...requestTo(action, fields), file, draft: draftKey(form), about, correct, ahead }, key);
}

// Several files go as one, with the name of each, and where each but the first starts.
function placesOf(files) {
  let end = 0;
  return files.flatMap(({ name, size }) => [["name", name], ["start", (end += size)]]).slice(0, -1);
}

// For a tap that is meant to be repeated.
export function sendAhead(action, fields, about) {
  send({ ...requestTo(action, fields), about, ahead: action });
}

// After a reload, or from an earlier link to the same game.
export function sendWhatWasLeft() {
  outbox.filter((request) => request.ahead && !request.isAnswered && isOnScreen(request)).forEach((request) => showAhead(request, true));
  for (const left of unsentOn(kept()).filter((left) => !outbox.map(idOf).includes(idOf(left)))) {
    const url = left.url.replace(`/${left.link}/`, `/${site.link}/`);
    send({ about: "", ...left, url, link: site.link, scope: document.body.dataset.scope, late: true });
  }
}

async function sendTapped(request, key) {
  if (mustWait()) return;
  const [focused, tap] = [nameOf(document.activeElement), lastTap];
  // The last key of a form that takes several taps is never meant twice. Two players may well bid the same.
  if (key && request.draft) shieldTheKey(key, SLOW_DOUBLE_TAP_MS);
  else if (request.ahead) shieldTheKey(key, DOUBLE_TAP_MS);
  isHeld = !request.ahead;
  await Promise.all([send(request), pause(DOUBLE_TAP_MS)]);
  if (!request.ahead) isHeld = false;
  showWhatIsOnItsWay();
  const hasTabbedOn = ![null, focused].includes(nameOf(document.activeElement));
  if (lastTap === tap && !hasTabbedOn) putTheFocus(focused);
}

document.addEventListener("click", (tap) => { if (!isShielded(tap)) lastTap = tap; }, true);
window.addEventListener("popstate", (step) => { lastTap = step; });

function putTheFocus(focused) {
  const card = $("#not-saved .card:last-child button") ?? $("#notice .card");
  if (card) card.focus({ preventScroll: true });
  if (document.activeElement !== card && !focusOn(focused)) $("main").focus({ preventScroll: true });
}

function send(request) {
  const tap = lastTap;
  outbox.push(request);
  if (!request.file) shelfOf(request).set("unsent", [...unsentBesides(request), request]);
  $("#over")?.close();
  dropLateAnswers();
  if (request.ahead) showAhead(request, request.late);
  showWhatIsOnItsWay();
  return (sending = sending.then(() => outbox.includes(request) && deliver(request, tap)).catch(reportError));
}

const unsentBesides = (request) => unsentOn(shelfOf(request)).filter((other) => idOf(other) !== idOf(request));

function noLongerUnsent(request) {
  const others = unsentBesides(request);
  if (others.length) shelfOf(request).set("unsent", others);
  else shelfOf(request).drop("unsent");
}

function showAhead({ ahead, fields }, isAgain) {
  $("main").dataset.isAhead = "yes";
  announce(`ahead ${ahead}`, { fields: new URLSearchParams(fields), isAgain });
}

export function showWhatIsOnItsWay() {
  const unanswered = outbox.filter((request) => !request.isAnswered);
  mark("sending", isSending());
  $("main").inert = $("#notice").inert = mustWait();
  // Undo is for the entry that the screen was drawn with.
  for (const undo of $$("header form")) undo.inert = isSending() || Boolean($("main").dataset.isAhead);
  showSaving(unanswered.length ? unanswered.map(({ about }) => about).filter(Boolean).reverse().join("; ") : null);
}

async function deliver(request, tap) {
  try {
    const reply = await replyTo(request);
    request.isAnswered = true;
    noLongerUnsent(request);
    await (reply.refused ? onRefusal(request, reply, lastTap !== tap) : onSaved(request, reply));
  } finally {
    outbox = outbox.filter((other) => other !== request);
    showWhatIsOnItsWay();
  }
}

// A file goes as the whole body, with the fields in the address.
function post({ url, fields, file }) {
  const form = new URLSearchParams(fields);
  if (!file) return ask(url, { method: "POST", body: form, patience: 8000 });
  const headers = { "Content-Type": "application/octet-stream" };
  return ask(`${url}?${form}`, { method: "POST", body: file, headers, patience: 120000 });
}

// A file is tried only once.
async function replyTo(request) {
  let answer;
  while (!(answer = await post(request)) && !request.file) {
    request.late = true;
    await pause(RETRY_MS);
  }
  try {
    return JSON.parse(answer.text);
  } catch {
    return refusal($("#notice").dataset.refused); // Turned away before it reached the game.
  }
}

async function onSaved(request, reply) {
  if (!request.ahead) [shelfOf(request), thisTab].forEach((drafts) => drafts.drop(request.draft));
  forgetNotSaved(shelfOf(request), request.about);
  showWhatIsOnItsWay();
  if (reply.go) {
    thisTab.set("notice", reply);
    const next = new URL(reply.go, request.url);
    return reply.keeps_this_page ? site.visit(next) : site.go(next);
  }
  if (!isOnScreen(request)) return;
  notify(reply);
  showNotSaved();
  if (request.ahead && reply.warns) shieldTheScreen();
  if (request === outbox.at(-1)) await refresh({ afresh: true });
}

// What was tapped after it may rest on it, so none of that is saved either.
async function onRefusal(request, reply, hasMovedOn) {
  const later = outbox.filter((other) => other !== request && other.scope === request.scope);
  const isKeptOnScreen = request.late || reply.outdated || hasMovedOn || !isOnScreen(request) || later.length > 0;
  if (isKeptOnScreen) keepAsNotSaved(shelfOf(request), request.about, reply.said[0]);
  for (const other of later) {
    keepAsNotSaved(shelfOf(other), other.about, $("#not-saved").dataset.afterAnother);
    noLongerUnsent(other);
  }
  outbox = outbox.filter((other) => !later.includes(other));
  showWhatIsOnItsWay();
  // The form gets back what was tapped, unless it may hold the next entry by now.
  if (request.ahead && hasMovedOn) request.draft = request.correct = undefined;
  if (request.ahead && request.draft) shelfOf(request).set(request.draft, request.fields);
  if (!isOnScreen(request)) return;
  const takeRepair = (index) => sendTapped(withRepair(request, index, reply.version));
  notify(isKeptOnScreen && !reply.repairs?.length ? { said: [] } : { ...reply, entered: request.about, correct: request.correct }, takeRepair);
  showNotSaved();
  if (request.ahead || hasMovedOn || reply.repairs?.length) shieldTheScreen();
  if (isKeptOnScreen) scrollTo(0, 0);
  await refresh();
}

// A repair is for the game as the site saw it when it offered that repair.
function withRepair(request, index, version) {
  const fields = request.fields.filter(([name]) => name !== "version" && name !== "repair");
  return { ...request, late: false, ahead: null, isAnswered: false, fields: [...fields, ["version", version], ["repair", index]] };
}
