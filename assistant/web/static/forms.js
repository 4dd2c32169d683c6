// A form shows exactly what it would save. Browsers are told to restore nothing, and there are two kinds:
//   data-draft       a new entry. Half filled in, it is kept through a reload. Left without saving, it is forgotten,
//                    unless it has data-lasts: a turn is still there after a look at another tab.
//   data-correction  it opens on the record and marks what was changed. Left without saving, it is forgotten.
import { ask } from "./asking.js";
import { $, $$, kept, made, parsed, thisTab } from "./helpers.js";

const FIELDS = "input:not([type=hidden], [type=file]), select, textarea";
const isTick = (field) => field.type === "radio" || field.type === "checkbox";

// Players and cards go by their place, so a draft is good for one table only. After a newcomer or a new name, it is
// still the same table: the places' marks are then where they were, or gone.
function tableOfTheDrafts() {
  const { table, places } = $("main").dataset;
  const [known, now] = [kept().get("table"), places.split("-")];
  const isSame = known?.places.every((mark, place) => mark === now[place] || (place > 0 && !now.includes(mark)));
  kept().set("table", { key: isSame ? known.key : table, places: now });
  return isSame ? known.key : table;
}

export const draftKey = (form) => form.dataset.draft && `${form.dataset.draft} ${tableOfTheDrafts()}`;

const shelfOf = (form) => ("lasts" in form.dataset ? kept() : thisTab);

export function saveDraft(form) {
  if (draftKey(form)) shelfOf(form).set(draftKey(form), [...new FormData(form)]);
}

export function restoreDraft(form) {
  const draft = draftKey(form) && shelfOf(form).get(draftKey(form));
  if (draft) fill($$(FIELDS, form), draft);
}

// The view on screen is being left: by Cancel, by Back, or in any other way.
export function forgetDrafts() {
  for (const form of $$("form[data-draft]")) thisTab.drop(draftKey(form));
}

export function clear(form) {
  form.reset();
  shelfOf(form).drop(draftKey(form));
  reflect(form);
}

function fill(fields, data) {
  for (const field of fields) {
    const values = data.filter(([name]) => name === field.name).map(([, value]) => value);
    if (isTick(field)) field.checked = values.includes(field.value) && !field.disabled;
    else if (values.length) field.value = values[0];
  }
}

function isChanged(field) {
  if (isTick(field)) return field.checked !== field.defaultChecked;
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((o) => o.defaultSelected));
  return field.value !== field.defaultValue;
}

// When the record changes under an open correction, what the player has changed so far goes on top of the new one.
export function carryChanges(from, to) {
  const names = $$(FIELDS, from).filter(isChanged).map((field) => field.name);
  fill($$(FIELDS, to).filter((field) => names.includes(field.name)), [...new FormData(from)]);
}

function markChanges(form) {
  for (const legend of $$("legend", form)) {
    const own = $$(FIELDS, legend.parentElement).filter((field) => field.closest("fieldset") === legend.parentElement);
    $("mark", legend)?.remove();
    if (own.some(isChanged)) legend.append(made("mark", { textContent: form.dataset.correction }));
  }
  for (const field of $$(FIELDS, form)) field.classList.toggle("changed", isChanged(field));
}

// "name" holds once anything is chosen for that name; "name=value" and "name!=value" ask for a particular choice.
function holds(condition, form) {
  const [, name, not, value] = condition.match(/([^!=]+)(!?)=?(.*)/);
  const chosen = new FormData(form).getAll(name).filter(Boolean);
  return value ? chosen.includes(value) !== Boolean(not) : chosen.length > 0;
}

// data-when shows a part only while its condition holds; what is not shown is not sent.
// data-echo="name" repeats the chosen label, or the text typed. data-lists="name" repeats all that are ticked.
function showChoices(form) {
  for (const part of $$("[data-when]", form)) {
    part.hidden = part.disabled = !holds(part.dataset.when, form);
    if (part.hidden && "forgets" in part.dataset) fill($$(FIELDS, part), []);
  }
  for (const echo of $$("[data-echo]", form)) {
    const chosen = $(`input[name="${echo.dataset.echo}"]:checked + span > :first-child`, form);
    const typed = $(`input[type=text][name="${echo.dataset.echo}"]`, form);
    if (chosen || typed) echo.textContent = chosen ? chosen.textContent : typed.value;
  }
  for (const list of $$("[data-lists]", form)) {
    list.textContent = $$(`input[name="${list.dataset.lists}"]:checked + span`, form).map((label) => label.firstChild.textContent).join(", ");
  }
}

