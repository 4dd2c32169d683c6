// The page: it shows views, and takes taps. All rules and all sentences come from the site, which is Python.
// There is one document, whose body is swapped, so that neither a lost connection nor Back can bring up another page.
import { ask, connect, RETRY_MS, site } from "./asking.js";
import { asPhoto, copy, download, share, shareWords } from "./device.js";
import { clear, fillIn, onChange, onEnter, seatPlayer } from "./forms.js";
import { $, parsed, pause, thisTab } from "./helpers.js";
import { notify, refusal, showNotSaved, withdrawRepairs } from "./notices.js";
import { DOUBLE_TAP_MS, onItsWay, sendWhatWasLeft, showWhatIsOnItsWay, submit } from "./sending.js";
import { prepare, refresh, rememberThePlace, returnToThePlace } from "./view.js";

export function start(adapter) {
  connect(adapter);
  history.scrollRestoration = "manual";
  document.addEventListener("submit", onSubmit);
  document.addEventListener("input", onInput);
  document.addEventListener("keydown", onEnter);
  document.addEventListener("click", onClick);
  follow();
}

export function show(html, { byTheBackButton = false } = {}) {
  const page = parsed(html);
  rememberThePlace();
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

async function follow() {
  for (;;) {
    await pause(RETRY_MS);
    if (!onItsWay && !document.hidden && $("main")?.dataset.follow) await refresh();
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
  site.visit(new URL(`${form.getAttribute("action")}?${query}`, site.here()));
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
    site.visit(new URL(link.getAttribute("href"), site.here()));
  }
  const button = event.target.closest("button[type=button]");
  if (!button) return;
  const { covers, lang, name, fills, clears, shares, downloads, reveals, copies, sharesLink, sharesText } = button.dataset;
  if (covers) cover(covers === "yes");
  if (lang) site.speak(lang);
  if (name) seatPlayer(button.form, name);
  if (fills) fillIn(button.form.elements[fills], button.value);
  if (shares) handOver(shares, share);
  if (downloads) handOver(downloads, download);
  if (reveals) reveal(button, $(reveals));
  if (copies) copy(copies).then((copied) => { if (copied) button.textContent = button.dataset.done; });
  if (sharesLink) shareWords({ url: sharesLink });
  if (sharesText) shareWords({ text: sharesText });
  if (clears) {
    notify({ said: [] });
    clear(button.form);
  }
}

async function handOver(view, give) {
  const answer = await ask(view);
  if (answer?.file) give(answer.file.type.startsWith("image/svg") ? await asPhoto(answer.file) : answer.file);
  else if (answer) notify(refusal($("main", parsed(answer.text)).textContent.trim()));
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
  part.inert = true;
  await pause(DOUBLE_TAP_MS);
  part.inert = false;
  part.focus({ preventScroll: true });
}
