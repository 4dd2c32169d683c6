// The page as the server serves it. The app has its own such file, shell.js.
import { ask, RETRY_MS } from "./asking.js";
import { mark } from "./device.js";
import { parsed, pause } from "./helpers.js";
import { arrive, closeWhatIsOver, show, start } from "./page.js";

let here = new URL(location.href);
let visits = 0;

// `how` the browser's history takes it: "pushState", "replaceState", or not at all if it is there already.
// Without an answer the view on screen stays, under its own address, and this gives false.
async function visit(url, how) {
  const mine = ++visits;
  mark("busy", true);
  const answer = await ask(url);
  if (mine !== visits) return true;
  mark("busy", false);
  if (!answer && !how) history.pushState(null, "", here);
  if (!answer) return false;
  here = url;
  if (how) history[how](null, "", url);
  document.documentElement.lang = parsed(answer.text).documentElement.lang;
  show(answer.text, { byTheBackButton: !how });
  return true;
}

start({
  link: location.pathname.split("/")[1],
  here: () => new URL(here),
  fetch: (url, options) => fetch(url, options),
  visit: (url) => visit(url, url.href === here.href ? "replaceState" : "pushState"),
  async go(url) {
    while (!(await visit(url, "replaceState"))) await pause(RETRY_MS);
  },
  speak(language) {
    document.cookie = `lang=${language}; path=/; max-age=31536000; samesite=strict`;
    visit(here, "replaceState");
  },
});
arrive();

window.addEventListener("popstate", () => (closeWhatIsOver() ? history.pushState(null, "", here) : visit(new URL(location.href))));
// A page that comes back from the browser's memory may have been frozen while sending.
window.addEventListener("pageshow", (event) => { if (event.persisted) location.reload(); });
