// What the phone can do for the page. Browsers offer most of it only on https, so each part may be missing.
import { $, made } from "./helpers.js";

// An element with data-if="NAME" shows only while the device is marked with that name.
export function mark(name, on) {
  document.documentElement.classList.toggle(name, Boolean(on));
}

let wakeLock = null;

// The browser lets go of the lock whenever the page is hidden, so this is called again when it returns.
export function stayAwakeDuringAGame() {
  const wanted = $("main")?.dataset.playing && !document.hidden;
  if (wanted && !wakeLock) {
    const request = navigator.wakeLock?.request("screen").catch(() => null);
    const forget = () => { if (wakeLock === request) wakeLock = null; };
    wakeLock = request;
    request?.then((lock) => (lock ? lock.addEventListener("release", forget) : forget()));
  } else if (!wanted && wakeLock) {
    wakeLock.then((lock) => lock?.release());
    wakeLock = null;
  }
}

const canShare = navigator.canShare?.({ files: [new File(["-"], "game.txt", { type: "text/plain" })] });
// On an iPhone's home screen, a download fills the app's only window, with no way back (WebKit's bug 236943).
const mustShare = canShare && navigator.standalone;

export function download(file) {
  const link = made("a", { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  return true;
}

// False if it takes another tap, since a browser shares only for a few seconds after one.
// Chrome shares only some kinds of file, and the others are downloaded.
export async function share(file) {
  if (navigator.userActivation?.isActive === false) return false;
  // A journal's own ending is not among those kinds. It is plain text, and is recognised under any name.
  const sent = file.type.startsWith("text/plain") && !file.name.endsWith(".txt") ? new File([file], `${file.name}.txt`, { type: "text/plain" }) : file;
  try {
    await navigator.share({ files: [sent] });
    return true;
  } catch (error) {
    return error.name === "AbortError" || (!mustShare && download(file));
  }
}

// Where there is no clipboard, as on plain http, or it is refused, the older command still copies what is selected.
export async function copy(text) {
  if (await navigator.clipboard?.writeText(text).then(() => true, () => false)) return true;
  const [field, focused] = [made("textarea", { value: text, readOnly: true, className: "reader-only" }), document.activeElement];
  focused.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused.focus();
  return copied;
}

// Chats show a photo, and not an SVG.
export async function asPhoto(drawing) {
  const image = made("img", { src: URL.createObjectURL(drawing) });
  await image.decode();
  const canvas = made("canvas", { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext("2d").drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  const photo = await new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
  return new File([photo], drawing.name.replace(/svg$/, "png"), { type: "image/png" });
}

// A link as { url }, or { text }.
export const shareWords = (words) => navigator.share(words).catch(() => { /* the player closed the sheet */ });

mark("can-paste", navigator.clipboard?.readText);
mark("can-share-links", navigator.share);
mark("can-share", canShare);
mark("can-download", !mustShare);
document.addEventListener("visibilitychange", stayAwakeDuringAGame);
