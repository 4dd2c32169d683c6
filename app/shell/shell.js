// The page as the app shows it. A view's address on the site, its *route*, stands after the "#": #/4f2a…/grid.
import { scanIfAsked } from "./camera.js";
import { fetchFromWorker, useTheWorker } from "./connection.js";
import { mark } from "./device.js";
import { $, $$, parsed, shelf } from "./helpers.js";
import { describeTheDevice, keepForOffline, takeWaitingUpdate } from "./offline.js";
import { closeWhatIsOver, show, start } from "./page.js";
import { isSending } from "./sending.js";

const LOBBY = "/";
const SITE = "https://site.invalid"; // Only there to resolve routes against; nothing is ever sent to it.
const RELEASE = import.meta.url;
const KEPT_SCREENS = ["last screen", "game in progress"];
const LARGEST_SCREEN_KEPT = 200000;
const app = shelf("localStorage", "app");
let route = LOBBY;
let visits = 0;

const urlOf = (route) => new URL(SITE + route);
const gameOf = (route) => route.split("/")[1];

// A link to a game that someone has sent has its code there.
function routeInTheAddress() {
  const fragment = location.hash.slice(1);
  return fragment.startsWith("/") ? fragment : /^CW\d/i.test(fragment) ? `/link?${new URLSearchParams({ code: fragment })}` : null;
}

function routeOf(url) {
  const query = new URLSearchParams(url.search);
  query.delete("since");
  return url.pathname + (String(query) && `?${query}`);
}

// The last screen, and that of the game in progress, are kept to be shown before Python has started. Parsing them
// would hold up the drawing, and no player's text can look like an attribute, since its quotes are escaped.
function remember(html) {
  const screen = { route, release: RELEASE, html: html.length < LARGEST_SCREEN_KEPT ? html : null };
  app.set("last screen", screen);
  if (!html.includes('data-playing="yes"')) {
    noLongerInProgress(route);
  } else if (html.includes('aria-current="page"')) {
    app.set("game in progress", screen);
  }
}

function noLongerInProgress(route) {
  if (gameOf(app.get("game in progress")?.route ?? "") === gameOf(route)) app.drop("game in progress");
}

// An entry that is tapped on a screen from before the last change could go to the wrong player.
function forgetTheKeptScreens() {
  for (const key of KEPT_SCREENS) if (app.get(key)) app.set(key, { ...app.get(key), html: null });
}

function remembered(route) {
  const screens = KEPT_SCREENS.map(app.get);
  return screens.find((screen) => screen?.route === route && screen.release === RELEASE)?.html;
}

// `how` the browser's history takes it: "pushState", "replaceState", or not at all if it is there already.
async function visit(wanted, how, onScreen) {
  const mine = ++visits;
  mark("busy", true);
  const response = await fetchFromWorker(urlOf(wanted));
  const html = await response.text();
  if (mine !== visits) return;
  mark("busy", false);
  if (response.status === 404) {
    noLongerInProgress(wanted);
    return visit(LOBBY, "replaceState");
  }
  if (!response.ok) return $("#notice")?.replaceChildren(...$("main", parsed(html)).children);
  route = wanted;
  if (html !== onScreen) {
    // The reply to an entry that was sent again from the kept screen must outlast that screen.
    const said = onScreen ? $$("#notice > *") : [];
    show(html, { byTheBackButton: !how && !onScreen });
    $("#notice")?.append(...said);
  }
  scanIfAsked();
  if (how) history[how](null, "", `#${route}`);
  remember(html);
}

async function fetchForThePage(url, options) {
  const response = await fetchFromWorker(url, options);
  if (options.method && response.ok) forgetTheKeptScreens();
  const isThisView = () => !options.method && routeOf(url) === routeOf(urlOf(route));
  if (response.status === 200 && isThisView()) response.clone().text().then((html) => isThisView() && remember(html));
  return response;
}

// From the icon or the bare link, the game in progress opens, with the list of games behind it for Back.
function firstRoute() {
  if (routeInTheAddress()) return routeInTheAddress();
  const resumed = app.get("game in progress")?.route;
  history.replaceState(null, "", `#${LOBBY}`);
  if (resumed) history.pushState(null, "", `#${resumed}`);
  return resumed ?? LOBBY;
}

// The address also changes when a link to a game is opened in this tab.
function followTheAddress() {
  if (location.hash.startsWith("#/") && closeWhatIsOver()) history.pushState(null, "", `#${route}`);
  else visit(routeInTheAddress() ?? LOBBY);
}

async function open() {
  route = firstRoute();
  start({
    link: "app",
    here: () => urlOf(route),
    fetch: fetchForThePage,
    visit: (url) => visit(routeOf(url), routeOf(url) === route ? "replaceState" : "pushState"),
    go: (url) => visit(routeOf(url), "replaceState"),
    speak(language) {
      app.set("language", (document.documentElement.lang = language));
      visit(route, "replaceState");
    },
  });
  window.addEventListener("popstate", followTheAddress);
  describeTheDevice();
  const onScreen = remembered(route);
  if (onScreen) show(onScreen);
  visit(route, null, onScreen);
  await takeWaitingUpdate();
  await useTheWorker(); // The rest of the app must not share the network with what the first game needs.
  keepForOffline(() => route === LOBBY && !isSending());
}

if (window.canRun) open();
