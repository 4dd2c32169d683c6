// The page: it shows views, and takes taps. All rules and all sentences come from the site, which is Python.
// There is one document, whose body is swapped, so that neither a lost connection nor Back can bring up another page.
import { ask, connect, RETRY_MS, site } from "./asking.js";
import "./bids.js";
import { asPhoto, copy, download, mark, share, shareWords } from "./device.js";
import { clear, fillIn, forgetDrafts, onChange, onEnter, seatPlayer } from "./forms.js";
import { $, parsed, pause, thisTab } from "./helpers.js";
import { notify, refusal, showNotSaved, unfoldTheNotice, withdrawRepairs } from "./notices.js";
import "./pencil.js";
import { isSending, sendWhatWasLeft, showWhatIsOnItsWay, submit } from "./sending.js";
import { DOUBLE_TAP_MS, letSettle } from "./shields.js";
import "./tricks.js";
import "./turn.js";
import { prepare, refresh, rememberThePlace, returnToThePlace } from "./view.js";

export function start(adapter) {
  connect(adapter);
  history.scrollRestoration = "manual";
  document.addEventListener("submit", onSubmit);
  document.addEventListener("input", onInput);
  document.addEventListener("change", ({ target }) => { if (target.form?.matches("[data-live]")) visitWith(target.form); });
  document.addEventListener("keydown", onEnter);
  document.addEventListener("click", onClick);
  document.addEventListener("drawn", completeTheView);
  follow();
}

export function show(html, { byTheBackButton = false } = {}) {
  const page = parsed(html);
  rememberThePlace();
  if ($("main")?.dataset.name !== $("main", page).dataset.name) forgetDrafts();
  document.title = page.title;
  document.body = page.body;
  returnToThePlace(byTheBackButton);
  arrive();
}

// A whole new view is on screen.
export function arrive() {
  showWhatIsOnItsWay();
  cover(Boolean(thisTab.get("covered")));
  if (thisTab.get("notice")) notify(thisTab.get("notice"));
  thisTab.drop("notice");
  showNotSaved();
  prepare();
  sendWhatWasLeft();
}

// A view that lacks what takes long names the address of the whole one.
function completeTheView() {
  const whole = $("[data-awaits]")?.dataset.awaits;
  if (whole) refresh({ afresh: true, address: whole + site.here().search, patience: 600000 });
}

async function follow() {
  for (;;) {
    await pause(RETRY_MS);
    if (!isSending() && !document.hidden && $("main")?.dataset.follow) await refresh();
  }
}

function onSubmit(event) {
  event.preventDefault();
  const form = event.target;
  if (form.getAttribute("method") === "post") submit(form, event.submitter);
  else visitWith(form, event.submitter);
}

function visitWith(form, submitter) {
  const query = new URLSearchParams(new FormData(form));
  if (submitter?.name) query.set(submitter.name, submitter.value);
  const url = new URL(`${form.getAttribute("action")}?${query}`, site.here());
  if ("replaces" in form.dataset) site.go(url);
  else site.visit(url);
}

function onInput({ target }) {
  if (!target.form) return;
  if (target.type !== "file") {
    withdrawRepairs();
    onChange(target);
  } else if (target.files.length) {
    target.form.requestSubmit();
    target.value = ""; // So that the same file can be chosen again.
  }
}

function onClick(event) {
  const link = event.target.closest("a[href]:not([target], [data-leaves])");
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    link.focus({ preventScroll: true });
    followLink(link);
  }
  if (event.target.matches("#over")) event.target.close();
  const button = event.target.closest("button[type=button]");
  if (!button) return;
  const { closes, covers, lang, name, fills, clears, shares, downloads, reveals, copies, pastes, prints, sharesLink, sharesText } = button.dataset;
  if (closes) $("#over").close();
  if (covers) cover(covers === "yes");
  if (lang) site.speak(lang);
  if (name) seatPlayer(button.form, name);
  if (fills) fillIn(button.form.elements[fills], button.value);
  if (shares) handOver(button, shares, share);
  if (downloads) handOver(button, downloads, download);
  if (reveals) reveal(button, $(reveals));
  if (copies) copy(copies).then((copied) => { if (copied) button.textContent = button.dataset.done; });
  if (pastes) paste(button.form);
  if (prints) print();
  if (sharesLink) shareWords({ url: sharesLink });
  if (sharesText) shareWords({ text: sharesText });
  if (clears) {
    notify({ said: [] });
    clear(button.form);
  }
}

// If the browser does not hand over the clipboard, the player pastes into the field.
async function paste(form) {
  const [field, text] = [$("[data-upload]", form), await navigator.clipboard.readText().catch(() => "")];
  if (!text) return field.focus();
  field.value = text;
  form.requestSubmit();
}

function followLink(link) {
  const url = new URL(link.getAttribute("href"), site.here());
  if ("over" in link.dataset) openOver(url);
  else if (!(link.dataset.news && unfoldTheNotice(link))) site.visit(url);
}

// Another view, over the one on screen.
async function openOver(url) {
  const [over, shown] = [$("#over"), $("main")];
  mark("busy", true);
  const answer = await ask(url);
  mark("busy", false);
  if (!answer || !shown.isConnected) return;
  $("div", over).replaceChildren(...$("main", parsed(answer.text)).childNodes);
  $("h1", over).id = "over-title";
  $("h1", over).tabIndex = -1;
  if (!over.open) over.showModal();
  $("h1", over).focus();
}

// The browser's Back closes what lies over the view, and the view stays with all that was entered in it.
export function closeWhatIsOver() {
  const wasOpen = Boolean($("#over")?.open);
  $("#over")?.close();
  return wasOpen;
}

// By their buttons: the files that took too long to make for the tap that asked for them.
const readyToSend = new WeakMap();

async function handOver(button, view, give) {
  const { file, label } = readyToSend.get(button) ?? { file: await fileOf(view), label: button.textContent };
  const isDone = !file || (await give(file));
  if (isDone) readyToSend.delete(button);
  else readyToSend.set(button, { file, label });
  relabel(button, isDone ? label : button.dataset.ready);
}

function relabel(button, text) {
  button.setAttribute("aria-label", button.getAttribute("aria-label").replace(button.textContent, text));
  button.textContent = text;
}

async function fileOf(view) {
  const answer = await ask(view);
  if (answer?.file) return answer.file.type.startsWith("image/svg") ? asPhoto(answer.file) : answer.file;
  if (answer) notify(refusal($("main", parsed(answer.text)).textContent.trim()));
  return null;
}

function cover(on) {
  const changes = on !== Boolean(thisTab.get("covered"));
  document.body.classList.toggle("covered", on);
  $("#cover").hidden = !on;
  thisTab.set("covered", on);
  if (changes) $(`[data-covers="${on ? "no" : "yes"}"]`).focus();
}

// What is revealed lies where the button was, so a double tap must not reach it.
async function reveal(button, part) {
  button.parentElement.hidden = true;
  part.hidden = false;
  await letSettle(part, DOUBLE_TAP_MS);
  part.focus({ preventScroll: true });
}
