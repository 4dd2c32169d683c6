// The part of the build that needs Pyodide itself: node prepare.js WORK
//
// From the folders in WORK/sources it writes to WORK/made a pack for each, compiled, and the snapshot of Python's
// memory with the site imported. Python's start-up is then a copy of that memory.
import assert from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { loadPyodide } from "pyodide";
import { FOLDER, pack, unpack } from "./shell/packs.js";

const [work] = process.argv.slice(2);
const sources = path.join(work, "sources");

const COMPILE = `
import compileall, py_compile, sys
# Beside each source, so that the packs can go without them.
mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
options = {"quiet": 1, "legacy": True, "stripdir": "/sources", "invalidation_mode": mode, "force": True}
assert compileall.compile_dir("/sources", **options)
# These are mostly documentation, which no phone reads.
for library in ("site/openskill", "site/constraint", "site/jinja2", "numpy", "openpyxl", "segno", "chardet", "xlrd"):
    assert compileall.compile_dir(f"/sources/{library}", optimize=2, **options)
`;
const STANDARD_MODULES_OF_THE_LATER_PACKS = `
import csv, sys
sys.path += ["/sources/numpy", "/sources/openpyxl", "/sources/site", "/sources/chardet", "/sources/xlrd"]
import chardet, defusedxml.ElementTree, numpy.random, openpyxl, xlrd
[name for name in sys.modules if name.partition(".")[0] in sys.stdlib_module_names]
`;

function filesIn(folder) {
  const names = fs.readdirSync(folder, { recursive: true }).sort();
  return names
    .filter((name) => fs.statSync(path.join(folder, name)).isFile() && !name.endsWith(".py"))
    .map((name) => [name.replaceAll(path.sep, "/"), fs.readFileSync(path.join(folder, name))]);
}

const packed = async (files) => new Uint8Array(await pack(files).arrayBuffer());
const write = (name, data) => fs.writeFileSync(path.join(work, "made", name), data);

async function compile() {
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/sources", sources);
  const before = new Set(pyodide.runPython("import sys; list(sys.modules)").toJs());
  const standardModules = pyodide.runPython(STANDARD_MODULES_OF_THE_LATER_PACKS).toJs().filter((name) => !before.has(name));
  pyodide.runPython(COMPILE);
  return standardModules;
}

// Where there is wasm-GC, as in Node.js 22 and later, Python calls C functions through a trampoline that is added to the
// table of functions at start-up. Safari before 18.2 cannot add it, and on iOS Pyodide does not, since it crashes iOS 18.
// So a pointer to it must not be in the snapshot. With none, Python takes the way through JavaScript.
function forgetTheTrampoline({ HEAP32, __PyRuntime: runtime, __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: offsetAt }) {
  assert(runtime && offsetAt, "this Pyodide keeps its trampoline elsewhere");
  HEAP32[(runtime + HEAP32[offsetAt / 4]) / 4] = 0;
}

// What was freed still holds its old bytes, which do not compress. So each gap is taken, zeroed and given back.
function zeroTheFreeMemory(module) {
  const [LARGER_THAN_ANY_GAP, SMALLEST] = [2 ** 22, 24];
  const end = module._malloc(LARGER_THAN_ANY_GAP);
  const taken = [end];
  module.HEAPU8.fill(0, end, end + LARGER_THAN_ANY_GAP);
  for (let size = LARGER_THAN_ANY_GAP; size >= SMALLEST; size = Math.floor(size * 0.9)) {
    for (let gap; taken.push((gap = module._malloc(size))) && gap < end; ) module.HEAPU8.fill(0, gap, gap + size);
    module._free(taken.pop());
  }
  taken.forEach((gap) => module._free(gap));
}

// A snapshot cannot hold a JavaScript object or a compiled library, so only text goes in, and numpy stays out.
async function snapshotOf(site, standardModules) {
  const pyodide = await loadPyodide({ _makeSnapshot: true });
  unpack(pyodide.FS, await packed(site));
  pyodide.runPython(`import sys; sys.path.insert(0, "${FOLDER}")`);
  pyodide.runPython(fs.readFileSync(new URL("warm_up.py", import.meta.url), "utf8"));
  pyodide.runPython(`warm_up(${JSON.stringify(standardModules)})`);
  const imported = pyodide.runPython(`"\\n".join(str(getattr(module, "__file__", "")) for module in sys.modules.values())`);
  forgetTheTrampoline(pyodide._module);
  zeroTheFreeMemory(pyodide._module);
  return { snapshot: pyodide.makeMemorySnapshot(), imported: new Set(imported.split("\n")) };
}

const standardModules = await compile();
const site = filesIn(path.join(sources, "site"));
const { snapshot, imported } = await snapshotOf(site, standardModules);
write("snapshot", snapshot);
fs.writeFileSync(path.join(work, "imported.txt"), [...imported].join("\n"));
write("site", await packed(site.filter(([name]) => !imported.has(`${FOLDER}/${name}`))));
for (const name of fs.readdirSync(sources).filter((name) => name !== "site")) {
  write(name, await packed(filesIn(path.join(sources, name))));
}
