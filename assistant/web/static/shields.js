// What keeps a tap from reaching something that it was not meant for, because the screen has just changed.
import { $, $$, made, pause } from "./helpers.js";

export const DOUBLE_TAP_MS = 400;
export const SLOW_DOUBLE_TAP_MS = 1000;
// How long a finger that is already on its way may take to land.
const SETTLE_MS = 700;
let timer;

const newShield = (kind) => document.documentElement.appendChild(made("div", { className: `shield ${kind}` }));
export const isShielded = (tap) => tap.target.matches(".shield");

// By the second tap of a double tap, the key means something else. A tap anywhere else is meant, and ends that.
export function shieldTheKey(key, duration) {
  const { left, top, width, height } = key.getBoundingClientRect();
  const shield = newShield("of-a-key");
  Object.assign(shield.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  setTimeout(() => shield.remove(), duration);
}

// Whoever goes on tapping has not seen what has happened, so it lasts until they stop.
export function shieldTheScreen() {
  const shield = $(".shield.of-the-screen") ?? newShield("of-the-screen");
  clearTimeout(timer);
  timer = setTimeout(() => shield.remove(), SETTLE_MS);
}

// For a part that has just appeared where the player may be tapping.
export async function letSettle(part, duration = SETTLE_MS) {
  part.inert = true;
  await pause(duration);
  part.inert = false;
}

// A tap on an inert part is given to what lies around that part.
function fallsThrough(part, { target, clientX, clientY }) {
  const { left, top, right, bottom } = part.getBoundingClientRect();
  return target.contains(part) && left <= clientX && clientX < right && top <= clientY && clientY < bottom;
}

// A tap that is dropped may have been meant. Those that follow are dropped too, or bids would go to the wrong players.
document.addEventListener("pointerdown", (tap) => {
  const isDropped = isShielded(tap) || $$("[inert]").some((part) => fallsThrough(part, tap));
  if (isDropped) shieldTheScreen();
  else $$(".shield.of-a-key").forEach((shield) => shield.remove());
}, true);