export function reflect(form) {
  showChoices(form);
  if (form.dataset.correction) markChanges(form);
  if ($("output", form)) preview(form, $("output", form));
}

// A form with an <output> says there how it is understood, and can be saved once it is. Without a connection it can
// be saved as it stands, and is checked when it arrives.
async function preview(form, output) {
  const query = new URLSearchParams(new FormData(form));
  const save = $(".primary", form);
  output.dataset.query = query;
  output.dataset.fresh = "";
  save.disabled = !output.dataset.unreachable;
  const answer = await ask(`preview?${query}`, { patience: 8000 });
  if (output.dataset.query !== String(query)) return;
  const understood = answer && $("[data-preview]", parsed(answer.text));
  output.replaceChildren(...(understood ? [understood] : []));
  output.dataset.fresh = understood ? "yes" : "";
  output.dataset.unreachable = understood ? "" : "yes";
  save.disabled = Boolean(understood) && understood.dataset.preview !== "ready";
}

export function onChange(field) {
  const { form } = field;
  if (field.type === "checkbox" && field.checked) untickOthers(field);
  keepTextAndTickInStep(field);
  showChoices(form);
  saveDraft(form);
  reflect(form);
  // The card that was shown is the next thing to tap, and may lie under the Save bar.
  if (field.checked) $(`[data-when="${field.name}=${field.value}"][data-forgets]`, form)?.scrollIntoView({ block: "nearest" });
}

// Among ticked answers, one such as "nobody" excludes all the others.
function untickOthers(ticked) {
  for (const other of $$(`input[name="${ticked.name}"]`, ticked.form)) {
    if (other !== ticked && ("alone" in ticked.dataset || "alone" in other.dataset)) other.checked = false;
  }
}

// A text with data-choice="name=value" is that choice: typing in it ticks the choice, and another choice empties it.
function keepTextAndTickInStep(field) {
  for (const text of $$("[data-choice]", field.form)) {
    const [name, value] = text.dataset.choice.split("=");
    if (field === text && text.value) field.form.elements[name].value = value;
    else if (field.name === name && field.value !== value) text.value = "";
  }
}

export function seatPlayer(form, name) {
  const seats = $$("input[name^=name-]", form);
  const empty = seats.find((field) => !field.value);
  if (!empty || seats.some((field) => field.value === name)) return;
  empty.value = name;
  empty.closest("details")?.setAttribute("open", "");
  onChange(empty);
}

export function fillIn(field, text) {
  field.value = text;
  onChange(field);
}

// Where there is more to fill in, Enter goes on to the next text instead of sending the form.
export function onEnter(event) {
  const { key, target: field } = event;
  if (key !== "Enter" || !field.matches("form input") || $$(FIELDS, field.form).length < 2) return;
  event.preventDefault();
  const texts = $$("input[type=text]", field.form).filter((text) => text.offsetParent);
  if (isTick(field)) field.click();
  else if (texts.includes(field)) (texts[texts.indexOf(field) + 1] ?? field).focus();
}

// In a few words, for when the form itself is no longer on screen. A secret figure is left out.
export function described(form, submitter) {
  const figure = (control, label) => (control.closest("[data-secret]") ? "" : label.firstChild.textContent.trim().split(", ")[0]);
  const ticks = $$("input:checked:enabled", form).filter((tick) => !form.dataset.correction || isChanged(tick));
  const ticked = ticks.map((tick) => `${tick.closest("[data-of]")?.dataset.of ?? ""} ${figure(tick, tick.nextElementSibling)}`);
  const tapped = submitter?.name ? figure(submitter, submitter) : "";
  const picks = $$("[data-correction] select[aria-label]", form).filter(isChanged);
  const picked = picks.map((pick) => `${pick.getAttribute("aria-label")} ${figure(pick, pick.selectedOptions[0])}`);
  const stepped = $$(".stepper [aria-live]", form).map(({ children: [player, tricks] }) => `${player.textContent} ${tricks.textContent || 0}`);
  return [form.dataset.about, ...stepped, ...picked, ...ticked, tapped].map((part) => part?.trim()).filter(Boolean).join(" · ");
}
