// A Cluedo turn, tap by tap. The tap that completes it saves it. The tips, and every sentence, come from the site.
import { ask } from "./asking.js";
import { clear, onChange, saveDraft } from "./forms.js";
import { $, $$, parsed, pause } from "./helpers.js";
import { foldTheNotice } from "./notices.js";
import { submit } from "./sending.js";
import { DOUBLE_TAP_MS, letSettle } from "./shields.js";

const CATEGORIES = ["suspects", "weapons", "rooms"];
const A_LULL_MS = 1500;

let keys; // The part of the form that is tapped, or null on any other screen.
let tips; // By their query: the site's tips, or null while they are on their way.
let wanted; // The key of the tip that a tap has asked for.
let tipOnScreen;
let myChoice; // The place of the card that I would rather show.
let answerer; // Who was tapped last as showing a card.
let unheard; // How many of the question's cards a tap on "?" stands for.
let scrolled = 0; // How far a large deck is.

const form = () => keys.closest("form");
const ticked = (name) => $(`[name="${name}"]:checked`, keys);
const tileOf = (field) => field.closest(".tile");
const asked = () => CATEGORIES.map(ticked).filter(Boolean).map(tileOf);
const mineAmongThem = () => asked().filter((tile) => tile.matches(".mine"));
const iAsk = () => ticked("asker")?.value === keys.dataset.me;
const shownBy = (seat) => form().elements[`shown-${seat}`];
const untapped = () => CATEGORIES.filter((name) => !ticked(name));
const isBegun = () => $$("input", keys).some((field) => field.checked !== field.defaultChecked);

const isAhead = () => Boolean($("main").dataset.isAhead); // What the site could say is about an earlier turn.
const mayShowOne = () => mineAmongThem().length > 0 || !keys.dataset.myHandIsKnown;
const isAboutTheShownCard = () => ["seen", "mine"].includes(keys.dataset.due);

// What the turn still lacks, by the name of its hint. Null once it is whole.
function due() {
  if (!ticked("asker")) return "asker";
  if (untapped().length > unheard) return untapped()[unheard];
  if (!ticked("answer")) return "answer";
  if (answerer && !shownBy(answerer).value && asked().length) {
    if (iAsk()) return "seen";
    if (answerer === keys.dataset.me && mayShowOne()) return "mine";
  }
  return $(".done", keys) && ticked("answer").value !== "nobody" ? "others" : null;
}

// Taps

function onTap(event) {
  const { target } = event;
  if (target.closest("[data-undoes]") && isBegun()) {
    event.preventDefault();
    return startAgain();
  }
  const { tip, asks } = target.closest("button")?.dataset ?? {};
  if ((tip || asks) && target.closest("#bar")) guardTheBar();
  if (tip) wanted = tip;
  else if (asks) askThese(asks.trim().split(" "));
  else if (target.matches("#turn .done")) return save(target);
  else if (target.matches("#turn input")) return onKey(event);
  if (tip || asks) draw();
}

function onKey(event) {
  const field = event.target;
  const isAgain = field.dataset.was === "on";
  foldTheNotice();
  if (isAboutTheShownCard() && (field.name === "unheard" || (isAgain && tileOf(field)))) {
    noteAsShown(answerer, tileOf(field)); // Here "?" is about the card that was shown.
  } else if (field.name === "unheard") {
    unheard = untapped().length > unheard ? unheard + 1 : 0;
  } else if (isAgain && tileOf(field) && isMineToChoose(tileOf(field))) {
    myChoice = tileOf(field).dataset.place;
  } else if (isAgain && field.name !== "asker") {
    field.checked = false;
  }
  unheard = Math.min(unheard, untapped().length);
  $("[name=unheard]", keys).checked = unheard > 0;
  if (field.name === "asker") startWithAsker();
  if (field.name === "answer") answerer = field.checked && field.value !== "nobody" ? field.value : null;
  if (field.name === "rooms") wanted = field.checked ? `room=${field.value}` : null;
  onChange(field);
  settleTheShownCards();
  saveDraft(form());
  draw();
  if (!due()) save(field.closest("label"));
}

const isMineToChoose = (tile) => asked().length === 3 && !iAsk() && mineAmongThem().length > 1 && mineAmongThem().includes(tile);

function startWithAsker() {
  wanted = null;
  const own = $(`[name="answer"][value="${ticked("asker").value}"]`, keys);
  if (own.checked) answerer = null;
  own.checked = false;
}

// The card goes by its category. Without a tile, it was not seen.
function noteAsShown(seat, tile) {
  shownBy(seat).value = tile ? CATEGORIES.indexOf($("input", tile).name) : "unseen";
}

// I show the card that is ringed, as I can see when I tap my name. Nothing is kept of an answer that was taken back.
function settleTheShownCards() {
  for (const { value, checked } of $$("[name=answer]:not([value=nobody])", keys)) if (!checked) shownBy(value).value = "";
  const tile = answerer === keys.dataset.me && asked().length === 3 && toShow();
  if (tile && !shownBy(answerer).value) noteAsShown(answerer, tile);
}

function toShow() {
  const [mine, advised] = [mineAmongThem(), tipOnScreen?.dataset.key === "show" && tipOnScreen.dataset.rings.trim()];
  const at = (place) => mine.find((tile) => tile.dataset.place === place);
  return mine.length === 1 ? mine[0] : at(myChoice) ?? at(advised);
}

function askThese(places) {
  $("#over").close();
  $(`[name="asker"][value="${keys.dataset.me}"]`, keys).checked = true;
  for (const place of places) $(`[data-place="${place}"] input`, keys).checked = true;
  saveDraft(form());
}

