// The plain sheet. A tap shows its mark at once.
import { $$ } from "./helpers.js";
import { sendAhead } from "./sending.js";

const NEXT = { blank: "yes", yes: "no", no: "maybe", maybe: "blank" };

document.addEventListener("click", ({ target }) => {
  const { cell, tick, about } = target.closest("[data-cell]")?.dataset ?? {};
  if (cell) sendAhead("pencil", [["mark", `${cell} ${NEXT[tick]}`]], about);
});

document.addEventListener("ahead pencil", ({ detail: { fields } }) => {
  const [card, owner, tick] = fields.get("mark").split(" ");
  for (const button of $$(`[data-cell="${card} ${owner}"]`)) button.dataset.tick = tick;
});
