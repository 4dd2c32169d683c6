// The view on screen. It follows the journal, and keeps what the player was doing in it.
import { ask, site } from "./asking.js";
import { stayAwakeDuringAGame } from "./device.js";
import { carryChanges, reflect, restoreDraft } from "./forms.js";
import { $, $$, announce, parsed, pause, thisTab } from "./helpers.js";
import { showTheNews } from "./notices.js";
import { letSettle } from "./shields.js";

const LONGEST_TAP_MS = 500;
const CONTROLS = "a, button, input, select, textarea, summary";
let generation = 0; // An answer for an earlier generation of the screen is dropped.
let drawn; // The view as the site drew it.

export function dropLateAnswers() {
  generation++;
}

// A tap is lost if what is under the finger is replaced before it lifts.
let fingerLifted;
document.addEventListener("pointerdown", () => {
  fingerLifted = new Promise((resolve) => {
    const once = { once: true };
    document.addEventListener("click", () => setTimeout(resolve), once);
    document.addEventListener("pointercancel", resolve, once);
    pause(LONGEST_TAP_MS).then(resolve);
  });
});

export function prepare(carryOver = () => {}) {
  dropLateAnswers();
  drawn = $("main").innerHTML;
  stayAwakeDuringAGame();
  $$("main form").forEach(restoreDraft);
  carryOver();
  $$("main form").forEach(reflect);
  showTheNews();
  announce("drawn");
}

// `afresh` is for after the player's own change. Otherwise the view is drawn again only if it would look different.
export async function refresh({ afresh = false, address = $("main").dataset.address, patience } = {}) {
  const old = $("main");
  afresh ||= Boolean(old.dataset.isAhead);
  const url = new URL(address || "", site.here());
  const started = ++generation;
  url.searchParams.set("since", afresh ? "" : old.dataset.version);
  const answer = await ask(url, { patience });
  await fingerLifted;
  if (!answer || started !== generation) return;
  const page = answer.status === 200 && parsed(answer.text);
  const fresh = page && $("main", page);
  if (page) redrawTheHeader($("header", page));
  if (fresh && (afresh || fresh.innerHTML !== drawn || fresh.dataset.table !== old.dataset.table)) {
    const focused = nameOf(document.activeElement);
    fresh.inert = old.inert;
    if (!$("#over [data-stays]") || fresh.dataset.table !== old.dataset.table) $("#over")?.close(); // It was about the game as it stood.
    old.replaceWith(fresh);
    keepRevealed(old, fresh);
    prepare(afresh ? undefined : () => carryOver(old, fresh));
    focusOn(focused);
  } else {
    if (fresh) Object.assign(old.dataset, fresh.dataset);
    for (const output of $$("output:not([data-fresh=yes])")) reflect(output.closest("form"));
  }
}

function redrawTheHeader(fresh) {
  if (fresh.innerHTML === $("header").innerHTML) return;
  const focused = nameOf(document.activeElement);
  $("header").replaceWith(fresh);
  focusOn(focused);
}

// The next player may have taken the phone before the last secret bid was saved.
function keepRevealed(old, fresh) {
  const [was, now] = [old, fresh].map((main) => $("[data-reveals]", main));
  if (!was?.parentElement.hidden || was.textContent !== now?.textContent || !old.dataset.isAhead) return;
  now.parentElement.hidden = true;
  $(now.dataset.reveals, fresh).hidden = false;
}

function carryOver(old, fresh) {
  const unfolded = $$("details[open] > summary", old).map(nameOf);
  for (const summary of $$("summary", fresh)) summary.parentElement.open ||= unfolded.includes(nameOf(summary));
  const [from, to] = [old, fresh].map((main) => $("form[data-correction]", main));
  if (from && to && old.dataset.table === fresh.dataset.table) carryChanges(from, to);
  // Buttons that now mean something else, such as another player's bid, take no tap that was meant for the old ones.
  const meanings = $$("form", old).map(meaningOf);
  $$("form:not([data-correction])", fresh).filter((form) => !meanings.includes(meaningOf(form))).forEach((form) => letSettle(form));
}

const meaningOf = (form) => [form.getAttribute("action"), ...$$("[type=hidden]", form).map((field) => field.value)].join();

// By which a control is found again in a view that was drawn anew.
export function nameOf(control) {
  if (!control?.matches(CONTROLS)) return null;
  const value = control.matches("button, [type=radio], [type=checkbox]") ? control.value : "";
  return [control.tagName, control.name, value, control.getAttribute("href") ?? control.dataset.cell ?? control.textContent].join();
}

export function focusOn(name) {
  const control = name && $$(CONTROLS).find((control) => nameOf(control) === name);
  control?.focus({ preventScroll: true });
  return Boolean(control);
}

// The place in a long view is kept for the way back to it, as long as its game has not changed.
export function rememberThePlace() {
  const view = $("main")?.dataset;
  if (view) thisTab.set(`place ${view.name}`, { top: scrollY, focused: nameOf(document.activeElement), version: view.version });
}

export function returnToThePlace(byTheBackButton) {
  const view = $("main").dataset;
  const place = (byTheBackButton || view.keepsPlace) && thisTab.get(`place ${view.name}`);
  const isKept = place && place.version === view.version;
  scrollTo(0, isKept ? place.top : 0);
  if (!(isKept && focusOn(place.focused))) $("main").focus({ preventScroll: true });
}
