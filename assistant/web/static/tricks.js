// Wizard's tricks, tapped up and down. The site has worded the points for each number of tricks, and each sum.
import { onChange } from "./forms.js";
import { $, $$ } from "./helpers.js";

// What was tapped, or else what it starts from; null while there is neither.
function tricksOf(stepper) {
  const figure = $$("input", stepper).map((field) => field.value).find(Boolean);
  return figure ? Number(figure) : null;
}

function showTheTricks() {
  const taken = $("#taken");
  if (!taken) return;
  const cards = Number(taken.dataset.cards);
  let sum = $$("[name=bomb]:checked").length;
  for (const stepper of $$(".stepper")) {
    const tricks = tricksOf(stepper);
    const points = stepper.dataset.points.split(" ")[tricks] ?? "";
    $("b", stepper).textContent = tricks ?? "";
    $("small", stepper).textContent = points;
    $("small", stepper).className = points.startsWith("-") ? "loss" : "gain";
    $("[data-step='-1']", stepper).setAttribute("aria-disabled", tricks === 0);
    $("[data-step='1']", stepper).setAttribute("aria-disabled", tricks >= cards);
    sum += tricks;
  }
  taken.textContent = taken.dataset.words.split("|")[sum];
  taken.className = sum === cards ? "gain" : "loss";
  $("#score").disabled = sum !== cards && !taken.dataset.unchecked;
}

function onStep({ target }) {
  const stepper = target.closest("[data-step]")?.closest(".stepper");
  if (!stepper) return;
  const [tapped] = $$("input", stepper);
  tapped.value = Math.min(Math.max(tricksOf(stepper) + Number(target.dataset.step), 0), $("#taken").dataset.cards);
  onChange(tapped);
  showTheTricks();
}

document.addEventListener("click", onStep);
document.addEventListener("input", showTheTricks);
document.addEventListener("drawn", showTheTricks);
