// What keeps a tap from reaching something that it was not meant for, because the screen has just changed.
import { $$, made, pause } from "./helpers.js";

export const DOUBLE_TAP_MS = 400;
// How long a finger that is already on its way may take to land.
const SETTLE_MS = 700;

const newShield = (kind) => document.documentElement.appendChild(made("div", { className: `shield ${kind}` }));
export const isShielded = (tap) => tap.target.matches(".shield");

// By the second tap of a double tap, the key means something else. A tap anywhere else is meant, and ends that.
export async function shieldTheKey(key) {
  const { left, top, width, height } = key.getBoundingClientRect();
  const shield = newShield("of-a-key");
  Object.assign(shield.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  await pause(DOUBLE_TAP_MS);
  shield.remove();
}

document.addEventListener("click", (tap) => {
  if (!isShielded(tap)) $$(".shield.of-a-key").forEach((shield) => shield.remove());
}, true);

// For a notice that opens over the keys. Whoever goes on tapping has not seen it, so it lasts until they stop.
export function shieldTheScreen() {
  const shield = newShield("of-the-screen");
  let timer;
  const waitForARest = () => {
    clearTimeout(timer);
    timer = setTimeout(() => shield.remove(), SETTLE_MS);
  };
  shield.onclick = waitForARest;
  waitForARest();
}

// For a form that has just appeared where the player may be tapping.
export function letSettle(form) {
  form.inert = true;
  pause(SETTLE_MS).then(() => { form.inert = false; });
}
