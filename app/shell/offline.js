// Being an app on this phone: the service worker and its updates, the home screen, and storage that lasts.
import { mark } from "./device.js";
import { pause } from "./helpers.js";

const TAKE_OVER_MS = 2000;

// An update that is ready is taken only as the app opens or is resumed. The page then loads again.
export async function takeWaitingUpdate() {
  const workers = navigator.serviceWorker;
  const waiting = workers?.controller && (await workers.getRegistration().catch(() => null))?.waiting;
  if (!waiting) return;
  const reload = () => location.reload();
  workers.addEventListener("controllerchange", reload);
  const declined = new Promise((resolve) => { workers.onmessage = resolve; });
  waiting.postMessage("take over");
  await Promise.race([declined.then(() => workers.removeEventListener("controllerchange", reload)), pause(TAKE_OVER_MS)]);
}

// Registering again resumes a download that broke off. A phone may keep the app open for weeks, so it looks for an
// update whenever it is resumed, and takes one that is ready if no game is on screen.
export function keepForOffline(isBetweenGames) {
  const workers = navigator.serviceWorker;
  const register = () => workers?.register("service-worker.js", { updateViaCache: "none" }).catch(() => null);
  document.addEventListener("visibilitychange", async () => {
    if (document.hidden) return;
    if (isBetweenGames()) await takeWaitingUpdate();
    (await register())?.update().catch(() => null);
  });
  workers?.ready.then(() => mark("needs-network", false));
  window.addEventListener("online", register);
  register();
}

let hasAsked = false;

// Some browsers put the question to the player, so it is asked only once there is a game to keep.
export async function askToKeepGames() {
  if (hasAsked) return;
  hasAsked = true;
  mark("may-be-cleared", !(await navigator.storage?.persist?.().catch(() => false)));
}

export async function describeTheDevice() {
  mark("in-a-tab", !matchMedia("(display-mode: standalone)").matches && !navigator.standalone);
  mark("needs-network", !navigator.serviceWorker?.controller);
  mark("may-be-cleared", true);
  if (await navigator.storage?.persisted?.().catch(() => false)) mark("may-be-cleared", false);
}

// Chrome lets a button do it. Elsewhere the hint says where the browser's own command is.
let invitation = null;
window.addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  mark("can-install", (invitation = event));
});
window.addEventListener("appinstalled", () => ["can-install", "in-a-tab"].forEach((name) => mark(name, false)));
document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-installs]")) return;
  invitation?.prompt();
  mark("can-install", (invitation = null));
});
