// The plain sheet. A tap shows its mark at once, and the marks follow to the site in their order.
import { $, $$, kept } from "./helpers.js";
import { onItsWay, sendBehindTheScenes } from "./sending.js";
import { countAsDrawn, refresh } from "./view.js";

const NEXT = { blank: "yes", yes: "no", no: "maybe", maybe: "blank" };

// By cell, the marks that are not sent yet. They outlive a reload.
const key = () => `marks ${$("main").dataset.table}`;
const waiting = () => kept().get(key()) ?? {};

function draw(marks) {
  for (const [cell, tick] of Object.entries(marks)) {
    for (const button of $$(`[data-cell="${cell}"]`)) button.dataset.tick = tick;
  }
  countAsDrawn();
}

async function send() {
  const marks = Object.entries(waiting());
  if (onItsWay || !marks.length) return;
  kept().drop(key());
  await sendBehindTheScenes("pencil", marks.map(([cell, tick]) => ["mark", `${cell} ${tick}`]));
  if (Object.keys(waiting()).length) send();
  else refresh();
}

document.addEventListener("click", ({ target }) => {
  const { cell, tick } = target.closest("[data-cell]")?.dataset ?? {};
  if (!cell) return;
  kept().set(key(), { ...waiting(), [cell]: NEXT[tick] });
  draw({ [cell]: NEXT[tick] });
  send();
});

for (const moment of ["drawn", "answered"]) {
  document.addEventListener(moment, () => {
    if (!Object.keys(waiting()).length) return;
    draw(waiting());
    setTimeout(send); // After whatever was left unsent before them.
  });
}
