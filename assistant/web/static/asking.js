// Reaching the site, which is Python. An adapter does that, for the server or for the app:
//   link             tells this link from an earlier one to the same games
//   here()           the address of the view on screen
//   fetch(url, …)    as the browser's own
//   visit(url)       shows another view, from which Back returns to this one
//   go(url)          shows another view in place of this one
//   speak(language)  shows this view in another language
import { $ } from "./helpers.js";

export const RETRY_MS = 1000;
export let site;

export function connect(adapter) {
  site = adapter;
}

// The answer is null if none came.
export async function ask(url, options = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), options.patience || 30000);
  try {
    const response = await site.fetch(new URL(url, site.here()), { ...options, signal: abort.signal });
    const name = response.headers.get("Content-Disposition")?.split("''")[1];
    const type = response.headers.get("Content-Type");
    const file = name && new File([await response.blob()], decodeURIComponent(name), { type });
    const text = file ? "" : await response.text();
    const lost = response.status === 404 || response.status >= 500;
    showConnection(lost ? "expired" : null);
    return lost ? null : { status: response.status, text, file };
  } catch {
    showConnection("lost");
    return null;
  } finally {
    clearTimeout(timer);
  }
}

function showConnection(problem) {
  const banner = $("#offline");
  if (!banner) return;
  banner.hidden = !problem;
  banner.textContent = problem ? banner.dataset[problem] : "";
}
