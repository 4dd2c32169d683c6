// Python, started from a snapshot of its memory in which the site is already imported.
import { obtain } from "./downloads.js";
import { RUNTIME } from "./runtime.js";
import { unpack } from "./packs.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

const root = new URL("../", import.meta.url).href;

export class NotDownloaded extends Error {}

const responseFor = (name) => obtain(root, RUNTIME.files[name]).catch((cause) => { throw new NotDownloaded(name, { cause }); });
const bytesOf = async (name) => new Uint8Array(await (await responseFor(name)).arrayBuffer());

export async function startPython() {
  const [wasm, stdlib, snapshot, site] = await Promise.all([
    responseFor("pyodide.asm.wasm"),
    responseFor("python_stdlib.zip"),
    bytesOf("snapshot"),
    bytesOf("site"),
  ]);
  const pyodide = await withAnswers({ "pyodide.asm.wasm": wasm, "python_stdlib.zip": stdlib }, () =>
    loadPyodide({
      indexURL: root,
      createPyodideModule: withRoomFor(snapshot),
      lockFileContents: RUNTIME.lock,
      _loadSnapshot: snapshot,
    }),
  );
  unpack(pyodide.FS, site);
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
    respond: (request) => call("respond", { ...request, unpacked }),
    async add(library) {
      const bytes = await bytesOf(library);
      if (unpacked.includes(library)) return; // Another request was waiting for it too.
      unpack(pyodide.FS, bytes);
      unpacked.push(library);
    },
  };
}

// Pyodide does not make room for a snapshot that is larger than the memory it starts with (its issue 6254).
const withRoomFor = (snapshot) => async (settings) => {
  const module = await createPyodideModule(settings);
  if (module.HEAP8.length < snapshot.length) module.growMemory(snapshot.length);
  return module;
};

// Pyodide fetches two files by itself, and has no way to be handed them. If it cannot compile, it only warns and waits.
async function withAnswers(answers, load) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      self.fetch = async (url) => answers[String(url).split("/").pop()];
      WebAssembly.instantiateStreaming = (...given) => {
        const instance = instantiateStreaming(...given);
        instance.catch(reject);
        return instance;
      };
      load().then(resolve, reject);
    });
  } finally {
    Object.assign(self, { fetch });
    Object.assign(WebAssembly, { instantiateStreaming });
  }
}
