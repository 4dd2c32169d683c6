// Python, started from a snapshot of its memory in which the site is already imported.
import { obtain } from "./downloads.js";
import { RUNTIME } from "./runtime.js";
import { partsOf, unpack } from "./packs.js";
import { loadPyodide } from "./pyodide.js";

const root = new URL("../", import.meta.url).href;

export class NotDownloaded extends Error {}

const responseFor = (name) => obtain(root, RUNTIME.files[name]).catch((cause) => { throw new NotDownloaded(name, { cause }); });
const bytesIn = async (response) => new Uint8Array(await (await response).arrayBuffer());

export async function startPython() {
  const files = Object.fromEntries(RUNTIME.neededToStart.map((name) => [name, responseFor(name)]));
  await Promise.all(Object.values(files));
  const source = new Blob([await bytesIn(files["pyodide.asm.js"])], { type: "text/javascript" });
  const script = await import(URL.createObjectURL(source)); // It travels packed, so it has no address of its own.
  const compiled = WebAssembly.compileStreaming(files["pyodide.asm.wasm"]);
  const [memory, site] = [bytesIn(files.memory), bytesIn(files.site)]; // They are read meanwhile.
  const pyodide = await withAnswers(files, compiled, () =>
    loadPyodide({
      indexURL: root,
      lockFileContents: RUNTIME.lock,
      _loadSnapshot: bytesIn(files.snapshot),
      createPyodideModule: async (settings) => restored(await script.default(settings), partsOf(await memory)),
    }),
  );
  unpack(pyodide.FS, await site);
  const phone = pyodide.pyimport("assistant.web.phone").Phone();
  const unpacked = [];

  // What goes in and what comes out are plain values on both sides.
  function call(method, value) {
    const given = pyodide.toPy(value);
    const result = phone[method](given);
    const plain = result?.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
    [given, result].forEach((proxy) => proxy?.destroy());
    return plain;
  }
  return {
    load: (records) => call("load", records),
    keep: (notes) => call("keep", notes),
    respond: (request) => call("respond", { ...request, unpacked }),
    async add(library) {
      const bytes = await bytesIn(responseFor(library));
      if (unpacked.includes(library)) return; // Another request was waiting for it too.
      unpack(pyodide.FS, bytes);
      unpacked.push(library);
    },
  };
}

// Python calls C functions through a trampoline, which needs wasm-GC and crashes iOS 18. Pyodide has just found out
// whether this browser can have one, and that pointer must outlast the one of the computer that built the app.
function restored(module, blocks) {
  if (!module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET) throw new Error("This Pyodide keeps its trampoline elsewhere");
  const pointer = (module.__PyRuntime + module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;
  const [trampoline, [lastAddress, last]] = [module.HEAP32[pointer], blocks.at(-1)];
  if (module.HEAPU8.length < lastAddress + last.length) module.growMemory(lastAddress + last.length);
  for (const [address, block] of blocks) module.HEAPU8.set(block, address);
  module.HEAP32[pointer] = trampoline;
  return module;
}

// Pyodide fetches two files by itself, and has no way to be handed them. If it cannot compile, it only warns and waits.
async function withAnswers(answers, compiled, load) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      self.fetch = async (url) => answers[String(url).split("/").pop()];
      WebAssembly.instantiateStreaming = (_response, imports) => {
        const both = compiled.then(async (module) => ({ module, instance: await WebAssembly.instantiate(module, imports) }));
        both.catch(reject);
        return both;
      };
      load().then(resolve, reject);
    });
  } finally {
    Object.assign(self, { fetch });
    Object.assign(WebAssembly, { instantiateStreaming });
  }
}
