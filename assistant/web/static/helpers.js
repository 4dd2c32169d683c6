export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
// So that a part of the page can follow another without their importing each other.
export const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

// A corner of localStorage or sessionStorage. Those may be full or switched off; the page then only forgets.
export const shelf = (name, scope) => ({
  get(key) { try { return JSON.parse(window[name].getItem(`${scope} ${key}`)); } catch { return null; } },
  set(key, value) { try { window[name].setItem(`${scope} ${key}`, JSON.stringify(value)); } catch { /* see above */ } },
  drop(key) { try { window[name].removeItem(`${scope} ${key}`); } catch { /* see above */ } },
});

// Each game, and each role in it, has a shelf of its own.
export const kept = () => shelf("localStorage", document.body.dataset.scope);
export const thisTab = shelf("sessionStorage", "tab");
