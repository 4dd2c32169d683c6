// Wizard's trump and bids, shown as they are tapped. The site has drawn the keys of each bidder to come.
import { $, $$ } from "./helpers.js";

const isThisRound = (fields) => $("[data-ahead] [name=round]")?.value === fields.get("round");
const rowOf = (seat) => $(`.hand[data-seat="${seat}"]`);

document.addEventListener("ahead trump", ({ detail: { fields } }) => {
  if (!isThisRound(fields)) return;
  for (const key of $$("[name=trump]")) key.setAttribute("aria-pressed", key.value === fields.get("trump"));
});

document.addEventListener("ahead bid", ({ detail: { fields } }) => {
  const [row, keys] = [rowOf(fields.get("seat")), $("#bidding")];
  const figure = isThisRound(fields) && keys && row && $(".to-come", row);
  if (!figure) return;
  figure.textContent = $("[data-secret]", keys) ? "✓" : fields.get("bid");
  figure.classList.remove("to-come");
  row.classList.remove("due");
  const next = $$("template[data-seat]").find((bidder) => $(".to-come", rowOf(bidder.dataset.seat)));
  if (!next) return [$(".sums"), keys].forEach((part) => part.replaceChildren());
  rowOf(next.dataset.seat).classList.add("due");
  for (const part of [".sums", ".foot"]) $(part).replaceWith($(part, next.content).cloneNode(true));
});