const save = (key) => submit(form(), null, key);

// The turn is on its way, and the next can be tapped. If the screen was drawn again, that one may be begun.
function goOnAfter({ fields, isAgain }) {
  const [asker, isKept] = [$(`[name="asker"][value="${fields.get("asker")}"]`, keys), isAgain && isBegun()];
  for (const field of $$("[name=asker]", keys)) field.defaultChecked = field.value === asker?.dataset.then;
  tips = new Map();
  if (isKept) draw();
  else startAgain();
}

// A whole turn that is not saved waits for its last tap again, so that no correction saves it half made.
function takeBackTheAnswer() {
  for (const field of $$("[name=answer]", keys)) field.checked = false;
  answerer = null;
  settleTheShownCards();
  if (isBegun()) saveDraft(form());
  draw();
}

function startAgain() {
  foldTheNotice();
  clear(form());
  $(".deck", keys).scrollTop = 0;
  wanted = myChoice = answerer = null;
  unheard = 0;
  draw();
}

// Tips

// What to ask the site, if anything. They are about the card to show, my question, or the end of my turn.
function query() {
  const { advises, me, iHaveAsked } = keys.dataset;
  if (!advises || isAhead()) return null;
  if (iAsk()) return ticked("suspects") || ticked("weapons") || ticked("answer") ? null : `asker=${me}`;
  if (!isBegun()) return iHaveAsked ? "" : null;
  if (!ticked("asker") || asked().length < 3 || !mineAmongThem().length) return null;
  return ["asker", ...CATEGORIES].map((name) => `${name}=${ticked(name).value}`).join("&");
}

async function fetchTips(about) {
  if (about === null || tips.has(about)) return;
  const forThisScreen = tips.set(about, null);
  const answer = await ask(`tips?${about}`);
  if (answer) forThisScreen.set(about, $$("[data-tips] > section", parsed(answer.text)));
  else forThisScreen.delete(about);
  if (answer && forThisScreen === tips) draw();
}

// On a board anyone may be next. Unless that is likely to be me, it waits to see whether more turns are being entered.
async function prepareMyAdvice() {
  const [forThisScreen, { advises, me, iAmNext, iHaveAsked }] = [tips, keys.dataset];
  if (!advises || iHaveAsked) return;
  if (!iAmNext) await pause(A_LULL_MS);
  if (tips === forThisScreen && !isAhead()) fetchTips(`asker=${me}`);
}

function showTip(tip) {
  if (tip === tipOnScreen) return;
  const part = (selector) => (tip && $(selector, tip) ? [$(selector, tip).cloneNode(true)] : []);
  tipOnScreen = tip;
  $("#tip").replaceChildren(...part(".tip"));
  $("#bar").replaceChildren(...part(".bar"));
}

// The answers and each tip's buttons lie in one place. None of them takes a tap that was meant for the others.
function guardTheBar() {
  for (const place of [$("#bar"), $(".answers", keys)]) letSettle(place, DOUBLE_TAP_MS);
}

// Drawing

function draw() {
  const about = query();
  const offered = (about !== null && tips.get(about)) || [];
  fetchTips(about);
  showTip(offered.find((tip) => tip.dataset.key === wanted) ?? offered[0]);
  keys.dataset.due = due() ?? "";
  const isThinking = iAsk() && about !== null && tips.get(about) === null;
  const hints = $("#hint").dataset;
  const firstHint = isBegun() || wanted ? "" : hints.first;
  $("#hint").textContent = firstHint || (hints[isThinking ? "thinking" : keys.dataset.due] ?? "");
  $(".news").classList.toggle("in-a-turn", isBegun() || Boolean(wanted));

  const mine = !iAsk() && asked().length === 3 && toShow();
  const rings = mine ? [mine.dataset.place] : tipOnScreen?.dataset.rings.trim().split(" ") ?? [];
  for (const tile of $$(".tile", keys)) tile.classList.toggle("ringed", rings.includes(tile.dataset.place));
  // A brush against another card would change the question, unseen.
  for (const field of $$(".tile input", keys)) field.disabled = isAboutTheShownCard() && !field.checked;
  $(".unheard b", keys).textContent = "?".repeat(unheard || 1);
  for (const field of $$("input", keys)) field.dataset.was = field.checked ? "on" : "";
  for (const field of $$("[name=answer]:not([data-away])", keys)) field.disabled = field.value === ticked("asker")?.value;
  if ($(".done", keys)) {
    const someoneShows = Boolean($("[name=answer]:checked:not([value=nobody])", keys));
    $(".done", keys).hidden = !someoneShows;
    $(".nobody", keys).hidden = someoneShows;
  }
}

document.addEventListener("click", (event) => {
  if (keys?.isConnected) onTap(event);
});

document.addEventListener("drawn", () => {
  keys = $("#turn");
  tips = new Map();
  tipOnScreen = undefined;
  if (!keys) return;
  unheard = ticked("unheard") ? unheard || 1 : 0;
  // The screen may be drawn again between two taps of one turn.
  if (!$(`[name=answer][value="${answerer}"]:checked`, keys)) answerer = null;
  if (isBegun() && (!ticked("answer") || (answerer && due()))) {
    $(".deck", keys).scrollTop = scrolled;
    draw();
  } else {
    wanted = myChoice = undefined;
    scrolled = 0;
    takeBackTheAnswer();
  }
  prepareMyAdvice();
});

document.addEventListener("scroll", ({ target }) => {
  if (target.matches?.("#turn .deck")) scrolled = target.scrollTop;
}, true);

document.addEventListener("ahead turn", ({ detail }) => {
  if (keys) goOnAfter(detail);
});
