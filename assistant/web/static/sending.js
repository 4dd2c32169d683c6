// Sending a form. A request is kept, and repeated under the same id, until the site has answered it.
import { ask, RETRY_MS, site } from "./asking.js";
import { described, draftKey } from "./forms.js";
import { $, announce, kept, pause, thisTab } from "./helpers.js";
import { forgetNotSaved, keepAsNotSaved, notify, refusal, showNotSaved, showSaving } from "./notices.js";
import { dropLateAnswers, focusOn, nameOf, refresh } from "./view.js";

export const DOUBLE_TAP_MS = 400;
export let onItsWay = null;

function requestTo(action, fields) {
  const id = [...crypto.getRandomValues(new Uint32Array(4))].join("-");
  const { version, table, places } = $("main").dataset;
  const url = String(new URL(action, site.here()));
  return { url, fields: [...fields, ["id", id], ["version", version], ["table", table], ["places", places]], link: site.link };
}

export function submit(form, submitter) {
  const [files, text] = [[...($("input[type=file]", form)?.files ?? [])], $("[data-upload]", form)];
  const file = files.length || text ? new Blob(text ? [text.value] : files) : undefined;
  const fields = [...new FormData(form)];
  if (submitter?.name) fields.push([submitter.name, submitter.value]);
  fields.push(...placesOf(files));
  const about = files.map(({ name }) => name).join(", ") || described(form, submitter);
  const correct = $("[data-correct]", form)?.dataset.correct;
  return send({ ...requestTo(form.getAttribute("action"), fields), file, draft: draftKey(form), about, correct });
}

// Several files go as one, with the name of each, and where each but the first starts.
function placesOf(files) {
  let end = 0;
  return files.flatMap(({ name, size }) => [["name", name], ["start", (end += size)]]).slice(0, -1);
}

// For what the page has shown already. The screen goes on taking taps meanwhile.
export async function sendBehindTheScenes(action, fields) {
  const request = (onItsWay = { ...requestTo(action, fields), about: "", unseen: true });
  showWhatIsOnItsWay();
  dropLateAnswers();
  const reply = await replyTo(request, kept());
  onItsWay = null;
  showWhatIsOnItsWay();
  if (reply.refused) notify(reply);
}

// After a reload, or from an earlier link to the same game.
export function sendWhatWasLeft() {
  const left = kept().get("unsent");
  if (left) send({ about: "", ...left, url: left.url.replace(`/${left.link}/`, `/${site.link}/`), link: site.link, late: true });
}

// A file goes as the whole body, with the fields in the address.
function post({ url, fields, file }) {
  const form = new URLSearchParams(fields);
  if (!file) return ask(url, { method: "POST", body: form, patience: 8000 });
  const headers = { "Content-Type": "application/octet-stream" };
  return ask(`${url}?${form}`, { method: "POST", body: file, headers, patience: 120000 });
}

// A file is tried only once.
async function replyTo(request, shelf) {
  if (!request.file) shelf.set("unsent", request);
  let answer;
  while (!(answer = await post(request)) && !request.file) {
    request.late = true;
    await pause(RETRY_MS);
  }
  if (!request.file) shelf.drop("unsent");
  try {
    return JSON.parse(answer.text);
  } catch {
    return refusal($("#notice").dataset.refused); // Turned away before it reached the game.
  }
}

// A repair is for the game as the site saw it when it offered that repair.
function withRepair(request, index, version) {
  const fields = request.fields.filter(([name]) => name !== "version" && name !== "repair");
  return { ...request, late: false, fields: [...fields, ["version", version], ["repair", index]] };
}

export function showWhatIsOnItsWay() {
  $("main").inert = $("#notice").inert = Boolean(onItsWay && !onItsWay.unseen);
  showSaving(onItsWay?.about ?? null);
}

async function send(request) {
  if (onItsWay) return;
  const focused = nameOf(document.activeElement);
  const secondTap = pause(DOUBLE_TAP_MS);
  const shelf = kept(); // Another game may be on screen by the time of the reply.
  onItsWay = request;
  $("#over")?.close();
  showWhatIsOnItsWay();
  dropLateAnswers();
  const reply = await replyTo(request, shelf);
  showSaving(null);
  const isKeptOnScreen = reply.refused && (request.late || reply.outdated);
  if (isKeptOnScreen) keepAsNotSaved(shelf, request.about, reply.said[0]);
  if (!reply.refused) {
    [shelf, thisTab].forEach((drafts) => drafts.drop(request.draft));
    forgetNotSaved(shelf, request.about);
  }
  if (reply.go) {
    thisTab.set("notice", reply);
    const next = new URL(reply.go, request.url);
    await (reply.keeps_this_page ? site.visit(next) : site.go(next));
  } else {
    const takeRepair = (index) => send(withRepair(request, index, reply.version));
    notify(isKeptOnScreen && !reply.repairs?.length ? { said: [] } : { ...reply, ...(reply.refused && { entered: request.about, correct: request.correct }) }, takeRepair);
    showNotSaved();
    if (isKeptOnScreen) scrollTo(0, 0);
    await refresh({ afresh: !reply.refused });
  }
  await secondTap; // Something else may lie under the finger by now.
  onItsWay = null;
  showWhatIsOnItsWay();
  const card = $("#not-saved .card:last-child button") ?? $("#notice .card");
  if (card) card.focus({ preventScroll: true });
  else if (!focusOn(focused)) $("main").focus({ preventScroll: true });
  announce("answered");
}
