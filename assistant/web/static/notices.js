// What the page says of an entry: the site's reply, that it is on its way, or that it was not saved.
import { $, $$, kept, made } from "./helpers.js";

const REPAIRS_IN_SIGHT = 3;

export const refusal = (said) => ({ said: [said], refused: true });
const paragraphs = (lines) => lines.map((line) => made("p", { textContent: line }));

function folded(label, parts) {
  if (!parts.length) return [];
  const fold = made("details");
  fold.append(made("summary", { textContent: label }), ...parts);
  return [fold];
}

// The first line of a repair says what it does, and any others what follows from it.
function repairButton(words, take) {
  const [what, ...consequences] = words.split("\n");
  const button = made("button", { textContent: what, onclick: take });
  button.append(...consequences.map((line) => made("small", { textContent: line })));
  return button;
}

export function notify(reply, takeRepair) {
  const { said, refused, entered, correct, warns, headline, in_sight: inSight, repairs = [], links = [] } = reply;
  const notice = $("#notice");
  const card = made("div", { className: `card ${refused ? "bad" : "good"}${headline ? " headline" : warns ? " warning" : ""}`, tabIndex: -1 });
  const lines = paragraphs(said);
  const close = made("button", { className: "close", textContent: correct ?? notice.dataset.close, onclick: foldTheNotice });
  // A refused entry is most often a slip of the last taps, so the way back to them comes before the repairs.
  const closesFirst = Boolean(correct) || repairs.length > 0;
  const buttons = repairs.map((words, index) => repairButton(words, () => takeRepair(index)));
  card.append(
    ...lines.slice(0, 1),
    ...(entered ? [made("small", { className: "entered", textContent: entered })] : []),
    ...lines.slice(1, inSight || lines.length),
    ...folded(notice.dataset.more, lines.slice(inSight || lines.length)),
    ...(closesFirst ? [close] : []),
    ...buttons.slice(0, REPAIRS_IN_SIGHT),
    ...links.map(([label, href]) => linkButton(label, href)),
    ...folded(notice.dataset.moreRepairs, buttons.slice(REPAIRS_IN_SIGHT)),
    ...(closesFirst ? [] : [close]),
  );
  notice.replaceChildren(...(said.length ? [card] : []));
  notice.classList.toggle("folded", !refused && !warns);
  notice.dataset.brief = refused ? "" : reply.brief ?? said[0] ?? "";
  notice.dataset.version = "";
  if (said.length) window.scrollTo(0, 0);
}

const linkButton = (label, href) => made("a", { className: "button", textContent: label, href });

// At the table a reply is one line of the news, until the game changes again. See table.css.
export function showTheNews() {
  const [line, notice, { version }] = [$("[data-news] b"), $("#notice"), $("main").dataset];
  if (!line) return;
  notice.dataset.version ||= version;
  if (notice.dataset.version !== version && notice.matches(".folded")) notify({ said: [] });
  line.textContent = notice.dataset.brief ?? "";
}

export function foldTheNotice() {
  if ($("#notice .bad")) notify({ said: [] });
  $("#notice").classList.add("folded");
}

// False if there is nothing more to read than the line itself.
export function unfoldTheNotice(line) {
  const close = $("#notice .good .close");
  if (!close) return false;
  const href = line.getAttribute("href");
  if (!$$("#notice a").some((link) => link.getAttribute("href") === href)) close.before(linkButton(line.dataset.news, href));
  $("#notice").classList.remove("folded");
  close.parentElement.focus();
  return true;
}

// They would save the form as it was. The card keeps its height, so that nothing moves under the finger.
export function withdrawRepairs() {
  const card = $("#notice .bad button:not(.close)")?.closest(".bad");
  if (!card) return;
  card.style.minHeight = `${card.offsetHeight}px`;
  card.replaceChildren(card.firstChild, ...paragraphs([$("#notice").dataset.withdrawn]));
}

export function showSaving(about) {
  const sign = $("#saving");
  if (!sign) return;
  sign.hidden = about === null;
  sign.textContent = about === null ? "" : `${sign.dataset.saving} ${about}`;
}

// An entry that was refused after the player may have looked away stays on every view of its game, until dismissed.
export function keepAsNotSaved(shelf, about, why) {
  shelf.set("not saved", [...without(shelf, about), { about, why }]);
}

export function forgetNotSaved(shelf, about) {
  if (shelf.get("not saved")) shelf.set("not saved", without(shelf, about));
}

const without = (shelf, about) => (shelf.get("not saved") ?? []).filter((entry) => entry.about !== about);

export function showNotSaved() {
  const place = $("#not-saved");
  place?.replaceChildren(...(kept().get("not saved") ?? []).map(({ about, why }) => {
    const card = made("div", { className: "card bad" });
    const dismiss = () => (forgetNotSaved(kept(), about), card.remove());
    card.append(...paragraphs([`${place.dataset.notSaved} ${about}`, why]));
    card.append(made("button", { textContent: place.dataset.dismiss, onclick: dismiss }));
    return card;
  }));
}
