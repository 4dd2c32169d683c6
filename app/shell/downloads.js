// The app's own files: each is downloaded once, checked, unpacked and kept. Every worker uses this.
// A file is { path, size, sha256, type, packed }, and its path changes whenever its content does.

const STALLED_MS = 30000;

// Two copies of the app on one host keep their files apart.
export const openCache = (root) => caches.open(`assistant ${root}`);

export async function obtain(root, file) {
  const url = new URL(file.path, root).href;
  const cache = await (async () => openCache(root))().catch(() => null);
  const fromCache = () => cache?.match(url).catch(() => null);
  const fromNetwork = async () => {
    const response = unpacked(await download(root, url, file), file);
    // With no room for it, the app still runs, and the service worker finds it missing.
    await cache?.put(url, response.clone()).catch(() => null);
    return response;
  };
  const once = async () => (await fromCache()) ?? fromNetwork();
  return (await fromCache()) ?? (cache && navigator.locks ? navigator.locks.request(url, once) : once());
}

async function download(root, url, file) {
  const abort = new AbortController();
  // Whichever worker downloads a file tells every page how far it is: early.js listens.
  const channel = new BroadcastChannel(`assistant progress ${root}`);
  channel.postMessage({ path: file.path, received: 0 });
  const chunks = [];
  let timer = setTimeout(() => abort.abort(), STALLED_MS);
  try {
    const reader = (await fetch(url, { cache: file.packed ? "no-store" : "no-cache", signal: abort.signal })).body.getReader();
    for (let received = 0, part; !(part = await reader.read()).done; ) {
      clearTimeout(timer);
      timer = setTimeout(() => abort.abort(), STALLED_MS);
      chunks.push(part.value);
      channel.postMessage({ path: file.path, received: (received += part.value.length) });
    }
  } finally {
    clearTimeout(timer);
    channel.close();
  }
  const blob = new Blob(chunks);
  if (!(await isWhole(blob, file))) throw new Error(`${file.path} did not arrive whole`);
  return blob;
}

// On plain http there is no digest to be had; a packed file still has gzip's own checksum.
async function isWhole(blob, file) {
  if (blob.size !== file.size || !crypto.subtle) return blob.size === file.size;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("") === file.sha256;
}

// The large files are packed by the build, so that their size does not depend on the host.
function unpacked(blob, file) {
  const body = file.packed ? blob.stream().pipeThrough(new DecompressionStream("gzip")) : blob;
  return new Response(body, { headers: { "Content-Type": file.type } });
}
