// The part of the build that needs Pyodide itself: node prepare.js WORK
//
// From the folders in WORK/sources it writes to WORK/made a pack for each, compiled, and the snapshot of Python's
// memory with the site imported. Python's start-up is then a copy of that memory.
import fs from "node:fs";
import path from "node:path";
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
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

// The blocks of memory, by their addresses, that differ from those of a Pyodide that has not started. That leaves out
// what is empty, and the constants that its WebAssembly has already. The last block tells how large the memory is.
function changedBlocks(memory, fresh) {
  const BLOCK = 2 ** 18;
  const before = new Uint8Array(memory.length);
  before.set(fresh);
  const block = (bytes, address) => bytes.subarray(address, address + BLOCK);
  const addresses = Array.from({ length: Math.ceil(memory.length / BLOCK) }, (_, index) => index * BLOCK);
  return addresses
    .filter((address) => address === addresses.at(-1) || Buffer.compare(block(memory, address), block(before, address)))
    .map((address) => [address, block(memory, address)]);
}

// A snapshot cannot hold a JavaScript object or a compiled library, so only text goes in, and numpy stays out.
async function snapshotOf(site, standardModules) {
  let fresh;
  const pyodide = await loadPyodide({
    _makeSnapshot: true,
    args: ["-OO", "-X", "no_debug_ranges"], // Without the standard library's documentation, and the columns of tracebacks.
    createPyodideModule: (settings) => createPyodideModule(Object.assign(settings, { onRuntimeInitialized() { fresh = this.HEAPU8.slice(); } })),
  });
  unpack(pyodide.FS, await packed(site));
  pyodide.runPython(`import sys; sys.path.insert(0, "${FOLDER}")`);
  pyodide.runPython(fs.readFileSync(new URL("warm_up.py", import.meta.url), "utf8"));
  pyodide.runPython(`warm_up(${JSON.stringify(standardModules)})`);
  const imported = pyodide.runPython(`"\\n".join(str(getattr(module, "__file__", "")) for module in sys.modules.values())`);
  zeroTheFreeMemory(pyodide._module);
  const whole = pyodide.makeMemorySnapshot();
  const memory = whole.subarray(-pyodide._module.HEAPU8.length);
  return { head: whole.subarray(0, -memory.length), blocks: changedBlocks(memory, fresh), imported: new Set(imported.split("\n")) };
}

const standardModules = await compile();
const site = filesIn(path.join(sources, "site"));
const { head, blocks, imported } = await snapshotOf(site, standardModules);
write("snapshot", head);
write("memory", await packed(blocks));
fs.writeFileSync(path.join(work, "imported.txt"), [...imported].join("\n"));
const isInMemory = (name) => imported.has(`${FOLDER}/${name}`) || /\.(mo|html|css)$/.test(name);
write("site", await packed(site.filter(([name]) => !isInMemory(name))));
for (const name of fs.readdirSync(sources).filter((name) => name !== "site")) {
  write(name, await packed(filesIn(path.join(sources, name))));
}
